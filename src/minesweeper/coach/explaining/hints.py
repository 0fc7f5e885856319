"""Hints, in pages that each give away a little more."""

from collections.abc import Collection
from typing import NamedTuple

from minesweeper.coach.explaining.counts import lit_clues
from minesweeper.coach.explaining.guesses import guesses_page
from minesweeper.coach.explaining.pages import HintPage
from minesweeper.coach.explaining.phrases import (
    MOST_WORDS,
    Either,
    Phrase,
    count_words,
    known_mines,
    lettered,
    lit,
    page_of,
    say,
)
from minesweeper.coach.explaining.reasons import explain, route_of, title_of
from minesweeper.formats.drawing import percent
from minesweeper.rules.position import Position
from minesweeper.solver.counting.solution import Solution
from minesweeper.solver.guessing.weighing import GuessEvaluator
from minesweeper.solver.proving.proofs import Proof, find_proof


class Hint(NamedTuple):
    square: int | None
    pages: list[HintPage]
    text: str  # the whole hint at once, with the pattern's name in place of where to look
    proof: Proof | None = None


def find_hint(
    position: Position,
    solution: Solution,
    cursor: int,
    flags: Collection[int],
    evaluator: GuessEvaluator | None = None,
) -> Hint:
    """`evaluator` is that solution's, for a caller who has one already."""
    if not solution.safe:
        return _guess_hint(position, evaluator or GuessEvaluator(solution), flags)
    grid = position.grid
    if solution.total_is_assumed:  # so many mines prove nothing
        position = position._replace(mines=2 * grid.size)
    proof = find_proof(position, solution.safe, False, cursor, solution.mines.intersection(flags))
    opening: list[Phrase] = ["There is a safe square."]
    pointers = {}
    if wrong := solution.safe.intersection(flags):
        flag = min(wrong, key=lambda square: (grid.distance(square, cursor), square))
        opening.append(say("Your flag at @ is on a safe square.", flag))
        pointers = lettered(("safe", [flag]))
    first, (where, *why) = page_of(position, opening, pointers), proof_hint(position, proof, flags)
    text = " ".join([first.text, f"It takes {route_of(proof)}.", *[page.text for page in why]])
    both = first.followed_by(where)
    where = where._replace(
        text=both.text, words=both.words, pointers={**where.pointers, **pointers}
    )
    return Hint(proof.square, [where, *why], text, proof)


def proof_hint(position: Position, proof: Proof, flags: Collection[int]) -> list[HintPage]:
    """Where to look, and then why."""
    pages = [_where_to_look(position, proof, flags), *explain(position, proof, flags)]
    if proof.square in flags:
        pages[-1:] = _with_unflagging(position, pages[-1], proof.square)
    return pages


def _where_to_look(position: Position, proof: Proof, flags: Collection[int]) -> HintPage:
    """The first step: the later ones cannot be seen until its mines are."""
    step = proof.argued_steps[0]
    if step.clues:
        sentence = say(
            "Look @: it takes @.", Either("here", ["at ", lit_clues(step.clues)]), route_of(proof)
        )
    else:
        sentence = f"Look at the number of mines left: it takes {route_of(proof)}."
    # A mine that has no flag gets its mark only on the page that explains it.
    pointers = known_mines(step.leans_on.intersection(flags), flags) | lit(step.clues)
    cursor = next(iter(step.clues), None)
    return page_of(position, [sentence], pointers, title_of(step.pattern), cursor)


def _with_unflagging(position: Position, page: HintPage, square: int) -> list[HintPage]:
    longer = page.followed_by(page_of(position, ["Take your flag off it."], {}))
    if count_words(longer.words) <= MOST_WORDS:
        return [longer]
    sentence = say("Take your flag off @.", square)
    return [page, page_of(position, [sentence], page.pointers, page.title, square)]


def _guess_hint(position: Position, evaluator: GuessEvaluator, flags: Collection[int]) -> Hint:
    solution = evaluator.solution
    if evaluator.advice is None:
        page = page_of(position, ["No safe square is left to reveal."], {})
        return Hint(None, [page], page.text)
    square = evaluator.advice.square
    odds = percent(solution.odds[square], not solution.exact)
    if solution.exact:
        opening = "No square is provably safe: you must guess."
        guess = Either(
            say("Best is @, with @ odds of a mine.", square, odds),
            say("The best guess is @, where the odds of a mine are @.", square, odds),
        )
        advice = guesses_page(position, evaluator, guess)
    else:
        opening = "This position is too tangled to count: cannot tell whether a square is safe."
        if solution.total_is_assumed:
            opening = "Without the total of mines, no square is provably safe."
        safest = say("The safest guess seems to be @, at @.", square, odds)
        advice = page_of(position, [safest], lettered(("spoken of", [square])), "a guess", square)
    pages = [page_of(position, [opening], {}), advice]
    if square in flags:
        pages[-1:] = _with_unflagging(position, pages[-1], square)
    return Hint(square, pages, " ".join(page.text for page in pages))
