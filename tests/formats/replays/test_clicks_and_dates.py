import json
import os
import time
from pathlib import Path

import pytest

from minesweeper.formats.game_files import read_game
from minesweeper.formats.game_json import GameError, game_text
from minesweeper.rules.measures import count_clicks
from minesweeper.rules.playback import game_after
from support.needs import reference_path
from support.replays import WRITERS, avf, evf, mbf, rawvf, rmv, script
from support.studying import game_fields

ROWS = ["x---", "----", "---x"]
OPEN = "lc lr 0 1"
NOON = time.mktime((2012, 7, 17, 12, 0, 0, 0, 0, -1))


def clicks(data):
    record = read_game(data, "g")
    assert read_game(game_text(record).encode(), "g").wasted == record.wasted
    return tuple(count_clicks(record, game_after(record)).values())


@pytest.mark.parametrize(
    ("events", "counts"),
    [
        ("lc lr 0 1; lc lr 9 9", (3, 0, 0)),  # on a clue, and off the board
        ("rc rr 0 1", (1, 1, 0)),
        ("rc lc lr rr 0 1", (1, 0, 1)),  # the right press was half of the chord
        ("rc lc lr lc lr rr 0 1", (1, 0, 2)),
        ("rc 0 0; lc lr rr 0 1", (1, 1, 1)),  # a 1.5-click
        ("rc rr 0 1; lc rc rr lr 0 1", (1, 1, 1)),
        ("rc mc mr rr 0 1", (1, 1, 1)),
    ],
)
@pytest.mark.parametrize("form", WRITERS)
def test_clicks_are_counted_as_the_other_programs_count_them(form, events, counts):
    assert clicks(WRITERS[form](ROWS, script(f"{OPEN}; {events}"))) == counts


def test_a_question_mark_is_a_click_and_a_flag_that_an_opening_takes_off_is_none():
    assert clicks(rawvf(ROWS, script(f"{OPEN}; rc rr rc rr rc rr 0 0"), marks=True)) == (1, 3, 0)
    events = script("rc rr 0 2; lc lr 0 3")
    assert clicks(rawvf(ROWS, events, header="Program: LlamaSweeper")) == (1, 1, 0)


@pytest.mark.parametrize(
    "wasted",
    [
        5,
        [[0, 0, "reveal"]],
        [[2, 0, "reveal", None]],
        [[0, -1, "flag", None]],
        [[0, 0, "flag", [9, 9]]],
    ],
)
def test_wasted_clicks_that_make_no_sense_are_refused(wasted):
    with pytest.raises(GameError, match="wasted"):
        read_game(json.dumps(game_fields(ROWS, (0, 1), wasted=wasted)).encode(), "g")


def dated_replays():
    events, microseconds = script(OPEN), int(NOON) * 10**6
    board, fourth = mbf(ROWS), evf(ROWS, events, version=4)
    name = b"Ann Onymous\0"
    return {
        "AVF": avf(ROWS, events).replace(b"1.2.2025.17:33:58", b"17.7.2012.12:0:00"),
        "RMV": rmv(ROWS, events).replace(bytes(4) + board, int(NOON).to_bytes(4, "big") + board),
        "EVF 3": evf(ROWS, events).replace(name * 5, name * 4 + b"%d\0" % microseconds, 1),
        "EVF 4": fourth[:18] + microseconds.to_bytes(8, "big") + fourth[26:],
        "Arbiter's": rawvf(ROWS, events, header="Timestamp: 17.7.2012.12:00:00:5503"),
        "ISO": rawvf(ROWS, events, header="Timestamp: 2012-07-17T12:00:00"),
        "Unix": rawvf(ROWS, events, header=f"Timestamp: {int(NOON)}"),
    }


@pytest.mark.parametrize("form", dated_replays())
def test_a_replay_has_the_date_inside_it(form):
    assert read_game(dated_replays()[form], "g").played_at == NOON


@pytest.mark.parametrize(
    ("name", "day"),
    [
        ("expert_2.avf", "2012-07-17"),
        ("custom_3.avf", "2021-06-05"),
        ("expert_1.rmv", "2024-11-1"),
        ("expert_1.evf", "2024-08-3"),
    ],
)
def test_the_dates_of_real_replays(name, day):
    record = read_game(reference_path(f"replays/{name}").read_bytes(), "g")
    assert time.strftime("%Y-%m-%d", time.localtime(record.played_at)).startswith(day)


def days(run):
    return [
        game["played_day"] for game in json.loads(run("stats", "--games", "--json").out)["games"]
    ]


@pytest.mark.parametrize(
    "stamp", ["", "31.2.2012.12:00:00", "2999-01-01T00:00:00", "1970-01-02T00:00:00"]
)
def test_without_a_date_that_can_be_true_it_is_the_files(run, stamp):
    Path("g").write_bytes(rawvf(ROWS, script(OPEN), header=f"Timestamp: {stamp}"))
    os.utime("g", (NOON, NOON + 86_400))
    run("import", "g")
    assert days(run) == ["2012-07-18"]


def test_importing_again_brings_the_clicks(run, play):
    play(ROWS).reveal((0, 1), (0, 0))
    Path("old").write_text(json.dumps(game_fields(ROWS, (0, 1))))
    Path("new").write_bytes(dated_replays()["ISO"])
    run("import", "old")
    assert json.loads(run("review", 2, "--json").out)["clicks"] is None
    assert "completed or mended 1 stored game" in run("import", "new").out
    assert run("import", "new", "old").out == "Imported 0 games; 2 already there.\n"
    assert len(days(run)) == 2
    assert json.loads(run("review", 2, "--json").out)["clicks"] == {
        "left": 1,
        "right": 0,
        "chord": 0,
    }


def test_in_a_folder_what_is_plainly_no_game_is_passed_over(run):
    Path("f").mkdir()
    files = {"a.avf": dated_replays()["AVF"], "notes": b"hello", "b.mbf": mbf(ROWS)}
    files |= {"p.png": b"\x89PNG\r\n", "desktop.ini": b"[Shell]", "o.json": b'{"a": {"format": 1}}'}
    for name, data in files.items():
        Path("f", name).write_bytes(data)
    code, out, err = run("import", "f")
    assert (code, err, out.splitlines()[::3]) == (
        0,
        "",
        ["Imported 1 game.", "Passed over 5 files with no game."],
    )
    assert run("import", "f/notes").code == 1
    Path("f/cut.json").write_text('{"format": 1, "rows": ["x')
    assert run("import", "f").code == 1


def test_imports_are_listed_by_date_and_are_none_of_todays_games(run, play):
    for number, year in enumerate((2020, 2012, 2016)):
        events = script(f"{OPEN}; " * (number + 1) + "lc lr 0 0")
        Path("g").write_bytes(rawvf(ROWS, events, header=f"Timestamp: {year}-01-02T12:00:00"))
        run("import", "g")
    assert days(run) == ["2012-01-02", "2016-01-02", "2020-01-02"]
    for pace in (1, 2, 3):
        Path("g").write_text(json.dumps(game_fields(ROWS, (0, 3), (2, 0), pace=pace)))
        run("import", "g")
    assert "Today 0 of 1 won" in play(ROWS).reveal((0, 1), (0, 0)).text
