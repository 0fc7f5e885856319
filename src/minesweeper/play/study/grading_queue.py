"""Grading the stored games a batch at a time: new ones, newest first, and then outdated ones.

The history is used on the main thread only. The background gets rows, and gives back gradings.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from minesweeper.play.tasks import Task, Worker, time_limit
from minesweeper.rules.cancelling import Cancelled, stop_if_cancelled
from minesweeper.rules.learning import Grading
from minesweeper.rules.listing import Listing
from minesweeper.rules.record import Record
from minesweeper.storage.files import HistoryError
from minesweeper.storage.history import History
from minesweeper.storage.tables import StoredGame

# Raise it with any change to a grade or a measure: older gradings are then made again.
GRADER_VERSION = 5

# A batch is read between two keys, and is lost if its job is cancelled, so it is small.
_MOST_GAMES, _MOST_MOVES = 20, 1500
_QUICK = 0.5  # seconds; a game that takes longer is put off until all the others are graded
_REST = 5.0  # seconds without grading, after gradings could not be saved


class Batch(NamedTuple):
    games: list[StoredGame]
    slow: bool  # one game that was put off, and now gets all the time that it takes


Gradings = dict[Listing, Grading | None]  # None for a game that cannot be graded


class Grader:
    def __init__(self, history: History, worker: Worker) -> None:
        self.batches_kept = 0  # so that a screen can tell when its figures are stale
        self.failure: str | None = None  # why the latest gradings could not be kept
        self._history = history
        self._task: Task[Gradings] = Task(worker, wait=0)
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
        """Return whether more may be left. It never waits, and needs the worker to itself."""
        if not self.has_quick_work():
            self._batch = self._batch or self._next_batch(slow=True)
        if (batch := self._batch) and self._task.ask(
            (batch, self.batches_kept), partial(_grade_each, batch)
        ):
            self._keep(batch, self._task.value, patient=False)
            self._batch = None
        return batch is not None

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
        return Batch(batch, slow) if batch else None

    def _keep(self, batch: Batch, gradings: Gradings, patient: bool) -> int:
        """Return how many are done. A grading can be made again, so a failure is not kept."""
        games = [stored.listing for stored in batch.games]
        self._put_off.update([game.id for game in games if game not in gradings][:1])
        self.batches_kept += 1
        self.failure = self._failed_at = None
        try:
            self._history.save_gradings(gradings, GRADER_VERSION, patient)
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
            with time_limit(math.inf if batch.slow else _QUICK):
                gradings[stored.listing] = grade_or_none(stored.record)
        except (Cancelled, MemoryError):
            stop_if_cancelled()
            break
    return gradings


def grade_or_none(read: Callable[[], Record]) -> Grading | None:
    """Whatever is wrong with a game costs only that game."""
    from minesweeper.play.study.game_summary import grade_game  # the first frame needs no solver

    try:
        return grade_game(read())
    except (Cancelled, MemoryError):
        raise
    except Exception:
        return None
