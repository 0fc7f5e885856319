"""Your mistakes: the puzzles that are due, or the one that has just lost a game."""

from functools import partial
from random import Random

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.dealer.chance import stream
from minesweeper.play.commands import Reply
from minesweeper.play.keeper import Keeper
from minesweeper.play.learn.drill import Drill
from minesweeper.play.learn.lesson import notice
from minesweeper.play.study.study import Mistake
from minesweeper.play.tasks import Worker
from minesweeper.rules.record import Record
from minesweeper.rules.words import plural
from minesweeper.storage.history.games import Unavailable
from minesweeper.training.mistakes import mistake_puzzle
from minesweeper.training.puzzle import Puzzle
from minesweeper.training.schedule import Stage, after_answer

_LOOKING = "Looking through your games..."
_NONE_DUE = (
    "No mistake is due. Each needless guess, blunder or poor guess in your games comes here as a "
    "puzzle."
)


class MistakesLesson(Drill):
    def __init__(
        self,
        title: str,
        keeper: Keeper,
        worker: Worker,
        random: Random,
        only_fatal: bool = False,
    ) -> None:
        super().__init__(title, worker, keeper.now)
        self._study, self._random, self._only_fatal = keeper.study, random, only_fatal
        self._mistake: Mistake | None = None
        self._met: set[int] = set()  # a failed one is due again at once, but not in this sitting
        self._waiting = 0
        self._trouble = ""
        self._looking = self._at_the_end = False

    def begin(self) -> Reply:
        return self._look() or self.read(None, [notice(_LOOKING)], "")

    def go_on(self) -> Reply:
        if self._at_the_end or self._only_fatal:
            self.finished = True
            return Reply()
        return self.begin()

    def update(self) -> Reply | None:
        reply = super().update()
        return reply or (self._look() if self._looking else None)

    def onward(self) -> str:
        return "back" if self._only_fatal else "next puzzle" if self._waiting else "finish"

    def score(self) -> str:
        waiting = f"{self._waiting} more due" if self._waiting else ""
        return ", ".join(filter(None, [super().score(), waiting]))

    def record(self, solved: bool, seconds: float) -> str:
        assert self._mistake is not None
        self._study.record_answer(self._mistake, solved)
        if not solved:
            return "This one stays due."
        days = after_answer(Stage(self._mistake.solved), solved, today=0).due
        return (
            "This one is retired." if days is None else f"It comes back in {plural(days, 'day')}."
        )

    def _look(self) -> Reply | None:
        """Go to the next puzzle, or to the end. None while games have yet to be graded."""
        mistakes, more_to_come = self._candidates()
        self._looking = self.working = False
        for place, mistake in enumerate(mistakes, 1):
            self._met.add(mistake.key)
            try:
                record = self._study.record_of(mistake)
            except Unavailable as error:
                self._trouble = f"A mistake could not be opened: {error}."
                continue
            self._waiting = len(mistakes) - place
            seed = int(self._random.random() * 2**53)
            make = partial(_as_list, record, mistake.move, seed)
            return self.later(make, partial(self._show, mistake))
        if more_to_come:
            self._looking = self.working = True
            return None
        self._at_the_end, self._waiting = True, 0
        return self.read(None, [self._last_page()], "back")

    def _candidates(self) -> tuple[list[Mistake], bool]:
        study = self._study
        if self._only_fatal:
            fatal = study.fatal_mistake(self.worker)
            return [fatal] if fatal and fatal.key not in self._met else [], study.working
        # Grading comes first, so that a batch that has just been kept is not overlooked.
        more_to_come = study.grade_some(self.worker)
        return [due for due in study.due_mistakes() if due.key not in self._met], more_to_come

    def _show(self, mistake: Mistake, made: list[Puzzle]) -> Reply:
        if not made:
            self._study.retire(mistake)
            return self.begin()
        self._mistake, [puzzle] = mistake, made
        where = "This lost you the game" if self._only_fatal else "From one of your games"
        task = "Reveal a provably safe square." if puzzle.proof else "Reveal the best guess."
        question = f"{where}: you made a {mistake.label} here. The board is turned or mirrored."
        return self.ask(puzzle, notice(f"{question} {task}"))

    def _last_page(self) -> HintPage:
        if self._trouble and not self.tried:
            return notice(self._trouble)
        if self._only_fatal:
            return notice("No mistake lost this game.")
        if not self.tried:
            return notice(_NONE_DUE)
        if self.solved == self.tried:
            return notice("That is all for today. Each comes back after a rest, until it retires.")
        return notice("That is all for now. Those that you missed stay due, for another try.")


def _as_list(record: Record, move: int, seed: int) -> list[Puzzle]:
    """Empty if there is no puzzle: the worker keeps None for a job that is not ready."""
    puzzle = mistake_puzzle(record, move, stream(seed))
    return [puzzle] if puzzle else []
