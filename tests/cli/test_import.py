import io
import json
import os
import sys
from pathlib import Path

import pytest

from minesweeper.cli.history import _TAKEN_AS_YOURS, run_import
from minesweeper.cli.main import Failure
from minesweeper.rules.record import Origin
from support.studying import NOON, game_fields

ROW = ["--x-x"]
WALLED = ["--x--", "--x--", "--x--"]
WIN = game_fields(ROW, (0, 0), (0, 3))
LOSS = game_fields(ROW, (0, 0), (0, 2))


@pytest.fixture
def bring_in(capsys):
    def bring(*names):
        code = run_import([str(name) for name in names])
        out, err = capsys.readouterr()
        return code, out.replace(f"{_TAKEN_AS_YOURS}\n", ""), err

    return bring


def write(name, fields):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(fields if isinstance(fields, str) else json.dumps(fields))
    return name


def test_imported_games_feed_the_mistakes_and_never_the_records(run, launch):
    daily = WIN | {"day": "2026-03-09"}
    os.utime(write("loss", LOSS), (NOON, NOON))
    code, out, _ = run("import", "loss", write("daily", daily))
    assert (code, out.split(":")[0]) == (0, "Imported 2 games.\nImports are taken as your games")
    stats = json.loads(run("stats", "--json").out)
    assert stats["records"] == []
    assert (stats["work_on"]["losses"]["blunder"], stats["work_on"]["due"]) == (1, 1)
    games = launch().history.ended()
    assert {(game.origin, game.day, game.timed) for game in games} == {(Origin.REPLAY, None, False)}
    assert games[0].played_day == "2026-03-09"
    assert run("stats", "--games").out.count("(imported)") == 2
    listed = json.loads(run("stats", "--games", "--json").out)["games"]
    assert [game["imported"] for game in listed] == [True, True]
    assert json.loads(run("export", 1).out)["moves"] == LOSS["moves"]


def test_an_unfinished_game_is_never_offered(bring_in, launch):
    bonus = game_fields(WALLED, (0, 0), (1, 3), bonus=[1, 3], played_on=True)
    bring_in(write("running", game_fields(ROW, (0, 0))), write("bonus", bonus))
    history = launch().history
    assert history.waiting() is None
    assert [game.result for game in history.ended()] == ["abandoned", "won"]
    assert all(map(history.record, history.ended()))


def test_a_game_that_is_there_is_skipped(bring_in, play, run):
    play(ROW).reveal((0, 0)).wait(2.5).reveal((0, 2))
    write("games/played here", run("export").out)
    write("games/win", WIN)
    write("games/win in hundredths", game_fields(ROW, (0, 0), (0, 3), pace=1.009))
    write("games/slower", game_fields(ROW, (0, 0), (0, 3), pace=1.1))
    write("games/other moves", LOSS)
    write("games/other mines", game_fields(["--x--x"], (0, 0), (0, 2)))
    assert bring_in("games")[1] == "Imported 4 games; 2 already there.\n"
    assert bring_in("games")[:2] == (0, "Imported 0 games; 6 already there.\n")


def test_a_bonus_win_is_there_even_if_it_was_played_on_after_its_export(bring_in, play, run):
    player = play(WALLED, bonus=(1, 3)).reveal((0, 0), (1, 3))
    write("early", game_fields(WALLED, (0, 0), (1, 3), pace=0, bonus=[1, 3]))
    player.press("c").wait(3).clear_board()
    write("another try", game_fields(WALLED, (0, 0), (1, 3), pace=2, bonus=[1, 3]))
    assert bring_in("early", "another try")[1] == "Imported 1 game; 1 already there.\n"


def test_each_unreadable_file_gets_a_line_and_the_rest_go_on(bring_in):
    write("all/a", "not a game")
    write("all/b", game_fields(ROW))
    write("all/deep/er/c", WIN)
    write("all/.hidden", "junk")
    write("all/.git/config", "junk")
    Path("empty").mkdir()
    code, out, err = bring_in("missing\x1b[2J", "all", "empty", "nul\0")
    assert (code, out) == (
        1,
        "Imported 1 game; 4 could not be read.\nPassed over 1 file with no game.\n",
    )
    assert len(err.splitlines()) == 4
    assert all(line.isprintable() for line in err.splitlines())
    assert "nothing is revealed" in err
    assert "no files in this folder" in err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_a_folder_with_a_pipe_a_loop_and_the_history_in_it(bring_in, tmp_path):
    write("a", WIN)
    os.mkfifo("pipe")
    os.symlink(tmp_path, "loop")
    bring_in("a")
    _, out, err = bring_in(".")
    assert "1 already there" in out
    assert "not an ordinary file" in err
    assert "history.sqlite3: passed over" in err


def test_standard_input(bring_in, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(WIN).encode())))
    assert bring_in("-") == (0, "Imported 1 game.\n", "")


def test_a_history_that_cannot_be_written_stops_it(bring_in, home):
    home.write_text("a file is in the way")
    with pytest.raises(Failure, match="cannot be saved"):
        bring_in(write("win", WIN))


def test_a_terminal_gets_a_progress_bar_that_leaves_no_trace(bring_in, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    drawn = bring_in(write("win", WIN), write("loss", LOSS))[2].split("\r")
    assert drawn[1] == "Importing [                    ] 0/2"
    assert drawn[-3] == "Importing [####################] 2/2"
    assert drawn[-2:] == [" " * len(drawn[-3]), ""]
