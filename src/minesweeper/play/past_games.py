"""The games that have ended: reading them all, as lines, and as a table to sort and filter."""

import gc
import time
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from operator import attrgetter
from typing import NamedTuple

from minesweeper.formats.text import clock_text
from minesweeper.play.controller import Controller
from minesweeper.play.jobs import Jobs
from minesweeper.play.replies import Reply, size_name
from minesweeper.play.report import FIGURES
from minesweeper.rules.learning import CAUSES, MISTAKE_LABELS
from minesweeper.rules.listing import Listing, PastGame, by_date
from minesweeper.rules.record import Origin, Outcome, Record
from minesweeper.rules.words import plural
from minesweeper.storage.files import HistoryError

NOT_GRADED = "not graded"

_AT_A_TIME, _GRADED_AT_A_TIME = 2000, 500  # games that are read between two keys


class GameList:
    """The past games at one moment. A job tells two snapshots apart without comparing games."""

    def __init__(self, games: Iterable[PastGame]) -> None:
        self._games = list(games)

    @cached_property
    def games(self) -> list[PastGame]:
        """By date. Slow."""
        return by_date(sorted(self._games, key=attrgetter("sequence")))


class PastGames:
    """Every figure about past games is worked out from this one reading of them."""

    def __init__(self, controller: Controller) -> None:
        self.snapshot: GameList | None = None  # once they are all read
        self.by_id: dict[int, PastGame] = {}
        self._controller, self._history = controller, controller.history
        self._gradings_read = len(controller.grader.done)
        gc.unfreeze()  # what an earlier reading has left

    def read_some(self) -> None:
        if self.snapshot is None:
            games = self._history.past_games(next(reversed(self.by_id), 0), _AT_A_TIME)
            self.by_id.update((game.id, game) for game in games)
            if len(games) < _AT_A_TIME:
                self.snapshot = GameList(self.by_id.values())
            else:  # a collection that looks at 100,000 games would hold up a key
                gc.freeze()

    def read_all(self) -> GameList:
        while self.snapshot is None:
            self.read_some()
        return self.snapshot

    def read_new_gradings(self) -> None:
        done = self._controller.grader.done
        if self.snapshot and self._gradings_read < len(done):
            for start in range(self._gradings_read, len(done), _GRADED_AT_A_TIME):
                games = self._history.past_games_among(done[start : start + _GRADED_AT_A_TIME])
                self.by_id.update((game.id, game) for game in games)
            self._gradings_read, self.snapshot = len(done), GameList(self.by_id.values())

    def listing(self, game: PastGame) -> Listing | None:
        return self._history.listing(game.id)

    def imports(self) -> list[Listing]:
        return [game for game in self._history.ended() if game.imported]

    def forget(self, games: list[Listing]) -> str:
        """Return what to say."""
        try:
            self._controller.forget(games)
        except HistoryError as error:
            return f"Nothing is removed: {error}."
        for game in games:
            self.by_id.pop(game.id, None)
        self.snapshot = GameList(self.by_id.values())
        return f"Removed {plural(len(games), 'game')}."


def ending_of(game: PastGame) -> str:
    """How it ended: won, given up, or the cause of its loss."""
    if game.state != "lost" or game.bonus:
        return "won" if game.won else "given up"
    return game.cause if game.cause in CAUSES else NOT_GRADED


def date_text(moment: float) -> str:
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))
    except (OverflowError, OSError, ValueError):
        return "no date"


def game_line(game: Listing) -> str:
    """It starts with the ID that export and review take."""
    when, result, board = game_parts(game)
    return f"{game.id:>4} {when:<16} {result:<9} {clock_text(game.seconds):>5} {board}"


def game_parts(game: Listing) -> tuple[str, str, str]:
    """When it was played, its result, and its board."""
    lost_later = game.bonus and game.outcome is Outcome.LOST
    return date_text(game.updated), "won, then lost" if lost_later else game.result, size_of(game)


def size_of(game: Listing | PastGame) -> str:
    """With its mode, and why it is outside the records."""
    board = size_name(game.rows, game.columns, game.mines)
    if game.no_guess:  # in short, so that the longest line fits 80 columns
        board += ", no-guess" if game.difficulty == "normal" else f", {game.difficulty}"
    if game.imported:
        return f"{board} (imported)"
    if (origin := Origin(game.origin)) in (Origin.DAILY, Origin.RACE):
        return f"{board} ({origin.value})"
    return board if game.counts else f"{board} (not counted)"


def what_forgetting_costs(games: list[Listing]) -> str:
    what = f"game {games[0].id}, with its" if len(games) == 1 else f"{len(games)} games, with their"
    records = " Its place in the records goes too." if any(game.counts for game in games) else ""
    return f"This removes {what} mistakes, for good.{records}"


ALL = "all"


class Column(NamedTuple):
    head: str
    text: Callable[[PastGame], str]
    rank: Callable[[PastGame], tuple[float, ...] | None] | None  # lowest first; None comes last
    is_a_number: bool = True


def _figure(label: str, head: str = "") -> Column:
    """The highest first, and the cleared boards before the others."""
    figure = next(each for each in FIGURES if each.label == label)

    def rank(game: PastGame) -> tuple[float, ...] | None:
        value = game.figure(figure.measure)
        return None if value is None else (not game.is_cleared, -value)

    return Column(
        head or label, lambda game: figure.text(game.measures) if game.measures else "", rank
    )


def _board(game: PastGame) -> str:
    return f"{game.rows}x{game.columns}/{game.mines}"


def _result(game: PastGame) -> str:
    if game.bonus and not game.is_cleared:
        return "won, lost" if game.state == "lost" else "bonus win"
    return game.result


def _origin(game: PastGame) -> str:
    if game.imported:
        return "imported"
    if game.origin == Origin.REPLAY.value:
        return "played on"
    if game.assisted:
        return "assisted"
    return "own" if game.origin == Origin.RANDOM.value else game.origin


COLUMNS = [
    Column("Date", lambda game: date_text(game.updated)[:10], None, False),
    Column("Board", _board, lambda game: (-game.rows * game.columns, -game.mines), False),
    Column("Result", _result, lambda game: (not game.is_cleared, not game.won), False),
    Column(
        "Time", lambda game: f"{game.seconds:.2f}", lambda game: (not game.is_cleared, game.seconds)
    ),
    _figure("3BV"),
    _figure("3BV/s"),
    _figure("Efficiency", "Eff."),
    Column(
        "Mistakes",
        lambda game: "" if game.mistakes is None else str(game.mistakes),
        lambda game: None if game.mistakes is None else (-game.mistakes,),
    ),
    Column("Origin", _origin, lambda game: (game.imported, not game.counts), False),
]
FILTERS: dict[str, Callable[[PastGame], str]] = {
    "size": _board,
    "result": lambda game: game.result,
    "origin": _origin,
}


def story_of(game: PastGame) -> str:
    """How a lost game's cause and its count of mistakes go together."""
    if game.mistakes is None or (cause := ending_of(game)) not in CAUSES:
        return ""
    earlier = game.mistakes - (1 if cause in MISTAKE_LABELS else 0)
    survived = f" Before that you survived {plural(earlier, 'mistake')}." if earlier > 0 else ""
    return f"Cause of the loss: {cause}.{survived}"


def open_past_game(controller: Controller, number: int, then: Callable[[Record], Reply]) -> Reply:
    try:
        if (game := controller.history.listing(number)) is None:
            raise HistoryError("it is no longer in the history")
        return then(controller.open_game(game))
    except HistoryError as error:
        return Reply(f"Cannot open it: {error}.", failed=True)


class GameTable:
    """Its rows are sorted in the background, and the old ones stay meanwhile."""

    def __init__(self) -> None:
        self.column = COLUMNS[0]  # that it is sorted by
        self.reversed = False
        self.filters = dict.fromkeys(FILTERS, ALL)
        self.rows: list[PastGame] | None = None  # until they are first known
        self._values: dict[str, list[str]] = {}  # for each filter

    def update(self, jobs: Jobs, snapshot: GameList) -> None:
        wanted = self.column, self.reversed, dict(self.filters)
        if (rows := jobs.result(partial(_arranged, snapshot, *wanted))) is not None:
            self.rows = rows
        self._values = jobs.result(partial(_values_of, snapshot)) or self._values

    def sort_by(self, column: Column) -> None:
        """By the same column again, the other way round."""
        self.reversed = column is self.column and not self.reversed
        self.column = column

    def next_filter(self, name: str) -> None:
        """Through the values that there are, and back to all."""
        values = [ALL, *self._values.get(name, ())]
        place = values.index(self.filters[name]) if self.filters[name] in values else -1
        self.filters[name] = values[(place + 1) % len(values)]


def _values_of(snapshot: GameList) -> dict[str, list[str]]:
    """The commonest first."""
    games = snapshot.games[::-1]
    return {
        name: [value for value, _ in Counter(map(value_of, games)).most_common()]
        for name, value_of in FILTERS.items()
    }


def _arranged(
    snapshot: GameList, column: Column, reverse: bool, filters: dict[str, str]
) -> list[PastGame]:
    rows = snapshot.games[::-1]
    for name, value in filters.items():
        if value != ALL:
            rows = [row for row in rows if FILTERS[name](row) == value]
    if column.rank is None:  # they are in the order of their dates
        return rows[::-1] if reverse else rows
    ranks = {place: rank for place, row in enumerate(rows) if (rank := column.rank(row))}
    places = list(ranks)
    # A sort holds up the keys while it runs, and one by tuples takes five times as long.
    for part in reversed(range(max(map(len, ranks.values()), default=0))):
        places.sort(key=lambda place: ranks[place][part], reverse=reverse)
    return [rows[place] for place in places] + [
        row for place, row in enumerate(rows) if place not in ranks
    ]
