"""The verdict on an answer, its reasons, and the hint. It goes by proof, never by luck."""

from typing import NamedTuple

from minesweeper.coach.explaining.hints import find_hint, proof_hint
from minesweeper.coach.explaining.letters import ANY_LETTER
from minesweeper.coach.explaining.pages import HintPage, Pointer
from minesweeper.coach.explaining.phrases import Either, known_mines, lettered, page_of, say
from minesweeper.coach.explaining.reasons import explain, route_of
from minesweeper.coach.grading.grades import grade_squares
from minesweeper.coach.grading.verdicts import counterexample_page
from minesweeper.course.patterns import Disguise, pattern_example
from minesweeper.course.puzzle import Example, Puzzle
from minesweeper.course.teacher import Teacher
from minesweeper.formats.drawing import percent
from minesweeper.formats.places import name_squares
from minesweeper.solver.proving.proofs import Proof, find_proof

_BEFORE_A_GUESS = (
    "In a game, nobody tells you whether a square is safe. Many games are lost by guessing "
    "while a safe square was there.",
    "So before you guess, try each clue alone, then each pair that shares squares, then the mines "
    "left. Only then say that none is safe.",
)
_NOTHING_IS_SAFE = (
    "No square is provably safe here: each is a mine in some layout. A guess is forced."
)


class Judgement(NamedTuple):
    right: bool
    pages: list[HintPage]  # the first says which it was, and why; the rest show it


def is_beside_the_point(puzzle: Puzzle, squares: list[int], mine: bool = False) -> bool:
    """Whether a move is proven, but not what the puzzle asks for. `mine` is for a flag."""
    if not (puzzle.solution.mines if mine else puzzle.solution.safe).issuperset(squares):
        return False
    return mine != puzzle.asks_for_a_mine or (bool(puzzle.area) and puzzle.area.isdisjoint(squares))


def judge(puzzle: Puzzle, squares: list[int], mine: bool = False) -> Judgement:
    """Of a reveal of these hidden squares, or with `mine` a flag. With none, nothing is safe."""
    if puzzle.may_be_stuck and not (squares and puzzle.proof):
        right, pages = is_right(puzzle, squares), _safe_or_not(puzzle, squares)
    elif puzzle.idea:
        right, pages = squares == [puzzle.answer], Teacher(puzzle).verdict(squares[0])
    elif puzzle.proof is None:
        right, pages = _judge_guess(puzzle, squares)
    elif (puzzle.solution.mines if mine else puzzle.solution.safe).issuperset(squares):
        asked_for = puzzle.area.intersection(squares) or squares
        proof = _proof_of(puzzle, set(asked_for), mine)
        right, pages = True, _proven(puzzle, proof, "@ was provably @, by @.")
    else:
        why_not = _why_no_mine if mine else _why_not_safe
        answer = _proven(puzzle, puzzle.proof, "The answer: @ is @, by @.")
        right, pages = False, [*why_not(puzzle, squares), *answer]
    first = _with_what_was_played(puzzle, pages[0])
    # Only in the text: the full screen has a badge for it.
    first = first._replace(text=f"{'Right!' if right else 'Wrong.'} {first.text}")
    return Judgement(right, [first, *pages[1:]])


def is_right(puzzle: Puzzle, squares: list[int]) -> bool:
    """Of a puzzle that may be stuck."""
    return puzzle.solution.safe.issuperset(squares) if squares else not puzzle.solution.safe


def _safe_or_not(puzzle: Puzzle, squares: list[int]) -> list[HintPage]:
    if puzzle.proof:
        return _proven(puzzle, puzzle.proof, "A guess would be needless: @ is @, by @.")
    nothing = page_of(puzzle.position, [_NOTHING_IS_SAFE], {})
    if squares:
        return [*_why_not_safe(puzzle, squares)[:1], nothing]
    (example,) = _why_not_safe(puzzle, [puzzle.answer])
    return [nothing, example._replace(title="even the safest square")]


def hint_pages(puzzle: Puzzle, flags: frozenset[int]) -> list[HintPage]:
    """Of the puzzle's own answer. The question has already said whether a square is safe."""
    if puzzle.idea:
        return Teacher(puzzle).hint()
    if puzzle.may_be_stuck and puzzle.proof is None:
        return _safe_or_not(puzzle, [])
    if puzzle.proof:
        where, *why = proof_hint(puzzle.position, puzzle.proof, flags)
        return [where, *_marked_mines(puzzle, puzzle.proof, flags), *why]
    return find_hint(puzzle.position, puzzle.solution, puzzle.answer, flags).pages[1:]


def _proof_of(puzzle: Puzzle, squares: set[int], mine: bool) -> Proof:
    return find_proof(puzzle.position, squares, mine, min(squares), set(puzzle.flags))


def _proven(puzzle: Puzzle, proof: Proof, template: str) -> list[HintPage]:
    mine = proof.steps[-1].mine
    sentence = say(template, proof.square, "a mine" if mine else "safe", route_of(proof))
    pointers = lettered(("mine" if mine else "safe", [proof.square]))
    verdict = page_of(puzzle.position, [sentence], pointers)
    reasons = explain(puzzle.position, proof, puzzle.flags)
    return [verdict, *_marked_mines(puzzle, proof, puzzle.flags), *reasons]


def _marked_mines(puzzle: Puzzle, proof: Proof, flags: frozenset[int]) -> list[HintPage]:
    """Where the reasons' unflagged mines come from. Those for one clue say it themselves."""
    first = proof.argued_steps[0]
    mines = sorted(first.leans_on - flags)
    if not mines or first.pattern == "one-clue":
        return []
    which = Either(say("Each @", mines[0]), f"At {name_squares(puzzle.layout.grid, mines)}, there")
    sentence = say("@ is a mine, since a clue beside it has no square to spare.", which)
    return [page_of(puzzle.position, [sentence], known_mines(mines, flags), "the mines first")]


def _why_not_safe(puzzle: Puzzle, squares: list[int]) -> list[HintPage]:
    position, square = puzzle.position, max(squares, key=puzzle.solution.odds.__getitem__)
    if square in puzzle.solution.mines:
        return grade_squares(puzzle.game(), puzzle.solution, [square]).pages
    if layout := counterexample_page(position, square):
        supposed = {s: each for s, each in layout.pointers.items() if s not in puzzle.flags}
        return [layout._replace(pointers=supposed)]
    sentence = say("No proof was found that @ is safe.", square)
    return [page_of(position, [sentence], lettered(("spoken of", [square])))]


def _why_no_mine(puzzle: Puzzle, squares: list[int]) -> list[HintPage]:
    solution = puzzle.solution
    square = min(squares, key=solution.odds.__getitem__)
    if square in solution.safe:
        return _proven(puzzle, _proof_of(puzzle, {square}, False), "@ is no mine: it is @, by @.")
    odds = percent(solution.odds[square], not solution.exact)
    sentence = say("@ could be safe: its odds of a mine are only @.", square, odds)
    return [page_of(puzzle.position, [sentence], lettered(("spoken of", [square])))]


def _judge_guess(puzzle: Puzzle, squares: list[int]) -> Judgement:
    grade = grade_squares(puzzle.game(), puzzle.solution, squares)
    if grade.is_mistake:
        # The verdict on a poor guess names the advised one; that on a blunder does not.
        advice = [] if grade.poor else hint_pages(puzzle, puzzle.flags)
        return Judgement(False, [*grade.pages, *advice])
    square = max(squares, key=puzzle.solution.odds.__getitem__)
    risk = percent(grade.odds, not puzzle.solution.exact)
    sentence = say("@ is a sound guess, at @ odds of a mine.", square, risk)
    verdict = page_of(puzzle.position, [sentence], lettered(("spoken of", [square])))
    return Judgement(True, [verdict, *grade.table_pages()])


def _with_what_was_played(puzzle: Puzzle, page: HintPage) -> HintPage:
    square, solution = puzzle.played, puzzle.solution
    if square is None:
        return page
    risk = f"a guess at {percent(solution.odds[square], not solution.exact)}"
    what = "a proven mine" if square in solution.mines else risk
    played = page_of(puzzle.position, [say("In the game you revealed @, @.", square, what)], {})
    pointer = page.pointers.get(
        square, Pointer("mine" if square in solution.mines else "spoken of")
    )
    if not pointer.label.isupper():
        pointer = pointer._replace(label=ANY_LETTER)
    return page.followed_by(played)._replace(pointers={**page.pointers, square: pointer})


def safe_or_not_example() -> Example:
    """It looks like a guess, and is none."""
    puzzle, _ = pattern_example("1-1", Disguise.FLAGGED)
    rules = [page_of(puzzle.position, [rule], {}, "the rule") for rule in _BEFORE_A_GUESS]
    return puzzle, [*rules, *_safe_or_not(puzzle, [])]
