"""Hints, in pages that each give away a little more."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from minesweeper.coach.pages import HintPage, Pointer
from minesweeper.coach.reasons import name_clues, name_squares, reason
from minesweeper.formats.drawing import percent
from minesweeper.rules.position import Position
from minesweeper.solver.guess import Advice, best_move
from minesweeper.solver.proofs import Proof, Step, find_proof
from minesweeper.solver.solution import Solution

_PAGE_LENGTH = 300  # four lines of an 80-column window
_MOST_SPELLED_OUT = 3


class Hint(NamedTuple):
    kind: Literal["safe", "guess", "undecided", "finished"]
    square: int | None
    pages: list[HintPage]
    proof: Proof | None = None

    @property
    def text(self) -> str:
        """The whole hint at once, without the page that only says where to look."""
        pages = [self.pages[0], *self.pages[2:]] if self.proof else self.pages
        return " ".join(page.text for page in pages)


def find_hint(position: Position, solution: Solution, cursor: int, flags: Collection[int]) -> Hint:
    if not solution.safe:
        return _guess_hint(position, solution, flags)
    grid = position.grid
    proof = find_proof(position, solution.safe, False, cursor, solution.mines.intersection(flags))
    opening = HintPage("There is a safe square: no need to guess.")
    if wrong := solution.safe.intersection(flags):
        flag = min(wrong, key=lambda square: (grid.distance(square, cursor), square))
        opening = HintPage(f"{opening.text} Your flag at {grid.name(flag)} is on a safe square.")
    pages = [opening, _where_to_look(position, proof), *explain(position, proof)]
    if proof.square in flags:
        pages[-1] = pages[-1]._replace(text=f"{pages[-1].text} Take your flag off it.")
    return Hint("safe", proof.square, pages, proof)


def explain(position: Position, proof: Proof) -> list[HintPage]:
    """The reasons, the mines that they lean on first, in as few pages as will hold them."""
    *earlier, last = proof.steps
    parts = []
    obvious = [step for step in earlier if step.pattern == "one-clue"]
    if len(obvious) > _MOST_SPELLED_OUT:
        parts.append(_obvious_mines(position, obvious))
        earlier = [step for step in earlier if step.pattern != "one-clue"]
    for step in earlier:
        text = reason(position, step, step.squares)
        parts.append(HintPage(text, pointers=pointing(step.clues, step.squares)))
    text = reason(position, last, [proof.square])
    parts.append(HintPage(text, pointers=pointing(last.clues), cursor=proof.square))
    pages = parts[:1]
    for part in parts[1:]:
        page = pages[-1]
        if len(text := f"{page.text} {part.text}") <= _PAGE_LENGTH:
            pages[-1] = part._replace(text=text, pointers={**page.pointers, **part.pointers})
        else:
            pages.append(part)
    return pages


def pointing(clues: Collection[int], mines: Collection[int] = ()) -> dict[int, Pointer]:
    lit = dict.fromkeys(clues, Pointer("first clue"))
    return lit | dict.fromkeys(mines, Pointer("mine", "x"))


def _obvious_mines(position: Position, steps: list[Step]) -> HintPage:
    mines = frozenset().union(*[step.squares for step in steps])
    text = (
        f"First, {name_squares(position, mines)} are mines: each is beside a clue that touches "
        "only as many hidden squares as its number."
    )
    return HintPage(text, pointers=pointing([step.clues[0] for step in steps], mines))


def _where_to_look(position: Position, proof: Proof) -> HintPage:
    last = proof.steps[-1]
    things = [name_clues(position, last.clues)] if last.clues else []
    if last.mines_left is not None:
        things.append("the number of mines left")
    text = f"Look at {', and at '.join(things)}."
    if len(proof.steps) > 1:
        text += " First find the mines that other clues give away."
    clues = frozenset(clue for step in proof.steps for clue in step.clues)
    return HintPage(text, pointers=pointing(clues), cursor=next(iter(last.clues), None))


def _guess_hint(position: Position, solution: Solution, flags: Collection[int]) -> Hint:
    advice = best_move(solution)
    if advice is None:
        return Hint("finished", None, [HintPage("No safe square is left to reveal.")])
    name = position.grid.name(advice.square)
    odds = percent(solution.odds[advice.square], not solution.exact)
    unflag = " Take your flag off it first." if advice.square in flags else ""
    if not solution.exact:
        opening = "This position is too tangled to count: cannot tell whether a square is safe."
        text = f"The safest guess seems to be {name}, where the odds of a mine are {odds}.{unflag}"
        return Hint(
            "undecided", advice.square, [HintPage(opening), HintPage(text, cursor=advice.square)]
        )
    text = f"The best guess is {name}, where the odds of a mine are {odds}."
    text += _why_not_safest(solution, advice) + unflag
    pages = [
        HintPage("No square is provably safe: you must guess."),
        HintPage(text, cursor=advice.square),
    ]
    return Hint("guess", advice.square, pages)


def _why_not_safest(solution: Solution, advice: Advice) -> str:
    lowest = min(solution.odds.values())
    if solution.odds[advice.square] <= lowest:
        return ""
    if advice.method == "coin toss":
        why = "no clue can ever settle this guess, so take it now and use what it shows"
    elif advice.method == "endgame":
        why = f"played out to the end, this guess wins most often ({percent(advice.chance)})"
    else:
        why = "this square's clue should tell you more"
    return f" Another square is at {percent(lowest)}, but {why}."
