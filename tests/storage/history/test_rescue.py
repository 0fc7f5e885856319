"""What is saved of a damaged history, and adding one history to another."""

import json
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from minesweeper.storage.history import game_tables
from minesweeper.storage.history.games import History
from minesweeper.storage.history.rescue import rescue
from support.studying import DAY, blunder, game, store, wall_clock

RELEASED = Path(__file__).parents[2] / "released"
CORNERS = ["x--", "---", "--x"]
PAGE = 4096


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "history.sqlite3"


@pytest.fixture
def sound(path, run):
    """A history with a little of everything in it, in today's format."""
    shutil.copyfile(RELEASED / "history-v3.sqlite3", path)
    run("stats", "--grade")
    return path.read_bytes()


def query(path, statement):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(statement).fetchall()


def zeroed(data, page):
    return data[: (page - 1) * PAGE] + bytes(PAGE) + data[page * PAGE :]


def root_of(path, name):
    return query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")[0][0]


def everything(run):
    return [json.loads(run("stats", *more, "--json").out) for more in (["--grade"], ["--games"])]


def rows_of(db):
    # Every game is graded again, so the last column of `games` differs.
    tables = "games", "layouts", "moves", "mistakes", "attempts"
    return {name: {row[:20] for row in db.execute(f"SELECT * FROM {name}")} for name in tables}


def test_each_page_in_turn_costs_only_what_was_on_it(path):
    with closing(History(str(path.parent), wall_clock())) as history:
        store(history, *[blunder(width) for width in range(5, 205)])
        for number in range(400):
            history.try_write(
                lambda db, n=number: db.execute("INSERT INTO attempts VALUES ('1-1', 1, ?)", [n])
            )
    data = path.read_bytes()
    with closing(sqlite3.connect(path)) as db:
        whole = rows_of(db)
        roots = dict(db.execute("SELECT rootpage, name FROM sqlite_master"))
    assert data[(root_of(path, "games") - 1) * PAGE] == 5, "the games take more than one page"
    for page in range(2, len(data) // PAGE + 1):
        Path("damaged").write_bytes(zeroed(data, page))
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as new:
            rescued, saved = rescue("damaged", new), rows_of(new)
            assert new.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert Path("damaged").read_bytes() == zeroed(data, page)
        assert len(saved["games"]) == rescued.games + rescued.results == 200, page
        assert rescued.complete <= (saved == whole), page
        if roots.get(page) not in whole:
            on_the_page = int.from_bytes(data[(page - 1) * PAGE + 3 :][:2], "big")
            lost = {table: len(whole[table] - saved[table]) for table in whole}
            # A game whose layout or moves are partly lost keeps neither, and has two moves.
            assert lost["games"] + lost["attempts"] + lost["layouts"] <= on_the_page + 2, page


def test_damage_to_any_page_leaves_a_history_that_works_and_the_old_file(sound, path, run):
    before = everything(run)
    indexes = query(path, "SELECT rootpage FROM sqlite_master WHERE type = 'index'")
    for page in range(1, len(sound) // PAGE + 1):
        shutil.rmtree(path.parent)
        path.parent.mkdir()
        path.write_bytes(zeroed(sound, page))
        assert "internal error" not in run("--plain", "--size", 3, stdin="f 0 0\nu\n").err
        after = everything(run)
        assert after == before or (page,) not in indexes, page
        assert len(after[1]["games"]) == 17 or page == 1 or after[1]["games"], page


def test_it_says_how_much_was_saved_and_keeps_the_old_file(sound, path, run):
    path.write_bytes(damaged := zeroed(sound, root_of(path, "in_sequence")))
    err = run("stats").err
    assert "has 18 games, 7 mistakes and 10 lesson answers; nothing was lost" in err
    assert Path(f"{path}.damaged-1").read_bytes() == damaged
    assert run("stats").err == ""


def test_games_without_their_moves_still_count_in_the_records(sound, path, run):
    before = everything(run)[0]
    with closing(sqlite3.connect(path)) as db:
        db.execute("DROP TABLE moves")
    assert "0 games and the results of 17 more" in run("--plain", "--size", 3, stdin="f 0 0").out
    assert everything(run)[0]["records"] == before["records"]


def test_the_game_in_hand_is_not_doubled_by_a_rescue(play, path, launch):
    player = play(CORNERS).reveal((0, 2))
    with closing(sqlite3.connect(path)) as db:
        db.execute("DROP TABLE attempts")
    player.keeper.study.progress()
    player.reveal((2, 0)).close()
    assert query(path, "SELECT id, state FROM games") == [(1, "won")]


def test_running_out_of_memory_is_not_damage(sound, path, run, monkeypatch):
    monkeypatch.setattr(game_tables, "listings", Mock(side_effect=MemoryError))
    assert "out of memory" in run("stats").err
    assert not list(path.parent.glob("*damaged*"))


def test_a_copy_waits_for_another_to_bring_the_history_up_to_date(path, run, monkeypatch):
    monkeypatch.setattr("minesweeper.storage.history.connection._BUSY_TIMEOUT", 0.01)
    shutil.copyfile(RELEASED / "history-v1.sqlite3", path)
    with closing(sqlite3.connect(path, check_same_thread=False)) as other:
        other.execute("BEGIN EXCLUSIVE")
        (timer := threading.Timer(0.6, other.rollback)).start()
        code, out, err = run("stats", "--games")
        timer.join()
    assert (code, err, len(out.splitlines())) == (0, "", 17)


def test_a_history_that_leaves_a_network_gets_its_log_back(sound, path, run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("minesweeper.storage.history.connection.is_on_a_network", lambda _: True)
        run("stats")
    assert query(path, "PRAGMA journal_mode") == [("delete",)]
    run("stats")
    assert query(path, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("name", ["history-v1.sqlite3", "history-v3.sqlite3"])
def test_an_imported_history_gives_what_it_gave_and_only_once(path, run, name):
    shutil.copyfile(RELEASED / name, path)
    as_its_own = everything(run)
    shutil.rmtree(path.parent)
    shutil.copyfile(RELEASED / name, "other")
    added = run("import", "other")
    assert (added.code, added.err, everything(run)) == (0, "", as_its_own)
    assert run("import", "other").out.startswith("Imported 0 games; ")
    assert everything(run) == as_its_own
    assert Path("other").read_bytes() == (RELEASED / name).read_bytes()


def test_a_file_that_was_set_aside_can_be_imported(sound, path, run):
    before = everything(run)
    Path(aside := f"{path}.damaged-1").write_bytes(zeroed(sound, root_of(path, "daily")))
    path.unlink()
    assert run("import", aside).out == "Imported 18 games.\n"
    assert everything(run) == before
    assert "your history itself" in run("import", path).err


def test_two_histories_are_joined_in_order_of_time_and_a_day_keeps_its_first_try(path, run):
    clock, day = wall_clock(), "2026-03-09"
    won = [game(CORNERS, (0, 2), (2, 0), pace=pace) for pace in (1, 2, 3)]
    with closing(History(str(Path("laptop").resolve()), clock)) as laptop:
        store(laptop, game(CORNERS, (0, 2), (0, 0)), blunder(day=day))
        clock.now += DAY / 4
        with closing(History(str(path.parent), clock)) as here:
            store(here, won[0], won[1], won[2]._replace(day=day))
        # The other computer's whole folder, with its log not yet written back.
        assert run("import", "laptop") == (0, "Imported 2 games.\n", "")
    records, games = everything(run)
    assert records["records"][0]["streak"] == 3
    assert [(each["result"], each["imported"]) for each in games["games"] if each["day"]] == [
        ("lost", True),
        ("won", False),
    ]


def test_what_is_no_history_of_ours_is_refused(path, run):
    query("other", "CREATE TABLE notes (text)")
    assert "no history of Minesweeper" in run("import", "other").err
    query("other", "PRAGMA user_version = 99")
    assert "newer version" in run("import", "other").err
    Path("history.sqlite3.damaged-1").write_bytes(bytes(4) + b"\xff" * PAGE)
    assert "no history of Minesweeper" in run("import", "history.sqlite3.damaged-1").err


def test_gradings_and_mistakes_that_were_lost_are_made_again(sound, path, run):
    before = query(path, "SELECT key FROM mistakes ORDER BY key")
    with closing(sqlite3.connect(path)) as db:
        db.execute("DROP TABLE mistakes")
    run("stats", "--grade")
    run("stats", "--grade")
    assert query(path, "SELECT key FROM mistakes ORDER BY key") == before != []


@pytest.mark.parametrize("table", ["games", "layouts", "moves"])
def test_a_backup_mends_what_damage_took(sound, path, run, table):
    def held():
        games = json.loads(run("stats", "--games", "--json").out)["games"]
        exports = sorted(run("export", each["id"]).out for each in games)
        return (
            everything(run)[0]["records"],
            json.loads(run("stats", "--json").out)["daily_streak"],
            exports,
        )

    before = held()
    Path("backup").write_bytes(sound)
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"DROP TABLE {table}")
    said = run("--plain", "--size", 3, stdin="f 0 0\nu\n").out
    assert ("(18 no longer in the records)" in " ".join(said.split())) == (table == "games")
    assert held() != before
    run("import", "backup")
    assert held() == before
    assert run("import", "backup").out.startswith("Imported 0 games; ")


def test_the_notice_is_not_drawn_over_on_a_screen_that_scrolls(sound, path, launch):
    player = launch().press("t")
    player.app.context.notices.append(notice := "word " * 30 + "end")
    assert "more below" in player.look().text
    assert notice in " ".join(player.text.split())
