"""Your mistakes: the puzzles that are due, or the one that has just lost a game."""

from functools import partial

from minesweeper.course.mistakes import mistake_puzzle
from minesweeper.course.puzzle import Puzzle
from minesweeper.course.schedule import Stage, after_answer
from minesweeper.dealer.randomness import stream
from minesweeper.play.commands import Reply
from minesweeper.play.learn.drill import Drill
from minesweeper.play.learn.lesson import Supplies, notice
from minesweeper.play.study.grading_queue import grade_or_none
from minesweeper.rules.learning import Grading, Mistake
from minesweeper.rules.record import Record
from minesweeper.rules.words import plural
from minesweeper.storage.files import HistoryError

_LOOKING = "Looking through your games..."
_NONE_DUE = (
    "No mistake is due. Each needless guess, blunder or poor guess in your games comes here as a "
    "puzzle."
)


class MistakesLesson(Drill):
    _WHERE = "In one of your games you made a {} here."

    def __init__(self, title: str, supplies: Supplies) -> None:
        super().__init__(title, supplies)
        self._met: set[int] = set()  # a failed one is due again at once, but not in this sitting
        self._asked = self._waiting = 0
        self._trouble = ""
        self._at_the_end = False

    def begin(self) -> Reply:
        return self._look() or self.read(None, [notice(_LOOKING)], "")

    def go_on(self) -> Reply:
        self.finished = self._at_the_end
        return Reply() if self.finished else self.begin()

    def update(self) -> Reply | None:
        return self._look() if self.waits_for_grading else super().update()

    def onward(self) -> str:
        return "next puzzle" if self._waiting else "finish"

    def score(self) -> str:
        waiting = f"{self._waiting} more due" if self._waiting else ""
        return ", ".join(filter(None, [super().score(), waiting]))

    def record(self, solved: bool, seconds: float) -> str:
        self.keeper.study.record_answer(self._mistake, solved)
        if not solved:
            return "This one stays due."
        days = after_answer(Stage(self._mistake.solved), solved, today=0).due
        return (
            "This one is retired." if days is None else f"It comes back in {plural(days, 'day')}."
        )

    def _look(self) -> Reply | None:
        """Go to the next puzzle, or to the end. None while games have yet to be graded."""
        study, self.waits_for_grading = self.keeper.study, False
        mistakes = [due for due in study.due_mistakes() if due.key not in self._met]
        for place, mistake in enumerate(mistakes, 1):
            self._met.add(mistake.key)
            self._waiting = len(mistakes) - place
            try:
                return self._make_puzzle(mistake, study.record_of(mistake))
            except HistoryError as error:
                self._trouble = f"A mistake could not be opened: {error}."
        ungraded, _ = study.grader.count_left()
        self.waits_for_grading = ungraded > 0 and study.grader.has_quick_work()
        return None if self.waits_for_grading else self._end(self._last_words())

    def _make_puzzle(self, mistake: Mistake, record: Record) -> Reply:
        self._mistake, seed = mistake, self.new_seed()
        return self.later(lambda: mistake_puzzle(record, mistake.move, stream(seed)), self._show)

    def _show(self, puzzle: Puzzle | None) -> Reply:
        if puzzle is None:
            self.keeper.study.retire(self._mistake)
            return self.go_on()
        self._asked += 1
        made = self._WHERE.format(self._mistake.label)
        question = notice(f"{self._task_of(puzzle)} {made} The board is turned or mirrored.")
        return self.ask(puzzle, question._replace(area=puzzle.area))

    def _task_of(self, puzzle: Puzzle) -> str:
        where = f" {self.where_to_look(puzzle)}" if puzzle.area else ""
        if puzzle.proof is None:
            return f"Nothing is provably safe. Reveal the best guess{where}."
        if puzzle.asks_for_a_mine:
            return f"Flag a square{where} that is provably a mine."
        return f"Reveal a provably safe square{where}."

    def _end(self, words: str) -> Reply:
        self._at_the_end, self._waiting = True, 0
        return self.read(None, [notice(words)], "back")

    def _last_words(self) -> str:
        if not self._asked:
            return self._trouble or self.keeper.study.why_some_may_be_missing() or _NONE_DUE
        if self.solved == self._asked:
            return "That is all for today. Each comes back after a rest, until it retires."
        return "That is all for now. Those that you did not solve stay due, for another try."


class FatalMistakeLesson(MistakesLesson):
    """It takes the game in hand, so it works even if nothing can be saved."""

    _WHERE = "A {} here lost you the game."

    def begin(self) -> Reply:
        assert self.keeper.in_hand is not None
        record, self._at_the_end = self.keeper.in_hand.record(), True
        self.read(None, [notice(_LOOKING)], "")
        return self.later(partial(grade_or_none, lambda: record), partial(self._graded, record))

    def onward(self) -> str:
        return "back"

    def _graded(self, record: Record, grading: Grading | None) -> Reply:
        if grading is None:
            return self._end("This game could not be graded.")
        self.keeper.study.keep_grading(self.keeper.saver, grading)
        if grading.to_practise and grading.to_practise[0].fatal:
            return self._make_puzzle(grading.to_practise[0], record)
        return self._end("No mistake lost this game.")
