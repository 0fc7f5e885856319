"""What the coach says of the game in hand: the odds and a hint during play, then its ending."""

from collections.abc import Callable
from functools import partial

from minesweeper.coach.clicks.fewest import fewest_clicks
from minesweeper.coach.explaining.hints import find_hint
from minesweeper.coach.explaining.pages import Loss
from minesweeper.coach.grading.grades import judge_loss
from minesweeper.formats.exchange.one_line import game_id
from minesweeper.formats.game_json import game_text
from minesweeper.formats.text import clock_text, printable
from minesweeper.play.daily import daily_note
from minesweeper.play.jobs import Jobs
from minesweeper.play.race import race_note
from minesweeper.play.replies import NEW_BEST, Pager, Reply, write_file
from minesweeper.play.report import FEWEST_MEANING, FIGURES, Section, figure_texts
from minesweeper.play.review import Review
from minesweeper.play.running_game import WINS_OF_A_NEWCOMER, RunningGame, is_assisted, why_untimed
from minesweeper.rules.measures import measure
from minesweeper.rules.position import Position
from minesweeper.rules.record import Outcome, Record
from minesweeper.rules.words import plural
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.storage.history import History

_RANKS = {1: NEW_BEST, 2: "2nd best time.", 3: "3rd best time."}
_RANKS |= {rank: f"{rank}th best time." for rank in range(4, 11)}


class OddsAndHint:
    """For one position. Both are None until they are worked out."""

    def __init__(self) -> None:
        self.solution: Solution | None = None
        self.hint: Pager | None = None
        self.presses = 0  # of the hint's key: one that comes before the hint is known turns a page
        self._near = 0

    def ask_for_hint(self, near: int) -> None:
        self._near, self.presses = self._near if self.presses else near, self.presses + 1

    def catch_up(self, jobs: Jobs, running: RunningGame) -> bool:
        """Return whether the hint has just come."""
        self.solution = jobs.result(self.solving(running))
        if self.solution is None or self.hint or not self.presses:
            return False
        position, flags = running.game.as_position(), running.game.flags()
        if hint := jobs.result(partial(find_hint, position, self.solution, self._near, flags)):
            self.hint = Pager(hint.pages)
            self.hint.turn(self.presses - 1)
        return hint is not None

    def solving(self, running: RunningGame) -> "partial[Solution]":
        return partial(_solve, running.game.as_position(), running.protected_square)


def _solve(position: Position, protected: int | None) -> Solution:
    return solve(position, protected=protected)


class Ending:
    """All that there is to say about it, and to send to friends."""

    def __init__(self, running: RunningGame, history: History) -> None:
        self._running, self._history = running, history
        self._record, game = running.record(), running.game
        # Of the board as it stands: a bonus win that was played on can still be lost.
        self.won = game.state == "won"
        self.is_by_the_bonus = game.can_play_on
        self.time = f"{running.seconds:.3f} s" if game.cleared else clock_text(running.seconds)
        self.bonus_note = (
            "You found the bonus square, which wins at once." if game.can_play_on else ""
        )
        if game.bonus_found and not self.won:
            self.bonus_note = "Your win by the bonus still counts."
        has_a_mark = game.layout and game.layout.bonus is not None and not game.bonus_found
        self.bonus_mark_note = (
            "$ was the bonus square: choosing it wins at once." if has_a_mark else ""
        )
        # After a bonus win they would tell of the rest of the board.
        self.measures = None if game.can_play_on else measure(self._record, game)
        # These three are worked out in the background.
        self.loss: Loss | None = None
        self.pager: Pager | None = None  # of the loss
        self.fewest: int | None = None  # clicks, of a board that is cleared
        self.compare_with_history()

    def compare_with_history(self) -> None:
        """It is done again when the game becomes assisted, and when saving stops or works again."""
        history, record = self._history, self._running.record()
        self.is_a_newcomers = not (history.has_won(WINS_OF_A_NEWCOMER) or record.ghost)
        rank, self.time_note = _verdict_on_time(history, record)
        self.new_best, self.rank = rank == 1, _RANKS.get(rank, "")
        said = f"{self.time} {self.time_note}"
        self.today = "" if self.is_a_newcomers else _games_today(history, record, said)
        self.daily_note = daily_note(record, history, self._running.first_try) if record.day else ""

    def catch_up(self, jobs: Jobs) -> None:
        layout = self._record.layout
        if not self.won and self.loss is None:
            self.loss = jobs.result(partial(judge_loss, self._record))
            self.pager = Pager(self.loss.pages) if self.loss else None
        elif self._running.game.cleared and layout and self.fewest is None:
            fewest = jobs.result(partial(fewest_clicks, layout), wait=0)
            self.fewest = len(fewest.moves) if fewest else None

    @property
    def is_by_mistake(self) -> bool:
        return self.loss is not None and self.loss.by_mistake

    @property
    def figures(self) -> list[str]:
        if self.measures is None or self.is_a_newcomers:
            return []
        only = () if self.won else ("3BV", "Heading for")
        return figure_texts(self.measures, self.fewest, only)

    def figures_report(self) -> list[Section]:
        """Each figure of the game, with what it means."""
        if (measures := self.measures) is None:
            return [Section("No figures yet", ["Play on and clear the board to have them."])]
        report = []
        for figure in FIGURES:
            if figure.value(measures) is not None:
                report.append(Section(f"{figure.label} {figure.text(measures)}", [figure.meaning]))
            if figure.label == "Clicks" and self.fewest:
                report.append(Section(f"Fewest {self.fewest}", [FEWEST_MEANING]))
        if notes := [note for note in (self.time_note, self.today) if note]:
            report.append(Section(f"Time {self.time}", notes))
        return report

    def next_steps(self, is_for_the_course: bool, offers_no_bonus: bool) -> dict[str, str]:
        """The commands that are most worth offering, in that order, each with its caption."""
        new = {"new": "start again" if self._running.same_board_next else "new game"}
        again, review = {"again": "same board"}, {"review": "review"}
        if self._running.game.can_play_on:
            return (
                {"continue": "play on"}
                | new
                | ({"no_bonus": "no more bonus"} if offers_no_bonus else again)
            )
        if self._record.day:
            return {"share": "copy result"} | again | review
        if is_for_the_course and self.won and not self._running.assists:
            return {"learn": "go on"} | new | review
        if self.is_by_mistake:
            return new | {"learn": "practise it"} | review
        return (
            new
            | again
            | review
            | ({"figures": "figures"} if self.won and self.is_a_newcomers else {})
        )

    # For friends

    @property
    def game_id(self) -> str:
        return game_id(self._record)

    def challenge(self, stored_as: int | None) -> str:
        """The game ID, under a few words on what a friend can do with it."""
        record, parts = self._running.record(), []
        if record.outcome is Outcome.WON:
            assisted = ", assisted" if is_assisted(record) else ""
            parts.append(f"The time to beat is {record.seconds:.3f} seconds{assisted}.")
        if stored_as is not None:
            export = f"minesweeper export {stored_as}"
            parts.append(f"For a race against your ghost, send what '{export}' prints.")
        parts.append("A friend can play this board with minesweeper --board and this game ID:")
        return f"{' '.join(parts)}\n{self.game_id}"

    def daily_result(self, jobs: Jobs, then: Callable[[str], Reply]) -> Reply:
        """`then` gets the line once the game is graded. It gives nothing of the board away."""
        return jobs.later(partial(result_line, self._record, self._running.first_try), then)

    def write_for_a_race(self, name: str) -> Reply:
        reply = write_file(name, [game_text(self._running.record())])
        command = f"minesweeper --race {printable(name.strip())}"
        return reply if reply.failed else Reply(f"Wrote it. A friend races you with: {command}")


def result_line(record: Record, first_try: bool) -> str:
    """Of a daily game. Slow: it grades every move."""
    mistakes = len(Review(record).grade().mistakes)
    parts = [
        f"{'won in' if record.won else 'lost after'} {record.seconds:.1f} seconds",
        plural(mistakes, "mistake") if mistakes else "no mistakes",
    ]
    if is_assisted(record):
        parts.append("assisted")
    if not first_try:
        parts.append("practice")
    return f"Minesweeper daily {record.day} ({record.setup.difficulty}): {', '.join(parts)}"


def _verdict_on_time(history: History, record: Record) -> tuple[int, str]:
    """Its rank among the best times, or 0; and how it stands, or why it does not count."""
    if record.ghost:
        return 0, race_note(record)
    if record.outcome is Outcome.LOST:
        return 0, ""
    if record.outcome is Outcome.BONUS:  # a win, so it is told what more can be had
        can_count = not why_untimed(record._replace(outcome=Outcome.WON))
        return 0, "Play on and clear the board to set a time." if can_count else ""
    if reason := why_untimed(record):
        return 0, f"The time does not count: {reason}."
    if history.is_behind:
        return 0, "The time will count once it can be saved."
    others = history.best_times(record.setup, len(_RANKS) + 1)
    if record.seconds in others:
        others.remove(record.seconds)
    if not others or record.seconds < others[0]:
        return 1, f"The old one was {others[0]:.3f} s." if others else ""
    rank = 1 + sum(seconds <= record.seconds for seconds in others)
    return rank, f"Your best is {others[0]:.3f} s."


def _games_today(history: History, record: Record, said: str) -> str:
    """Of the games that count. With the day's best time, unless that has been said."""
    if not (games := history.games_of_day(history.today().isoformat(), record.setup)):
        return ""
    times = [game.seconds for game in games if game.timed]
    is_news = times and f" {min(times):.3f} s" not in f" {said}"
    best = f", best {min(times):.2f} s" if is_news else ""
    return f"Today {sum(game.won for game in games)} of {len(games)} won{best}"
