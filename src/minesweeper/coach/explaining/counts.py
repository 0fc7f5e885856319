"""The mine count in words, with its sum."""

from collections.abc import Sequence

from minesweeper.coach.explaining.pages import Pointer
from minesweeper.coach.explaining.phrases import (
    Clue,
    Either,
    Phrase,
    Reason,
    lettered,
    say,
    so,
    some_of,
)
from minesweeper.rules.position import Position
from minesweeper.rules.words import plural
from minesweeper.solver.proving.proofs import Step
from minesweeper.solver.proving.walks import Clash

_MOST_TERMS = 10  # a longer sum would not fit on a line of the panel
_MOST_LETTERED = 4  # of the mines that a sum proves


def count_reason(position: Position, step: Step, named: list[int]) -> Reason:
    """For a mine count that is one sum, and for a proof with too many cases to walk."""
    proven = lettered(("mine" if step.mine else "safe", named))
    if not _is_a_sum(position, step):
        return _too_many_cases(step, named[0]), proven
    needs = [need for need, _ in step.demands]
    shaded = {square: Pointer("shared", "?") for _, squares in step.demands for square in squares}
    shaded |= dict.fromkeys(step.clues, Pointer("first clue"))
    paragraphs = [mines_left(step)]
    if needs:
        paragraphs.append([_clues_need(step.clues, needs), "."])
    if not step.mine:
        paragraphs.append(say("None is left over, @", so(named, mine=False)))
        return paragraphs, shaded | proven
    spare = (step.mines_left or 0) - sum(needs)
    room = plural(spare, "other square" if needs else "hidden square")
    opening = f"That leaves {plural(spare, 'mine')} for {room}"
    if len(named) > _MOST_LETTERED:
        paragraphs.append(f"{opening}, so all are mines.")
        return paragraphs, shaded | dict.fromkeys(named, Pointer("mine", "x"))
    paragraphs.append(say("@, @", opening, so(named, mine=True)))
    return paragraphs, shaded | proven


def _sum_of(needs: Sequence[int]) -> str:
    if len(needs) > _MOST_TERMS:
        terms = [f"{needs.count(need)}x{need}" for need in sorted(set(needs))]
        return f"{'+'.join(terms)} = {sum(needs)}"
    return f"{'+'.join(map(str, needs))} = {sum(needs)}" if len(needs) > 1 else str(needs[0])


def lit_clues(clues: Sequence[int]) -> Phrase:
    if len(clues) <= 1:
        return Clue(clues[0]) if clues else "the count"
    return Either("the lit clues", some_of([Clue(clue) for clue in clues], "clue"))


def mines_left(step: Step) -> Phrase:
    left = step.mines_left or 0
    if not step.leans_on:
        return f"The board has {plural(left, 'mine')}."
    known = Either("marked", "certain")
    total = plural(left + len(step.leans_on), "mine")
    return say(f"{total}, less {len(step.leans_on)} @, leaves {left}.", known)


def broken_sum(clash: Clash) -> Phrase:
    left = clash.left or 0
    if left < 0:
        return "That is more mines than are left."
    opening = f"That leaves {plural(left, 'mine')}, but"
    if not clash.clues:
        return f"{opening} only {plural(clash.elsewhere, 'hidden square')}."
    clues, one = lit_clues(clash.clues), len(clash.clues) == 1
    if clash.kind == "too few mines":
        return say("@ @.", opening, _clues_need(clash.clues, clash.needs))
    rest = f"only {clash.elsewhere} can" if clash.elsewhere else "none can"
    take = "takes only" if one else "take at most"
    return say("@ @ @ @, and @ go elsewhere.", opening, clues, take, _sum_of(clash.needs), rest)


def _clues_need(clues: Sequence[int], needs: Sequence[int]) -> Phrase:
    need = "needs" if len(clues) == 1 else "share no square and need"
    return say("@ @ @", lit_clues(clues), need, _sum_of(needs))


def _is_a_sum(position: Position, step: Step) -> bool:
    if step.mines_left is None:
        return False
    taken = [square for _, squares in step.demands for square in squares]
    spare = step.mines_left - sum(need for need, _ in step.demands)
    rest = position.marks.count("-") - len(step.leans_on) - len(taken)
    apart = len(taken) == len(set(taken)) and step.squares.isdisjoint(taken)
    return apart and spare == (rest if step.mine else 0)


def _too_many_cases(step: Step, square: int) -> list[Phrase]:
    opening = [] if step.mines_left is None else [mines_left(step)]
    supposed = "were safe" if step.mine else "were a mine"
    clues, conclusion = lit_clues(step.clues), so([square], step.mine)
    reason = say("If @ @, no layout would fit @, @", square, supposed, clues, conclusion)
    return [*opening, reason, "The cases are too many to show."]
