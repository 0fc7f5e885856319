"""The screens that are only text to scroll through: the help and the statistics."""

from minesweeper.storage.statistics import statistics_lines, tally
from minesweeper.tui.actions import ACTIONS
from minesweeper.tui.drawing.arrangement import Line, text_width
from minesweeper.tui.drawing.frame import PLAIN, Frame, wrap
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import Screen, step_of

_RULES = (
    "Reveal every square that is not a mine. A clue counts the mines that touch it. The first "
    "reveal is safe. Reveal a clue that has all its flags to chord, which reveals the rest around "
    "it; flag a clue to flag neighbours that must be mines. Revealing the hidden bonus square "
    "itself wins at once."
)
_MARKS = "F flag   x mine   X the mine that went off   ! wrong flag   $ bonus square"
_MOUSE = "Left reveals or chords, right flags, middle chords, the wheel moves."
_ASSISTS = (
    "Showing the mines or the odds, a hint, taking back a move and writing the board make a "
    "game assisted, and so does a review if you then play on past the bonus. An assisted game "
    "stays out of the statistics."
)


class TextScreen(Screen):
    title = ""
    _first = 0
    _room = 1

    def lines(self, width: int) -> list[str]:
        """A line that is not indented is a heading."""
        return []

    def act(self, action: str) -> Go | None:
        if action in ("back", "reveal"):
            return Go(Place.BACK)
        self._first += step_of(action, self._room, 1_000_000)
        return None

    def draw(self, frame: Frame) -> None:
        lines = self.lines(text_width(frame))
        keys = self.hints(("move", "scroll"), ("back", "close"), ("quit", "quit"))
        body = self.arrange(
            frame, [Line(f"Minesweeper  {self.title}", "title")], len(lines), [], keys
        )
        self._room = body.height
        self._first = min(max(self._first, 0), len(lines) - body.height)
        for y, line in enumerate(lines[self._first :][: body.height], body.top):
            frame.put(y, body.left, line, PLAIN if line.startswith(" ") else "title")
        if self._first + body.height < len(lines):
            frame.put(body.top + body.height, body.left + 2, "v  more below  v", "key")


class HelpScreen(TextScreen):
    title = "Help"

    def press(self, button: object) -> Go | None:
        return Go(Place.BACK) if button == "help" else super().press(button)

    def lines(self, width: int) -> list[str]:
        board = [(name, act.help) for name, act in ACTIONS.items() if "board" in act.screens]
        start = [
            ("new", "start"),
            ("continue", "continue the last game"),
            ("statistics", ACTIONS["statistics"].help),
            ("review", "past games"),
        ]
        review = [
            ("left", "a move back"),
            ("right", "a move on"),
            ("reveal", "play at its own pace"),
            ("next_mistake", ACTIONS["next_mistake"].help),
            ("continue", "play on from here"),
        ]
        sections = {
            "Rules": [*wrap(_RULES, width - 2), *wrap(_MARKS, width - 2)],
            "On the board": self._key_table(board, width - 2),
            "Mouse": wrap(_MOUSE, width - 2),
            "Assists": wrap(_ASSISTS, width - 2),
            "On the start screen": self._key_table(start, width - 2),
            "In a review": self._key_table(review, width - 2),
        }
        lines = []
        for heading, content in sections.items():
            lines += [heading, *[f"  {line}" for line in content], ""]
        return lines[:-1]

    def _key_table(self, meanings: list[tuple[str, str]], width: int) -> list[str]:
        """In two columns if they fit."""
        entries = [f"{self.context.bindings.labels(name):<11} {text}" for name, text in meanings]
        if 2 * max(map(len, entries)) + 2 > width:
            return [line for entry in entries for line in wrap(entry, width)]
        half = (len(entries) + 1) // 2
        pairs = zip(entries[:half], [*entries[half:], ""])
        return [f"{left:<{width // 2}}{right}".rstrip() for left, right in pairs]


class StatisticsScreen(TextScreen):
    title = "Statistics"
    _lines: list[str] | None = None

    def lines(self, width: int) -> list[str]:
        if self._lines is None:
            self._lines = statistics_lines(tally(self.context.keeper.history.ended()))
        return self._lines
