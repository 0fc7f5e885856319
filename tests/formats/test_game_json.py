import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper.formats.game_files import read_game
from minesweeper.formats.game_json import GameError, game_text, parse_game

LEAST = {"rows": ["x--", "---"], "moves": [[0.0, "reveal", 1, 1]]}
WHOLE = LEAST | {
    "format": 1,
    "seconds": 9.5,
    "bonus": [0, 1],
    "dealt_for": [1, 1],
    "revealed": [[1, 0]],
    "assists": {"hint": 1},
    "played_on": True,
    "moves": [[0.0, "reveal", 1, 1], [1.0, "reveal", 0, 1]],
    "outcome": "abandoned",
    "resumed": True,
    "from_file": True,
    "first_click": "safe",
    "seed": [0, 2],
}
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.sampled_from(["x-", "flag"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.just("odds"), inner),
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_field_survives_the_round_trip(encoding):
    assert json.loads(game_text(parse_game(json.dumps(WHOLE).encode(encoding), "g"))) == WHOLE


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "reads only format 1"),
        ({"rows": None}, '"rows" must be a list'),
        ({"rows": ["x-", "-"]}, "row 1 has 1 squares"),
        ({"rows": ["x\x1b", "--"]}, r"row 0, column 1 is '\x1b'"),
        ({"rows": ["xx", "xx"]}, "from 0 to 3"),
        ({"moves": [[0, "dig", 0, 0]]}, "move 1 must be"),
        ({"moves": [[0, "flag", 2, 0]]}, "move 1 is off the 2x3 board"),
        ({"moves": [[float("nan"), "flag", 0, 0]]}, "the time of move 1"),
        ({"moves": [[2, "flag", 0, 0], [1, "flag", 0, 0]]}, "move 2 is timed before"),
        ({"bonus": [0, 0]}, '"bonus" is a mine'),
    ],
)
def test_a_malformed_game_names_its_fault(change, message):
    with pytest.raises(GameError, match=f"^g: .*{re.escape(message)}"):
        parse_game(json.dumps(LEAST | change).encode(), "g")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"{", "line 1, column 2"),
        (b"[" * 200_000, "game"),
        (b'{"x_size": 4, "y_size": 3, "mine_coords": [[1, 0]]}', "another program"),
        (b'{"rows": 3, "cols": 4, "mines": [[1, 0]]}', "another program"),
        (b"\0\0 game0\0\0\0\0\x60\x03\x80\0\3\4", "an EVFS set"),
        (json.dumps(LEAST | {"moves": [[0, "chord", 0, 0]] * 30_001}).encode(), "change nothing"),
        (b" " * 8_000_001, "8 MB"),
    ],
    ids=["empty", "cut short", "nested", "foreign", "foreign rows", "evfs", "idle", "large"],
)
def test_what_is_no_game_is_refused(data, message):
    with pytest.raises(GameError, match=message):
        read_game(data, "g")


@settings(max_examples=400)
@given(st.sampled_from([*WHOLE, "no_guess", "with_bonus", "size"]), VALUES)
def test_any_value_gives_a_game_or_a_game_error(field, value):
    try:
        text = game_text(parse_game(json.dumps(WHOLE | {field: value}).encode(), "g"))
    except GameError as error:
        assert str(error).isprintable()
    else:
        assert game_text(parse_game(text.encode(), "g")) == text
