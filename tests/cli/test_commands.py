import json
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from minesweeper import __version__, new_game
from minesweeper.cli.player_file import Played
from support.needs import ROOT, reference


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--size 0", "--size: must be 1 to 255"),
        ("--rows 256", "--rows: must be a whole number from 1 to 255, not '256'"),
        ("--cols two", "--cols: must be a whole number from 1 to 255, not 'two'"),
        ("--mines 81", "--mines: must be 0 to 80 on 9x9, not '81'"),
        ("--mines -1", "--mines: must be 0 to 80"),
        ("--level hard", "beginner, intermediate, expert, not 'hard'"),
        ("--seed 1.5", "--seed: must be a whole number"),
        ("--theme pink", "high-contrast"),
        ("--no-guess --first-click safe", "cannot go with --first-click safe"),
        ("--no-guess --board b", "cannot go with --no-guess"),
        ("--resume --seed 0", "cannot go with --seed"),
        ("--\x1b[2J", "--\\x1b[2J"),
        ("play", "'play' is not a command"),
        ("new --start 9,0", "--start: needs a row from 0 to 8"),
        ("bot --games 0", "--games: must be"),
    ],
)
def test_a_bad_argument_gets_one_line_and_exit_2(run, arguments, words):
    code, out, err = run(*arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err


@pytest.mark.parametrize(
    ("arguments", "stdin", "words"),
    [
        ("show missing", "", "missing: cannot be read"),
        ("show -", "x-\n-\n", "standard input, line 2, column 2"),
        ("--board -", "x2\n", "the 2 at row 0, column 1 touches 1 mine"),
        ("--board -", "xx\n", "every square is a mine"),
        ("new --size 2 --mines 1 --no-guess", "", "fewer mines"),
        ("--size 2 --mines 1 --no-guess", "", "fewer mines"),
        ("odds -", "-1-\n", "give the total with --mines"),
        ("odds - --mines 2", "-3-\n", "clue at row 0, column 1"),
        ("review -", "[]", "not a game"),
        ("review 7", "", "there is no game 7"),
        ("export", "", "no game has ended yet"),
        ("--resume", "", "no game to resume"),
    ],
)
def test_a_request_that_cannot_be_met_gets_one_line_and_exit_1(run, arguments, stdin, words):
    code, out, err = run(*arguments.split(), stdin=stdin)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert words in err


def test_it_runs_as_a_module():
    out = subprocess.check_output([sys.executable, "-m", "minesweeper", "--version"], text=True)
    assert out == f"minesweeper {__version__}\n"


def test_a_closed_pipe_is_silent():
    command = [sys.executable, "-m", "minesweeper", "show", "-"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"x-\n")
        process.stdin.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdout")
def test_writing_to_standard_output_by_name_keeps_the_file_behind_it():
    Path("log").write_text("old\n")
    with open("log", "a") as log:
        command = [sys.executable, "-m", "minesweeper", "new", "--size", "1", "-o", "/dev/stdout"]
        subprocess.run(command, stdout=log, check=True)
    assert Path("log").read_text() == "old\n-\n"


def test_show_counts_and_takes_a_game_id(run):
    assert run("show", "-", "--counts", stdin="x-\n--\n").out == "0|x|1|\n1|1|1|\n_|0|1|\n"
    assert run("show", "5x5:3,4,mfa2f220").out.startswith("0| | | |x| |\n")
    assert "4| |2|0|0|0|" in run("--plain", "--board", "5x5:3,4,mfa2f220").out


def test_new_writes_the_board_that_the_game_would_deal(run):
    assert run("new", "--rows", 3, "--cols", 4, "--mines", 11, "--start", "1,2").out == (
        "xxxx\nxx-x\nxxxx\n"
    )
    game = new_game(seed=5)
    game.reveal(2, 3)
    assert run("new", "--seed", 5, "--start", "2,3", "-o", "b") == (0, "", "")
    assert Path("b").read_text().split() == game.layout.rows()


def test_a_no_guess_file_holds_its_opening(run):
    board = run("new", "--level", "expert", "--no-guess", "--seed", 1).out
    assert (board.count("x"), board.split()[8][15]) == (99, "0")
    assert json.loads(run("odds", "-", "--json", stdin=board).out)["safe"]


def test_odds_of_a_typed_in_position(run):
    fields = json.loads(run("odds", "-", "--mines", 2, "--json", stdin="11?F\nx.--\n").out)
    assert fields.pop("hint").endswith("so row 0, column 2 is safe.")
    assert fields == {
        "exact": True,
        "odds": [[None, None, 0, 0.5], [0.5, 0.5, 0, 0.5]],
        "safe": [[0, 2], [1, 2]],
        "mines": [],
        "best": [0, 2],
        "pattern": "1-1",
        "win_chance": 0.5,
        "guesses": [],
    }


def test_odds_name_no_pattern_for_a_guess(run):
    assert json.loads(run("odds", "-", "--json", stdin="x1-\n").out)["pattern"] is None


def test_a_review_gives_the_mistakes_and_the_pauses_and_on_request_every_move(play, run):
    game = play(["11-----", "x--x---", "------x"]).reveal((0, 2)).wait(2).reveal((1, 5))
    game.wait(3).reveal((2, 6))
    text, whole = run("review").out, run("review", "--all").out
    assert text.startswith("Lost after 5.000 s.\n1 proven, 0 forced guesses, 2 needless guesses")
    assert "row 1, column 5: needless guess" in text
    assert "Where the time went:\n  guesses 5.0 s #################### 2.50 s each" in text
    assert (": proven" in text, "reveal row 0, column 2: proven" in whole) == (False, True)
    fields = json.loads(run("review", "--json").out)
    moves = [(move["mistake"], move["pattern"]) for move in fields["moves"]]
    assert moves == [(False, "1-1"), (True, "1-1"), (True, "1-1")]
    assert fields["pauses"][1] == {"move": 2, "seconds": 2, "pattern": "1-1"}


def test_a_review_shows_a_fatal_move_that_was_no_mistake(play, run):
    play(["x1-"]).reveal((0, 0))
    assert "No mistakes.\n\nThe fatal move:\n   1." in run("review").out


def test_the_bots_result_does_not_depend_on_its_jobs(run):
    options = ["bot", "--mines", 18, "--games", 60, "--seed", 1, "--json"]
    one, three = (json.loads(run(*options, "--jobs", jobs).out) for jobs in (1, 3))
    assert one == three
    assert 0 < one["interval"][0] < one["won"] / 60 == one["win_rate"] < one["interval"][1] < 1


def test_every_real_game_is_reviewed_with_its_own_figures(run):
    for game in reference("real_games.jsonl"):
        review = json.loads(run("review", "-", "--json", stdin=json.dumps(game)).out)
        for field in ("won", "3bv", "seconds"):
            assert review[field] == game[field], game["name"]
        reveals = [move["grade"] for move in review["moves"] if move["kind"] != "flag"]
        assert len(review["moves"]) == len(game["moves"])
        assert reveals[0] is None
        assert all(reveals[1:])


def test_a_stored_game_is_listed_and_reviewed_by_its_id(play, run):
    play(["x1---x"]).reveal((0, 0))
    (listed,) = json.loads(run("stats", "--games", "--json").out)["games"]
    released = {"id": 1, "rows": 1, "columns": 6, "mines": 2, "result": "lost", "seconds": 0}
    assert {name: listed[name] for name in released} == released
    assert "reveal row 0, column 0: poor guess" in run("review", 1).out


@pytest.mark.parametrize(
    ("platform", "machine", "python", "wanted"),
    [
        ("win32", "AMD64", "3.14", True),
        ("win32", "AMD64", "3.15", False),
        ("win32", "ARM64", "3.13", False),
        ("linux", "x86_64", "3.13", False),
    ],
)
def test_windows_curses_is_required_only_where_it_has_a_wheel(platform, machine, python, wanted):
    setup = ConfigParser()
    setup.read(ROOT / "setup.cfg")
    marker = Requirement(setup["options"]["install_requires"].strip()).marker
    system = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    assert marker.evaluate(system) == wanted


def test_the_bot_asks_windows_for_no_more_jobs_than_it_can_wait_on(run, monkeypatch):
    monkeypatch.setattr(
        "minesweeper.cli.bot.results_of", lambda *_: (won for won in [Played(won=True)])
    )
    monkeypatch.setattr("sys.platform", "win32")
    assert "with 60 jobs" in run("bot", "--jobs", 200).err


def test_setting_a_key_says_which_action_loses_it(run):
    assert run("settings", "set", "flag", "T").err.count("hint no longer has T") == 1
    assert run("settings", "set", "flag", "F").err == ""
