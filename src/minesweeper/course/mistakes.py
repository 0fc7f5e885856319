"""Your mistakes: the puzzle that one becomes, and the lesson of those that are due."""

from functools import partial
from random import Random

from minesweeper.course.lesson import Lesson, LessonContext, Topic
from minesweeper.course.patterns import mines_given_away
from minesweeper.course.progress import Stage, after_answer
from minesweeper.course.puzzle import Puzzle, Turn, turns_of
from minesweeper.dealer.randomness import pick, stream
from minesweeper.play.grading import GRADER_VERSION, grade_or_none
from minesweeper.play.replies import Reply, notice
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.game import Game
from minesweeper.rules.layout import Layout
from minesweeper.rules.learning import Grading, Mistake
from minesweeper.rules.playback import replay
from minesweeper.rules.record import Record
from minesweeper.rules.words import plural
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.guessing.best_move import best_move
from minesweeper.solver.proving.proofs import find_proof
from minesweeper.storage.files import HistoryError

_NEAR = 2  # rows and columns: so far apart, two squares can still share a clue


def mistake_puzzle(record: Record, made: int, seed: int) -> Puzzle | None:
    """The position after this many moves, turned or mirrored so that it is not just remembered.

    None if no move could be made there.
    """
    assert record.layout is not None, "a game with a mistake was dealt"
    game = Game.of(record.layout)
    for number, (move, index) in enumerate(replay(game, record.moves)):
        stop_if_cancelled()
        if number == made and (played := game.targets(move.kind, index)):
            before = Layout(game.grid, record.layout.mines, revealed=game.revealed())
            turn = _some_turn(before, stream(seed))
            flags, played = set(map(turn.square, game.flags())), list(map(turn.square, played))
            return _puzzle_about(turn.layout(before), flags, played)
    return None


def _some_turn(layout: Layout, random: Random) -> Turn:
    turns = turns_of(layout.grid)[1:]
    # Mirroring a symmetrical board, or a single row top to bottom, would change nothing.
    changing = [turn for turn in turns if turn.layout(layout).revealed != layout.revealed]
    return pick(random, changing or turns)


def _puzzle_about(layout: Layout, flags: set[int], squares: list[int]) -> Puzzle:
    """A safe square near the mistake; else the mine that it overlooked; else the next safe one."""
    grid, position = layout.grid, Game.of(layout).as_position()
    solution = solve(position)
    played = max(squares, key=solution.odds.__getitem__)
    flags &= solution.mines  # one that nothing proves would mislead, or give the layout away
    near = solution.safe & grid.rectangle([played], _NEAR)
    if played in solution.mines and not near:
        proof = find_proof(position, {played}, True, played, flags)
        # Mines that are plain to see would be answers too, and teach nothing.
        settled = {s for clue in proof.steps[-1].clues for s in grid.around[clue]} | {played}
        flags |= mines_given_away(position) - (settled if len(proof.steps) == 1 else {played})
    elif solution.safe:
        nearest = min(solution.safe, key=lambda square: (grid.distance(square, played), square))
        goals = near or solution.safe & grid.rectangle([nearest], 1)
        proof = find_proof(position, goals, False, played, flags)
    else:
        advice = best_move(solution)
        assert advice is not None, "a running game has a safe square left"
        guess = Puzzle(layout, frozenset(flags), solution, advice.square, None, played=played)
        return _within(guess, grid.rectangle([played, advice.square], _NEAR))
    steps = proof.argued_steps if proof.hardest == "one-clue" else proof.steps[-1:]
    around = [square for step in steps for clue in step.clues for square in grid.around[clue]]
    part = [proof.square, *around, *([played] if near else [])]
    puzzle = Puzzle(layout, frozenset(flags), solution, proof.square, proof, played=played)
    return _within(puzzle, grid.rectangle(part, 0 if around else _NEAR))


def _within(puzzle: Puzzle, area: frozenset[int]) -> Puzzle:
    return puzzle._replace(area=area) if len(area) < puzzle.layout.grid.size else puzzle


_LOOKING = "Looking through your games..."
_NONE_DUE = (
    "No mistake is due. Each needless guess, blunder or poor guess in your games comes here as a "
    "puzzle."
)


class MistakesLesson(Lesson):
    _WHERE = "In one of your games you made a {} here."

    def __init__(self, topic: Topic, follows: Topic | None, context: LessonContext) -> None:
        super().__init__(topic, follows, context)
        self._met: set[int] = set()  # a failed one is due again at once, but not in this sitting
        self._asked = self._waiting = 0
        self._trouble = ""
        self._at_the_end = False

    def begin(self) -> Reply:
        return self._look() or self.read(None, [notice(_LOOKING)], "")

    def go_on(self) -> Reply:
        return self.leave() if self._at_the_end else self.begin()

    def update(self) -> Reply | None:
        return self._look() if self.waits_for_grading else super().update()

    def onward(self) -> str:
        return "next puzzle" if self._waiting else "finish"

    def score(self) -> str:
        waiting = f"{self._waiting} more due" if self._waiting else ""
        return ", ".join(filter(None, [super().score(), waiting]))

    def record(self, solved: bool, seconds: float) -> str:
        self.progress.record_answer(self._mistake, solved)
        if not solved:
            return "You will get this one again."
        days = after_answer(Stage(self._mistake.solved), solved, today=0).due
        return (
            "You have learned this one, so it will not come back."
            if days is None
            else f"It comes back in {plural(days, 'day')}."
        )

    def _look(self) -> Reply | None:
        """Go to the next puzzle, or to the end. None while games have yet to be graded."""
        grader, self.waits_for_grading = self.context.controller.grader, False
        mistakes = [due for due in self.progress.due_mistakes() if due.key not in self._met]
        for place, mistake in enumerate(mistakes, 1):
            self._met.add(mistake.key)
            self._waiting = len(mistakes) - place
            try:
                return self._make_puzzle(mistake, self.progress.record_of(mistake))
            except HistoryError as error:
                self._trouble = f"A mistake could not be opened: {error}."
        ungraded, _ = grader.count_left()
        self.waits_for_grading = ungraded > 0 and grader.has_quick_work()
        return None if self.waits_for_grading else self._end(self._last_words())

    def _make_puzzle(self, mistake: Mistake, record: Record) -> Reply:
        self._mistake, work = (
            mistake,
            partial(mistake_puzzle, record, mistake.move, self.new_seed()),
        )
        return self.jobs.later(work, self._show)

    def _show(self, puzzle: Puzzle | None) -> Reply:
        if puzzle is None:
            self.progress.retire(self._mistake)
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
        return self.read(None, [notice(words)], "finish")

    def _last_words(self) -> str:
        if not self._asked:
            return self._trouble or self.progress.why_some_may_be_missing() or _NONE_DUE
        if self.solved == self._asked:
            return (
                "That is all for today. Each comes back on later days, until you have learned it."
            )
        return "That is all for now. Those that you did not solve stay due, for another try."


class FatalMistakeLesson(MistakesLesson):
    """It takes the game in hand, so it works even if nothing can be saved."""

    _WHERE = "A {} here lost you the game."

    def begin(self) -> Reply:
        record, self._at_the_end = self.context.controller.current.record(), True
        self.read(None, [notice(_LOOKING)], "")
        return self.jobs.later(
            partial(grade_or_none, lambda: record), partial(self._graded, record)
        )

    def onward(self) -> str:
        return "finish"

    def _graded(self, record: Record, grading: Grading | None) -> Reply:
        if grading is None:
            return self._end("This game could not be graded.")
        self.context.controller.keep_grading(grading, GRADER_VERSION)
        if grading.to_practise and grading.to_practise[0].fatal:
            return self._make_puzzle(grading.to_practise[0], record)
        return self._end("No mistake lost this game.")
