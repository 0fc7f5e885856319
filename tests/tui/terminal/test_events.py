import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper.tui.terminal.events import NAMED_KEYS, Mouse, Paste
from minesweeper.tui.terminal.input import read_events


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
            [Mouse(1, 2, "left"), Mouse(1, 2, "left", "release"), Mouse(0, 0, "wheel down")],
        ),
        (b'\x1b[M"#"\x1b[M##"', [Mouse(1, 2, "right"), Mouse(1, 2, "any", "release")]),
        (b"\x1b[<16;1;1M\x1b[<8;1;1M", [Mouse(0, 0, "left", modified=True)] * 2),
        (b"\x1b[<4;1;1M\x1b[<32;2;1M", [Mouse(0, 0, "left"), Mouse(0, 1, "left", "drag")]),
        (b"\x1b[1;2A\x1b[d\x1b[Z", ["ShiftUp", "ShiftLeft", "BackTab"]),
        (b"\x1b[200~ss\n\x1b[A\xc3\xa9\x1b[201~f", [Paste("ss\n\x1b[A\u00e9"), "f"]),
        (b"\x1b[1;5Q\x1b[[A\x1b]11;rgb:ff/f\x1b\\\x1bOX\x00f", ["F1", "f"]),
        (
            b"\x1bq\x1b \x1b\t\x1b\xc3\xa9",
            ["Esc", "q", "Esc", "Space", "Esc", "Tab", "Esc", "\u00e9"],
        ),
        *[(b"\x1b" + key.encode(), ["Esc", key]) for key in "OPX[]"],
        (b"\x1bOQ\x1b[12~\x1b[[B\x1b[15~\x1b[17~\x1b[24~", ["F2", "F2", "F2", "F5", "F6", "F12"]),
    ],
)
def test_bytes_become_events(data, events):
    assert decoded(data) == events


def test_on_the_linux_console_esc_tab_is_shift_tab():
    stream = iter(b"\t")
    assert read_events(27, lambda _: next(stream, -1), esc_tab_is_back_tab=True) == ["BackTab"]


@given(st.lists(st.sampled_from(b"\x1b\x1b[[<;M01~O\xb2\xe2\xff\x07")))
def test_any_bytes_give_only_real_events(data):
    for event in decoded(data):
        assert isinstance(event, Mouse | Paste) or event in NAMED_KEYS or event.isprintable()
