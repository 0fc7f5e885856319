"""Grading the stored games a batch at a time, and what is kept of each game's review.

The history is used on the main thread only. The background gets rows, and gives back gradings.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from minesweeper.coach.grading.grades import Grade, cause_of_loss
from minesweeper.play.jobs import Jobs
from minesweeper.play.review import Review
from minesweeper.rules.cancelling import Cancelled, is_cancelled, stop_if_cancelled
from minesweeper.rules.game import Game
from minesweeper.rules.learning import Grading, Mistake
from minesweeper.rules.listing import Listing
from minesweeper.rules.playback import replay
from minesweeper.rules.position import Position
from minesweeper.rules.record import Outcome, Record
from minesweeper.storage.files import HistoryError
from minesweeper.storage.history import History
from minesweeper.storage.tables import StoredGame

# Raise it with any change to a grade or a measure: older gradings are then made again.
GRADER_VERSION = 6

# A batch is read between two keys, and is lost if its job is cancelled, so it is small.
_MOST_GAMES, _MOST_MOVES = 20, 1500
_QUICK = 0.5  # seconds; a game that takes longer is put off until all the others are graded
_BETWEEN_NEWS = 1.0  # seconds
_REST = 5.0  # seconds without grading, after gradings could not be saved


class Batch(NamedTuple):
    games: list[StoredGame]
    slow: bool  # one game that was put off, and now gets all the time that it takes
    number: int  # a batch that is tried again is a new job


Gradings = dict[Listing, Grading | None]  # None for a game that cannot be graded


class Grader:
    """It takes the new games first, the newest of them first, and then the outdated ones."""

    def __init__(self, history: History, jobs: Jobs) -> None:
        self._batches_kept = self._batches_told = 0
        self.done: list[int] = []  # the IDs of the games that it has graded, in that order
        self._told_at = -math.inf
        self.failure: str | None = None  # why the latest gradings could not be kept
        self._history, self._jobs = history, jobs
        self._batch: Batch | None = None
        self._put_off: set[int] = set()
        self._failed_at: float | None = None

    def count_left(self) -> tuple[int, int]:
        """The games that are not graded, and those that an older grader did."""
        return self._history.count_to_grade(GRADER_VERSION)

    def has_quick_work(self) -> bool:
        """A slow game is dropped for any that has come since."""
        if self._batch is None or self._batch.slow:
            self._batch = self._next_batch(slow=False) or self._batch
        return self._batch is not None and not self._batch.slow

    def grade_some(self) -> bool:
        """Return whether more may be left. It never waits, and any other job comes first."""
        if not self.has_quick_work():
            self._batch = self._batch or self._next_batch(slow=True)
        if batch := self._batch:
            gradings = self._jobs.result(partial(_grade_each, batch), wait=0)
            if gradings is not None:
                self._keep(batch, gradings, patient=False)
                self._batch = None
        return batch is not None

    def has_news(self, now: float) -> bool:
        """Whether a screen is to read the grades again. That is slow, so it is not said often."""
        if self._batch:  # beside a job, each row that is read waits for the interpreter
            return False
        is_too_soon = now - self._told_at < _BETWEEN_NEWS
        if self._batches_told == self._batches_kept or (is_too_soon and self.has_quick_work()):
            return False
        self._batches_told, self._told_at = self._batches_kept, now
        return True

    def grade_now(self, most: int | None = None) -> Iterator[int]:
        """All the games, or the first `most` quick ones. It yields how many are done so far."""
        done = 0
        for slow in (False, True) if most is None else (False,):
            while batch := self._next_batch(slow, _MOST_GAMES if most is None else most - done):
                done += self._keep(batch, _grade_each(batch), patient=True)
                yield done

    def _next_batch(self, slow: bool, most: int = _MOST_GAMES) -> Batch | None:
        """None if there is nothing that could be graded and kept now."""
        history = self._history
        if self._failed_at is not None and 0 <= history.now() - self._failed_at < _REST:
            return None
        games = history.next_to_grade(GRADER_VERSION, _MOST_GAMES + len(self._put_off))
        batch: list[StoredGame] = []
        for game in (game for game in games if (game.id in self._put_off) == slow):
            moves = sum(len(stored.moves) for stored in batch)
            if len(batch) >= (1 if slow else most) or moves >= _MOST_MOVES:
                break
            if game.outcome.can_go_on and history.is_held(game.id):
                continue  # a bonus win that may yet be played on
            try:
                batch.append(history.fetch(game))
            except HistoryError as error:
                self._rest(str(error))
                return None
        return Batch(batch, slow, self._batches_kept) if batch else None

    def _keep(self, batch: Batch, gradings: Gradings, patient: bool) -> int:
        """Return how many are done. A grading can be made again, so a failure is not kept."""
        games = [stored.listing for stored in batch.games]
        self._put_off.update([game.id for game in games if game not in gradings][:1])
        self._batches_kept += 1
        self.failure = self._failed_at = None
        try:
            self._history.save_gradings(gradings, GRADER_VERSION, patient)
            self.done += [game.id for game in gradings]
        except HistoryError as error:
            self._rest(str(error))
        if batch.slow and not gradings:  # it has run out of memory
            self._rest(None)
        return len(gradings)

    def _rest(self, failure: str | None) -> None:
        self.failure, self._failed_at = failure, self._history.now()


def _grade_each(batch: Batch) -> Gradings:
    """Up to the first game that takes too long, or more memory than there is."""
    gradings: Gradings = {}
    for stored in batch.games:
        try:
            with _time_limit(math.inf if batch.slow else _QUICK):
                gradings[stored.listing] = grade_or_none(stored.record)
        except (Cancelled, MemoryError):
            stop_if_cancelled()
            break
    return gradings


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Cancel the solver's work in this block, once it has had the processor for so long."""
    was_cancelled, end = is_cancelled.get(), time.thread_time() + seconds
    token = is_cancelled.set(lambda: was_cancelled() or time.thread_time() > end)
    try:
        yield
    finally:
        is_cancelled.reset(token)


def grade_or_none(read: Callable[[], Record]) -> Grading | None:
    """Whatever is wrong with a game costs only that game."""
    try:
        return grade_game(read())
    except (Cancelled, MemoryError):
        raise
    except Exception:
        return None


MOST_TO_PRACTISE = 3  # of one game, so that a reckless one does not bury the rest

_SHOWING_THE_MINES = ("mines", "written", "review")


def grade_game(record: Record) -> Grading:
    """The mistakes to practise have no game's ID yet."""
    assert record.layout is not None, "a game that has ended was dealt"
    review = Review(record).grade()
    grades = {move: grade for move, grade in enumerate(review.grades) if grade}
    # A loss is the last move that did anything. Only a first reveal has no grade.
    fatal = max(grades, default=None) if record.outcome is Outcome.LOST else None
    unaided = [
        move for move in review.mistakes if move == fatal or not _knew_the_mines(record, move)
    ]
    worst = sorted(unaided, key=lambda move: (move != fatal, -grades[move].odds))[:MOST_TO_PRACTISE]

    game, keys = Game.of(record.layout), {}
    for number, _ in enumerate(replay(game, record.moves)):
        stop_if_cancelled()
        if number in worst:
            keys[number] = _key(game.as_position())

    lost = record.outcome is Outcome.LOST and not record.won
    fatal_grade = None if fatal is None else grades[fatal]
    return Grading(
        cause=cause_of_loss(fatal_grade) if lost else None,
        mistakes=review.mistakes,
        measures=review.measures,
        time=review.timing.spent,
        to_practise=tuple(
            _mistake(keys[move], move, grades[move], move == fatal) for move in worst
        ),
    )


def _knew_the_mines(record: Record, move: int) -> bool:
    """Then a safe reveal makes no puzzle, whatever the clues said."""
    return any(
        record.assists[name] <= move for name in _SHOWING_THE_MINES if name in record.assists
    )


def _mistake(key: int, move: int, grade: Grade, fatal: bool) -> Mistake:
    return Mistake(key, 0, move, grade.label, grade.pattern, fatal, grade.odds)


def _key(position: Position) -> int:
    text = f"{position.grid.columns} {position.mines} {position.marks}"
    return int.from_bytes(sha256(text.encode()).digest()[:7], "big")  # fits SQLite's integers
