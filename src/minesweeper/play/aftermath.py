"""What is worked out in the background once a game has ended: a verdict, or the fewest clicks.

The coach is imported by the jobs, since the first frame needs none of it.
"""

from functools import partial

from minesweeper.coach.explaining.pages import Loss
from minesweeper.play.game_in_hand import RunningGame
from minesweeper.play.pager import Pager
from minesweeper.play.tasks import Task, Worker
from minesweeper.rules.layout import Layout
from minesweeper.rules.record import Record


class Aftermath:
    def __init__(self, worker: Worker) -> None:
        self.loss: Loss | None = None
        self.pager: Pager | None = None  # of the loss
        self.fewest: int | None = None  # clicks, of a board that is cleared
        self._cleared: Layout | None = None
        self._verdict: Task[Loss] = Task(worker)
        self._fewest: Task[int] = Task(worker)

    @property
    def working(self) -> bool:
        return self._verdict.pending or self._fewest.pending

    @property
    def only_counting(self) -> bool:
        """The ending is whole without the fewest clicks, so nobody is told to wait for them."""
        return self._fewest.pending

    def forget(self) -> None:
        self.loss = self.pager = None

    def update(self, in_hand: RunningGame) -> None:
        game, layout = in_hand.game, in_hand.game.layout
        if game.state != "lost":
            self._verdict.drop()
            self.forget()
        elif self._verdict.ask((layout, in_hand.moves), partial(_judge, in_hand.record())):
            explained, self.loss = self.loss, self._verdict.value
            if self.loss is not explained:
                self.pager = Pager(self.loss.pages)
        cleared = layout if game.cleared else None
        if cleared is not self._cleared:
            self._cleared, self.fewest = cleared, None
            self._fewest.drop()
            if cleared:  # it begins at the next update, so that it does not hold up the ending
                self._fewest.start(partial(_count_fewest, cleared))
        elif self._fewest.collect():
            self.fewest = self._fewest.value


def _judge(record: Record) -> Loss:
    from minesweeper.coach.grading.grades import judge_loss

    return judge_loss(record)


def _count_fewest(layout: Layout) -> int:
    from minesweeper.coach.clicks.fewest import fewest_clicks

    return len(fewest_clicks(layout).moves)
