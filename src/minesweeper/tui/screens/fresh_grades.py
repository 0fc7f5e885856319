"""When a screen that fills in as games are graded is to read the grades again."""

from minesweeper.play.keeper import Keeper

_REFRESH_SECONDS = 1.0


class FreshGrades:
    def __init__(self, keeper: Keeper) -> None:
        self._grader, self._now = keeper.study.grader, keeper.now
        self.note_as_read()

    def note_as_read(self) -> None:
        self._batches_seen, self._read_at = self._grader.batches_kept, self._now()

    def are_due(self) -> bool:
        """Reading them is slow, so while more keep coming it is done only now and then."""
        if self._batches_seen == self._grader.batches_kept:
            return False
        return self._now() - self._read_at >= _REFRESH_SECONDS or not self._grader.has_quick_work()
