"""Writes the man page and the completions in src/share/, from the commands' own parsers."""

import argparse
from unittest.mock import patch

import shtab
from argparse_manpage.manpage import Manpage

import minesweeper
from minesweeper.cli.arguments import OneOf, Parser
from minesweeper.cli.main import COMMANDS, run_command
from minesweeper.course.course import DRILLS, TOPICS
from minesweeper.tui.app import all_actions, screen_class
from minesweeper.tui.bindings import keys_text
from minesweeper.tui.question import Place
from minesweeper.tui.screens.menu import HELP_PAGES
from minesweeper.tui.settings import SETTINGS
from support.needs import ROOT

SHARE = ROOT / "src" / "share"
FIRST_KEYS = (
    "Press S to start. The arrows move, Space reveals and F flags. T gives a hint, and ? lists "
    "everything else. Q quits, and the game is kept."
)
SCREENS = {
    Place.BOARD: "on the board",
    Place.START: "on the start screen",
    Place.REVIEW: "in a review",
    Place.PROGRESS: "in your progress",
    Place.PAST_GAMES: "in the past games",
    Place.ANALYSIS: "on the analysis board",
    Place.LESSON: "in a lesson",
}
FILES = {
    "history.sqlite3": "Every game that you have played. To back it up, copy this one file.",
    "settings.ini": "Your settings and keys. 'minesweeper settings' prints where both files are.",
}
ENVIRONMENT = {
    "MINESWEEPER_HOME": "The folder for both files, in place of the usual ones.",
    "NO_COLOR": "Draw without colour.",
}
EXIT_STATUS = {
    "0": "Done.",
    "1": "A file, a position or a request cannot be used.",
    "2": "An argument is wrong.",
}


class Parsing(Exception):
    """It carries a command's parser out, before the command does anything."""


def parser_of(*command):
    def stop(parser, _):
        raise Parsing(parser)

    with patch.object(Parser, "parse", stop):
        try:
            run_command([*command, "--help"])
        except Parsing as parsing:
            return parsing.args[0]


def whole_parser():
    """One parser for all the commands. The game has none, so that a launch loads only its own."""

    def like(parser):
        # argparse words its own usage line differently in each version of Python.
        positionals = [
            f"[{each.metavar}]" if each.nargs in ("?", "*") else each.metavar
            for each in parser._actions
            if not each.option_strings
        ]
        usage = " ".join([parser.prog, "[options]", *positionals])
        return {"parents": [parser], "add_help": False, "usage": usage, "prog": parser.prog}

    whole = argparse.ArgumentParser(**like(parser_of()))
    commands = whole.add_subparsers(title="commands")
    for name, (_, summary) in COMMANDS.items():
        parser = parser_of(name)
        commands.add_parser(name, help=summary, description=parser.description, **like(parser))
    return whole, list(commands.choices.values())


def completion(shell):
    whole, commands = whole_parser()
    for action in (action for parser in (whole, *commands) for action in parser._actions):
        metavar = action.metavar or ""
        if isinstance(action.type, OneOf):
            action.choices = action.type.names
        elif action.dest == "theme":
            action.choices = SETTINGS["theme"].choices
        elif metavar == "LESSON":
            action.choices = [*TOPICS, *DRILLS]
        elif metavar.startswith("FILE"):
            action.complete = shtab.FILE
        elif metavar.startswith("set "):
            action.choices = ["set", *SETTINGS]
    return shtab.complete(whole, shell).rstrip() + "\n"


def keys_of(place):
    """Each with its name in settings.ini. Those of an earlier screen are not listed again."""
    return {
        f"{keys_text(action.keys)} ({name})": action.help
        for name, action in all_actions().items()
        if action.home is screen_class(place).bindings
    }


def man_page():
    page = Manpage(whole_parser()[0])
    page.description = "Minesweeper for the terminal, with hints that explain"
    page.source, page.manual = f"minesweeper {minesweeper.__version__}", "Games"
    page.date = " "  # the version tells how new it is
    rules = [text for text in HELP_PAGES["How to play"].values() if text]
    page.add_section("synopsis", "=", ".B minesweeper\n[COMMAND] [options]")
    page.add_section("description", "=", "".join(f".PP\n{text}\n" for text in [FIRST_KEYS, *rules]))
    lists = {
        "lessons": {name: f"{topic.title}: {topic.about}." for name, topic in TOPICS.items()},
        **{f"keys {where}": keys_of(place) for place, where in SCREENS.items()},
        "settings": {
            f"{name} = {' | '.join(setting.choices)}": f"{setting.meaning} "
            f"Default: {setting.default}."
            for name, setting in SETTINGS.items()
        },
        "files": FILES,
        "environment": ENVIRONMENT,
        "exit status": EXIT_STATUS,
    }
    for heading, entries in lists.items():
        items = [f".TP\n\\fB{name}\\fR\n\\&{meaning}" for name, meaning in entries.items()]
        page.add_section(heading, "=", "\n".join(items).replace("-", "\\-"))
    return str(page)


def shell_files():
    return {
        "minesweeper.1": man_page(),
        "minesweeper": completion("bash"),
        "_minesweeper": completion("zsh"),
        "minesweeper.fish": completion("fish"),
    }


if __name__ == "__main__":
    SHARE.mkdir(exist_ok=True)
    for name, text in shell_files().items():
        (SHARE / name).write_text(text, encoding="utf-8", newline="\n")
