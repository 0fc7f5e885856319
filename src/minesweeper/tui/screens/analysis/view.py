"""What the analysis board shows: the position with its odds, and the guesses beside it."""

from minesweeper.tui.drawing.board import ROLES, Geometry, Look, Tile
from minesweeper.tui.drawing.frame import Frame, Span, length_of
from minesweeper.tui.drawing.placement import KeyHint
from minesweeper.tui.pages import Explanation, hint_title, paging_keys
from minesweeper.tui.screens.analysis.panel import panel_for
from minesweeper.tui.screens.analysis.state import AnalysisState
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.scene.tile_choice import odds_tile
from minesweeper.tui.screens.scene.view import Scene, draw_scene
from minesweeper.tui.screens.screen import ScreenKeys

_EDITING = {"hide": "hide", "flag": "flag", "mines": "total", "resize": "size", "undo": "undo"}
_MORE = {"hint": "why", "continue": "play on", "write": "write", "share": "copy", "clear": "clear"}
_WAYS_OUT = (("back", "close"), ("help", "help"))


def draw_analysis(
    frame: Frame, state: AnalysisState, context: Context, keys: ScreenKeys
) -> Geometry:
    draft, weigher = state.board.draft, state.board.weigher
    placement = context.place(draft.grid, odds=True)
    header = [
        Span(_total_text(state), "counter", "mines"),
        Span(f"{draft.grid.rows}x{draft.grid.columns}", "title", "resize"),
    ]
    scene = Scene(
        header=header if length_of(header) < placement.header.width else header[:1],
        tag=Span("Working..." if weigher.working else "Analysis".ljust(10), "faint"),
        tile_for=_tiles(state),
        words=[],
        keys=[KeyHint("0-8", "clue"), *keys.hints(*_EDITING.items(), *_MORE.items(), *_WAYS_OUT)],
        messages=[[state.message]],
        keeps_zeros=True,
    )
    if state.prompt:
        words = state.prompt.words(placement.words.width)
        scene = scene._replace(words=words, keys=state.prompt.keys())
    elif pager := weigher.pager:
        offers = [*paging_keys(pager, keys), *keys.hints(("back", "close"))]
        explanation = Explanation(pager, hint_title(pager), offers)
        scene = scene._replace(explanation=explanation, keys=keys.hints(*_WAYS_OUT))
    else:
        placement = placement.for_pages()  # so that no edit moves the board
        panel = panel_for(state, placement, [[state.message], *context.warnings()])
        scene = scene._replace(words=panel.words, special=panel.letters)
    return draw_scene(frame, placement, scene, state.cursor, context)


def _total_text(state: AnalysisState) -> str:
    findings = state.board.weigher.findings
    if not state.board.draft.total_is_assumed:
        return f"Mines {state.total:<2}"
    fitting = f" ({findings.totals})" if findings and findings.totals else ""
    return f"Mines {state.total} assumed{fitting}"


def _tiles(state: AnalysisState) -> Look:
    draft, findings = state.board.draft, state.board.weigher.findings
    solution = findings.evaluator.solution if findings and findings.evaluator else None

    def tile_for(index: int) -> Tile:
        mark = draft.marks[index]
        if mark.isdigit():
            return mark, "wrong clue" if findings and index in findings.at_fault else mark
        # Only a safe square can be beside a 0, which spares most squares the look.
        if (solution is None or index in solution.safe) and draft.is_still_to_type(index):
            return "?", "safe"
        return odds_tile(solution, mark, index) if solution else (mark, ROLES[mark])

    return tile_for
