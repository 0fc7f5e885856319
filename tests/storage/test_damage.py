"""A history on a bad disk, and a read-only one."""

import errno
import json
import os
import shutil
import sqlite3
import stat
import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.cli.history import run_import
from minesweeper.cli.main import Failure
from minesweeper.cli.startup import open_controller
from minesweeper.console.reports import progress_text
from minesweeper.course.progress import CourseProgress
from minesweeper.play.past_games import PastGames
from minesweeper.play.progress import tallies_of
from minesweeper.storage import connection, tables
from minesweeper.storage.files import HistoryError
from support.studying import execute, game_fields

FROZEN = Path(__file__).parents[1] / "released" / "history-v1.sqlite3"
CORNERS = ["x--", "---", "--x"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")


@pytest.fixture
def path(home):
    home.mkdir()
    return shutil.copyfile(FROZEN, home / "history.sqlite3")


@pytest.fixture
def versions(path, run):
    run("stats")
    practise()
    return FROZEN.read_bytes(), path.read_bytes()


def practise():
    """Use all that study stores. Return how many mistakes could be practised."""
    opened = 0
    with open_controller() as controller:
        study = CourseProgress(controller)
        list(controller.grader.grade_now())
        study.record_attempt("1-2-1", True, 4.5)
        for mistake in study.due_mistakes():
            with suppress(HistoryError):
                assert study.record_of(mistake).moves[mistake.move]
                opened += 1
            study.record_answer(mistake, False)
        report = progress_text(
            controller, tallies_of(PastGames(controller).read_all()), spoken=False
        )
        assert all(map(str.isprintable, report.split("\n")))
        controller.history.take_notices()
    return opened


@settings(max_examples=int(os.environ.get("MINESWEEPER_FUZZ", 60)))
@given(version=st.integers(0, 1), random=st.integers().map(Random), cut=st.integers(0, 7))
def test_any_damage_gives_a_message_and_deletes_nothing(versions, home, run, version, random, cut):
    data = bytearray(versions[version])
    place = random.choice([place for place, byte in enumerate(data) if byte or place < 100])
    data[place] ^= 1 << random.randrange(8)
    shutil.rmtree(home)
    home.mkdir()
    (home / "history.sqlite3").write_bytes(damaged := data if cut else data[:place])
    commands = [["stats"], ["stats", "--games"], ["--resume"], ["--plain", "--size", 3]]
    commands += [["export", number] for number in range(1, 18, 2)] + [["review"], ["review", 10]]
    commands += [["stats", "--json"], ["stats", "--reset"]]
    Path("game").write_text(json.dumps(game_fields(CORNERS, (0, 2), (0, 0))))
    for command in commands:
        code, _, err = run(*command, stdin="y\n" if "--reset" in command else "0 0\n")
        assert "internal error" not in err
        assert code == 0 or err.startswith("minesweeper: ")
    practise()
    with suppress(Failure):
        run_import(["game"])
    kept = sum(file.stat().st_size for file in home.glob("history.sqlite3*"))
    assert kept >= len(damaged)


def test_a_bad_byte_in_the_schema_is_damage(path, run):
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE moves", b"CREATE T\xc1BLE moves"))
    assert "history.sqlite3.damaged-1" in run("stats").err
    assert run("stats").err == ""


@pytest.mark.parametrize("migrated", [False, True])
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET rows = 'three' WHERE id = 2",
        "UPDATE games SET seconds = x'00' WHERE id = 2",
        "UPDATE games SET seconds = 1e999 WHERE id = 2",
        "UPDATE games SET state = 'l0st' WHERE id = 2",
        "UPDATE games SET details = '[]' WHERE id = 2",
        "UPDATE games SET details = CAST(x'7bff' AS TEXT) WHERE id = 2",
        "UPDATE layouts SET layout = 7 WHERE game = 2",
        "UPDATE moves SET row = 9 WHERE game = 2",
        "UPDATE moves SET seconds = 'soon' WHERE game = 2",
        "DELETE FROM layouts WHERE game = 2",
        "DELETE FROM moves WHERE game = 2",
    ],
)
def test_one_bad_game_costs_only_that_game(path, home, run, migrated, damage):
    if migrated:
        run("stats")
    execute(path, damage)
    (home / "history.sqlite3.spare").unlink(missing_ok=True)
    said = run("review", 2).err
    is_as_a_rescue_left_it = damage.startswith("DELETE FROM layouts") and not migrated
    assert ("The history was damaged" in said) != is_as_a_rescue_left_it
    listed = {game["id"] for game in json.loads(run("stats", "--games", "--json").out)["games"]}
    assert listed == set(range(1, 18))
    assert [run(command, 3)[::2] for command in ("export", "review")] == [(0, "")] * 2
    code, _, err = run("export", 2)
    assert (code, err) in [(0, ""), (1, "minesweeper: the moves of game 2 were lost to damage\n")]
    assert not (home / "history.sqlite3.damaged-2").exists()


@pytest.mark.parametrize("table", ["games", "gradings", "mistakes", "attempts"])
def test_any_bad_value_costs_only_its_row(versions, path, run, table):
    sound = practise()
    assert sound > 1
    columns = execute(path, f"SELECT name FROM pragma_table_info('{table}') WHERE NOT pk")
    row = f"(SELECT min(rowid) FROM {table})"
    random = Random(table)
    for (column,) in columns:
        for value in random.sample(["'\x1b[2J'", "x'00'", "-1", "1e999", "2.5"], 2):
            path.write_bytes(versions[1])
            execute(path, f"UPDATE {table} SET {column} = {value} WHERE rowid = {row}")
            assert practise() >= sound - 1, (column, value)
            code, out, _ = run("stats", "--json")
            assert code == 0
            assert "Infinity" not in out


@pytest.mark.parametrize("migrated", [False, True])
def test_a_full_disk_is_called_that_and_the_history_is_still_read(path, run, monkeypatch, migrated):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    if migrated:
        run("stats", "--games")
        path.write_bytes(path.read_bytes().replace(b"CREATE TABLE moves", b"CREATE TBBLE moves"))
    before, copy_file = path.read_bytes(), connection.copy_file

    def copy_elsewhere(source, name):
        return full() if name.startswith(str(path)) else copy_file(source, name)

    monkeypatch.setattr(connection, "copy_file", copy_elsewhere)
    code, out, err = run("stats", "--grade")
    assert (code, "the disk is full" in err, "16 games still to grade" in out) == (
        0,
        True,
        True,
    )
    assert run("export", 3).code == 0
    assert "could not be reset" in run("stats", "--reset", stdin="y\n").err
    assert (path.read_bytes(), list(path.parent.glob("*.part"))) == (before, [])


@pytest.mark.parametrize(
    ("said", "free", "cause"),
    [
        ("database or disk is full", 10**9, "the disk is full"),
        ("disk I/O error", 0, "the disk is full"),
        ("unable to open database file", 4096, "the disk is full"),
        ("disk I/O error", 10**9, "disk I/O error"),
    ],
)
def test_sqlites_words_for_a_full_disk_are_put_plainly(play, monkeypatch, said, free, cause):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    monkeypatch.setattr(tables, "write_game", Mock(side_effect=sqlite3.OperationalError(said)))
    assert f"not being saved: {cause}" in play(CORNERS).reveal((0, 2)).text


def test_an_earlier_releases_file_is_read_where_its_log_cannot_be_made(path, run, monkeypatch):
    def connect(name, *wait):
        if name == str(path):
            raise sqlite3.OperationalError("unable to open database file")
        return connection.connect(name, *wait)

    monkeypatch.setattr("minesweeper.storage.database.connect", connect)
    code, out, err = run("stats", "--games")
    assert (code, len(out.splitlines()), "not being saved" in err) == (0, 17, True)


def test_a_read_only_history_is_read_with_a_message(path, run, monkeypatch):
    listed = run("stats", "--games").out
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert run("stats", "--games")[:2] == (0, listed)
    assert "the history is read-only" in run("stats", "--games").err


@posix_only
def test_new_folders_are_private(tmp_path, run, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / "a" / "b"))
    run("--plain", "--size", 9, stdin="f 0 0\n")
    modes = [stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("a", "a/b", "a/b/locks")]
    assert modes == [0o700] * 3
