import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from operator import attrgetter
from pathlib import Path

import pytest

from minesweeper.play.past_games import PastGames
from minesweeper.play.running_game import is_assisted
from minesweeper.rules.listing import Listing, PastGame, local_day
from minesweeper.rules.record import Origin, Outcome
from minesweeper.storage import migrations
from minesweeper.storage.history import History
from support.studying import controller_of, execute

FROZEN = Path(__file__).parents[1] / "released" / "history-v1.sqlite3"


@pytest.fixture
def old(home):
    home.mkdir()
    return shutil.copyfile(FROZEN, home / "history.sqlite3")


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return migrations.version_of(db), list(db.iterdump())


def games(run):
    return json.loads(run("stats", "--games", "--json").out)["games"]


def test_every_released_game_opens_and_the_old_file_is_kept(old, home):
    before = contents(old)
    with closing(History(str(home), time.time)) as history:
        records = {number: history.record(history.listing(number)) for number in range(1, 21)}
        assert [game.id for game in history.ended() if game.bonus] == [4, 5, 6, 7, 17]
    assert contents(home / "history.sqlite3.version-1") == before
    assert contents(old)[0] == len(migrations.STEPS)
    assert records[4].outcome is Outcome.BONUS
    assert (records[18].layout, records[18].setup.size, records[18].setup.bonus) == (
        None,
        (5, 6, 7),
        True,
    )
    assert [move.seconds for move in records[19].moves] == [1, 1], "stored out of order"


def test_released_games_are_described_as_new_ones_would_be(old, home):
    with closing(History(str(home), time.time)) as history:
        listings = [history.listing(number) for number in range(1, 21)]
        for game in listings:
            record = history.record(game)
            assert (game.origin, game.assisted) == (record.origin, is_assisted(record)), game.id
            assert game.played_day == local_day(game.updated - game.seconds)
        assert history.choices().difficulty == "normal"
    assert {game.origin for game in listings} == {Origin.RANDOM, Origin.SEED, Origin.FILE}
    assert {game.assisted for game in listings} == {True, False}
    assert {(game.difficulty, game.day, game.imported) for game in listings} == {
        ("normal", None, False)
    }


def test_version_2_gives_up_its_difficulties_and_days(old, home):
    with closing(sqlite3.connect(old, isolation_level=None)) as db:
        migrations.migrate(db, 2)
        details = {"no_guess": True, "difficulty": "hard", "day": "2026-03-09"}
        db.execute("UPDATE games SET details = ? WHERE id = 12", [json.dumps(details)])
        look = json.dumps({"assists": {"mines": 2}})  # after the two moves of a bonus win
        db.execute("UPDATE games SET details = ? WHERE id = 4", [look])
    with closing(History(str(home), time.time)) as history:
        game = history.listing(12)
        assert not history.listing(4).assisted
    assert (game.difficulty, game.origin, game.day) == ("hard", Origin.DAILY, "2026-03-09")
    assert contents(f"{old}.version-2")[0] == 2


def test_the_quick_rows_are_those_of_the_listings(old, home):
    with closing(History(str(home), time.time)) as history:
        quick, listed = PastGames(controller_of(history)).read_all().games, history.ended()
    shared = [name for name in PastGame._fields if name in Listing._fields and name != "origin"]
    values_of = attrgetter(*shared, "result", "won")
    assert list(map(values_of, quick)) == list(map(values_of, listed)) != []


def test_released_games_are_graded(old, run):
    work = json.loads(run("stats", "--json").out)["work_on"]
    assert (work["graded"], work["ungraded"]) == (16, 0), "a bonus win is still being played on"
    assert sum(work["losses"].values()) == [game["result"] for game in games(run)].count("lost")
    assert work["due"] > 0


def test_a_new_history_has_the_tables_of_a_migrated_one_and_no_copy(old, run, play, home):
    games(run)
    migrated = [line for line in contents(old)[1] if line.startswith("CREATE")]
    shutil.rmtree(home)
    play(["--x"]).reveal((0, 0)).close()
    assert [line for line in contents(old)[1] if line.startswith("CREATE")] == migrated
    assert not list(home.glob("*.version-*"))


def test_a_further_step_is_taken_and_is_no_damage(old, run, home, monkeypatch):
    listed, version = games(run), len(migrations.STEPS)
    steps = [*migrations.STEPS, lambda db: db.execute("CREATE TABLE more (x)")]
    monkeypatch.setattr(migrations, "STEPS", steps)
    assert games(run) == listed
    assert contents(old)[0] == version + 1
    assert contents(f"{old}.version-{version}")[0] == version


@pytest.mark.parametrize(
    "statement", ["SELECT no_such_column FROM games", "CREATE TABLE games (x)"]
)
def test_a_step_that_fails_leaves_the_file_as_it_was(old, home, play, run, monkeypatch, statement):
    def failing(db):
        db.execute("DELETE FROM moves")
        db.execute(statement)

    before = contents(old)
    monkeypatch.setattr(migrations, "STEPS", [migrations.STEPS[0], failing])
    assert "cannot be brought up to date" in run("stats").err
    game = play(["--x"]).reveal((0, 0))
    assert "You win" in game.text
    game.close()
    assert contents(old) == before
    assert not list(home.glob("*damaged*"))


def test_every_step_changes_a_table_so_that_a_wrong_version_number_is_noticed():
    shapes = [str(migrations.tables_at(version)) for version in range(len(migrations.STEPS) + 1)]
    assert len(set(shapes)) == len(shapes)


def test_own_games_that_were_marked_as_imported_are_unmarked(home, run):
    home.mkdir()
    path = shutil.copyfile(FROZEN.with_name("history-v6.sqlite3"), home / "history.sqlite3")
    (damaged := home / "history.sqlite3.damaged-1").write_text("set aside by a rescue")
    execute(
        path, "UPDATE games SET imported = 1, updated = ? WHERE id = 4", damaged.stat().st_mtime
    )
    execute(path, "UPDATE games SET imported = 1 WHERE id = 8")  # a daily game, by a merge
    assert "Removed 1 game." in run("stats", "--forget", "imports", stdin="y\n").out
    assert sorted(game["id"] for game in games(run)) == [*range(1, 9)]


def test_a_kill_in_the_last_step_leaves_the_file_as_it_was(old, run):
    script = """
import os
from minesweeper.cli.main import main
from minesweeper.storage import migrations
migrations._describe_game = lambda *_: os._exit(9)
main(["stats"])
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert contents(old)[0] == 1
    assert len(games(run)) == 17


def test_a_migration_that_is_killed_midway_loses_nothing(old, run):
    before = contents(old)
    script = """
import os
from minesweeper.cli.main import main
from minesweeper.storage import migrations
convert = migrations._convert_game
def convert_and_die(db, game):
    db.execute("PRAGMA cache_size = 1")  # so that the changes reach the disk
    convert(db, game) if game < 12 else os._exit(9)
migrations._convert_game = convert_and_die
main(["stats"])
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert contents(old) == before
    assert len(games(run)) == 17
