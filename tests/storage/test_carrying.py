"""One history added to another: from a backup, a second computer or a friend."""

import json
import os
import shutil
from datetime import date
from operator import itemgetter
from pathlib import Path
from random import Random

import pytest

from minesweeper.play.daily import streak
from minesweeper.rules.record import Origin, record_of
from support.boards import layout_of
from support.fake_terminal import Player
from support.histories import RELEASED, WALLED, everything, exports, fill, root_of, zeroed
from support.studying import DAY, execute, stats_of, ticking_clock


def board(rows=WALLED):
    return record_of(layout_of(rows))._replace(origin=Origin.RANDOM)


def daily(day):
    return board()._replace(origin=Origin.DAILY, dealt_for=0, day=day.isoformat())


class Home:
    """A computer. Each thing is done in a launch of its own."""

    def __init__(self, folder, clock):
        self.folder, self.clock, self.path = folder, clock, folder / "history.sqlite3"

    def __enter__(self):
        self.player = Player(self.folder, wall_clock=self.clock)
        return self.player

    def __exit__(self, *_):
        self.player.close()

    def play(self, record, ending="win", seconds=5):
        with self as player:
            player.start(record)
            if ending == "flag":
                player.at(0, 2).press("f")
            else:
                finish(player.reveal((0, 0)).wait(seconds), ending)

    def go_on(self, ending="win"):
        with self as player:
            finish(player.press("c").wait(2), ending)

    def take(self, other):
        with self as player:
            return other.path.exists() and player.history.merge(str(other.path))

    def standing(self):
        with self as player:
            kinds = stats_of(player.controller)["records"]
            records = [
                itemgetter("columns", "played", "won", "streak", "best_streak", "best_times")(kind)
                for kind in kinds
            ]
            return records, streak(player.history)


def finish(player, ending):
    if ending == "win":
        player.clear_board()
    elif ending == "lose":
        player.step_on_a_mine()
    elif ending == "give up":
        player.press("F2", "F2")


@pytest.fixture
def clock():
    return ticking_clock()


@pytest.fixture
def homes(home, tmp_path, clock):
    return Home(home, clock), Home(tmp_path / "laptop", clock)


def today(clock):
    return date.fromtimestamp(clock())


# One game on two computers


@pytest.mark.parametrize("at_home", ["left", "given up", "looked at"])
@pytest.mark.parametrize("release", ["this", "an earlier"])
def test_a_game_begun_here_and_finished_there_is_one_game(homes, at_home, release):
    here, there = homes
    for seconds in range(1, 5):
        here.play(board(), seconds=seconds)
    here.play(board(), "leave")
    there.take(here)
    there.go_on()
    if at_home != "left":
        here.go_on("give up" if at_home == "given up" else "leave")
    if release != "this":
        for each in homes:
            execute(each.path, "UPDATE games SET began = NULL")
    assert (here.take(there), there.take(here)) == ((0, 4, 1), (0, 5, 0))
    assert here.standing()[0][0][1:4] == (5, 5, 5)
    assert here.standing() == there.standing()
    with here as player:
        assert "Continue" not in player.screen


def test_it_is_one_game_too_after_an_undo_there_or_as_an_export(homes, run, monkeypatch):
    here, there = homes
    with here as player:
        player.start(board()).reveal((0, 0)).at(0, 3).press("f")
    there.take(here)
    shutil.copyfile(there.path, "half")
    with there as player:
        player.press("c", "u").clear_board()
    here.take(there)
    assert [game[:2] for game in exports(here.folder)] == [(1, False)]
    for each in homes:
        shutil.copyfile("half", each.path)
    with there as player:
        player.press("c").at(0, 3).press("f").clear_board()
    Path("game.json").write_text(exports(there.folder)[0][2])
    assert (
        run("import", "game.json").out == "Imported 0 games; completed or mended 1 stored game.\n"
    )
    assert exports(here.folder) == exports(there.folder)


def test_a_game_that_is_open_here_does_not_undo_its_imported_ending(homes, run):
    here, there = homes
    with here as player:
        player.start(board()).reveal((0, 0))
        there.take(here)
        there.go_on()
        run("import", there.path)
        player.wait(3)
    assert execute(here.path, "SELECT state FROM games") == [("won",)]


def test_two_endings_of_one_beginning_are_both_kept(homes):
    here, there = homes
    here.play(board(), "leave")
    there.take(here)
    here.go_on("lose")
    there.go_on("win")
    assert (here.take(there), there.take(here), here.take(there)) == (
        (1, 0, 0),
        (1, 1, 0),
        (0, 2, 0),
    )
    assert here.standing() == there.standing()


@pytest.mark.parametrize("release", ["this", "an earlier"])
def test_a_try_that_was_given_up_is_not_taken_for_the_start_of_another(homes, clock, release):
    here, there = homes
    here.play(daily(today(clock)), "give up")
    there.play(daily(today(clock)))
    if release != "this":
        for each in homes:
            execute(each.path, "UPDATE games SET began = NULL")
    assert (here.take(there), there.take(here)) == ((1, 0, 0), (1, 1, 0))
    assert (here.standing()[1], there.standing()[1]) == (0, 0)


# The daily streak


def test_practice_or_a_flag_here_leaves_the_streak_that_was_won_there(homes, clock):
    here, there = homes
    first_day = today(clock)
    for number in range(5):
        if number == 3:
            here.play(daily(today(clock)), "flag")
        there.play(daily(today(clock)))
        clock.clock.now += DAY
    here.play(daily(first_day), "lose")
    here.take(there)
    assert here.standing()[1] == 5


def test_a_clock_that_is_set_back_does_not_make_practice_the_first_try(homes, clock):
    homes[0].play(daily(today(clock)), "lose")
    clock.clock.now -= 3600
    homes[0].play(daily(today(clock)))
    assert homes[0].standing()[1] == 0


@pytest.mark.parametrize("seed", range(12))
def test_however_play_is_shared_both_homes_end_as_one_would(homes, tmp_path, clock, seed):
    random, single = Random(seed), Home(tmp_path / "single", clock)
    for number in range(14):
        clock.clock.now += DAY * (random.random() < 0.3)
        (at, other), day = random.sample(homes, 2), today(clock)
        past = date.fromordinal(day.toordinal() - 1)
        record = random.choice([board(), board(), daily(day), daily(day), daily(past)])
        ending = random.choice(["win", "win", "win", "lose", "give up"])
        if record.day and random.random() < 0.2:
            at.play(record, "flag")
            at.go_on("give up")
        elif random.random() < 0.3:  # it is carried off half played
            for each in (at, single):
                each.play(record, "leave", number)
            other.take(at)
            for each in (other, single):
                each.go_on(ending)
            at.go_on("give up")
        else:
            for each in (at, single):
                each.play(record, ending, number)
        if random.random() < 0.2:
            other.take(at)
    homes[0].take(homes[1])
    homes[1].take(homes[0])
    assert homes[0].standing() == homes[1].standing() == single.standing()


@pytest.mark.parametrize(("second_day", "days"), [("win", 4), ("lose", 2)])
def test_forgetting_never_changes_the_streak(homes, clock, second_day, days):
    here, there = homes
    for ending in ("win", second_day, "win", "win"):
        clock.clock.now += DAY
        here.play(daily(today(clock)), ending)
        here.play(daily(today(clock)), "win" if ending == "lose" else "lose")
    with here as player:
        for game in player.history.ended():
            player.controller.forget([game])
            assert streak(player.history) == days
        assert player.history.ended() == []
    assert there.take(here) == (0, 0, 0)
    assert there.standing()[1] == days
    here.path.write_bytes(zeroed(here.path.read_bytes(), 1))
    assert (here.standing()[1], exports(here.folder)) == (days, [])


def test_a_try_flagged_before_midnight_and_resumed_after_it_is_that_days(homes, clock):
    clock.clock.now += DAY / 2 - 60
    homes[0].play(daily(today(clock)), "flag")
    clock.clock.now += 120
    with homes[0] as player:
        assert "Win this first try" in player.press("c").text
        assert "streak is 1 day" in player.reveal((0, 0)).clear_board().text


# Importing


@pytest.mark.parametrize("name", ["history-v1.sqlite3", "history-v3.sqlite3", "history-v6.sqlite3"])
def test_an_imported_history_gives_what_it_gave_and_only_once(home, run, name):
    def without_ids(outputs):
        text = json.dumps(outputs)
        return json.loads(text, object_hook=lambda fields: fields | {"id": 0})

    home.mkdir()
    shutil.copyfile(RELEASED / name, home / "history.sqlite3")
    as_its_own = without_ids(everything(run))
    shutil.rmtree(home)
    shutil.copyfile(RELEASED / name, "other")
    added = run("import", "other")
    assert (added.code, added.err, without_ids(everything(run))) == (0, "", as_its_own)
    again = run("import", "other")
    assert (again.out.startswith("Imported 0 games; "), again.err) == (True, "")
    assert without_ids(everything(run)) == as_its_own
    assert not list(home.glob("*before-import*"))
    assert Path("other").read_bytes() == (RELEASED / name).read_bytes()


def test_a_history_in_a_folder_is_passed_over_and_a_named_one_can_be_undone(homes, run):
    here, friend = homes
    here.play(board(), seconds=9)
    friend.play(board(), seconds=1)
    friend.play(board(), "leave")
    before = here.standing()
    code, out, err = run("import", friend.folder)
    assert (code, out, here.standing()) == (0, "Imported 0 games.\n", before)
    assert "history.sqlite3: passed over, because a history is merged only if you name it" in err
    copy = run("import", friend.path).err.partition("is kept as ")[2].strip()
    assert here.standing() != before
    shutil.copyfile(copy, here.path)
    assert here.standing() == before


def test_an_export_with_a_historys_name_is_an_export(tmp_path, run):
    Path("game.sqlite3.json").write_text(exports(fill(tmp_path / "other", [0]).parent)[0][2])
    assert run("import", "game.sqlite3.json").out.startswith("Imported 1 game.\n")


def test_a_damaged_history_is_imported_as_far_as_it_can_be_read(home, tmp_path, run):
    other = fill(tmp_path / "other", range(3))
    Path("no name").write_bytes(zeroed(other.read_bytes(), 1))
    code, out, err = run("import", "no name")
    assert (code, out, "it is damaged" in err) == (0, "Imported 3 games.\n", True)
    assert exports(home) == exports(other.parent)
    assert "your history itself" in run("import", home / "history.sqlite3").err


def test_what_is_no_history_of_ours_is_refused(home, run):
    execute("other", "CREATE TABLE notes (text)")
    assert "no history of Minesweeper" in run("import", "other").err
    execute("other", "PRAGMA user_version = 99")
    assert "newer version" in run("import", "other").err
    assert not home.exists()


@pytest.mark.parametrize("backup", ["history", "exports"])
@pytest.mark.parametrize(
    "damage",
    [
        "layouts",
        "moves",
        "wasted_clicks",
        "UPDATE layouts SET layout = '{' WHERE game = 2",
        "UPDATE games SET details = '[]' WHERE id = 2",
        "UPDATE wasted_clicks SET clicks = '7' WHERE game = 2",
        "DELETE FROM moves WHERE game = 2 AND number = 0",
        "DELETE FROM wasted_clicks WHERE game = 2",
    ],
)
def test_a_whole_copy_replaces_a_game_that_is_damaged_in_any_part(home, run, backup, damage):
    path = fill(home, range(3))
    whole = exports(home)
    if backup == "history":
        shutil.copyfile(path, "backup")
    else:
        os.mkdir("backup")
        for number, _, text in whole:
            Path("backup", str(number)).write_text(text)
    os.remove(f"{path}.spare")
    if " " in damage:
        execute(path, damage)
    else:
        path.write_bytes(zeroed(path.read_bytes(), root_of(path, damage)))
    assert (
        f"Imported 0 games; completed or mended {1 if ' ' in damage else 3}"
        in run("import", "backup").out
    )
    assert exports(home) == whole
    assert run("import", "backup").out == "Imported 0 games; 3 already there.\n"


def test_a_backup_gives_rebuilt_games_their_place_in_the_records_again(home, run):
    path = fill(home, range(3))
    whole = exports(home)
    os.rename(f"{path}.spare", "backup")
    path.write_bytes(zeroed(path.read_bytes(), root_of(path, "games")))
    assert run("import", "backup").out == "Imported 0 games; completed or mended 3 stored games.\n"
    assert exports(home) == whole
