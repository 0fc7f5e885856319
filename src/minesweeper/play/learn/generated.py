"""A pattern's lesson, and guessing well: a worked example, and then puzzles without end."""

from functools import partial
from random import Random

from minesweeper.coach.explaining.pages import HintPage
from minesweeper.dealer.randomness import stream
from minesweeper.play.commands import Reply
from minesweeper.play.keeper import Keeper
from minesweeper.play.learn.drill import Drill
from minesweeper.play.learn.lesson import notice
from minesweeper.play.study.work_on import GUESSING
from minesweeper.solver.proving.patterns import Pattern
from minesweeper.storage.history.study_tables import Progress
from minesweeper.training.examples import guessing_example, pattern_example
from minesweeper.training.generate import Disguise, guessing_puzzle, pattern_puzzle
from minesweeper.training.puzzle import Puzzle

SOLVED_FOR_EACH_DISGUISE = 3
SOLVED_TO_MOVE_ON = 2 * SOLVED_FOR_EACH_DISGUISE

_FIND = "Reveal a square that is provably safe. A lucky guess does not count."
_GUESS = "Nothing is provably safe. Reveal the square that is the best guess."
_TIPS = {
    Disguise.NONE: "",
    Disguise.FLAGGED: "Take the flagged mines off the numbers first.",
    Disguise.UNFLAGGED: "Not every known mine is flagged now.",
}


def disguise_after(solved: int) -> Disguise:
    return list(Disguise)[min(solved // SOLVED_FOR_EACH_DISGUISE, len(Disguise) - 1)]


class GeneratedLesson(Drill):
    def __init__(self, title: str, pattern: Pattern | None, keeper: Keeper, random: Random) -> None:
        """With None for a pattern, it is guessing well."""
        super().__init__(title, keeper, random)
        self._pattern, self._name = pattern, pattern or GUESSING
        self._solved_before = self.keeper.study.progress().get(self._name, Progress()).solved

    def begin(self) -> Reply:
        pattern = self._pattern
        example = partial(pattern_example, pattern) if pattern else guessing_example
        return self.later(example, self._show_example)

    def go_on(self) -> Reply:
        seed = self.new_seed()
        pattern, disguise = self._pattern, disguise_after(self._solved_before + self.solved)

        def make() -> Puzzle:
            random = stream(seed)
            return pattern_puzzle(pattern, disguise, random) if pattern else guessing_puzzle(random)

        question = f"{_FIND} {_TIPS[disguise]}".strip() if pattern else _GUESS
        return self.later(make, lambda puzzle: self.ask(puzzle, notice(question)))

    def record(self, solved: bool, seconds: float) -> str:
        self.keeper.study.record_attempt(self._name, solved, seconds)
        if solved and self._solved_before + self.solved == SOLVED_TO_MOVE_ON:
            return "You have the idea. The puzzles never run out, so move on when you like."
        return ""

    def _show_example(self, example: tuple[Puzzle, list[HintPage]]) -> Reply:
        return self.read(*example, "try a puzzle")
