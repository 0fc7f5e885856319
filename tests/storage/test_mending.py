"""The spare, and the rescue of a damaged history."""

import json
import os
import shlex
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from minesweeper.formats.game_json import game_text
from minesweeper.rules.cancelling import show_progress
from minesweeper.storage import rescue, tables
from minesweeper.storage.history import History
from support.histories import (
    CORNERS,
    PAGE,
    RELEASED,
    everything,
    exports,
    fill,
    numbered_game,
    opened,
    root_of,
    zeroed,
)
from support.studying import DAY, execute, game, store, ticking_clock

ON_SEVERAL_PAGES = game(["-" * 90] * 89 + ["x" * 90], (0, 0))


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "history.sqlite3"


@pytest.fixture
def spare(path):
    return Path(f"{path}.spare")


@pytest.fixture
def sound(path, spare, run):
    """A history with a little of everything in it, in today's format, and with no spare."""
    shutil.copyfile(RELEASED / "history-v3.sqlite3", path)
    run("stats", "--grade")
    spare.unlink()
    return path.read_bytes()


def ids_in(path):
    return [game for (game,) in execute(path, "SELECT id FROM games WHERE NOT forgotten")]


def later(home, days, *numbers):
    """Play some more, and return what was said."""
    clock = ticking_clock()
    clock.clock.now += days * DAY
    with closing(History(str(home), clock)) as history:
        history.is_empty()
        store(history, *map(numbered_game, numbers))
    return " ".join(history.take_notices())


# The rescue


@pytest.mark.parametrize("filling", ["zeros", "noise"])
def test_each_page_in_turn_is_damaged_and_no_game_of_the_spare_is_lost(home, path, spare, filling):
    with opened(home) as history:
        store(history, *map(numbered_game, range(45)), ON_SEVERAL_PAGES)
    whole, data, spare_data = exports(home), path.read_bytes(), spare.read_bytes()
    assert data[(root_of(path, "games") - 1) * PAGE] == 5, "the games take more than one page"
    for page in range(len(data) // PAGE):
        shutil.rmtree(home)
        home.mkdir()
        noise = bytes(PAGE) if filling == "zeros" else Random(page).randbytes(PAGE)
        path.write_bytes(data[: page * PAGE] + noise + data[(page + 1) * PAGE :])
        spare.write_bytes(spare_data)
        assert exports(home) == whole, page
        assert execute(path, "PRAGMA integrity_check") == [("ok",)], page


def test_no_wrong_byte_in_the_header_costs_a_game(home, path):
    data, whole = fill(home, range(3)).read_bytes(), [each[2] for each in exports(home)]
    for place in range(100):
        shutil.rmtree(home)
        home.mkdir()
        path.write_bytes(data[:place] + bytes([data[place] ^ 0xFF]) + data[place + 1 :])
        later(home, 0, 3)
        assert [each[2] for each in exports(home)][:-1] == whole, place


@pytest.mark.parametrize("table", ["games", "layouts", "wasted_clicks"])
def test_a_lost_root_page_costs_nothing_even_without_a_spare(home, path, spare, table):
    with opened(home) as history:
        store(history, *map(numbered_game, range(150)), ON_SEVERAL_PAGES)
    data, whole = path.read_bytes(), exports(home)
    spare.unlink()
    assert data[(root_of(path, table) - 1) * PAGE] == 5, "it has leaves"
    path.write_bytes(zeroed(data, root_of(path, table)))
    assert exports(home) == whole


@pytest.mark.parametrize("name", ["history-v1.sqlite3", "history-v3.sqlite3", "history-v6.sqlite3"])
def test_a_released_history_without_its_first_page_gives_what_it_gave(home, path, run, name):
    shutil.copyfile(RELEASED / name, path)
    before = everything(run)
    shutil.rmtree(home)
    home.mkdir()
    path.write_bytes(zeroed((RELEASED / name).read_bytes(), 1))
    assert everything(run) == before


def test_it_says_how_many_games_it_has_and_keeps_the_old_file(home, path, run):
    fill(home, range(5))
    later(home, 0, 5, 6)
    path.write_bytes(damaged := zeroed(path.read_bytes(), root_of(path, "moves")))
    said = "now has 7 games. The spare copy gave 5 of them. For 2 games, only the result is left."
    assert said in run("export", 1).err
    assert Path(f"{path}.damaged-1").read_bytes() == damaged
    assert run("stats").err == ""
    assert json.loads(run("stats", "--json").out)["records"][-1]["won"] == 1
    assert "were lost to damage" in run("export", 7).err


def test_damage_that_the_grader_meets_is_mended(home, path, run):
    fill(home, range(3))
    whole = exports(home)
    execute(path, "UPDATE wasted_clicks SET clicks = '{' WHERE game = 2")
    assert "The history was damaged" in run("stats", "--grade").err
    assert exports(home) == whole
    assert json.loads(run("stats", "--json").out)["work_on"]["graded"] == 3


def test_a_forgotten_game_stays_forgotten(home, path, spare, run):
    fill(home, range(80), time.time)  # so that no new spare is due
    for number in range(1, 61, 20):
        run("stats", "--forget", number, stdin="y\n")
    left = exports(home)
    assert ids_in(spare) == ids_in(path)
    assert len(left) == 77
    path.write_bytes(zeroed(path.read_bytes(), 1))
    assert exports(home) == left


def test_rows_on_pages_that_an_earlier_release_freed_are_not_taken(home, path, spare):
    fill(home, range(150))
    spare.unlink()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA secure_delete = OFF")
        for number in range(11, 151):
            tables.delete_game(db, number)
    path.write_bytes(zeroed(path.read_bytes(), root_of(path, "in_sequence")))
    assert len(exports(home)) == 10


def test_a_game_that_a_rescue_rebuilds_is_no_import(home, path, spare, run):
    fill(home, range(3))
    spare.unlink()
    path.write_bytes(zeroed(path.read_bytes(), root_of(path, "games")))
    assert "now has 3 games. The records have lost 3 games." in run("stats").err
    assert run("stats", "--forget", "imports", stdin="y\n").out == "No game is imported.\n"
    assert run("stats", "--games").out.count("(not counted)") == 3


def test_an_imported_game_comes_back_from_the_spare_as_it_was(home, path, spare, run, tmp_path):
    for number in range(3):
        (file := tmp_path / f"{number}.json").write_text(game_text(numbered_game(number)))
        os.utime(file, (DAY * (number + 1),) * 2)
        spare.unlink(missing_ok=True)
        run("import", file)
    listed = run("stats", "--games").out
    assert listed.count("(imported)") == 3
    path.write_bytes(zeroed(path.read_bytes(), root_of(path, "games")))
    assert "now has 3 games. The spare copy gave 3 of them. If anything" in run("stats").err
    after = run("stats", "--games")
    assert (after.out, after.err) == (listed, "")


def test_the_game_in_hand_is_not_doubled_by_a_rescue(play, path):
    player = play(CORNERS).reveal((0, 2))
    execute(path, "DROP TABLE attempts")
    player.history.answers()
    player.reveal((2, 0)).close()
    assert execute(path, "SELECT id, state FROM games") == [(1, "won")]


def test_running_out_of_memory_is_not_damage(sound, path, run, monkeypatch):
    monkeypatch.setattr(tables, "listings", Mock(side_effect=MemoryError))
    assert "out of memory" in run("stats").err
    assert not list(path.parent.glob("*damaged*"))


def test_damage_that_a_rescue_does_not_cure_is_rescued_once(sound, path, run, monkeypatch):
    monkeypatch.setitem(tables.SOUND, "games", "0")
    monkeypatch.setattr(rescue, "rescue", rescued := Mock(return_value=""))
    assert "the history is damaged" in run("--plain", "--size", 3, stdin="0 0\nstats\n").out
    assert rescued.call_count <= 2, "once more, for the last try at saving"


def test_gradings_and_mistakes_that_were_lost_are_made_again(sound, path, run):
    before = execute(path, "SELECT key FROM mistakes ORDER BY key")
    path.write_bytes(zeroed(sound, root_of(path, "mistakes")))
    run("stats", "--grade")
    run("stats", "--grade")
    assert execute(path, "SELECT key FROM mistakes ORDER BY key") == before != []


def test_a_rescue_shows_its_progress(home, path):
    path.write_bytes(zeroed(fill(home, range(5)).read_bytes(), 1))
    steps = []
    token = show_progress.set(lambda *step: steps.append(step))
    exports(home)
    show_progress.reset(token)
    ends = [doing for doing, done, total in steps if done == total]
    assert ends == ["Reading pages", "Checking games", "Merging games"]


def test_the_notice_is_not_drawn_over_on_a_screen_that_scrolls(sound, launch):
    player = launch().press("t")
    player.app.context.notices.append(notice := "word " * 30 + "end")
    assert "more below" in player.look().text
    assert notice in " ".join(player.text.split())


# The spare


def test_the_spare_is_made_when_there_is_none_and_then_once_a_day(home, spare):
    later(home, 0)
    assert not spare.exists()
    for days, number, in_the_spare in [(0, 0, 1), (0.9, 1, 1), (1.1, 2, 3), (1.2, 3, 3)]:
        assert later(home, days, number) == ""
        assert len(ids_in(spare)) == in_the_spare


def test_the_spare_is_not_made_while_the_clock_runs(home, spare, play, monkeypatch):
    fill(home, [0])
    player = play(CORNERS).reveal((0, 2))
    player.history.keep_spare(wait=True)
    spare.unlink()
    monkeypatch.setattr("minesweeper.storage.database.Thread", thread := Mock())
    player.wait(2)
    assert not thread.called
    player.reveal((2, 0))
    assert thread.call_count == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET col = 2 WHERE game = 1 AND number = 1",
        "UPDATE layouts SET layout = '' WHERE game = 1",
        "UPDATE games SET mines = -1 WHERE id = 1",
        "a page",
    ],
)
def test_a_damaged_history_is_mended_and_never_becomes_the_spare(home, path, damage):
    fill(home, range(3))
    whole = exports(home)
    if damage == "a page":
        path.write_bytes(zeroed(path.read_bytes(), root_of(path, "moves")))
    else:
        execute(path, damage)
    assert "The history was damaged" in later(home, 2)
    assert exports(home) == whole


@pytest.mark.parametrize("loss", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_missing_or_empty_history_names_the_command_that_brings_it_back(
    home, path, spare, run, launch, loss
):
    fill(home, range(4))
    whole = exports(home)
    loss(path)
    assert "The spare copy has 4 games" in launch().text
    said = run("stats").err
    assert "the history is missing or empty" in said
    command = shlex.split(said.partition("run: minesweeper ")[2], posix=os.name != "nt")
    assert run(*command) == (0, "Imported 4 games.\n", "")
    assert (exports(home), run("stats").err) == (whole, "")


def test_a_spare_is_not_replaced_by_a_history_that_lacks_its_games(home, path, spare, run):
    fill(home, range(4))
    path.unlink()
    later(home, 0.05, 10)
    later(home, 0.1, 11, 12, 13, 14)
    assert "The spare copy has 4 games, and the history lacks some" in later(home, 0.2)
    assert f"import {path}.spare-1" in later(home, 2).replace('"', "")
    assert run("import", f"{spare}-1").out == "Imported 4 games.\n"


def test_forgetting_does_not_put_off_the_next_spare(home, spare, run):
    fill(home, range(3), time.time)
    made = time.time() - 3600
    os.utime(spare, (made, made))
    run("stats", "--forget", 1, stdin="y\n")
    assert spare.stat().st_mtime == pytest.approx(made, abs=1)
