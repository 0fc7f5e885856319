"""`minesweeper odds`"""

import json
import sys

from minesweeper.cli.arguments import Parser, number_in
from minesweeper.cli.failures import Failure, UsageError
from minesweeper.cli.sources import FILE_HELP, board_from
from minesweeper.coach.explaining.hints import find_hint
from minesweeper.console.reports import draw_odds, spoken_odds, weighed_square
from minesweeper.formats.board import TAKEN_AS_ALL, Board
from minesweeper.formats.text import printable, quoted
from minesweeper.formats.typed_values import parse_square
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.rules.position import Position
from minesweeper.solver.analysis import Analysis
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.counting.totals import solve_for_any_total
from minesweeper.solver.frontier import ImpossiblePosition
from minesweeper.solver.guessing.weighing import GuessEvaluator

_GUESS_FIELDS = ("row", "column", "survives", "leads_on", "wins")


def run(arguments: list[str]) -> int:
    parser = Parser("odds", "Print the odds of a mine on every hidden square, and a hint.")
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "--mines",
        type=number_in(0, MAX_SIDE**2),
        metavar="N",
        help="the total of mines; every square that is not a digit is then simply hidden",
    )
    parser.add_argument("--square", metavar="ROW,COL", help="weigh this square as a guess")
    parser.add_switch("--json", "print JSON")
    parser.add_display_options("print text, as it does anyway", with_theme=False)
    options = parser.parse(arguments)
    board = board_from(options.file, any_hidden=options.mines is not None)
    position = board.position(options.mines)
    square = None if options.square is None else _hidden_square(options.square, position)
    if options.mines is None and (cause := _why_no_total(board)):
        raise _refusal(board.name, cause, position, needs_total=True)
    try:
        evaluator = GuessEvaluator(solve(position))
    except ImpossiblePosition as error:
        shows_none = options.mines is None and board.total is None and not position.mines
        cause = "it shows no mine" if shows_none and error.clue is None else str(error)
        raise _refusal(board.name, cause, position, shows_none) from None
    if options.mines is None and board.total_may_count_flags:
        print(f"minesweeper: {printable(board.name)}: {TAKEN_AS_ALL}", file=sys.stderr)
    if options.json:
        print(json.dumps(_fields(position, evaluator, square)))
        return 0
    print_odds(position, evaluator, options.spoken)
    if square is not None:
        print(f"\n{weighed_square(evaluator, square)}")
    return 0


def _why_no_total(board: Board) -> str:
    """Empty if it gives one. A board without a mine gives 0."""
    if board.total is not None:
        return "its total is only assumed" if board.total_is_assumed else ""
    is_in_doubt = board.total_is_assumed or ("x" in "".join(board.rows) and not board.gives_total)
    return "its mines may be flags, or not all of them" if is_in_doubt else ""


def _refusal(name: str, cause: str, position: Position, needs_total: bool) -> Failure:
    try:
        totals = solve_for_any_total(position).span
    except ImpossiblePosition:
        return Failure(f"{name}: {cause}")
    fitting = f"; the clues allow {totals}" if totals else ""
    advice = "; give the total with --mines" if needs_total else ""
    return Failure(f"{name}: {cause}{fitting}{advice}")


def print_odds(position: Position, evaluator: GuessEvaluator, spoken: bool) -> None:
    grid, solution = position.grid, evaluator.solution
    print(spoken_odds(position, solution) if spoken else draw_odds(grid, position.marks, solution))
    print(find_hint(position, solution, 0, (), evaluator).text)


def _hidden_square(text: str, position: Position) -> int:
    grid = position.grid
    try:
        square = grid.index(*parse_square(text, grid))
    except ValueError as error:
        raise UsageError(f"argument --square: {error}, not {quoted(text)}") from None
    if position.marks[square] != "-":
        raise UsageError(f"argument --square: {grid.name(square)} is already revealed")
    return square


def _fields(position: Position, evaluator: GuessEvaluator, square: int | None) -> dict[str, object]:
    grid, analysis = position.grid, Analysis(evaluator)
    hint = find_hint(position, evaluator.solution, 0, (), evaluator)
    squares = [weight.square for weight in evaluator.guesses]
    if square is not None and square not in squares:
        squares.append(square)
    guesses = [analysis.weigh(*grid.square(each)) for each in squares]
    return {
        **{name: getattr(analysis, name) for name in ("exact", "odds", "safe", "mines")},
        "best": None if hint.square is None else grid.square(hint.square),
        "hint": " ".join(hint.text.splitlines()),
        "pattern": hint.proof.pattern if hint.proof else None,
        "win_chance": analysis.win_chance,
        "guesses": [{name: getattr(guess, name) for name in _GUESS_FIELDS} for guess in guesses],
    }
