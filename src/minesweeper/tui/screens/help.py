"""The help. The rules and the keys that matter fit its first 80x24 screen."""

from collections.abc import Sequence
from itertools import zip_longest

from minesweeper.tui.actions import ACTIONS
from minesweeper.tui.drawing.board import ROLES
from minesweeper.tui.drawing.frame import Line, Paragraph, Span, flow, length_of, unbroken
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.text import TextScreen

_RULES = (
    "Reveal every square that is not a mine. A clue counts the mines that touch it. The first "
    "reveal is safe. To chord, reveal a clue that has all its flags: that reveals the rest around "
    "it. The hidden bonus square wins at once."
)
_MARKS = {"F": "flag", "x": "mine", "X": "went off", "!": "wrong flag", "$": "bonus"}
_HINT_MARKS = "A hint letters the squares that it speaks of, and marks other safe ones o."
_MOUSE = "Left reveals; right, Ctrl- or Alt-click flags; both or middle chord."
_FIRST_KEYS = (
    *("move", "reveal", "flag", "mines", "new", "restart", "pause", "settings", "back", "quit"),
    *("hint", "odds", "undo", "review", "again", "continue", "share", "learn"),
)
_MORE_KEYS = (
    *("up", "down", "left", "right", "row_start", "row_end", "page_up", "page_down"),
    *("jump_up", "jump_down", "jump_left", "jump_right"),
    *("next_hidden", "previous_hidden", "go_to", "write"),
    *("zoom", "page_before", "analyse", "figures"),
)
_ON_THE_START_SCREEN = {
    "new": "start",
    "continue": "continue the last game",
    "learn": ACTIONS["learn"].help,
    "daily": ACTIONS["daily"].help,
    "review": "past games",
    "statistics": ACTIONS["statistics"].help,
    "analyse": "the analysis board",
    "settings": ACTIONS["settings"].help,
}
_IN_A_REVIEW = {
    "left": "a move back",
    "right": "a move on",
    **{name: ACTIONS[name].help for name in ("next_mistake", "previous_mistake", "next_pause")},
    "hint": "explain; next page",
    "page_before": ACTIONS["page_before"].help,
    "odds": ACTIONS["odds"].help,
    "reveal": "run at its own pace",
    "continue": "play on from here",
    **{name: ACTIONS[name].help for name in ("analyse", "clicks", "fewest", "race")},
}
_IN_THE_PAST_GAMES = ("reverse", "filter_size", "filter_result", "filter_origin", "forget")
_IN_ANALYSIS = {
    **{name: ACTIONS[name].help for name in ("hide", "flag", "next_row", "clear", "resize")},
    "mines": "change the total",
    "next_hidden": "next square to type",
    "undo": "take back a change",
    "hint": "explain; next page",
    "write": "write it to a file",
    "share": "copy it",
    "continue": "play on from here",
}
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

    def arrive(self, route: Go) -> None:
        self._is_for_analysis = route.coming_from == "analysis"

    def press(self, button: object) -> Go | None:
        return Go(Place.BACK) if button == "help" else super().press(button)

    def lines(self, width: int) -> Sequence[Paragraph]:
        marks = []
        for mark, meaning in _MARKS.items():
            marks += [
                Span(unbroken(f" {mark} "), ROLES[mark]),
                Span(unbroken(f" {meaning}") + "   "),
            ]
        sections = [
            flow([Span(_RULES)], width) + flow(marks, width) + flow([Span(_HINT_MARKS)], width),
            self._key_table(_meanings(_FIRST_KEYS), "board", width),
            flow([Span("Mouse", "title"), Span(f"  {_MOUSE}")], width)
            + flow([Span("Figures", "title"), Span(f"  {_MEASURES}")], width),
            _headed("More keys", self._key_table(_meanings(_MORE_KEYS), "board", width)),
            _headed("Clues", flow([Span(_CLUES)], width)),
            _headed("Assists", flow([Span(_ASSISTS)], width)),
            _headed("On the start screen", self._key_table(_ON_THE_START_SCREEN, "start", width)),
            _headed("In a review", self._key_table(_IN_A_REVIEW, "review", width)),
            _headed(
                "In the past games", self._key_table(_meanings(_IN_THE_PAST_GAMES), "list", width)
            ),
        ]
        analysis = [
            _headed("On the analysis board", flow([Span(_ANALYSIS)], width)),
            self._key_table(_IN_ANALYSIS, "analysis", width),
            _headed("Guesses", flow([Span(_FIGURES_OF_A_GUESS)], width)),
        ]
        sections = analysis + sections if self._is_for_analysis else sections + analysis
        return [line for section in sections for line in (*section, [])][:-1]

    def _key_table(self, meanings: dict[str, str], screen: str, width: int) -> list[Line]:
        """In two columns if they fit."""
        labels = self.context.bindings.labels
        entries = [
            [Span(unbroken(f"{labels(name, screen) or 'no key':<12}"), "key"), Span(f" {text}")]
            for name, text in meanings.items()
        ]
        if 2 * max(map(length_of, entries)) + 2 > width:
            return [line for entry in entries for line in flow(entry, width)]
        half = (len(entries) + 1) // 2
        return [
            [*left, Span(" " * (width // 2 - length_of(left))), *(right or ())]
            for left, right in zip_longest(entries[:half], entries[half:])
        ]


def _meanings(actions: Sequence[str]) -> dict[str, str]:
    return {name: ACTIONS[name].help if name in ACTIONS else name for name in actions}


def _headed(heading: str, lines: list[Line]) -> list[Line]:
    return [[Span(heading, "title")], *lines]
