"""Between two saves the file alone is the whole history, whatever is killed or copied over it."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from minesweeper.cli.main import main
from minesweeper.storage import connection, database
from support.histories import (
    CORNERS,
    RELEASED,
    WALLED,
    exports,
    fill,
    killed,
    opened,
    root_of,
    zeroed,
)
from support.studying import execute

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs fork or a link")


def listed(run):
    return json.loads(run("stats", "--games", "--json").out)["games"]


def leave_a_log(path, journal, change):
    """A write-ahead log as an earlier release left it, or a journal in the middle of a save."""
    assert killed(f"""
db = sqlite3.connect({str(path)!r}, isolation_level=None)
db.execute("PRAGMA journal_mode = {journal}")
db.execute("PRAGMA cache_size = 1")
db.execute("BEGIN")
db.execute({change!r})
db.execute("CREATE TABLE filling AS SELECT randomblob(90000)")
db.execute("DROP TABLE filling")
{"db.commit()" if journal == "WAL" else ""}
os._exit(9)""")
    assert connection.has_a_log(str(path))


def test_a_copy_taken_while_the_game_is_open_has_every_game(play, home, run, monkeypatch):
    player = play(CORNERS)
    for _ in range(9):
        player.reveal((0, 2), (2, 0)).press("a")
    shutil.copyfile(home / "history.sqlite3", "copy")
    assert not list(home.glob("history.sqlite3-*"))
    monkeypatch.setenv("MINESWEEPER_HOME", "elsewhere")
    assert run("import", "copy") == (0, "Imported 9 games.\n", "")


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_backup_copied_over_a_killed_history_keeps_its_games(home, tmp_path, run, journal):
    backup = fill(tmp_path / "backup", range(60))
    path = fill(home, [70])
    leave_a_log(path, journal, "UPDATE games SET graded = 1")
    shutil.copyfile(backup, path)
    code, _, err = run("stats", "--games")
    assert (code, "would have undone" in err) == (0, True)
    assert {each[2] for each in exports(backup.parent)} <= {each[2] for each in exports(home)}
    assert Path(f"{path}.before-log").read_bytes() == backup.read_bytes()
    assert not connection.has_a_log(str(path))


def test_the_log_of_an_earlier_release_is_taken_in_after_a_copy(home, run):
    home.mkdir()
    path = shutil.copyfile(RELEASED / "history-v6.sqlite3", home / "history.sqlite3")
    leave_a_log(path, "WAL", "UPDATE games SET state = 'abandoned' WHERE id = 10")
    before = path.read_bytes()
    assert run("stats", "--games").err == ""
    assert listed(run)[-1]["result"] == "abandoned"
    assert Path(f"{path}.before-log").read_bytes() == before
    assert execute(path, "PRAGMA journal_mode") == [("delete",)]
    for_going_back = f"{path}.version-6"
    assert execute(for_going_back, "SELECT state FROM games WHERE id = 10") == [("abandoned",)]
    assert execute(for_going_back, "PRAGMA user_version") == [(6,)]


def test_a_save_that_was_cut_short_is_undone(home, run):
    path = fill(home, range(60))
    before = exports(home)
    leave_a_log(path, "DELETE", "DELETE FROM moves")
    assert run("stats", "--games").err == ""
    assert exports(home) == before


@posix_only
def test_a_link_to_a_history_is_read_with_its_log_and_without(tmp_path, run):
    path = fill(tmp_path / "laptop", [70])
    leave_a_log(path, "WAL", "UPDATE games SET graded = 1")
    shutil.copyfile(fill(tmp_path / "backup", range(5)), path)
    os.symlink(path, "link")
    run("import", "link")
    assert {game["columns"] for game in listed(run)} >= set(range(5, 10))


def test_a_backup_restored_during_a_game_loses_neither(play, home, tmp_path):
    backup = fill(tmp_path / "backup", range(3))
    player = play(WALLED).reveal((0, 0))
    shutil.copyfile(backup, home / "history.sqlite3")
    player.clear_board().close()
    assert exports(home)[:3] == exports(backup.parent)
    assert json.loads(exports(home)[3][2])["outcome"] == "won"


def test_every_save_is_fully_synced_through_a_rollback_journal(home):
    def settings(db):
        return [
            db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "journal_mode")
        ]

    assert database.Database(str(fill(home, [0])), print).write(settings) == [2, "delete"]


def test_keys_are_painted_first_and_those_that_came_together_are_saved_once(play, home):
    player, path, seen = play(WALLED).reveal((0, 0)).at(0, 2), home / "history.sqlite3", []
    keys = ["f", "Down", "f", "Down", "f", "Right", "Space", "Right", "Space", None]

    def paint(frame):
        text = "".join(map("".join, frame.chars))
        seen.append((path.read_bytes()[24:28], "You win" in text))

    def read(*_):
        terminal.has_events = len(keys) > 2
        return keys.pop(0)

    terminal = SimpleNamespace(size=lambda: (24, 80), paint=paint, read=read, has_events=False)
    terminal.adopt, terminal.coloured = lambda *_: None, True
    terminal.has_mouse = terminal.has_unicode = True
    for _ in range(10):
        player.app._take_turn(terminal)
    assert len({changes for changes, *_ in seen}) == 1
    assert seen[-1][1]
    assert int.from_bytes(path.read_bytes()[24:28], "big") == int.from_bytes(seen[0][0], "big") + 1
    assert execute(path, "SELECT state FROM games") == [("won",)]


def test_a_query_sees_what_is_not_saved_yet(play, home):
    player = play(CORNERS).reveal((0, 2)).at(2, 0)
    player.app.handle("Space")
    assert [game.result for game in player.history.ended()] == ["won"]
    assert execute(home / "history.sqlite3", "SELECT state FROM games") == [("running",)]


def die_at_step(step, arguments):
    """Run the command in a child that dies before its nth commit or change to a file's name."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9
    steps, connect = count(), sqlite3.connect

    def maybe_die():
        if next(steps) == step:
            os._exit(9)

    def on_event(event, _):
        if event in ("os.rename", "os.remove", "os.utime"):
            maybe_die()

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        if "locks" not in arguments[0] and ":memory:" not in arguments[0]:
            db.set_trace_callback(lambda statement: statement == "COMMIT" and maybe_die())
        return db

    try:
        sqlite3.connect = traced
        sys.addaudithook(on_event)
        main(arguments)
    finally:
        os._exit(0)


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("work", ["save", "merge", "rescue", "log", "forget"])
def test_a_kill_at_any_step_loses_nothing_that_was_saved(home, tmp_path, monkeypatch, run, work):
    path, other = fill(home, range(4)), fill(tmp_path / "other", range(4, 7))
    saved, arguments = exports(home), ["stats", "--games"]
    if work == "save":
        Path(f"{path}.spare").unlink()
        arguments = ["--plain", "--size", "2", "--mines", "0"]
    elif work == "merge":
        arguments = ["import", str(other)]
    elif work == "rescue":
        path.write_bytes(zeroed(path.read_bytes(), root_of(path, "moves")))
    elif work == "log":
        leave_a_log(path, "WAL", "UPDATE games SET graded = 1")
    else:
        saved, arguments = saved[1:], ["stats", "--forget", "1"]
    shutil.copytree(home, "start")
    typed = iter(["y"] if work == "forget" else ["0 0", "q"])  # each child has its own
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    for step in count():
        shutil.rmtree(home)
        shutil.copytree("start", home)
        was_killed = die_at_step(step, arguments)
        assert set(saved) <= set(exports(home)), step
        assert len(exports(home)) in {"save": (4, 5), "merge": (4, 7), "forget": (3, 4)}.get(
            work, [4]
        )
        if not was_killed:
            break
    assert step > 2


def test_three_copies_lose_nothing_while_one_of_them_mends_and_another_merges(home, tmp_path, run):
    path, other = fill(home, range(30)), fill(tmp_path / "other", range(30, 60))
    path.write_bytes(zeroed(path.read_bytes(), root_of(path, "in_sequence")))
    game = [sys.executable, "-m", "minesweeper"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    copies = [subprocess.Popen([*game, "--plain", "--size=2", "--mines=0"], **pipes) for _ in "abc"]
    merging = subprocess.Popen([*game, "import", other], **pipes)
    for copy in copies:
        copy.stdin.write("0 0\ns\n" * 15)
        copy.stdin.flush()
    for copy in [*copies, merging]:
        copy.communicate()
    assert len(listed(run)) == 60 + 3 * 15
    assert len(list(home.glob("*.damaged-*"))) == 1


def test_a_copy_waits_for_another_that_holds_the_history(home, monkeypatch):
    monkeypatch.setattr("minesweeper.storage.history.A_MOMENT", 0.01)
    path, holding = fill(home, [0]), threading.Event()

    def hold():
        with closing(connection.Lock(str(path), "history")):
            holding.set()
            threading.Event().wait(0.5)

    (other := threading.Thread(target=hold)).start()
    holding.wait()
    with opened(home) as history:
        history.add_achievement("sprint", 7)
        history.catch_up()
        assert history.is_behind
    other.join()
    assert execute(path, "SELECT score FROM achievements") == [(7,)]
