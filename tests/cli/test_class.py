import csv
import io
import json
from pathlib import Path

import pytest

from minesweeper.cli.class_bench import _as_text

FIRST_HIDDEN = """\
def choose(rows, mines):
    return divmod("".join(rows).index("-"), len(rows[0]))
"""
PLAYERS = {
    "=first.py": FIRST_HIDDEN + "print('noise')\n",
    "cheat.py": """\
def choose(rows, mines):
    from minesweeper import analyze
    return analyze(rows, mines).best
""",
    "crash.py": "def choose(rows, mines):\n    return 1 / 0\n",
    "broken.py": "def choose(rows, mines)\n",
    "wrong.py": "def choose(rows, mines):\n    return 2, 2\n",
    "gone.py": "import os\ndef choose(rows, mines):\n    os._exit(3)\n",
    "slow.py": "from pathlib import Path\nif not Path('once').exists():\n    Path('once').touch()\n"
    "    def choose(rows, mines):\n        while True: pass\nelse:\n    "
    + FIRST_HIDDEN.replace("\n    ", "\n        "),
}


def write(*names):
    Path("class").mkdir(exist_ok=True)
    for name in names:
        Path("class", name).write_text(PLAYERS[name])


def test_a_fault_costs_its_game_and_is_named_and_the_rest_go_on(run):
    write(*PLAYERS)
    code, out, err = run(
        "bot", "--player", "class", "--seed", 1, "--games", 3, "--move-seconds", 1, "--json"
    )
    rows = {row["name"]: row for row in json.loads(out)["players"]}
    assert (code, err, next(iter(rows)), [*rows][-1]) == (0, "", "cheat.py", "our bot")
    assert {name: row["faults"] for name, row in rows.items() if row["faults"]} == {
        "crash.py": {"ZeroDivisionError at line 2": [1, 2, 3]},
        "broken.py": {"does not load: SyntaxError at line 1": [1, 2, 3]},
        "wrong.py": {
            "returned no hidden square": [1, 2, 3]
        },  # our first reveal has been made there
        "gone.py": {"its process ended": [1, 2, 3]},
        "slow.py": {"slow move": [1]},
    }
    assert [name for name, row in rows.items() if row["imports_our_solver"]] == ["cheat.py"]
    for row in rows.values():
        assert row["won"] + sum(row["losses"].values()) + sum(map(len, row["faults"].values())) == 3
    ours = json.loads(run("bot", "--seed", 1, "--games", 3, "--json").out)
    assert rows["our bot"]["won"] == rows["cheat.py"]["won"] == ours["won"]


def test_a_player_that_never_answers_is_given_up(run, monkeypatch):
    monkeypatch.setattr("minesweeper.cli.class_bench._MOST_DEATHS", 2)
    write("gone.py")
    out = run("bot", "--player", "class", "--games", 50).out
    assert "its process ended (2 times, first game 1)\n    not played, after" in out
    assert " 0/50 " in out


def test_a_second_file_joins_the_first_and_a_name_stays_text(run):
    write("=first.py", "crash.py")
    out = run(
        "bot", "--player", "class/=first.py", "--player", "class/crash.py", "--games", 2, "--csv"
    ).out
    rows = list(csv.DictReader(io.StringIO(out)))
    assert [(row["name"], row["games"]) for row in rows] == [
        ("'=first.py", "2"),
        ("crash.py", "2"),
        ("our bot", "2"),
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [("anna.py", "anna.py"), ("@a", "'@a"), (" -1", "'-1"), ("1-2", "'1-2"), ("a;=b", "a;'=b")],
)
def test_no_cell_is_a_formula_or_a_number(name, cell):
    assert _as_text(name) == cell


def test_a_game_of_the_table_can_be_watched_won_or_lost(run):
    write("cheat.py", "=first.py")
    for name, result in (("cheat.py", "Won after"), ("=first.py", "Lost after")):
        code, out, _ = run(
            "bot", "--player", f"class/{name}", "--seed", 1, "--even-start", "--watch", 2
        )
        assert (code, out.splitlines()[0][-14:], result in out) == (0, "seed 1, game 2", True)


def test_the_table_fits_80_columns_and_its_command_shows_the_same_games(run):
    Path("class").mkdir()
    Path("class", "a very long name (final).py").write_text(
        "def choose(rows, mines):\n"
        "    with open('seen', 'a') as seen:\n"
        "        print(*rows, file=seen)\n"
        "    return None\n"
    )
    lines = run("bot", "--player", "class", "--games", 3, "--move-seconds", 5).out.splitlines()
    assert max(map(len, lines[:-1])) <= 80
    in_the_table = Path("seen").read_text().splitlines()
    assert len(set(in_the_table)) == 3  # so each had its first reveal made
    options = lines[-1].partition("FILE")[2].replace("N", "2").split()
    assert options[:2] == ["--move-seconds", "5"]
    run("bot", "--player", "class/a very long name (final).py", *options)
    assert Path("seen").read_text().splitlines()[3:] == [in_the_table[1]]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--player class --watch 1", "one player's file"),
        ("--player class --save-loss x", "one player's file"),
        ("--player class --csv --json", "cannot go with"),
        ("--watch 1", "goes with --player"),
        ("--player class missing.py", "missing.py: cannot be read"),
        ("--player home", "no .py file"),
    ],
)
def test_a_wrong_request_names_its_cause(run, home, options, cause):
    write("crash.py")
    home.mkdir()
    assert cause in run("bot", *options.split()).err


def test_breakpoint_says_what_it_needs(run):
    Path("p.py").write_text("def choose(rows, mines):\n    breakpoint()\n")
    assert (
        "needs one player, --jobs 1 and a terminal"
        in run("bot", "--player", "p.py", "--games", 1).err
    )
