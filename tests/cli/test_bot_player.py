import json
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from minesweeper import analyze, new_game
from minesweeper.cli.player_file import Played
from minesweeper.play.signals import Stopped
from support.needs import need

FIRST_HIDDEN = """\
def choose(rows, mines):
    return divmod("".join(rows).index("-"), len(rows[0]))
"""
AT_RANDOM = """\
import random
def choose(rows, mines):
    hidden = [place for place, mark in enumerate("".join(rows)) if mark == "-"]
    return divmod(random.choice(hidden), len(rows[0]))
"""
FAR_DOWN = AT_RANDOM.replace("random.choice(hidden)", "hidden[len(hidden) * 7 // 10]")
ADVISED = """\
from minesweeper import analyze
def choose(rows, mines):
    return analyze(rows, mines).best
"""


@pytest.fixture
def bench(run):
    def measure(program, *options):
        Path("mine.py").write_bytes(program if isinstance(program, bytes) else program.encode())
        return run("bot", "--player", "mine.py", "--seed", 3, "--games", 20, *options)

    return measure


def test_the_json_has_the_fields_of_ours_and_does_not_depend_on_the_jobs(bench, run):
    options = "--size", 4, "--mines", 3, "--games", 100, "--json"
    one, two = (json.loads(bench(AT_RANDOM, *options, "--jobs", n).out) for n in (1, 2))
    assert one == two
    assert 0 < one["won"] < one["games"] == 100
    assert list(one) == list(json.loads(run("bot", "--games", 1, "--json").out))


def test_ours_is_measured_on_the_same_seeds(bench, run):
    ours = run("bot", "--seed", 3, "--games", 20, "--mines", 22).out.splitlines()[1]
    assert bench(FIRST_HIDDEN, "--mines", 22).out.endswith(f"our bot w{ours[1:]}\n")


def test_the_losses_are_sorted_as_the_library_would_sort_them(bench):
    causes = []
    for seed in range(12):
        game = new_game(9, 9, 20, seed=seed, bonus=False)
        while game.state in ("ready", "running"):
            known = analyze(game.position(), game.mines)
            hidden = [place for place, mark in enumerate("".join(game.position())) if mark == "-"]
            game.reveal(*(square := divmod(hidden[len(hidden) * 7 // 10], game.columns)))
        out = bench(FAR_DOWN, "--mines", 20, "--seed", seed, "--games", 1).out
        is_a_toss = known.odds[square[0]][square[1]] == 0.5  # which may be a forced guess
        if game.state == "lost" and not is_a_toss and (square in known.mines or known.safe):
            causes.append("1 blunder," if square in known.mines else "1 needless guess,")
            assert causes[-1] in out
    assert len(set(causes)) == 2


def test_a_player_that_follows_the_advice_loses_only_by_bad_luck(bench):
    out = bench(ADVISED, "--size", 5, "--mines", 8).out
    assert re.search(r"Lost (\d+): 0 blunders, 0 needless guesses, \1 bad luck\n", out)


def test_the_saved_loss_is_the_worst_kind_and_can_be_reviewed(bench, run):
    assert "(blunder)" in bench(FIRST_HIDDEN, "--save-loss", "loss.json").err
    review = json.loads(run("review", "loss.json", "--json").out)
    assert (review["won"], review["moves"][-1]["grade"]) == (False, "blunder")
    assert "bonus" not in Path("loss.json").read_text()


def test_without_a_loss_nothing_is_written(bench):
    code, _, err = bench(FIRST_HIDDEN, "--mines", 0, "--save-loss", "loss.json")
    assert (code, Path("loss.json").exists()) == (0, False)
    assert "No game was lost" in err


def test_a_loss_is_never_written_over_a_program(bench, run):
    assert bench(FIRST_HIDDEN, "--save-loss", "./mine.py").code == 1
    assert Path("mine.py").read_text() == FIRST_HIDDEN
    assert run("bot", "--save-loss", "loss.json").code == 2


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("pass", "move 1: choose returned None: it must end with"),
        ("return 'a1'", "returned 'a1', which is not a (row, column)"),
        ("return 1.0, 2", "two whole numbers"),
        ("return True, True", "two whole numbers"),
        ("return 1, 2, 3", "two whole numbers"),
        ("return -1, 0", "row -1, column 0 is off the board"),
        (
            "return [4, 4]",
            "move 2: choose returned [4, 4], but row 4, column 4 is already revealed",
        ),
        ("raise SystemExit(0)", "SystemExit: 0"),
        ("raise ValueError('\\x1b[2J')", "ValueError: \\x1b[2J"),
    ],
)
def test_a_fault_stops_the_run_with_the_game_and_the_position(bench, body, words):
    code, out, err = bench(f"def choose(rows, mines):\n    {body}\n", "--json")
    assert (code, out) == (1, "")
    assert words in err
    assert "mine.py: game 1 of seed 3, move" in err
    rows, mines = eval(re.search(r"choose(\(\[.*?\], 10\))", err, re.DOTALL)[1])
    assert (len(rows), mines, rows[4][4]) == (9, 10, "0" if "already" in words else "-")


def test_the_traceback_is_the_students_own_even_in_a_file_beside_it(bench):
    Path("helpers.py").write_text("def choose(rows, mines):\n    return rows[99]\n")
    err = bench("from helpers import choose\n").err
    assert [Path(name).name for name in re.findall('File "(.*)"', err)] == ["helpers.py"]
    assert err.endswith("IndexError: list index out of range\n")


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("def choose(:\n", "SyntaxError"),
        ("choose = 1\n", "it has no function choose(rows, mines)"),
        (FIRST_HIDDEN.encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_file_that_cannot_play_says_why(bench, program, words):
    code, out, err = bench(program)
    assert (code, out) == (1, "")
    assert words in err
    assert "runpy" not in err


def test_a_missing_file_is_named(run):
    assert "none.py: cannot be read: no such file" in run("bot", "--player", "none.py").err


def test_what_a_player_prints_stays_out_of_the_json():
    chatty = f"print('hello')\n{FIRST_HIDDEN}if __name__ == '__main__':\n    1 / 0\n"
    Path("mine.py").write_text(chatty, encoding="utf-8-sig", newline="\r\n")
    command = [sys.executable, "-m", "minesweeper", "bot", "--player", "mine.py", "--games", "1"]
    done = subprocess.run([*command, "--json"], capture_output=True, text=True, check=True)
    assert (json.loads(done.stdout)["games"], done.stderr) == (1, "hello\n")


def test_a_games_position_is_what_analyze_takes_whatever_is_flagged():
    game = new_game(level="Expert", seed=1)
    assert (game.rows, game.columns, game.mines) == (16, 30, 99)
    game.reveal(8, 8)
    before = analyze(game.position(), game.mines)
    game.flag(*before.safe[0])
    assert "".join(game.position()).count("F") == 1
    assert analyze(game.position(), game.mines).odds == before.odds
    game.reveal(*before.mines[0])
    assert (game.state, analyze(game.position(), game.mines).odds) == ("lost", before.odds)


def test_a_level_gives_only_what_is_left_out():
    game = new_game(mines=0, level="intermediate")
    assert (game.rows, game.columns, game.mines, new_game(16, 16).mines) == (16, 16, 0, 10)
    with pytest.raises(ValueError, match="level must be beginner, intermediate or expert"):
        new_game(level="hard")


def test_a_run_that_is_cut_short_says_so(bench, monkeypatch):
    def stopped(*_):
        yield Played(won=True)
        raise Stopped(2)

    assert json.loads(bench(FIRST_HIDDEN, "--json").out)["cut_short"] is False
    monkeypatch.setattr("minesweeper.cli.bot.results_of", stopped)
    code, out, _ = bench(FIRST_HIDDEN)
    assert (code, "in a run that was cut short" in out) == (130, True)
    assert json.loads(bench(FIRST_HIDDEN, "--json").out)["cut_short"] is True


@pytest.mark.parametrize(
    "loop", ["while True: pass", "sum(iter(int, 1))", "while not print(end=''): quietly()"]
)
def test_an_endless_move_stops_the_run_with_its_game_position_and_line(bench, loop):
    program = f"""\
def quietly():
    try: __import__("time").sleep(99)
    except BaseException: pass
def choose(rows, mines):
    if rows[4][4] == "-":
        return 4, 4
    {loop}
"""
    code, out, err = bench(program, "--move-seconds", 0.3, "--jobs", 1, "--json")
    assert (code, out) == (1, "")
    assert "game 1 of seed 3, move 2: choose took longer than --move-seconds 0.3" in err
    assert f'mine.py", line 7, in choose\n    {loop}\n' in err
    assert eval(re.search(r"choose(\(\[.*?\], 10\))", err, re.DOTALL)[1])[0][4][4] == "0"
    assert "player_file" not in err


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_the_time_for_a_move_is_a_sensible_number(bench, seconds):
    assert bench(FIRST_HIDDEN, f"--move-seconds={seconds}").code == 2


def test_each_game_gets_the_players_modules_afresh_and_they_are_real_modules(bench):
    Path("folder").mkdir()
    for helper in ("memory.py", "folder/deeper.py"):
        Path(helper).write_text("calls = []\n")
    program = """\
from __future__ import annotations
import dataclasses, pickle
import memory
from folder import deeper
calls = []
@dataclasses.dataclass
class Choice:
    square: tuple[int, int]
def choose(rows, mines):
    assert bool(calls) == bool(memory.calls) == bool(deeper.calls) == (rows != ["-" * 9] * 9)
    calls.append(1), memory.calls.append(1), deeper.calls.append(1)
    return pickle.loads(pickle.dumps(Choice(divmod("".join(rows).index("-"), 9)))).square
"""
    assert bench(program, "--jobs", 1, "--json") == bench(FIRST_HIDDEN, "--json")


PICKS = {
    "a set of strings": "int(next(iter({f'{place}' for place in hidden})))",
    "numpy": "__import__('numpy').random.choice(hidden)",
    "numpy's generator": "__import__('numpy').random.default_rng().choice(hidden)",
}


@pytest.mark.parametrize("pick", PICKS)
def test_one_seed_repeats_a_run(bench, monkeypatch, pick):
    if "numpy" in pick:
        need(find_spec("numpy"), "numpy")
    losses = []
    for jobs in (1, 2):
        monkeypatch.setenv("PYTHONHASHSEED", str(jobs))
        program = AT_RANDOM.replace("random.choice(hidden)", PICKS[pick])
        result = bench(program, "--jobs", jobs, "--size", 5, "--save-loss", "loss.json")
        losses.append((result, Path("loss.json").read_text()))
    assert losses[0] == losses[1]


def test_hashes_are_fixed_too_when_python_ignores_the_environment_as_under_pipx():
    Path("mine.py").write_text(f"import sys\nassert not sys.flags.hash_randomization\n{AT_RANDOM}")
    command = [sys.executable, "-E", "-m", "minesweeper", "bot", "--player=mine.py", "--games=1"]
    assert subprocess.run(command, capture_output=True).returncode == 0


def test_a_numpy_pair_is_an_answer(bench):
    need(find_spec("numpy"), "numpy")
    program = "import numpy\ndef choose(rows, mines):\n"
    program += "    return numpy.argwhere(numpy.array([list(row) for row in rows]) == '-')[0]\n"
    assert bench(program, "--json") == bench(FIRST_HIDDEN, "--json")
