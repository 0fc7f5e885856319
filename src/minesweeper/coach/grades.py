"""Grading one reveal or chord by what could be known when it was made."""

from contextlib import suppress
from typing import Literal, NamedTuple

from minesweeper.coach.hints import explain
from minesweeper.coach.reasons import brief_mine_reason
from minesweeper.formats.drawing import percent
from minesweeper.formats.text import capital
from minesweeper.rules.game import Game
from minesweeper.rules.layout import FLAG
from minesweeper.rules.playback import replay
from minesweeper.rules.record import Record
from minesweeper.solver.budget import cancellable
from minesweeper.solver.frontier import ImpossiblePosition
from minesweeper.solver.guess import best_move
from minesweeper.solver.patterns import Pattern
from minesweeper.solver.proofs import find_proof
from minesweeper.solver.solution import Solution, solve
from minesweeper.solver.unsettled import can_never_be_settled

GradeName = Literal["proven", "forced guess", "needless guess", "blunder", "undecided"]
GRADES: tuple[GradeName, ...] = ("proven", "forced guess", "needless guess", "blunder", "undecided")

# Of the advised guess's chance of surviving; a hair under, so that rounding decides no tie.
_POOR = 0.9 - 1e-9


class Grade(NamedTuple):
    name: GradeName
    odds: float = 0.0  # of a mine on the move's worst square
    text: str = ""  # what the grade rests on, in a sentence
    why: str = ""  # the proof of the safe square that was passed over
    safe: int | None = None  # that square
    clues: frozenset[int] = frozenset()  # to highlight
    best_odds: float = 0.0  # the lowest on offer
    survival: float = 1.0  # the chance that all of the move's squares were safe
    pattern: Pattern | None = None  # the hardest in the proof that was missed
    poor: bool = False  # a forced guess, but far riskier than the advised one

    @property
    def is_mistake(self) -> bool:
        return self.poor or self.name in ("needless guess", "blunder")

    @property
    def label(self) -> str:
        """What the player is shown."""
        return "poor guess" if self.poor else self.name


def grade_squares(game: Game, solution: Solution, squares: list[int]) -> Grade:
    """Grade revealing these squares in the game as it stands; the worst of them decides."""
    worst = max(squares, key=solution.odds.__getitem__)
    odds = solution.odds[worst]
    if worst in solution.safe:
        return Grade("proven")
    position, square = game.position(), capital(game.grid.name(worst))
    granted = solution.mines & game.flags()
    lowest = min(solution.odds.values())
    if worst in solution.mines:
        proof = find_proof(position, {worst}, True, worst, granted)
        step = proof.steps[-1]
        clues = frozenset(step.clues)
        text = f"{square} was a proven mine: {brief_mine_reason(position, step)}."
        return Grade("blunder", odds, text, clues=clues, best_odds=lowest, pattern=proof.hardest)
    if not solution.exact:
        text = f"{square} was a guess at {percent(odds, True)}, in a position too tangled to count."
        return Grade("undecided", odds, text, best_odds=lowest)
    survival = _all_safe(solution, squares)
    risky = [square for square in squares if square not in solution.safe]
    if len(risky) == 1 and solution.safe and can_never_be_settled(solution, worst):
        text = f"{square} was a forced guess at {percent(odds)}: no clue could ever settle it."
        return Grade("forced guess", odds, text, best_odds=lowest, survival=survival)
    if not solution.safe:
        poor = _advice_passed_over(solution, risky, survival) is not None
        best = "the best odds on offer" + (f" were {percent(lowest)}" if lowest < odds else "")
        text = (
            f"{square} was a forced guess at {percent(odds)}{';' if lowest < odds else ','} {best}."
        )
        return Grade("forced guess", odds, text, best_odds=lowest, survival=survival, poor=poor)
    # For a chord, a safe square that it did not take is the better lesson.
    proof = find_proof(
        position, solution.safe - set(squares) or solution.safe, False, worst, granted
    )
    text = f"{square} was a guess at {percent(odds)} while {game.grid.name(proof.square)} was safe."
    why = " ".join(page.text for page in explain(position, proof))
    clues = frozenset(clue for step in proof.steps for clue in step.clues)
    return Grade(
        "needless guess", odds, text, why, proof.square, clues, lowest, survival, proof.hardest
    )


def _advice_passed_over(solution: Solution, risky: list[int], survival: float) -> int | None:
    """The advised guess, if the one that was taken is poor beside it."""
    # No advice is safer than the safest square, so most guesses need no search for it.
    if survival >= _POOR * (1 - min(solution.odds.values())):
        return None
    if len(risky) == 1 and can_never_be_settled(solution, risky[0]):
        return None
    advice = best_move(solution)
    if advice and survival < _POOR * (1 - solution.odds[advice.square]):
        return advice.square
    return None


def verdict(record: Record) -> str:
    """One line on a lost game, from the position before its last move."""
    layout, last = record.layout, record.moves[-1]
    assert layout is not None
    game = Game.of(layout)
    for _ in cancellable(replay(game, record.moves)):
        pass
    game.take_back()
    grid, kind, index = game.grid, last.kind, game.grid.index(*last.square)
    if game.state == "ready" and record.dealt_for is not None:
        protected = grid.name(record.dealt_for)
        return f"The mines were dealt for a first reveal at {protected}, which was safe."
    fatal = [square for square in game.targets(kind, index) if square in layout.mines]
    text = grade_squares(game, solve(game.position()), fatal).text
    if not game.is_revealed(index):
        return text
    wrong = [s for s in grid.around[index] if game.marks[s] == FLAG and s not in layout.mines]
    flags = " and ".join(map(grid.name, wrong))
    blame = f"The flag at {flags} was" if len(wrong) == 1 else f"The flags at {flags} were"
    return f"{blame} wrong, so the chord hit a mine. {text}"


def _all_safe(solution: Solution, squares: list[int]) -> float:
    risky = [square for square in squares if square not in solution.safe]
    if len(risky) == 1:
        return 1 - solution.odds[risky[0]]
    # The squares of a chord depend on each other, so count the layouts that spare them all.
    frontier = solution.frontier.copy()
    frontier.mark(risky, mine=False)
    with suppress(ImpossiblePosition):
        spared, whole = Solution(frontier).census, solution.census
        if spared and whole:
            return spared.layouts / whole.layouts
        return 1 - max(solution.odds[square] for square in risky)
    return 0.0
