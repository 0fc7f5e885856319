"""The `minesweeper` command: it picks the subcommand, and turns every failure into one line."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from minesweeper.dealer.deal import DealError
from minesweeper.formats.board import BoardError
from minesweeper.formats.text import printable, quoted
from minesweeper.play.signals import Stopped
from minesweeper.rules.setup import LEVELS
from minesweeper.storage.files import HistoryError

# Each is the function run_NAME in the module that is named here.
COMMANDS = {
    "learn": ("study", "take a lesson, or practise your own mistakes"),
    "menu": ("boards", "the classic numbered menu"),
    "show": ("boards", "print a board file"),
    "new": ("study", "write a random board, or a puzzle"),
    "odds": ("study", "print the odds and a hint for a position"),
    "analyze": ("study", "edit any position, and weigh its guesses"),
    "bot": ("bot", "measure how often the advice wins, or a player that you wrote"),
    "stats": ("stats", "print your progress, or list your past games"),
    "export": ("history", "print a past game, or its board to share"),
    "import": ("history", "add replays, exports or a history to your past games"),
    "review": ("study", "grade every move of a game or a replay"),
    "settings": ("settings", "print the settings' file and an example, or change one"),
}
_MEANT = {word: f"--{word}" for word in ("daily", "resume", "plain", "spoken", "version", "race")}
_MEANT |= {"replay": "review", "statistics": "stats"}
DISPLAY_OPTIONS = ("--plain", "--spoken", "--no-spoken", "--theme")
_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # with Python's 700, collecting is a twentieth of a launch
_INTERRUPTED, _CLOSED_PIPE = 130, 141


class Failure(Exception):
    """A command cannot do its job. The message is one line; a student's bot has more to show."""

    exit_code = 1

    def __init__(self, message: str, details: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.details = details


class UsageError(Failure):
    exit_code = 2


def main(arguments: list[str] | None = None) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # a last collection over a long review would hold up the exit
    for stream, errors in ((sys.stdin, "surrogateescape"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(OSError):
                stream.reconfigure(errors=errors)
    try:
        try:
            return run_command(sys.argv[1:] if arguments is None else arguments)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except Failure as failure:
        return _fail(str(failure), failure.exit_code, failure.details)
    except (BoardError, DealError, HistoryError) as error:
        return _fail(str(error))
    except Stopped as stopped:
        return stopped.exit_code
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        closed = error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL)
        return _CLOSED_PIPE if closed else _fail(str(error))
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        return _fail(f"internal error: {error!r}; set PYTHONDEVMODE=1 to see where")


def run_command(arguments: list[str]) -> int:
    module, command = ("game", "game") if arguments else ("startup", "alone")
    arguments = _command_first(arguments)
    if arguments and not arguments[0].startswith("-"):
        command, *arguments = arguments
        if command == "help":
            return run_command(_as_help_option(arguments))
        command = "analyze" if command == "analyse" else command
        if command not in COMMANDS:
            raise _not_a_command(command)
        module, _ = COMMANDS[command]
    exit_code: int = getattr(import_module(f"minesweeper.cli.{module}"), f"run_{command}")(
        arguments
    )
    return exit_code


def _command_first(arguments: list[str]) -> list[str]:
    """The options for how things are shown may stand before a command. They are then its own."""
    place = 0
    while place < len(arguments) and arguments[place].partition("=")[0] in DISPLAY_OPTIONS:
        place += 2 if arguments[place] == "--theme" else 1
    options, rest = arguments[:place], arguments[place:]
    if not rest or rest[0].startswith("-"):
        return arguments
    return rest if rest[0] == "help" else [rest[0], *options, *rest[1:]]


def _as_help_option(topics: list[str]) -> list[str]:
    """`help COMMAND` is `COMMAND --help`."""
    commands = [topic for topic in topics[:1] if topic != "help" and not topic.startswith("-")]
    return [*commands, "--help"]


def closest(word: str, choices: list[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, choices, n=1, cutoff=cutoff)), None)


def _not_a_command(word: str) -> UsageError:
    advice = "see 'minesweeper help', or use --board to play a file"
    if word.lower() in LEVELS:
        advice = f"did you mean 'minesweeper --level {word.lower()}'?"
    elif word.lower() in ("play", "start", "game"):
        advice = "'minesweeper' alone starts a game"
    elif word.lower() in _MEANT:
        advice = f"did you mean 'minesweeper {_MEANT[word.lower()]}'?"
    elif os.path.isfile(word):
        advice = "to play that file, put --board before it"
    elif close := closest(word.lower(), [*COMMANDS, "help"]):
        advice = f"did you mean 'minesweeper {close}'?"
    return UsageError(f"{quoted(word)} is not a command: {advice}")


def _fail(message: str, exit_code: int = 1, details: Sequence[str] = ()) -> int:
    with suppress(OSError):
        for line in (f"minesweeper: {message}", *details):
            print(printable(line), file=sys.stderr)
    return exit_code
