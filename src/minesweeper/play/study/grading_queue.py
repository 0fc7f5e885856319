"""Grading the stored games a batch at a time: new ones, newest first, and then outdated ones.

The history is used on the main thread only. The background gets rows, and gives back gradings.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from minesweeper.play.tasks import Task, Worker
from minesweeper.rules.record import Record
from minesweeper.solver.budget import Cancelled
from minesweeper.storage.history import game_tables, study_tables
from minesweeper.storage.history.game_tables import StoredGame
from minesweeper.storage.history.games import History, Unavailable
from minesweeper.storage.history.listing import Listing
from minesweeper.storage.history.store import Connection
from minesweeper.storage.history.study_tables import Grading

# Raise it with any change to a grade or a measure: older gradings are then made again.
GRADER_VERSION = 2

# A batch is read between two keys, and is lost if its job is cancelled, so it is small.
_MOST_GAMES, _MOST_MOVES = 20, 1500
_REST = 5.0  # seconds without grading, after gradings could not be saved


class Batch(NamedTuple):
    games: list[StoredGame]
    damaged: list[int]  # the IDs of those that could not even be fetched

    @property
    def ids(self) -> list[int]:
        return [stored.listing.id for stored in self.games] + self.damaged


class Grader:
    def __init__(self, history: History, worker: Worker) -> None:
        self.batches_kept = 0  # so that a screen can tell when its figures are stale
        self._history = history
        self._task: Task[list[Grading | None]] = Task(worker, wait=0)
        self._batch: Batch | None = None
        self._failed_at: float | None = None

    def count_left(self) -> tuple[int, int]:
        """The games that are not graded, and those that an older grader did."""
        counts = self._history.read(lambda db: study_tables.count_to_grade(db, GRADER_VERSION))
        return counts or (0, 0)

    def has_work(self) -> bool:
        self._batch = self._batch or self._next_batch()
        return self._batch is not None

    def grade_some(self) -> bool:
        """Return whether more is left. It never waits, and needs the worker to itself."""
        batch = self._batch if self.has_work() else None
        if batch and self._task.ask(batch, partial(_grade_each, batch)):
            self._keep(batch, self._task.value, patient=False)
            self._batch = self._next_batch()
        return self._batch is not None

    def grade_now(self, most: int | None = None) -> Iterator[int]:
        """Grade the stored games, or the first `most`. After each batch, it yields how many are."""
        done = 0
        while batch := self._next_batch(_MOST_GAMES if most is None else most - done):
            self._keep(batch, _grade_each(batch), patient=True)
            done += len(batch.ids)
            yield done

    def _next_batch(self, most: int = _MOST_GAMES) -> Batch | None:
        """None if there is nothing that could be graded and kept now."""
        history = self._history
        if self._failed_at is not None and 0 <= history.now() - self._failed_at < _REST:
            return None
        games, damaged = history.read(_next_to_grade) or ([], [])
        batch: list[StoredGame] = []
        for game in games:
            if len(batch) >= most or sum(len(stored.moves) for stored in batch) >= _MOST_MOVES:
                break
            if game.outcome.can_go_on and history.is_held(game.id):
                continue  # a bonus win that may yet be played on
            try:
                batch.append(history.fetch(game))
            except Unavailable:
                if history.failure:  # the trouble is not this game's
                    return None
                damaged.append(game.id)
        return Batch(batch, damaged) if batch or damaged else None

    def _keep(self, batch: Batch, gradings: list[Grading | None], patient: bool) -> None:
        """A grading can be made again, so one that cannot be saved is not kept for later."""

        def write(db: Connection) -> bool:
            """Return whether the games have left the queue, which a damaged one may not."""
            study_tables.give_up_grading(db, batch.damaged, GRADER_VERSION)
            for stored, grading in zip(batch.games, gradings):
                game = stored.listing
                study_tables.write_grading(db, game.id, game, grading, GRADER_VERSION)
            games, damaged = _next_to_grade(db)
            return set(batch.ids).isdisjoint([*damaged, *(game.id for game in games)])

        self._failed_at = None if self._history.try_write(write, patient) else self._history.now()
        self.batches_kept += 1


def _next_to_grade(db: Connection) -> tuple[list[Listing], list[int]]:
    return game_tables.listings(db, study_tables.NEXT_TO_GRADE, GRADER_VERSION, _MOST_GAMES)


def _grade_each(batch: Batch) -> list[Grading | None]:
    return [grade_or_none(stored.record) for stored in batch.games]


def grade_or_none(read: Callable[[], Record]) -> Grading | None:
    """Whatever goes wrong with a game costs only that game."""
    from minesweeper.play.study.game_summary import grade_game  # the first frame needs no solver

    try:
        return grade_game(read())
    except Cancelled:
        raise
    except Exception:
        return None
