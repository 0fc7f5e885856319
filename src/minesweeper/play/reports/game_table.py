"""The past games as a table that can be sorted and filtered."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from minesweeper.play.report import FIGURES
from minesweeper.play.reports.past_games import game_parts
from minesweeper.rules.learning import GameMarks
from minesweeper.rules.listing import Listing
from minesweeper.rules.record import Origin, Outcome
from minesweeper.storage.history import History

ALL = "all"


class GameRow(NamedTuple):
    game: Listing
    marks: GameMarks | None  # None until it is graded


class Column(NamedTuple):
    head: str
    text: Callable[[GameRow], str]
    rank: Callable[[GameRow], tuple[float, ...] | None] | None  # the lowest first; None comes last
    is_a_number: bool = True


def _figure(label: str, head: str = "") -> Column:
    """The highest first, and the cleared boards before the others."""
    figure = next(each for each in FIGURES if each.label == label)

    def rank(row: GameRow) -> tuple[float, ...] | None:
        game, marks = row
        value = getattr(marks.measures, figure.measure) if marks else None
        return None if value is None else (game.outcome is not Outcome.WON, -value)

    return Column(
        head or label, lambda row: figure.text(row.marks.measures) if row.marks else "", rank
    )


def _is_cleared(row: GameRow) -> bool:
    return row.game.outcome is Outcome.WON


def _board(row: GameRow) -> str:
    return f"{row.game.rows}x{row.game.columns}/{row.game.mines}"


def _result(row: GameRow) -> str:
    if row.game.bonus and not _is_cleared(row):
        return "won, lost" if row.game.outcome is Outcome.LOST else "bonus win"
    return row.game.result


def _origin(row: GameRow) -> str:
    game = row.game
    if game.imported:
        return "imported"
    if game.origin is Origin.REPLAY:
        return "played on"
    if game.assisted:
        return "assisted"
    return "own" if game.origin is Origin.RANDOM else game.origin.value


COLUMNS = [
    Column("Date", lambda row: game_parts(row.game)[0][:10], None, False),
    Column(
        "Board", _board, lambda row: (-row.game.rows * row.game.columns, -row.game.mines), False
    ),
    Column("Result", _result, lambda row: (not _is_cleared(row), not row.game.won), False),
    Column(
        "Time",
        lambda row: f"{row.game.seconds:.2f}",
        lambda row: (not _is_cleared(row), row.game.seconds),
    ),
    _figure("3BV"),
    _figure("3BV/s"),
    _figure("Efficiency", "Eff."),
    Column(
        "Mistakes",
        lambda row: str(row.marks.mistakes) if row.marks else "",
        lambda row: (-row.marks.mistakes,) if row.marks else None,
    ),
    Column("Origin", _origin, lambda row: (row.game.imported, not row.game.counts), False),
]
FILTERS: dict[str, Callable[[GameRow], str]] = {
    "size": _board,
    "result": lambda row: row.game.result,
    "origin": _origin,
}


class GameTable:
    def __init__(self, history: History) -> None:
        self.column = COLUMNS[0]  # that it is sorted by
        self.reversed = False
        self.filters = dict.fromkeys(FILTERS, ALL)
        self._history = history
        self.read_games()

    def read_games(self) -> None:
        self.games = self._history.ended()[::-1]
        self.read_marks()

    def read_marks(self) -> None:
        marks = self._history.marks()
        self._all = [GameRow(game, marks.get(game.id)) for game in self.games]
        self._arrange()

    def sort_by(self, column: Column) -> None:
        """By the same column again, the other way round."""
        self.reversed = column is self.column and not self.reversed
        self.column = column
        self._arrange()

    def next_filter(self, name: str) -> None:
        """Through the values that there are, the commonest first, and back to all."""
        values = [
            ALL,
            *[value for value, _ in Counter(map(FILTERS[name], self._all)).most_common()],
        ]
        place = values.index(self.filters[name]) if self.filters[name] in values else -1
        self.filters[name] = values[(place + 1) % len(values)]
        self._arrange()

    def _arrange(self) -> None:
        rows = self._all
        for name, value in self.filters.items():
            if value != ALL:
                rows = [row for row in rows if FILTERS[name](row) == value]
        if (rank := self.column.rank) is None:  # they are in the order of their dates
            self.rows = rows[::-1] if self.reversed else rows
            return
        ranks = list(map(rank, rows))
        places = [place for place, its in enumerate(ranks) if its is not None]
        places.sort(key=lambda place: ranks[place] or (), reverse=self.reversed)
        places += [place for place, its in enumerate(ranks) if its is None]
        self.rows = [rows[place] for place in places]
