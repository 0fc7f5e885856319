"""The Windows reader, on a stand-in for PDCurses anywhere, and on the real console on Windows."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from minesweeper.play.signals import Stopped
from minesweeper.tui.terminal import input as windows_input
from support.needs import ROOT

KEY_MOUSE, CTRL = 539, 1 << 27
RELEASED, PRESSED, CLICKED, DOUBLE_CLICKED = 1, 2, 4, 8


@pytest.fixture
def read(monkeypatch):
    """Each code is a character, a key's number, or the state of the left button in a list."""
    states = []
    curses = SimpleNamespace(
        KEY_MOUSE=KEY_MOUSE,
        KEY_A2=450,
        KEY_SUP=547,
        PADSTAR=463,
        PADMINUS=464,
        PADPLUS=465,
        BUTTON_CTRL=CTRL,
        BUTTON_ALT=1 << 28,
        BUTTON1_RELEASED=RELEASED,
        BUTTON1_PRESSED=PRESSED,
        BUTTON1_CLICKED=CLICKED,
        BUTTON1_DOUBLE_CLICKED=DOUBLE_CLICKED,
        getmouse=lambda: (0, 3, 4, 0, states.pop()),
    )
    monkeypatch.setattr(windows_input, "curses", curses)
    reader = windows_input.WindowsInput()

    def read_codes(*codes):
        states.extend(code[0] for code in codes if isinstance(code, list))
        waiting = iter([KEY_MOUSE if isinstance(code, list) else code for code in codes])
        return [event for _ in codes for event in reader.read(1, lambda _: next(waiting))]

    return read_codes


def test_a_button_that_is_still_held_is_a_drag_and_not_another_click(read):
    # No release follows a double click.
    states = [PRESSED, PRESSED, PRESSED, RELEASED, DOUBLE_CLICKED, PRESSED, RELEASED]
    phases = [event.phase for state in states for event in read([state])]
    assert phases == ["press", "drag", "drag", "release", "press", "release", "press", "release"]
    assert read([PRESSED | CTRL])[0].modified


def test_keys_come_by_their_names(read):
    assert read("f", " ", 450) == ["f", "Space", "Up"]
    assert read(547, 548, 463, 464, 465) == ["ShiftUp", "ShiftDown", "*", "-", "+"]
    with pytest.raises(Stopped):
        read("\x03")


@pytest.mark.skipif(sys.platform != "win32", reason="needs the Windows console")
def test_the_mouse_on_a_real_console():
    Path("board").write_text("x----\n-----\n---x-\n---x-\n")
    script = ROOT / "tests" / "support" / "windows_mouse.py"
    keyboard, screen = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))
    subprocess.run([sys.executable, script], stdin=keyboard, stdout=screen, timeout=30)
    os.close(keyboard)
    os.close(screen)
    assert Path("moves").read_text().splitlines() == [
        "reveal 1 1",  # dragged there from the mine at 0 0
        "flag 0 0",  # once, although the right button was dragged on
        "flag 2 3",  # Ctrl-click
        "chord 1 1",  # both buttons
        "flag 2 3",  # after a double click, which leaves no button held
    ]
