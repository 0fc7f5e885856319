"""Judging an answer by proof, never by what lay under the square."""

from typing import NamedTuple

from minesweeper.coach.explaining.hints import find_hint
from minesweeper.coach.explaining.pages import HintPage, Pointer
from minesweeper.coach.explaining.phrases import Either, lettered, page_of, say
from minesweeper.coach.explaining.reasons import explain, route_of
from minesweeper.coach.grading.grades import grade_squares
from minesweeper.coach.grading.verdicts import counterexample_page
from minesweeper.formats.drawing import percent
from minesweeper.solver.proving.proofs import find_proof
from minesweeper.training.puzzle import Puzzle


class Judgement(NamedTuple):
    right: bool
    pages: list[HintPage]  # the first says which it was; the rest say why


def judge(puzzle: Puzzle, squares: list[int]) -> Judgement:
    """Judge a reveal of these hidden squares: one, or those of a chord."""
    if puzzle.proof is None:
        return _judge_guess(puzzle, squares)
    if puzzle.solution.safe.issuperset(squares):
        return Judgement(True, _why_safe(puzzle, squares))
    worst = max(squares, key=puzzle.solution.odds.__getitem__)
    proof_pages = explain(puzzle.position, puzzle.proof, puzzle.flags)
    return Judgement(False, [_with_result("Wrong.", _why_not_safe(puzzle, worst)), *proof_pages])


def hint_pages(puzzle: Puzzle, flags: frozenset[int]) -> list[HintPage]:
    """The question has said whether a square is safe, so that page stays only for a wrong flag."""
    pages = find_hint(puzzle.position, puzzle.solution, puzzle.answer, flags).pages
    return pages if pages[0].pointers else pages[1:]


def _why_safe(puzzle: Puzzle, squares: list[int]) -> list[HintPage]:
    position = puzzle.position
    proof = find_proof(position, set(squares), False, squares[0], set(puzzle.flags))
    sentence = say(
        "@ was provably safe, by @.", Either("that square", proof.square), route_of(proof)
    )
    verdict = page_of(position, [sentence], dict.fromkeys(squares, Pointer("safe")))
    return [_with_result("Right!", verdict), *explain(position, proof, puzzle.flags)]


def _why_not_safe(puzzle: Puzzle, square: int) -> HintPage:
    position = puzzle.position
    layout = counterexample_page(position, square)
    if square in puzzle.solution.mines:
        sentence = say("@ is a mine in every layout that fits the clues.", square)
        pointers = {**(layout.pointers if layout else {}), **lettered(("mine", [square]))}
        return page_of(position, [sentence, "Here is one." if layout else ""], pointers)
    if layout is None:
        sentence = say("No proof was found that @ is safe.", square)
        return page_of(position, [sentence], lettered(("spoken of", [square])))
    guess = "That was a guess."
    return layout._replace(text=f"{guess} {layout.text}", words=(guess, "\n", *layout.words))


def _judge_guess(puzzle: Puzzle, squares: list[int]) -> Judgement:
    grade = grade_squares(puzzle.game(), puzzle.solution, squares)
    if grade.is_mistake:
        verdict, *reasons = grade.pages
        # The verdict on a poor guess names the advised one; that on a blunder does not.
        advice = [] if grade.poor else hint_pages(puzzle, puzzle.flags)
        return Judgement(False, [_with_result("Wrong.", verdict), *reasons, *advice])
    square = max(squares, key=puzzle.solution.odds.__getitem__)
    risk = percent(grade.odds, not puzzle.solution.exact)
    sentence = say("@ is a sound guess, at @ odds of a mine.", square, risk)
    verdict = page_of(puzzle.position, [sentence], lettered(("spoken of", [square])))
    return Judgement(True, [_with_result("Right!", verdict), *grade.table_pages()])


def _with_result(result: str, page: HintPage) -> HintPage:
    """Only in the text: the full screen has a badge for it."""
    return page._replace(text=f"{result} {page.text}")
