"""Running the screens on the real terminal. curses is imported late, because it can be missing."""

import os
import sys

from minesweeper.tui.app import App
from minesweeper.tui.events import SUSPEND


def why_no_full_screen() -> str | None:
    """What stands in the way of the full screen, and what to do about it."""
    if not _on_a_terminal():
        return "this is not a terminal (run minesweeper in one, without a pipe)"
    try:
        from minesweeper.tui.terminal import why_unusable
    except ImportError:
        if sys.platform == "win32":
            return "curses is missing (run: python -m pip install windows-curses)"
        return "this Python was built without curses (install one that has it)"
    return why_unusable()


def _on_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def run_full_screen(app: App, theme: str | None) -> int:
    """Run until the player quits, and return the exit code."""
    from minesweeper.tui.terminal import Stopped, open_terminal

    theme = theme or ("monochrome" if os.environ.get("NO_COLOR") else app.preferences.theme)
    try:
        with open_terminal(theme, app.preferences.mouse) as terminal:
            try:
                while app.running:
                    terminal.paint(app.draw(*terminal.size()))
                    event = terminal.read(app.wait)
                    if event == SUSPEND:
                        app.suspend()
                        terminal.suspend()
                    else:
                        app.handle(event)
            finally:
                app.finish()
    except Stopped as stopped:
        return stopped.exit_code
    return 0
