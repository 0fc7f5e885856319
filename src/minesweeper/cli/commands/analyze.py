"""`minesweeper analyze`"""

import argparse
from functools import partial

from minesweeper.cli.arguments import SIZE_OPTIONS, Parser, options_given, setup_from
from minesweeper.cli.commands.odds import print_odds
from minesweeper.cli.failures import Failure, UsageError
from minesweeper.cli.sources import FILE_HELP, label_of, read_named
from minesweeper.cli.startup import open_keeper, take_keyboard_back
from minesweeper.console.prompts import tell_each
from minesweeper.dealer.randomness import stream
from minesweeper.formats.board_files import read_board
from minesweeper.formats.text import quoted, whole_number
from minesweeper.play.analysis.board import AnalysisBoard
from minesweeper.play.analysis.draft import Draft, blank_draft
from minesweeper.play.analysis.findings import examine
from minesweeper.play.analysis.sources import read_draft
from minesweeper.play.commands import Commands
from minesweeper.rules.words import plural
from minesweeper.storage.boards import load_board
from minesweeper.tui.launch import run_full_screen, why_no_full_screen
from minesweeper.tui.screens.routes import Go, Place


def run(arguments: list[str]) -> int:
    parser = Parser(
        "analyze", "Edit any position, and weigh its guesses. By default, the last one."
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help=f"a position, or {FILE_HELP}")
    parser.add_size_options(dealing=False)
    parser.add_display_options("print the odds and the guesses, as 'odds' does")
    options = parser.parse(arguments)
    draft, note = _draft_from(options)
    if options.file == "-":
        take_keyboard_back()
    with open_keeper(playing=True) as keeper:
        commands = Commands(keeper)
        if options.plain or options.spoken or why_no_full_screen():
            last = AnalysisBoard(commands, stream(None))
            tell_each([note if draft else last.trouble])
            _print(draft or last.draft, options.spoken)
        else:
            keeper.look_for_waiting()
            first = Go(Place.ANALYSIS, draft=draft, note=note)
            run_full_screen(commands, keeper.history.choices(), first, options.theme)
    return 0


def _draft_from(options: argparse.Namespace) -> tuple[Draft | None, str]:
    given, name = options_given(options, SIZE_OPTIONS), options.file
    if name is None:
        blank = blank_draft(*setup_from(options).size) if given else None
        return blank.with_usual_total() if blank and options.mines is None else blank, ""
    if sizes := [flag for flag in given if flag != "--mines"]:
        raise UsageError(f"a FILE brings its own size, so it cannot go with {sizes[0]}")
    mines = None if options.mines is None else whole_number(options.mines)
    if options.mines is not None and (mines is None or mines < 0):
        cause = f"must be a whole number from 0, not {quoted(options.mines)}"
        raise UsageError(f"argument --mines: {cause}")
    if name == "-":
        return read_draft(partial(read_board, read_named(name), label_of(name)), mines)
    return read_draft(partial(load_board, name), mines)


def _print(draft: Draft, spoken: bool) -> None:
    findings = examine(draft.position, draft.total_is_assumed)
    if findings.evaluator is None:
        raise Failure(findings.summary)
    if draft.total_is_assumed:
        fitting = f" The clues allow {findings.totals}." if findings.totals else ""
        total = plural(findings.position.mines, "mine")
        advice = "" if findings.totals.isdigit() else " Give the real one with --mines."
        print(f"A total of {total} is assumed.{fitting}{advice}")
    print_odds(findings.position, findings.evaluator, spoken)
    print("To weigh any square line by line, use 'minesweeper odds FILE --square ROW,COL'.")
