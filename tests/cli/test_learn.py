import json
import re
import sqlite3
from random import Random
from unittest.mock import Mock

import pytest

from minesweeper.cli.main import main
from minesweeper.console.course import TYPED_KEYS, DrawnLesson, SpokenLesson
from minesweeper.course.course import TOPICS
from minesweeper.solver.proving.patterns import PATTERNS
from support.puzzles import Learner

GUIDED = "3 1\n\nf 2 3\n1 3\nF 2 4\n1 3\n\n"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("minesweeper.course.course.stream", lambda _: Random(1))


@pytest.mark.parametrize("form", ["--plain", "--spoken"])
def test_a_newcomer_who_types_what_is_asked_finishes_first_steps(monkeypatch, capsys, form):
    printed = []

    def type_what_is_asked(prompt):
        printed.append(text := capsys.readouterr().out)
        assert len(printed) < 60
        if prompt.startswith("Lesson"):
            return ""
        if "One clue" in text and "A clue is full" in text:
            return "q"
        if told := re.search(r"type ((?:F |flag )?\d \d)\.", text):
            return told[1]
        return "hint" if " gives a hint" in text else ""

    monkeypatch.setattr("builtins.input", type_what_is_asked)
    assert main(["learn", form]) == 0
    assert "you have learned this lesson!" in printed[-2]
    assert ("_|0|1|" in "".join(printed)) == (form == "--plain")


def test_the_list_has_every_lesson_and_survives_a_wrong_choice(run):
    code, out, err = run("learn", "--plain", stdin="22\nfly\x1b\n")
    assert (code, err) == (0, "")
    assert all(name in out for name in [topic.title for topic in TOPICS.values()])
    assert "'fly\\x1b' is not a lesson" in out


def test_a_wrong_answer_draws_a_layout_and_is_kept(run):
    asked = run("learn", "1-2-1", "--plain", stdin="\n\n\nq\n").out
    rows = re.findall(r"^\d\|(.*)\|$", asked, re.MULTILINE)[-7:]
    hidden = [(r, c) for r, row in enumerate(rows) for c, m in enumerate(row[::2]) if m == " "]
    for row, column in hidden:
        out = run("learn", "1-2-1", "--plain", stdin=f"\n\n\n{row} {column}\nl\n").out
        if "Wrong" in out and "proven mine" not in out:
            break
    drawn = re.findall(r"^\d\|(.*)\|$", out, re.MULTILINE)[-7:]
    assert drawn[row][2 * column] == "x"
    assert sum(line.count("x") + line.count("F") for line in drawn) == 10
    assert re.search(r"1-2-1 .* \d of 5\n", out)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("9 9", "needs a row from 0 to 5"),
        ("f x", "like F 0 0"),
        ("fly\x1b", "'fly\\x1b' is not a command"),
        ("é", "is not a command"),
        ("?", "Rows and columns count from 0"),
        ("look 3 3", "Row 3, column 3 is a 0."),
        ("row 3", "Row 3: "),
        ("clues", "hidden: row"),
    ],
)
def test_a_lesson_answers_any_line(run, line, answer):
    code, out, err = run("learn", "first", "steps", "--plain", stdin=f"{GUIDED}{line}\n")
    assert (code, err) == (0, "")
    assert answer in out


def test_a_move_on_a_page_to_read_says_what_to_do(run):
    assert (
        "That does not work here. (T: more, Enter: go on"
        in run("learn", "1-1", "--plain", stdin="0 0\n").out
    )


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_written_puzzle_gives_its_pattern_and_plays(run, pattern):
    assert run("new", "--pattern", pattern, "--seed", 5, "-o", "puzzle.txt") == (0, "", "")
    odds = json.loads(run("odds", "puzzle.txt", "--json").out)
    assert odds["pattern"] == pattern
    code, out, _ = run("--board", "puzzle.txt", "--plain", stdin="{} {}\n".format(*odds["best"]))
    assert code == 0
    assert out.count("_|0|1|") == 2
    assert "You lose" not in out


def test_a_seed_gives_the_same_puzzle(run):
    first, again, other = (run("new", "--pattern", "1-2", "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("learn 1-3", "'1-3' is not a lesson: choose from first-steps, one-clue,"),
        ("new --pattern 1-3", "must be one of one-clue, 1-1,"),
        ("new --pattern 1-1 --size 5", "cannot go with --size"),
        ("new --pattern 1-1 --no-guess", "cannot go with --no-guess"),
    ],
)
def test_a_bad_argument_is_named(run, command, cause):
    code, out, err = run(*command.split())
    assert (code, out) == (2, "")
    assert cause in err


def test_a_lost_game_is_found_and_its_mistake_placed_on_a_large_board(run, tmp_path):
    (tmp_path / "wide.txt").write_text("-" * 50 + "x" + "-" * 48 + "x\n")
    run("--board", "wide.txt", "--plain", stdin="0 0\n0 50\n")
    assert re.search("Your mistakes .* 1 due", run("learn", "--plain").out)
    out = run("learn", "mistakes", "--plain").out
    assert "you made a blunder" in out
    assert " within row 0, columns " in out


def test_a_spoken_puzzle_gives_its_task_and_then_every_clue_once(run):
    def answer_to(lines):
        return run("learn", "1-1", "--spoken", stdin=f"t\n{lines}").out.split("> ")[-2].splitlines()

    task, *said = answer_to("\n")
    assert task.startswith("Reveal a provably safe square.")
    assert {line for line in said if " hidden: " in line} == set(answer_to("\nclues all\n"))
    assert not any("hidden: " in line or "|" in line for line in answer_to("\nt\nt\n"))


def test_a_listener_is_told_of_every_hidden_square_where_the_total_matters(run):
    said = run("learn", "mine-count", "--spoken", stdin="t\nt\nt\n\n").out.split("> ")[-2]
    assert re.search(r"\d mines? left\. \d+ more hidden: row", said)


def test_a_sprint_can_be_played_line_by_line(run):
    out = run("learn", "sprint", "--plain", stdin="clock\n\npause\nl\n").out
    for words in ("Three minutes", "no clock", "3 lives left", "No clock is", "ended the sprint"):
        assert words in out
    assert out.endswith("Q to quit [1]: \n")


@pytest.mark.parametrize("command", [["learn", "first-steps"], ["--size", "5"]])
def test_a_lesson_and_a_game_take_a_line_alike(run, command):
    out = run(*command, "--spoken", stdin="row 1, column 1\nrow\nflag 9 9\n").out
    assert "Row 1, column 1 is hidden. Above" in out
    assert "Row 1: columns 0 to 4 are hidden." in out
    assert "A flag needs a row from 0 to 4 and a column from 0 to 4, like F 0 0." in out


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        ("storage.tables.select_mistakes", "Your mistakes cannot be read: disk I/O"),
        ("storage.tables.write_grading", "1 game cannot be graded now: disk I/O"),
        ("play.grading.grade_game", "1 game could not be graded"),
    ],
)
def test_none_is_due_is_not_said_when_that_is_not_known(play, run, monkeypatch, broken, words):
    play(["--x-x"]).reveal((0, 0), (0, 2)).close()
    failure = Mock(side_effect=sqlite3.OperationalError("disk I/O error"))
    monkeypatch.setattr(f"minesweeper.{broken}", failure)
    assert words in run("learn", "mistakes", "--plain").out


@pytest.mark.parametrize("teller", [SpokenLesson, DrawnLesson])
def test_a_puzzle_that_looks_like_the_last_is_given_whole(teller, home):
    learner, teller = Learner(home, TYPED_KEYS).open("1-1").read_on(), teller()
    teller.lines(learner.view, 0)
    learner.lesson.ask(learner.lesson._puzzle, learner.view.page)
    assert len(teller.lines(learner.lesson.view(), 0)) > 5
    learner.close()


def test_leaving_a_sprint_for_another_place_gives_its_score(run):
    assert "You solved 0 puzzles" in run("learn", "sprint", "--spoken", stdin="\nq\n").out
