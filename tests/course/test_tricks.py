"""No lesson is passed by looks, and every offer in a lesson can be typed."""

import re
from random import Random

import pytest

from minesweeper.coach.grading.grades import grade_squares
from minesweeper.course.guessing import IDEAS, LEADS_ON, MID_GAME, puzzle_from, stored_puzzles
from minesweeper.course.judge import hint_pages, judge
from minesweeper.course.path import SAFE_OR_NOT
from minesweeper.course.patterns import Disguise, pattern_puzzle, stuck_puzzle
from minesweeper.course.teacher import guessing_example
from support.puzzles import true_odds, truly_safe
from support.tricks import lessons_puzzles, trick_rates


@pytest.mark.parametrize("idea", IDEAS)
def test_no_trick_solves_half_of_the_stored_puzzles_and_a_review_agrees_with_them(idea):
    random = Random(1)
    puzzles = [puzzle_from(idea, each, random.randrange(8)) for each in stored_puzzles()[idea] * 2]
    assert len(puzzles) > 200
    assert max(trick_rates(puzzles).values()) <= 0.5
    for puzzle in puzzles[:101:10]:
        for choice in puzzle.choices:
            grade = grade_squares(puzzle.game(), puzzle.solution, [choice.square])
            assert grade.is_mistake == (choice.square != puzzle.answer)
            assert all(
                len(page.words) and page.text for page in judge(puzzle, [choice.square]).pages
            )


@pytest.mark.parametrize(
    ("lesson", "stage", "by_ear"),
    [
        ("mine-count", Disguise.UNFLAGGED, True),
        ("one-clue", Disguise.FLAGGED, False),
        ("1-1", Disguise.NONE, True),
        ("safe-or-not", Disguise.NONE, False),
    ],
)
def test_no_trick_solves_half_of_a_patterns_puzzles(lesson, stage, by_ear):
    assert max(trick_rates(list(lessons_puzzles(lesson, stage, 20, by_ear))).values()) <= 0.5


def test_the_mid_games_are_large_and_some_answers_are_far_from_every_clue():
    puzzles = [puzzle_from(MID_GAME, fields) for fields in stored_puzzles()[MID_GAME]]
    assert min(len(each.solution.odds) - len(each.flags) for each in puzzles) > 16
    assert 15 < sum(each.solution.frontier.is_interior(each.answer) for each in puzzles) < 50
    for puzzle in puzzles[::20]:
        odds = true_odds(puzzle.position)
        assert odds[puzzle.answer] == min(odds.values()) > 0


def test_leads_on_has_few_layouts():
    puzzles = [puzzle_from(LEADS_ON, fields) for fields in stored_puzzles()[LEADS_ON]]
    assert max(puzzle.solution.census.layouts for puzzle in puzzles) <= 9


@pytest.mark.parametrize("idea", IDEAS)
def test_an_example_states_the_method_that_its_hint_does(idea):
    puzzle, pages = guessing_example(idea)
    assert hint_pages(puzzle, puzzle.flags)[0].text in [page.text for page in pages]


def test_the_lowest_odds_derives_its_exact_figure():
    puzzle, pages = guessing_example("guessing")
    odds = true_odds(puzzle.position)[puzzle.answer]
    assert f"So its exact odds are {float(odds):.0%}." in pages[-2].text


def test_the_mine_counts_rule_solves_all_its_puzzles(monkeypatch):
    monkeypatch.setattr("minesweeper.course.patterns._CANDIDATES", 1)
    finds_mines = set()
    for seed in range(40):
        puzzle = pattern_puzzle("mine-count", Disguise.FLAGGED, Random(seed))
        (step,) = [step for step in puzzle.proof.steps if step.pattern != "one-clue"]
        taken = [square for _, squares in step.demands for square in squares]
        others = puzzle.position.marks.count("-") - len(step.leans_on) - len(taken)
        assert len(taken) == len(set(taken))
        assert step.mines_left - sum(need for need, _ in step.demands) == others * step.mine
        finds_mines.add(step.mine)
    assert finds_mines == {True, False}


def test_a_clue_neither_flags_nor_chords_in_a_puzzle(learn):
    learner = learn().open("one-clue").read_on()
    marks = learner.view.marks
    for clue in learner.view.puzzle.unfinished_clues():
        assert "choose the hidden square yourself" in learner.flag(clue).reveal(clue).reply.text
    assert (learner.view.marks, learner.lesson.tried) == (marks, 0)


@pytest.mark.parametrize("disguise", Disguise)
def test_where_nothing_is_safe_only_none_is_right(disguise):
    puzzle = stuck_puzzle("1-2", disguise, Random(3), by_ear=False)
    assert not truly_safe(puzzle.position)
    assert judge(puzzle, []).right
    lucky = puzzle.solution.odds.keys() - puzzle.layout.mines
    assert not any(judge(puzzle, [square]).right for square in lucky)


@pytest.mark.parametrize("name", [SAFE_OR_NOT, "sprint"])
def test_saying_none_is_right_just_where_nothing_is_safe(learn, monkeypatch, name):
    monkeypatch.setattr("minesweeper.course.patterns._CANDIDATES", 1)
    monkeypatch.setattr("minesweeper.course.sprint.LIVES", 99)
    learner, results = learn().open(name), set()
    for _ in range(12):
        if "again" in learner.view.actions:
            learner.again()
        is_stuck = not truly_safe(learner.read_on().view.puzzle.position)
        solved = learner.lesson.solved
        assert learner.say_none().lesson.solved - solved == is_stuck
        results.add(is_stuck)
    assert results == {True, False}


def test_the_next_puzzle_is_made_while_the_player_reads(learn):
    learner = learn().open("chain")
    learner.lesson.update()
    learner.controller.jobs.wait(30)
    learner.lesson.turn_page(99)
    learner.lesson.next()
    assert learner.lesson.is_asking


def test_any_word_that_a_spoken_lesson_offers_can_be_typed(run):
    lines = (
        "more",
        "back",
        "go on",
        "back",
        *["go on"] * 3,
        "try a puzzle",
        "next",
        "none",
        "why",
        "next puzzle",
        "hint",
    )
    answers = run("learn", "safe or not", "--spoken", stdin="\n".join(lines) + "\n").out.split(
        "\n> "
    )
    assert [re.search(r"Page \d", each)[0] for each in answers[1:5]] == [
        "Page 2",
        "Page 1",
        "Page 2",
        "Page 1",
    ]
    assert not any("The course" in each for each in answers)
    *_, clue, verdict, _, puzzle, hint, _ = answers
    assert " needs " in clue
    assert verdict.startswith(("Right!", "Wrong."))
    assert "or say that there is none" in puzzle
    assert "not a command" not in hint
