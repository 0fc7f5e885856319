"""The past games: sorting and filtering them, and reviewing or removing one."""

from minesweeper.play.reports.game_table import COLUMNS, Column, GameRow, GameTable
from minesweeper.rules.listing import Listing
from minesweeper.rules.words import plural
from minesweeper.storage.files import HistoryError
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.placement import KeyHint
from minesweeper.tui.screens.chooser import Chooser
from minesweeper.tui.screens.context import Context
from minesweeper.tui.screens.fresh_grades import FreshGrades
from minesweeper.tui.screens.past_games.view import Asking, draw_past_games
from minesweeper.tui.screens.routes import Go, Place
from minesweeper.tui.screens.screen import IDLE

_ANSWERS = {"y": "forget_them", "a": "forget_imports"}


class PastGamesScreen(Chooser):
    choices: list[GameRow]

    def __init__(self, context: Context, route: Go) -> None:
        super().__init__(context, route)
        self._table = GameTable(context.keeper.history)
        self._asking: Asking | None = None
        self._fresh_grades = FreshGrades(context.keeper)
        self.choices = self._table.rows

    @property
    def wants_grading(self) -> bool:
        return True

    @property
    def showing(self) -> object:
        return self._asking

    def key(self, key: str) -> Go | None:
        if self._asking and self.keys.action(key) != "quit":
            return self.act(_ANSWERS.get(key.lower(), "keep"))
        return super().key(key)

    def press(self, button: object) -> Go | None:
        if isinstance(button, Column):
            self._asking = None
            self._table.sort_by(button)
            self.choices, self.chosen = self._table.rows, 0
            return None
        return super().press(button)

    def act(self, action: str) -> Go | None:
        table, asked, self._asking = self._table, self._asking, None
        game = self.choices[self.chosen].game if self.choices else None
        if action in ("left", "right", "reverse"):
            place = COLUMNS.index(table.column) + {"left": -1, "right": 1}.get(action, 0)
            return self.press(COLUMNS[place % len(COLUMNS)])
        if action.startswith("filter_"):
            table.next_filter(action.removeprefix("filter_"))
            self.choices, self.chosen = table.rows, 0
        elif game and action == "forget":
            self._ask_to_forget([game])
        elif asked and action == "forget_them":
            self._forget(asked.games)
        elif asked and action == "forget_imports" and asked.games[0].imported:
            self._ask_to_forget([each for each in table.games if each.imported])
        elif game and action in ("reveal", "review"):
            try:
                return Go(Place.REVIEW, self.context.keeper.open(game))
            except HistoryError as error:
                self.context.notices.append(f"Cannot open it: {error}.")
        return super().act(action)

    def update(self) -> float:
        """The figures fill in as games are graded. The cursor stays on its game."""
        if self._fresh_grades.are_due():
            chosen = [row.game for row in self.choices[self.chosen :][:1]]
            self._table.read_marks()
            self._fresh_grades.note_as_read()
            self.choices = self._table.rows
            self.chosen = next((n for n, row in enumerate(self.choices) if row.game in chosen), 0)
        return IDLE

    def draw(self, frame: Frame) -> None:
        self.in_view = draw_past_games(
            frame, self._table, self.chosen, self.in_view, self._asking, self.context, self.keys
        )

    def _ask_to_forget(self, games: list[Listing]) -> None:
        keys = [KeyHint("Y", "remove", "forget_them"), KeyHint("N", "no", "keep")]
        if len(games) == 1 and games[0].imported:
            keys.insert(0, KeyHint("A", "all imports", "forget_imports"))
        self._asking = Asking(games, keys)

    def _forget(self, games: list[Listing]) -> None:
        try:
            self.context.keeper.forget(games)
        except HistoryError as error:
            self.context.notices.append(f"Nothing is removed: {error}.")
            return
        self.context.notices.append(f"Removed {plural(len(games), 'game')}.")
        self._table.read_games()
        self.choices = self._table.rows
