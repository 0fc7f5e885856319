"""`minesweeper odds`"""

import json

from minesweeper.cli.arguments import Parser, number_in
from minesweeper.cli.failures import Failure
from minesweeper.cli.sources import FILE_HELP, board_from
from minesweeper.coach.explaining.hints import find_hint
from minesweeper.console.reports import draw_odds
from minesweeper.rules.grid import MAX_SIDE
from minesweeper.solver.analysis import Analysis
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.frontier import ImpossiblePosition


def run(arguments: list[str]) -> int:
    parser = Parser("odds", "Print the odds of a mine on every hidden square, and a hint.")
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "--mines",
        type=number_in(0, MAX_SIDE**2),
        metavar="N",
        help="the total of mines; every square that is not a digit is then simply hidden",
    )
    parser.add_switch("--json", "print JSON")
    options = parser.parse(arguments)
    board = board_from(options.file, any_hidden=options.mines is not None)
    position = board.position(options.mines)
    try:
        solution = solve(position)
    except ImpossiblePosition as error:
        advice = (
            "; give the total with --mines" if options.mines is None and not position.mines else ""
        )
        raise Failure(f"{board.name}: {error}{advice}") from None
    hint = find_hint(position, solution, 0, ())
    if options.json:
        analysis = Analysis(solution)
        fields = {name: getattr(analysis, name) for name in ("exact", "odds", "safe", "mines")}
        best = None if hint.square is None else position.grid.square(hint.square)
        pattern = hint.proof.pattern if hint.proof else None
        print(json.dumps(fields | {"best": best, "hint": hint.text, "pattern": pattern}))
    else:
        print(draw_odds(position.grid, position.marks, solution))
        print(hint.text)
    return 0
