"""Grading one reveal or chord by what could be known when it was made.

Stored games keep their grades until GRADER_VERSION, in play/grading.py, is raised.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Literal, NamedTuple

from minesweeper.coach.explaining.guesses import guesses_page
from minesweeper.coach.explaining.pages import HintPage, Loss
from minesweeper.coach.explaining.phrases import lettered, page_of, say
from minesweeper.coach.explaining.reasons import explain
from minesweeper.coach.grading.verdicts import Verdicts, WinChances, counterexample_page
from minesweeper.rules.game import Game
from minesweeper.rules.layout import FLAG
from minesweeper.rules.learning import CAUSES, MISTAKE_LABELS
from minesweeper.rules.playback import make_moves
from minesweeper.rules.record import Record
from minesweeper.solver.counting.solution import Solution, solve
from minesweeper.solver.frontier import ImpossiblePosition
from minesweeper.solver.guessing.unsettled import is_a_free_toss
from minesweeper.solver.guessing.weighing import GuessEvaluator
from minesweeper.solver.proving.patterns import Pattern
from minesweeper.solver.proving.proofs import Proof, find_proof_nearby

GradeName = Literal["proven", "forced guess", "needless guess", "blunder", "undecided"]
GRADES: tuple[GradeName, ...] = ("proven", "forced guess", "needless guess", "blunder", "undecided")
LABELS = (
    "proven",
    "forced guess",
    "opening guess",
    "poor guess",
    "needless guess",
    "blunder",
    "undecided",
)

# Of the best win chance or, where that is not known, of the advised guess's chance of surviving.
# It is a hair under, so that rounding decides no tie.
POOR = 0.9 - 1e-9
_OPENING_SECONDS = 2.0
_OPENING_RULE = "In the first two seconds, a guess is no mistake, and a loss is bad luck."

Pages = Callable[[], list[HintPage]]


class Grade(NamedTuple):
    name: GradeName
    odds: float = 0.0  # of a mine on the move's worst square
    text: str = ""  # what the grade rests on, in a sentence
    safe: int | None = None  # the safe square that was passed over
    best_odds: float = 0.0  # the lowest on offer
    survival: float = 1.0  # the chance that all of the move's squares were safe
    pattern: Pattern | None = None  # the hardest in that proof
    poor: bool = False  # a forced guess, but far worse than the advised one
    is_excused: bool = False  # a guess in the game's first seconds, which would be a mistake later
    # Most grades are only counted, so their pages are not made until they are asked for.
    verdict_pages: Pages = list
    proof_pages: Pages = list
    table_pages: Pages = list  # the guesses that there were, where nothing was safe

    @property
    def is_mistake(self) -> bool:
        return self.label in MISTAKE_LABELS

    @property
    def label(self) -> str:
        """What the player is shown: one of LABELS."""
        if self.is_excused:
            return "opening guess"
        return "poor guess" if self.poor else self.name

    @property
    def pages(self) -> list[HintPage]:
        """The verdict; for a guess, the table and a layout with a mine there; then any proof.

        They are drawn on the board as it was before the move.
        """
        verdict = self.verdict_pages()
        return [*verdict[:1], *self.table_pages(), *verdict[1:], *self.proof_pages()]

    @property
    def why(self) -> str:
        """The proof that was missed, or the better guesses, in rows and columns."""
        pages = [*self.table_pages(), *self.proof_pages()] if self.is_mistake else []
        return " ".join(line for page in pages for line in page.text.splitlines())


def grade_squares(
    game: Game, solution: Solution, squares: list[int], wrong_flags: Sequence[int] = ()
) -> Grade:
    """Grade revealing these squares in the game as it stands; the worst of them decides."""
    worst = max(squares, key=solution.odds.__getitem__)
    if worst in solution.safe:
        return Grade("proven")
    position, flags = game.as_position(), game.flags()
    odds, granted = solution.odds[worst], solution.mines & flags
    verdicts = Verdicts(position, flags, worst, odds, wrong_flags)
    lowest = min(solution.odds.values())

    def graded(name: GradeName, page: HintPage, proof: Proof | None = None) -> Grade:
        def verdict_pages() -> list[HintPage]:
            guessed = name in ("forced guess", "needless guess")
            layout = counterexample_page(position, worst) if guessed else None
            return [page, layout] if layout else [page]

        grade = Grade(name, odds, page.text, best_odds=lowest, verdict_pages=cache(verdict_pages))
        if proof is None:
            return grade
        return grade._replace(
            pattern=proof.hardest,
            proof_pages=cache(lambda: explain(position, proof, flags)),
        )

    if worst in solution.mines:
        proof = find_proof_nearby(position, {worst}, True, worst, granted)
        grade = graded("blunder", verdicts.blunder(proof), proof)
        # The verdict is then the whole proof.
        return grade._replace(proof_pages=list) if proof.is_one_glance else grade
    if not solution.exact:
        return graded("undecided", verdicts.undecided())
    survival = _all_safe(solution, squares)
    alone = len(set(squares) - solution.safe) == 1
    evaluator = GuessEvaluator(solution)
    chances = None if solution.safe else _win_chances(evaluator, squares)
    if not chances and alone and odds > lowest and is_a_free_toss(evaluator, worst):
        return graded("forced guess", verdicts.coin_toss())._replace(survival=survival)
    if solution.safe:
        # For a chord, a safe square that it did not take is the better lesson.
        goals = solution.safe - set(squares) or solution.safe
        proof = find_proof_nearby(position, goals, False, worst, granted)
        grade = graded("needless guess", verdicts.needless(proof), proof)
        return grade._replace(safe=proof.square, survival=survival)
    if (advised := _advice_passed_over(evaluator, survival, chances)) is None:
        page = verdicts.forced(lowest, chances)
    else:
        page = verdicts.poor(1 - survival, advised, chances or solution.odds[advised])

    @cache
    def table_pages() -> list[HintPage]:
        # Solved anew, since a review's solution has moved on with the game by the time it is asked.
        return [guesses_page(position, GuessEvaluator(solve(position)), "", worst)]

    grade = graded("forced guess", page)
    return grade._replace(survival=survival, poor=advised is not None, table_pages=table_pages)


def cause_of_loss(fatal: Grade | None) -> str:
    if fatal and fatal.label in CAUSES:
        return fatal.label
    return "bad luck"


def excused_if_early(grade: Grade, record: Record, move: int) -> Grade:
    """Speed players begin with a few blind clicks on purpose. They are nothing to work on."""
    if grade.label not in ("poor guess", "needless guess"):
        return grade
    began = next(each.seconds for each in record.moves if each.kind != "flag")
    # The first move is never early: a board with clues is studied before its clock runs.
    if not 0 < record.moves[move].seconds - began < _OPENING_SECONDS:
        return grade

    def verdict_pages() -> list[HintPage]:
        verdict, *others = grade.verdict_pages()
        rule = HintPage(_OPENING_RULE, words=(_OPENING_RULE,))
        return [verdict.followed_by(rule)._replace(title="an opening guess"), *others]

    text = f"{grade.text} {_OPENING_RULE}"
    return grade._replace(is_excused=True, text=text, verdict_pages=verdict_pages)


def wrong_flags_around(game: Game, index: int) -> list[int]:
    """Those that a chord on this square trusts; none if it is no clue."""
    if game.layout is None or not game.is_revealed(index):
        return []
    flagged = [square for square in game.grid.around[index] if game.marks[square] == FLAG]
    return [square for square in flagged if square not in game.layout.mines]


def judge_loss(record: Record) -> Loss:
    """A lost game's last move, from the position before it."""
    layout, last = record.layout, record.moves[-1]
    assert layout is not None
    game = make_moves(Game.of(layout), record.moves, play_on=False)
    game.take_back()
    if game.state == "ready" and record.dealt_for is not None:
        sentence = say(
            "The mines were dealt for a first reveal at @, which was safe.", record.dealt_for
        )
        pointers = lettered(("safe", [record.dealt_for]))
        return Loss([page_of(game.as_position(), [sentence], pointers)], by_mistake=False)
    index = game.grid.index(*last.square)
    squares, solution = game.targets(last.kind, index), solve(game.as_position())
    fatal = [square for square in squares if square in layout.mines]
    grade = grade_squares(game, solution, fatal, wrong_flags_around(game, index))
    whole = grade if fatal == squares else grade_squares(game, solution, squares)
    # The verdict speaks of the mine, unless a chord's other squares give it another grade.
    if whole.label != grade.label:
        grade = grade_squares(game, solution, squares, wrong_flags_around(game, index))
    grade = excused_if_early(grade, record, len(record.moves) - 1)
    return Loss(grade.pages, grade.is_mistake)


def _win_chances(evaluator: GuessEvaluator, squares: list[int]) -> WinChances | None:
    endgame, won = evaluator.endgame, evaluator.layouts_won(squares)
    if endgame is None or won is None:
        return None
    return WinChances(won / endgame.layouts, endgame.most_won / endgame.layouts)


def _advice_passed_over(
    evaluator: GuessEvaluator, survival: float, chances: WinChances | None
) -> int | None:
    """The advised guess, if the one that was taken is poor beside it."""
    odds = evaluator.solution.odds
    # No advice is safer than the safest square, so most guesses need no search for it.
    if not chances and survival >= POOR * (1 - min(odds.values())):
        return None
    assert evaluator.advice is not None, "a square that is no proven mine was revealed"
    own, best = chances or (survival, 1 - odds[evaluator.advice.square])
    return evaluator.advice.square if own < POOR * best else None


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
