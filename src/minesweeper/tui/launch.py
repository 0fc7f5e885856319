"""Running the screens on the real terminal. curses is imported late, because it can be missing."""

import os
import sys
from typing import TYPE_CHECKING

from minesweeper.play.commands import Commands
from minesweeper.play.signals import noting_signals
from minesweeper.rules.setup import Setup
from minesweeper.storage.folders import user_folders
from minesweeper.tui.app import App
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.routes import Go
from minesweeper.tui.settings.store import SettingsStore
from minesweeper.tui.terminal.events import SUSPEND

if TYPE_CHECKING:
    from minesweeper.tui.terminal.display import Terminal

_NO_WINDOWS_CURSES = (
    "curses is missing (for the full screen, run 'python -m pip install windows-curses'; "
    "it needs CPython 3.10 to 3.14 for x64 or x86, which ARM64 machines run too)"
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
    from minesweeper.tui.terminal.display import Manner, open_terminal

    theme = theme or ("monochrome" if os.environ.get("NO_COLOR") else None)
    settings = SettingsStore(user_folders().settings_file, {"theme": theme} if theme else {})
    context = Context(commands, settings, setup)
    app = App(context, first)
    with noting_signals() as signals, open_terminal(signals) as terminal:
        try:
            while app.running:
                chosen = settings.preferences
                terminal.adopt(Manner(chosen.theme, chosen.mouse, chosen.ascii))
                context.terminal_has_colour = terminal.coloured
                _take_turn(app, terminal)
        finally:
            commands.keeper.close()  # while a second signal still cannot cut it short
    for text in context.to_print_on_exit:
        print(text)


def _take_turn(app: App, terminal: "Terminal") -> None:
    terminal.paint(app.draw(*terminal.size()))
    event = terminal.read(app.wait, app.could_be_typed)
    if app.would_confirm(event) and terminal.is_held(event):
        return
    app.handle(event)
    if app.context.to_copy:
        terminal.copy(app.context.to_copy)
        app.context.to_copy = ""
    if event == SUSPEND:
        terminal.suspend()
