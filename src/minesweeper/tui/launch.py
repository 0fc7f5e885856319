"""Running the screens on the real terminal. curses is imported late, because it can be missing."""

import os
import sys
from functools import partial
from typing import TYPE_CHECKING

from minesweeper.play.commands import Commands
from minesweeper.play.signals import noting_signals
from minesweeper.rules.cancelling import show_progress
from minesweeper.rules.setup import Setup
from minesweeper.storage.files import user_folders
from minesweeper.tui.app import App
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.placement import draw_progress
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.routes import Go
from minesweeper.tui.settings.store import SettingsStore
from minesweeper.tui.terminal.events import SUSPEND

if TYPE_CHECKING:
    from minesweeper.tui.terminal.display import Terminal

_WORTH_SHOWING = 100  # steps
_NO_WINDOWS_CURSES = (
    "curses is missing. For the full screen, install Python 3.14 for x64, and run "
    "'py -3.14 -m pip install .' in the game's folder and then 'py -3.14 -m minesweeper'"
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

    theme = theme or ("monochrome" if os.environ.get("NO_COLOR") else None)
    settings = SettingsStore(user_folders().settings_file, {"theme": theme} if theme else {})
    context = Context(commands, settings, setup)
    app = App(context, first)
    with noting_signals() as signals, open_terminal(signals) as terminal:
        in_the_shell = show_progress.set(partial(_paint_progress, app, terminal))
        try:
            while app.running:
                chosen = settings.preferences
                terminal.adopt(chosen.theme, chosen.mouse, chosen.ascii)
                context.terminal_has_colour = terminal.coloured
                _take_turn(app, terminal)
        finally:
            commands.keeper.close()  # while a second signal still cannot cut it short
            show_progress.reset(in_the_shell)
    # They name files and commands, which are easier to copy from here.
    for notice in commands.keeper.history.take_notices(again=True):
        print(f"minesweeper: {notice}", file=sys.stderr)
    for text in context.to_print_on_exit:
        print(text)


def _paint_progress(app: App, terminal: "Terminal", doing: str, done: int, total: int) -> None:
    """While the history is mended. A few games are done too soon for that to be worth a frame."""
    if total >= _WORTH_SHOWING and done % (total // _WORTH_SHOWING) == 0:
        if in_hand := app.context.keeper.in_hand:
            in_hand.pause()  # until the board is drawn again
        frame = Frame(*terminal.size())
        draw_progress(frame, doing, done / total)
        terminal.paint(frame)


def _take_turn(app: App, terminal: "Terminal") -> None:
    terminal.paint(app.draw(*terminal.size()))
    # So no key waits for the disk, and keys that came together are saved once.
    if not terminal.has_events:
        app.save()
    event = terminal.read(app.wait, app.could_be_typed)
    if app.would_confirm(event) and terminal.is_held(event):
        return
    app.handle(event)
    if app.context.to_copy:
        terminal.copy(app.context.to_copy)
        app.context.to_copy = ""
    if event == SUSPEND:
        terminal.suspend()
