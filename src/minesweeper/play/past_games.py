"""The games that have ended: as lines, as a table to sort and filter, and as the records."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterable
from heapq import nlargest, nsmallest
from operator import itemgetter
from typing import NamedTuple

from minesweeper.formats.text import clock_text
from minesweeper.play.controller import Controller
from minesweeper.play.daily import streak
from minesweeper.play.replies import Reply, size_name
from minesweeper.play.report import FIGURES, ChartRow, GameLink, Links, Section, bar
from minesweeper.rules.learning import GameMarks
from minesweeper.rules.listing import Listing, Score
from minesweeper.rules.record import Origin, Outcome, Record
from minesweeper.rules.setup import DIFFICULTIES, level_of
from minesweeper.rules.words import plural
from minesweeper.storage.files import HistoryError


def game_line(game: Listing) -> str:
    """It starts with the ID that export and review take."""
    when, result, board = game_parts(game)
    return f"{game.id:>4} {when:<16} {result:<9} {clock_text(game.seconds):>5} {board}"


def game_parts(game: Listing) -> tuple[str, str, str]:
    """When it was played, its result, and its board."""
    try:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.updated))
    except (OverflowError, OSError, ValueError):
        when = "no date"
    board = size_name(*game.size)
    if game.no_guess:  # in short, so that the longest line fits 80 columns
        board += ", no-guess" if game.difficulty == "normal" else f", {game.difficulty}"
    lost_later = game.bonus and game.outcome is Outcome.LOST
    return when, "won, then lost" if lost_later else game.result, board + _note(game)


def what_forgetting_costs(games: list[Listing]) -> str:
    what = f"game {games[0].id}, with its" if len(games) == 1 else f"{len(games)} games, with their"
    records = " Its place in the records goes too." if any(game.counts for game in games) else ""
    return f"This removes {what} mistakes, for good.{records}"


def _note(game: Listing) -> str:
    if game.imported:
        return " (imported)"
    if game.origin in (Origin.DAILY, Origin.RACE):
        return f" ({game.origin.value})"
    return "" if game.counts else " (not counted)"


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


def open_past_game(controller: Controller, number: int, then: Callable[[Record], Reply]) -> Reply:
    try:
        if (game := controller.history.listing(number)) is None:
            raise HistoryError("it is no longer in the history")
        return then(controller.open_game(game))
    except HistoryError as error:
        return Reply(f"Cannot open it: {error}.", failed=True)


class GameTable:
    """Its figures fill in as the games are graded."""

    def __init__(self, controller: Controller) -> None:
        self.column = COLUMNS[0]  # that it is sorted by
        self.reversed = False
        self.filters = dict.fromkeys(FILTERS, ALL)
        self._controller, self._history = controller, controller.history
        self._read_games()

    def forget(self, games: list[Listing]) -> str:
        """Return what to say."""
        try:
            self._controller.forget(games)
        except HistoryError as error:
            return f"Nothing is removed: {error}."
        self._read_games()
        return f"Removed {plural(len(games), 'game')}."

    def _read_games(self) -> None:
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


_BEST, _CHARTED, _RECENT, _LATEST = 5, 10, 20, 100
_BESTS = {
    "seconds": ("Best times", "{:.3f} s"),
    "three_bv_per_second": ("Best 3BV/s", "{:.2f}"),
    "efficiency": ("Best efficiency", "{:.0%}"),
}


class Best(NamedTuple):
    id: int  # of the game
    value: float
    no_flags: bool


class Tally:
    def __init__(self, rows: int, columns: int, mines: int, no_guess: bool, difficulty: str):
        self.rows, self.columns, self.mines = rows, columns, mines
        self.no_guess, self.difficulty = bool(no_guess), difficulty
        self.played = self.won = self.streak = self.best_streak = 0
        self.bonus_wins = 0  # those of the wins that came by the bonus, whatever followed
        self.timed: list[Score] = []
        self.latest: deque[bool] = deque(maxlen=_LATEST)  # whether each was won

    def add(self, game: Score) -> None:
        self.played += 1
        self.won += game.won
        self.bonus_wins += game.bonus
        self.streak = self.streak + 1 if game.won else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.latest.append(game.won)
        if game.timed:
            self.timed.append(game)

    @property
    def best_times(self) -> list[float]:
        return nsmallest(_BEST, (game.seconds for game in self.timed))

    @property
    def recent_times(self) -> list[float]:
        return [game.seconds for game in self.timed[-_RECENT:]]

    def bests(self, marks: dict[int, GameMarks]) -> dict[str, list[Best]]:
        """Of the wins whose times count. A game has its rates, and its mark, once it is graded."""

        def best(game: int, value: float) -> Best:
            return Best(game, value, game in marks and not marks[game].measures.flagged)

        quickest = nsmallest(_BEST, self.timed, key=lambda game: game.seconds)
        found = {"seconds": [best(game.id, game.seconds) for game in quickest]}
        graded = [(game.id, marks[game.id].measures) for game in self.timed if game.id in marks]
        for rate in ("three_bv_per_second", "efficiency"):
            rated = [(game, value) for game, each in graded if (value := getattr(each, rate))]
            found[rate] = [best(*pair) for pair in nlargest(_BEST, rated, key=itemgetter(1))]
        return found


def tally(games: Iterable[Score]) -> list[Tally]:
    """Games go in oldest first; the records come out smallest board first."""
    found: dict[tuple[int, int, int, bool, str], Tally] = {}
    for game in games:
        kind = game.rows, game.columns, game.mines, game.no_guess, game.difficulty
        if kind not in found:
            found[kind] = Tally(*kind)
        found[kind].add(game)
    return sorted(found.values(), key=_smallest_and_easiest)


def records_report(controller: Controller) -> list[Section]:
    history = controller.history
    marks = history.marks(only_timed=True)
    none = "Assisted, daily and imported games stay out, as do a file's or a seed's."
    report = [_section(kind, marks) for kind in tally(history.scores())] or [
        Section("No games count yet.", [none])
    ]
    if history.daily_games():
        days = plural(streak(history), "day")
        report.append(Section("The daily board", [f"Streak {days}"]))
    return report


def level_name(rows: int, columns: int, mines: int) -> str:
    return (
        f"{(level_of(rows, columns, mines) or 'custom').title()} {size_name(rows, columns, mines)}"
    )


def _section(kind: Tally, marks: dict[int, GameMarks]) -> Section:
    heading = level_name(kind.rows, kind.columns, kind.mines)
    if kind.no_guess:
        heading += ", no-guess" if kind.difficulty == "normal" else f", no-guess {kind.difficulty}"
    by_bonus = f", {kind.bonus_wins} by the bonus" if kind.bonus_wins else ""
    lines: list[str | ChartRow | Links] = [
        f"Played {kind.played}   Won {kind.won} ({kind.won / kind.played:.0%}{by_bonus})"
        f"   Streak {kind.streak}   Best streak {kind.best_streak}"
    ]
    if kind.played > _LATEST:
        lines.append(f"Won {sum(kind.latest)} of the last {_LATEST}")
    for name, bests in kind.bests(marks).items():
        label, form = _BESTS[name]
        links = [
            GameLink(form.format(best.value) + (" (no flags)" if best.no_flags else ""), best.id)
            for best in bests
        ]
        lines += [Links(label, links)] if links else []
    if len(times := kind.recent_times[-_CHARTED:]) > 1:
        lines.append(f"Last {len(times)} times, oldest first")
        best_time = kind.best_times[0]
        for seconds in times:
            note = " best" if seconds == best_time else ""
            lines.append([f"{seconds:9.3f} s ", bar(seconds, max(times)), note])
    return Section(heading, lines)


def _smallest_and_easiest(kind: Tally) -> tuple[int, ...]:
    hardness = DIFFICULTIES.index(kind.difficulty)
    return kind.rows * kind.columns, kind.rows, kind.mines, kind.no_guess, hardness
