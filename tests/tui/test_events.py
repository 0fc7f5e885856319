import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper.tui.terminal.events import NAMED_KEYS, Click
from minesweeper.tui.terminal.unix_input import read_events


def decoded(data):
    stream, events = iter(data), []
    for first in stream:
        events += read_events(first, lambda _: next(stream, -1))
    return [event for event in events if event]


@pytest.mark.parametrize(
    ("data", "events"),
    [
        (b"\x1b[A\x1bOB\x1b[1~\x1bOF\x1b[6~", ["Up", "Down", "Home", "End", "PageDown"]),
        (b" \r\x7f\xc3\xa9", ["Space", "Enter", "Backspace", "\u00e9"]),
        (b"\x1b\x1b[C\x1b", ["Esc", "Right", "Esc"]),
        (
            b"\x1b[<0;3;2M\x1b[<0;3;2m\x1b[<65;1;1M",
            [Click(1, 2, "left"), Click(0, 0, "wheel down")],
        ),
        (b'\x1b[M"#"\x1b[M##"', [Click(1, 2, "right")]),
        (b"\x1b[1;5Q\x1b[[A\x1bq\x1b]11;rgb:ff/f\x1b\\\x1bOS\x00f", ["f"]),
    ],
)
def test_bytes_become_events(data, events):
    assert decoded(data) == events


@given(st.lists(st.sampled_from(b"\x1b\x1b[[<;M01~O\xb2\xe2\xff\x07")))
def test_any_bytes_give_only_real_events(data):
    for event in decoded(data):
        assert isinstance(event, Click) or event in NAMED_KEYS or event.isprintable()
