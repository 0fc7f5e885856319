"""Running the screens on the real terminal. curses is imported late, because it can be missing."""

import os
import sys

from minesweeper.play.commands import Commands
from minesweeper.play.signals import noting_signals
from minesweeper.rules.setup import Setup
from minesweeper.storage.folders import user_folders
from minesweeper.tui.app import App
from minesweeper.tui.preferences import load_preferences
from minesweeper.tui.screens.routes import Go
from minesweeper.tui.screens.screen import Context
from minesweeper.tui.terminal.events import SUSPEND

_NO_WINDOWS_CURSES = (
    "curses is missing (for the full screen, run 'python -m pip install windows-curses'; "
    "it needs an x64 Python from 3.10 to 3.14, which ARM64 machines run too)"
)


def why_no_full_screen() -> str | None:
    """What stands in the way of the full screen, and what to do about it."""
    if not _on_a_terminal():
        return "this is not a terminal (run minesweeper in one, without a pipe)"
    try:
        from minesweeper.tui.terminal.display import why_unusable
    except ImportError:
        if sys.platform == "win32":
            return _NO_WINDOWS_CURSES
        return "this Python was built without curses (install one that has it)"
    return why_unusable()


def _on_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def run_full_screen(commands: Commands, setup: Setup, first: Go, theme: str | None = None) -> None:
    """Run until the player quits. Raises Stopped."""
    from minesweeper.tui.terminal.display import open_terminal

    preferences = load_preferences(user_folders().settings_file)
    theme = theme or ("monochrome" if os.environ.get("NO_COLOR") else preferences.theme)
    app = App(Context(commands, preferences, setup), first)
    with noting_signals() as signals, open_terminal(theme, preferences.mouse, signals) as terminal:
        try:
            while app.running:
                terminal.paint(app.draw(*terminal.size()))
                event = terminal.read(app.wait)
                app.handle(event)
                if event == SUSPEND:
                    terminal.suspend()
        finally:
            commands.keeper.close()  # while a second signal still cannot cut it short
