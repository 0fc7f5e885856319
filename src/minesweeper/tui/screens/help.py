"""The screens that explain: the help, whose first 80x24 page has what matters, and the figures."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from minesweeper.tui.bindings import Bindings, Keymap
from minesweeper.tui.drawing.board import ROLES
from minesweeper.tui.drawing.frame import Line, Paragraph, Span, flow, length_of, unbroken
from minesweeper.tui.question import Go, Place
from minesweeper.tui.scene import CURSOR_KEYS, GO_TO, ZOOM
from minesweeper.tui.screen import Context, Screen, TextScreen, ways_out
from minesweeper.tui.screens.analysis import AnalysisScreen
from minesweeper.tui.screens.board import BoardScreen
from minesweeper.tui.screens.past_games import PastGamesScreen, report_lines
from minesweeper.tui.screens.review import ReviewScreen
from minesweeper.tui.screens.start import StartScreen

_RULES = (
    "Reveal every square that is not a mine. A clue counts the mines that touch it. The first "
    "reveal is safe. To chord, reveal a clue that has all its flags: that reveals the rest around "
    "it. The hidden bonus square wins at once."
)
_MARKS = {"F": "flag", "x": "mine", "X": "went off", "!": "wrong flag", "$": "bonus"}
_HINT_MARKS = "A hint letters the squares that it speaks of, and marks other safe ones o."
_MOUSE = "Left reveals; right, Ctrl- or Alt-click flags; both or middle chord."
_ANALYSIS = (
    "Type 0 to 8 for a clue, or paste a position. The cursor runs on along the row, and Backspace "
    "runs back. A ? is hidden beside a 0, so it is still to be typed. The wheel changes a square, "
    "the total or the size. A click chooses a square, and a second makes it a clue or hides it."
)
_FIGURES_OF_A_GUESS = (
    "A guess survives if it is safe. It leads on if another square is then proven safe, or the "
    "game is won. It wins if perfect play after it does; that is known only near the end."
)
_MEASURES = (
    "3BV is the fewest reveals that clear a board, so 3BV/s is your speed. Efficiency is 3BV "
    "divided by your clicks."
)
_ASSISTS = (
    "Showing the mines or the odds, a hint, the analysis board, taking back a move, saving the "
    "board to a file and playing it again make a game assisted, and so does a review if you then "
    "play on past the bonus. An assisted game stays out of the statistics."
)
_CLUES = (
    "Flag a clue to flag its neighbours, if they must all be mines. A clue dims when it is "
    "finished, and shows as wrong when it has too many flags around it."
)


class HelpScreen(TextScreen):
    title = "Help"
    is_an_aside = True

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._is_for_analysis = route.topic == "analysis"

    def open_help(self) -> Go:
        return Go(Place.BACK)

    def lines(self, width: int) -> Sequence[Paragraph]:
        table = partial(self._key_table, width)
        board = [each for each in BoardScreen.bindings if each.help]
        start, end = map([each.action for each in board].index, ("move", "help"))
        marks = []
        for mark, meaning in _MARKS.items():
            marks += [
                Span(unbroken(f" {mark} "), ROLES[mark]),
                Span(unbroken(f" {meaning}") + "   "),
            ]
        sections = [
            flow([Span(_RULES)], width) + flow(marks, width) + flow([Span(_HINT_MARKS)], width),
            table(BoardScreen, board[start:end]),
            flow([Span("Mouse", "title"), Span(f"  {_MOUSE}")], width)
            + flow([Span("Figures", "title"), Span(f"  {_MEASURES}")], width),
            _headed("More keys", table(BoardScreen, board[:start] + board[end + 1 :])),
            _headed("Clues", flow([Span(_CLUES)], width)),
            _headed("Assists", flow([Span(_ASSISTS)], width)),
            _headed("On the start screen", table(StartScreen)),
            _headed("In a review", table(ReviewScreen)),
            _headed("In the past games", table(PastGamesScreen)),
        ]
        analysis = [
            _headed("On the analysis board", flow([Span(_ANALYSIS)], width)),
            table(AnalysisScreen),
            _headed("Guesses", flow([Span(_FIGURES_OF_A_GUESS)], width)),
        ]
        sections = analysis + sections if self._is_for_analysis else sections + analysis
        return [line for section in sections for line in (*section, [])][:-1]

    def _key_table(self, width: int, screen: type[Screen], bindings: Bindings = ()) -> list[Line]:
        """By default, of the bindings that are the screen's own. In two columns if they fit."""
        common: Bindings = [*CURSOR_KEYS, GO_TO, ZOOM, *ways_out()]
        shared = [(each.action, each.help) for each in common]
        own = [
            each for each in screen.bindings if each.help and (each.action, each.help) not in shared
        ]
        keymap, entries = Keymap(screen.bindings, self.context.preferences.keys), []
        for bind in bindings or own:
            keys = keymap.labels(bind.action) or keymap.label(bind.action) or "no key"
            entries.append([Span(unbroken(f"{keys:<12}"), "key"), Span(f" {bind.help}")])
        if 2 * max(map(length_of, entries)) + 2 > width:
            return [line for entry in entries for line in flow(entry, width)]
        half = (len(entries) + 1) // 2
        return [
            [*left, Span(" " * (width // 2 - length_of(left))), *(right or ())]
            for left, right in zip_longest(entries[:half], entries[half:])
        ]


def _headed(heading: str, lines: list[Line]) -> list[Line]:
    return [[Span(heading, "title")], *lines]


class FiguresScreen(TextScreen):
    """Those of the game that has just ended, each with a line on what it means."""

    title = "This game"

    def update(self) -> None:
        self.controller.update()

    def lines(self, width: int) -> Sequence[Paragraph]:
        assert self.controller.ending is not None
        return report_lines(self.controller.ending.figures_report(), width)
