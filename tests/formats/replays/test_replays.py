import json
from pathlib import Path

import pytest

from minesweeper.formats.game_files import read_game
from minesweeper.formats.game_json import GameError, game_text
from minesweeper.formats.replays import mouse
from minesweeper.rules.measures import count_clicks, three_bv
from minesweeper.rules.playback import game_after
from minesweeper.rules.record import Origin, Outcome
from support.needs import reference, reference_path
from support.replays import WRITERS, avf, evf, mbf, rawvf, rmv, script

ROWS = ["x---", "----", "---x"]
WIN = script("lc lr 1 1; mv 2 2; rc rr 0 0; lc rc lr rr 1 1; lc lr 0 3; lc lr 2 3")
WON = [(0, "reveal", 1, 1), (2, "flag", 0, 0), (3, "chord", 1, 1)]
LONG = ["x------x", "-------x", "xx--x---"]


def moves(text, write=rawvf, **options):
    record = read_game(write(LONG, script(text), **options), "g")
    return "; ".join(f"{move.kind} {move.row} {move.column}" for move in record.moves)


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_game(name):
    record = read_game(WRITERS[name](ROWS, WIN), "g.txt")
    assert (record.layout.rows(), list(record.moves)) == (ROWS, WON)
    assert (record.origin, record.outcome, record.seconds) == (Origin.REPLAY, Outcome.WON, 3)
    exported = game_text(record)
    assert "Onymous" not in exported
    assert game_text(read_game(exported.encode(), "g")) == exported


@pytest.mark.parametrize("name", WRITERS)
def test_long_times_and_far_squares_keep_their_high_bytes(name):
    rows = ["x-" * 20] * 20
    waiting = [(time, "mv", 0, 0) for time in range(0, 300_000, 60_000)]
    events = [*script("lc lr 0 1"), *waiting, (300_250, "lc", 0, 0), (300_250, "lr", 19, 38)]
    record = read_game(WRITERS[name](rows, events), "g")
    assert (record.moves[-1], record.outcome) == ((300.25, "reveal", 19, 38), Outcome.LOST)


@pytest.mark.parametrize("name", WRITERS)
def test_an_unfinished_game_lasts_until_its_last_event(name):
    record = read_game(WRITERS[name](ROWS, WIN[:3]), "g")
    assert (record.outcome, record.seconds, len(record.moves)) == (Outcome.ABANDONED, 1, 1)


@pytest.mark.parametrize(("level", "size"), [(3, (8, 8, 10)), (4, (16, 16, 40)), (5, (16, 30, 99))])
def test_an_avf_of_a_level_has_no_size_of_its_own(level, size):
    height, width, mines = size
    marks = ("x" * mines).rjust(height * width, "-")
    rows = [marks[start : start + width] for start in range(0, len(marks), width)]
    custom = avf(rows, WIN)
    assert read_game(custom[:5] + bytes([level]) + custom[10:], "g").layout.rows() == rows


def test_the_small_steps_of_an_rmv_take_time():
    data = rmv(ROWS, WIN[:3], version=2).replace(b"\x1c\0\x11", b"\x1c\xfa\x11")
    assert read_game(data, "g").seconds == 1.25


FLAGGED = "lc lr 0 1; rc rr 0 0; "
CHORD = "reveal 0 1; flag 0 0; chord 0 1"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("lc 0 0; lr 0 1", "reveal 0 1"),
        ("lr 0 1", ""),
        ("lc lr 0 8; lc lr -1 1; lc lr 3 0; lc lr 1 -1", ""),
        ("rc rr lc lr 0 1", "flag 0 1"),
        ("lc rc rr lr 0 1", ""),
        ("lc rc rr 0 1; lr lc lr 1 1", "reveal 1 1"),
        ("lc lr 1 0; lc lr 0 1; lc lr 1 1; rc rr 0 1", "reveal 1 0; reveal 0 1; reveal 1 1"),
        ("lc lr 0 1; lc lr 1 1; lc lr 1 0; rc rr 1 0", "reveal 0 1; reveal 1 1; reveal 1 0"),
        (FLAGGED + "lc lr 0 1", "reveal 0 1; flag 0 0"),
        (FLAGGED + "lc rc rr 0 1", CHORD),
        (FLAGGED + "mc mr 0 1", CHORD),
        (FLAGGED + "sc lr 0 1", CHORD),
        (FLAGGED + "lc rr 0 1", "reveal 0 1; flag 0 0"),
        ("lc lr 0 1; rc 0 0; lc lr 0 1", CHORD),
        ("rc rr rc rr rc rr 0 0", "flag 0 0; flag 0 0; flag 0 0"),
        ("mt rc rr rc rr rc rr 0 0", "flag 0 0; flag 0 0"),
        ("lc lr 0 0; lc lr 0 1", "reveal 0 0"),
    ],
)
def test_the_buttons_mean_what_they_do_in_other_programs(text, expected):
    assert moves(text) == expected


@pytest.mark.parametrize("text", ["lc cc lr 0 1", "cc lr 0 1", "l r r 0 1", "m m 0 1"])
def test_evf_leaves_some_buttons_to_be_worked_out(text):
    assert moves(FLAGGED + text, evf) == CHORD


def test_a_left_click_chords_where_the_file_says_so():
    assert moves(FLAGGED + "lc lr 0 1", header="SuperClick: On") == CHORD


@pytest.mark.parametrize("write", [avf, rmv, rawvf])
def test_a_question_mark_takes_one_click_and_is_no_move(write):
    text = FLAGGED + "rc rr rc rr 0 0; rc rr rc rr lc lr 1 1"
    expected = "reveal 0 1; flag 0 0; flag 0 0; flag 1 1; flag 1 1; reveal 1 1"
    assert moves(text, write, marks=True) == expected


@pytest.mark.parametrize("last", ["lc lr 3 4", "rc rr 0 0; mc mr 0 1"])
def test_an_opening_takes_flags_off_in_llamasweeper_alone(last):
    rows, events = ["x----", *["-----"] * 3], script(f"lc lr 0 1; rc rr 2 3; {last}")
    theirs = read_game(rawvf(rows, events, header="Program: LlamaSweeper"), "g")
    assert theirs.outcome is Outcome.WON
    assert read_game(game_text(theirs).encode(), "g").outcome is Outcome.WON
    assert read_game(rawvf(rows, events), "g").outcome is Outcome.ABANDONED


def test_a_llamasweeper_chord_on_a_wrong_flag_still_loses():
    events = script("lc lr 0 1; rc rr 1 2; mc mr 0 1")
    game = rawvf(["x----", *["-----"] * 3], events, header="Program: LlamaSweeper")
    assert read_game(game, "g").outcome is Outcome.LOST


def test_flags_from_before_the_game_are_kept():
    assert moves("lc lr 0 1", rmv, version=2, flags=[(2, 4)]) == "flag 2 4; reveal 0 1"
    assert moves("pf 2 4; lc lr 0 1", evf) == "flag 2 4; reveal 0 1"


def test_the_clock_starts_at_the_first_reveal_and_never_steps_back():
    times = [-900, -800, -700, -500, 1000, 990]
    events = script("rc rr 0 0; lc lr 0 1; lc lr 1 1")
    data = rawvf(LONG, [(time, *event[1:]) for time, event in zip(times, events)])
    assert [move.seconds for move in read_game(data, "g").moves] == [0, 0, 1.5]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n", " \n\n "])
def test_text_reads_however_it_was_saved(encoding, end):
    text = rawvf(ROWS, WIN).decode().replace("Ann", "Zoë").replace("Width", "WIDTH")
    assert list(read_game(text.replace("\n", end).encode(encoding), "g").moves) == WON


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x11Minesweeper Clone\t2004", "an MVF replay"),
        (b"\x08\x08\x00\x0a" + bytes(99), "an MVF replay"),
        (b"\x02" + bytes(range(99)), "EVF replay: only versions 3 and 4 .* MVR"),
        (b"SAVEFILE:41:Simon Tatham's Portable", "a save of Simon Tatham's"),
        (mbf(ROWS), "an MBF board, which has no moves"),
        (b"x--\n---\n", "not a game: it is neither our JSON nor"),
        (b"", "the file is empty"),
        (b"{rows", "line 1, column 2: not JSON"),
        (b'// mine\n{"rows": []}', "line 1, column 1: not JSON"),
        (b"*rmv\0\3", "RMV replay: only versions 1 and 2"),
        (rmv(ROWS, WIN)[:99], "RMV replay: it is cut short"),
        (avf(ROWS, WIN)[:80], "AVF replay: it is cut short"),
        (evf(ROWS, WIN)[:30], "EVF replay: it is cut short"),
        (evf(ROWS, WIN, mode=11), "EVF replay: it was played in mode 11"),
        (rmv(ROWS, WIN, mode=16), "RMV replay: it was played in mode 16"),
        (evf(["xx"], WIN), "EVF replay: every square is a mine"),
        (evf(ROWS, WIN).replace(b"\x80\x10", b"\x80\x00"), "count of mines is 2, but .* 1"),
        (avf(ROWS, WIN).replace(b"\1\1\3\4", b"\1\1\1\1"), "row 0, column 0 is listed twice"),
        (avf(ROWS, WIN).replace(b"\1\1\3\4", b"\1\1\4\4"), "off the 3x4 board"),
        (rawvf(ROWS, WIN, header="Lives: 3"), "RAWVF replay: it was played with Lives"),
        (rawvf(ROWS, WIN, header="Level: Marathon"), "more than one game"),
        (rawvf(ROWS, WIN, header="SquareSize: 0"), "0 pixels wide"),
        (rawvf(ROWS, WIN, header="Width: 5"), "row 0 of its board is not 5"),
        (rawvf(ROWS, WIN, header="Height: 2"), "more rows than its Height"),
        (rawvf(ROWS, WIN).replace(b"(", b""), "the lc at 0.000 seconds has no"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_format_and_the_cause(data, message):
    with pytest.raises(GameError, match=f"^g: .*{message}"):
        read_game(data, "g")


@pytest.mark.parametrize("limit", ["MOST_EVENTS", "MOST_BUTTON_EVENTS"])
def test_the_number_of_events_is_bounded(limit, monkeypatch):
    monkeypatch.setattr(mouse, limit, 5)
    with pytest.raises(GameError, match="more than 5"):
        read_game(avf(ROWS, WIN), "g")


@pytest.mark.parametrize("name", WRITERS)
def test_review_opens_a_replay_whatever_its_name(name, run):
    Path("game.json").write_bytes(WRITERS[name](ROWS, WIN))
    review = json.loads(run("review", "game.json", "--json").out)
    assert (review["won"], review["seconds"], len(review["moves"])) == (True, 3, 3)


def test_the_reference_replays_give_their_values():
    replays = 0
    for name, right in reference("replays/expected.json").items():
        data = reference_path(f"replays/{name}").read_bytes()
        if "won" in right:
            record = read_game(data, "g")
            found = record.layout.rows(), three_bv(record.layout), record.won, record.seconds
            assert found == (right["rows"], right["3bv"], right["won"], right["seconds"]), name
            assert len(record.moves) == right["effective_moves"], name
            counts = count_clicks(record, game_after(record))
            assert [*counts.values()] == [right["left"], right["right"], right["double"]], name
            replays += 1
        elif right.get("refuse"):
            with pytest.raises(GameError, match=f"(?i){right['format']}"):
                read_game(data, "g")
    assert replays
