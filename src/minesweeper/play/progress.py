"""How a player's games have gone, one size at a time: the records, the trend, and the time."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from functools import cached_property, partial
from heapq import nlargest
from itertools import accumulate, groupby
from math import ceil
from typing import NamedTuple

from minesweeper.play.chart import Part, Plot, Series
from minesweeper.play.jobs import Jobs
from minesweeper.play.past_games import GameList, ending_of
from minesweeper.play.replies import size_name
from minesweeper.play.report import ChartRow, GameLink, Links, Section, bar
from minesweeper.rules.learning import TimeSpent
from minesweeper.rules.listing import PastGame
from minesweeper.rules.setup import level_of
from minesweeper.rules.words import plural

OWN, IMPORTED, NOT_COUNTED_GAMES = "own", "imported", "not counted"
LAST_WINS, LAST_GAMES = 12, 100

_BEST, _MONTH, _FEWEST_TO_MOVE = 5, 30, 6  # games, days, and games
_ROUND_TIMES = ((2, 0.1), (20, 1), (60, 5), (200, 10), (600, 30))  # up to a time, and the step


class Chart(NamedTuple):
    name: str  # in JSON, and in Measures
    label: str
    form: str  # of a value
    exact_form: str  # of a record
    axis_form: str = "{:g}"

    @property
    def sign(self) -> int:
        """Of a change for the better."""
        return -1 if self.name == "seconds" else 1

    def axis_label(self, plot: Plot, line: int) -> str:
        value = plot.labels.get(line)
        is_blank = value is None or (self.name == "win_rate" and value > 1.001)
        return "" if is_blank else self.axis_form.format(value)

    def value(self, game: PastGame) -> float | None:
        return game.seconds if self.name == "seconds" else game.figure(self.name) or None


TIME, *RATES, WIN_RATE = CHARTS = [
    Chart("seconds", "time", "{:.1f} s", "{:.3f} s"),
    Chart("three_bv_per_second", "3BV/s", "{:.2f}", "{:.2f}"),
    Chart("efficiency", "efficiency", "{:.0%}", "{:.0%}", "{:.0%}"),
    Chart("win_rate", "win rate", "{:.0%}", "{:.0%}", "{:.0%}"),
]


class Size(NamedTuple):
    """Games that can be compared with each other."""

    rows: int
    columns: int
    mines: int
    no_guess: bool
    difficulty: str
    source: str  # OWN for those that count toward the records

    @property
    def name(self) -> str:
        level = level_of(self.rows, self.columns, self.mines)
        name = level.title() if level else size_name(self.rows, self.columns, self.mines)
        if self.no_guess:
            name += ", no-guess" if self.difficulty == "normal" else f", no-guess {self.difficulty}"
        source = "outside the records" if self.source == NOT_COUNTED_GAMES else self.source
        return name if self.source == OWN else f"{name}, {source}"


class Best(NamedTuple):
    id: int  # of the game
    value: float
    no_flags: bool


class Tally:
    """The games of one size, oldest first."""

    def __init__(self, size: Size, games: list[PastGame]) -> None:
        self.size, self.games, self.latest = size, games, games[-LAST_GAMES:]
        results = [game.won for game in games]
        runs = [len(list(run)) if won else 0 for won, run in groupby(results)]
        self.played, self.won = len(games), sum(results)
        self.streak, self.best_streak = runs[-1], max(runs)
        self.bonus_wins = sum(game.bonus for game in games)  # whatever followed
        is_own = size.source == OWN
        self.timed = [game for game in games if (game.timed if is_own else game.is_cleared)]

    @cached_property
    def bests(self) -> dict[Chart, list[Best]]:
        """A game has its rates, and its mark for no flags, once it is graded."""
        found = {}
        for chart in (TIME, *RATES):
            valued = [
                (value, game) for game in self.timed if (value := chart.value(game)) is not None
            ]
            best = nlargest(_BEST, valued, key=lambda pair: pair[0] * chart.sign)
            found[chart] = [Best(game.id, value, game.flagged == 0) for value, game in best]
        return found

    @property
    def endings(self) -> dict[str, int]:
        """Of the latest games: the wins, and then the commonest first."""
        return {"won": 0} | dict(Counter(map(ending_of, self.latest)).most_common())

    @property
    def recent(self) -> list[PastGame]:
        """The games whose time is looked into. Lost games are short, so wins come first."""
        return (self.timed or self.games)[-LAST_WINS:]

    def series(self, chart: Chart) -> Series | None:
        """None if there is nothing to draw yet."""
        if chart is WIN_RATE:
            rates = _running_mean([game.won for game in self.games], LAST_GAMES)
            dots = [rate if game.won else None for game, rate in zip(self.games, rates)]
            return Series(self.games, dots, rates, None)
        valued = [(game, value) for game in self.timed if (value := chart.value(game)) is not None]
        if not valued:
            return None
        games, values = zip(*valued)
        best = max(range(len(values)), key=lambda place: values[place] * chart.sign)
        return Series(games, values, _running_mean(values, LAST_WINS), best)


def _running_mean(values: Sequence[float], window: int) -> list[float]:
    sums = [0, *accumulate(values)]
    return [
        (sums[end] - sums[max(end - window, 0)]) / min(end, window) for end in range(1, len(sums))
    ]


def tallies_of(snapshot: GameList) -> list[Tally]:
    """The size that was played most lately comes first. Assisted games and races are in none."""
    by_size: dict[tuple[int, int, int, bool, str, str], list[PastGame]] = defaultdict(list)
    for game in reversed(snapshot.games):
        if game.counts:
            mode = bool(game.no_guess), game.difficulty, OWN
        elif game.is_unaided:
            mode = False, "normal", IMPORTED if game.imported else NOT_COUNTED_GAMES
        else:
            continue
        by_size[(game.rows, game.columns, game.mines, *mode)].append(game)
    return [Tally(Size(*size), games[::-1]) for size, games in by_size.items()]


class Movement(NamedTuple):
    """Of the running mean, since an earlier game."""

    by: float
    days: int
    games: int


class Standing(NamedTuple):
    chart: Chart
    best: float | None
    mean: float
    games: int  # that the mean is of
    movement: Movement | None

    @property
    def next_round(self) -> float | None:
        """The next round time to beat."""
        if self.chart is not TIME or not self.best:
            return None
        step = next((step for limit, step in _ROUND_TIMES if self.best <= limit), 60)
        return round((ceil(self.best / step - 1e-9) - 1) * step, 1) or None

    @property
    def has_improved(self) -> bool:
        return self.movement is not None and self.movement.by * self.chart.sign > 0

    @property
    def noun(self) -> str:
        return "game" if self.chart is WIN_RATE else "win"

    def parts(self) -> list[tuple[str, str, str]]:
        """Each is a label, a figure, and how that has moved."""
        chart, label = self.chart, f"{self.games}-win mean"
        if chart is WIN_RATE:
            label = f"Won of the last {self.games}:"
        parts = [(label, chart.form.format(self.mean), self._moved())] if self.games > 1 else []
        if self.best is not None:
            parts.insert(0, ("Best", chart.exact_form.format(self.best), ""))
        return parts + ([("Next goal", f"{self.next_round:g} s", "")] if self.next_round else [])

    def in_words(self) -> str:
        """Of the chart of times."""
        text = f"Your best time is {self.best:.3f} s."
        if self.games > 1:
            text += (
                f" Your last {self.games} wins took {self.mean:.1f} s on average{self._moved()}."
            )
        return text + (f" Next, try for under {self.next_round:g} s." if self.next_round else "")

    def _moved(self) -> str:
        if self.movement is None:
            return ""
        by, days, games = self.movement
        span = plural(days, "day") if days > 0 else plural(games, self.noun)
        if (amount := self.chart.form.format(abs(by))) == self.chart.form.format(0):
            return f", level over {span}"
        amount = plural(int(amount[:-1]), "point") if amount.endswith("%") else amount
        return f", {'up' if by > 0 else 'down'} {amount} in {span}"


def standing_of(chart: Chart, series: Series) -> Standing:
    """The mean is compared with that of a month before, or else with the first that is steady."""
    games, line, movement = series.games, series.line, None
    window, last = LAST_GAMES if chart is WIN_RATE else LAST_WINS, len(games) - 1

    def days_before(place: int) -> int:
        earlier, latest = (date.fromisoformat(games[at].played_day) for at in (place, last))
        return (latest - earlier).days

    if len(games) >= _FEWEST_TO_MOVE:
        within_a_month = bisect_left(range(last), True, key=lambda at: days_before(at) < _MONTH)
        then = max(within_a_month - 1, min(window, len(games) // 2) - 1)
        movement = Movement(line[last] - line[then], days_before(then), last - then)
    best = None if series.best is None else series.dots[series.best]
    return Standing(chart, best, line[last], min(len(games), window), movement)


def mean_time_spent(games: list[list[TimeSpent]]) -> list[TimeSpent]:
    """In an average one of these games, the costliest kind first."""
    by_kind = defaultdict(list)
    for spent in games:
        for each in spent:
            by_kind[each.kind].append(each)
    means = [
        TimeSpent(
            kind,
            sum(each.moves for each in its) / len(games),
            sum(each.seconds for each in its) / len(games),
        )
        for kind, its in by_kind.items()
    ]
    return sorted(means, key=lambda each: -each.seconds)


# As sections of a report

_ENDING_ROLES = {
    "won": "good",
    "blunder": "bad",
    "needless guess": "warning",
    "poor guess": "warning",
}


def endings_section(tally: Tally, most: int, bar_width: int) -> Section:
    """Past `most` rows, the last has all the rest."""
    endings = list(tally.endings.items())
    if len(endings) > most:
        endings[most - 1 :] = [("the rest", sum(count for _, count in endings[most - 1 :]))]
    longest, width = max(count for _, count in endings), max(len(name) for name, _ in endings)
    rows: list[ChartRow] = [
        [
            f"{name:<{width}} {count:>3}",
            bar(count, longest, bar_width, _ENDING_ROLES.get(name, "faint")),
        ]
        for name, count in endings
    ]
    games = plural(len(tally.latest), "game") if len(tally.latest) > 1 else "game"
    return Section(
        f"How the last {games} ended",
        rows,
        [", ".join(f"{name} {count}" for name, count in endings)],
    )


def records_section(tally: Tally) -> Section:
    by_bonus = f", {tally.bonus_wins} by the bonus" if tally.bonus_wins else ""
    lines: list[str | Links] = [
        f"Played {tally.played}   Won {tally.won} ({tally.won / tally.played:.0%}{by_bonus})"
        f"   Streak {tally.streak}   Best streak {tally.best_streak}"
    ]
    for chart, bests in tally.bests.items():
        links = [
            GameLink(
                chart.exact_form.format(best.value) + (" (no flags)" if best.no_flags else ""),
                best.id,
            )
            for best in bests
        ]
        label = "Best times" if chart is TIME else f"Best {chart.label}"
        lines += [Links(label, links)] if links else []
    return Section(tally.size.name, lines)


def legend_of(chart: Chart, plot: Plot) -> list[tuple[Part, str]]:
    if chart is WIN_RATE:
        return [(plot.dot, "a win"), ("line", f"share won of the last {LAST_GAMES} games")]
    line = f"mean of the last {LAST_WINS}" if len(plot.series.games) > LAST_WINS else "mean so far"
    legend: list[tuple[Part, str]] = [(plot.dot, "a win"), ("line", line), ("best", "the best")]
    if any(cell.part == "beyond" for cell in plot.cells.values()):
        legend.append(("beyond", "off the chart"))
    return legend


WHAT_WILL_APPEAR = Section(
    "Your progress will appear here",
    [
        "From your first game: where your time goes, and how your games end.",
        "From your first win: your best time, and a chart with a dot for each win.",
        "From your tenth game: the one thing that is most worth working on.",
        "Games with a hint or another assist are left out, and so are races.",
    ],
)


class ChartView(NamedTuple):
    tally: Tally
    chart: Chart
    standing: Standing | None  # both are None if there is nothing to draw yet
    plot: Plot | None


def chart_view(tally: Tally, chart: Chart, width: int, height: int, only_ascii: bool) -> ChartView:
    """Slow."""
    if (series := tally.series(chart)) is None:
        return ChartView(tally, chart, None, None)
    return ChartView(
        tally, chart, standing_of(chart, series), Plot(series, width, height, only_ascii)
    )


class ProgressBrowser:
    """Which size, chart and win the player has chosen. The old view stays until the new is made."""

    def __init__(self) -> None:
        self.tallies: list[Tally] | None = None  # until they are first known
        self.view: ChartView | None = None
        self._size: Size | None = None
        self._chart = TIME
        self.dot: int | None = None  # the chosen win's place in the series

    @property
    def game(self) -> PastGame | None:
        plot = self.view and self.view.plot
        return plot.series.games[self.dot] if plot and self.dot is not None else None

    def update(
        self, jobs: Jobs, snapshot: GameList, width: int, height: int, only_ascii: bool
    ) -> None:
        if (tallies := jobs.result(partial(tallies_of, snapshot))) is not None:
            self.tallies = tallies
        if not self.tallies:
            self.view = None
            return
        tally = next((each for each in self.tallies if each.size == self._size), self.tallies[0])
        self._size = tally.size
        view = jobs.result(partial(chart_view, tally, self._chart, width, height, only_ascii))
        if view and view is not self.view and not jobs.pending:
            game, self.view, self.dot = self.game, view, None
            if game and view.plot:  # it stays chosen in another chart
                series = view.plot.series
                self.dot = next(
                    (at for at in series.dotted if series.games[at].id == game.id), None
                )

    def bests(self, jobs: Jobs) -> Section | None:
        """None until they are known."""
        return jobs.result(partial(records_section, self.view.tally)) if self.view else None

    def next_size(self, by: int) -> None:
        if sizes := [tally.size for tally in self.tallies or ()]:
            place = sizes.index(self._size) if self._size in sizes else 0
            self._size = sizes[(place + by) % len(sizes)]

    def next_chart(self) -> None:
        self._chart = CHARTS[(CHARTS.index(self._chart) + 1) % len(CHARTS)]

    def move_dot(self, by: int) -> None:
        """The first step chooses the latest win."""
        dotted = self.view.plot.series.dotted if self.view and self.view.plot else []
        if dotted:
            place = len(dotted) - 1 if self.dot is None else bisect_left(dotted, self.dot) + by
            self.dot = dotted[min(max(place, 0), len(dotted) - 1)]
