"""The mine count in words, with its sum."""

from collections.abc import Sequence

from minesweeper.coach.explaining.pages import Pointer
from minesweeper.coach.explaining.phrases import (
    CLUE_ROLES,
    Clue,
    Either,
    Phrase,
    Reason,
    lettered,
    listed,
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
    if not is_a_sum(position, step):
        return _too_many_cases(step, named[0]), proven
    needs = [need for need, _ in step.demands]
    shaded = {square: Pointer("shared", "?") for _, squares in step.demands for square in squares}
    hidden = {square for square, mark in enumerate(position.marks) if mark == "-"}
    rest = hidden - step.leans_on - shaded.keys()
    pointers = dict.fromkeys(rest, Pointer("mine", "x") if step.mine else Pointer("safe", "o"))
    pointers |= shaded
    paragraphs = [mines_left(step)]
    if needs:
        paragraphs.append(_each_needs(position, step.clues, needs))
    if not step.mine:
        paragraphs.append(say("None is left over, @", so(named, mine=False)))
        return paragraphs, pointers | proven
    room = plural(len(rest), "other square" if needs or step.leans_on else "square")
    opening = f"That leaves {plural(len(rest), 'mine')} for {room}"
    if len(named) > _MOST_LETTERED:
        paragraphs.append(f"{opening}, so all are mines.")
        return paragraphs, pointers
    paragraphs.append(say("@, @", opening, so(named, mine=True)))
    return paragraphs, pointers | proven


def _each_needs(position: Position, clues: Sequence[int], needs: Sequence[int]) -> Phrase:
    """Where the terms of the sum are not the clues' own numbers, it says which is whose."""
    if not (_are_reduced(position, clues, needs) and len(clues) <= len(CLUE_ROLES)):
        return [_clues_need(position, clues, needs), "."]
    (first, need), *others = zip(clues, needs)
    each = [say("@ still needs @", Clue(first), plural(need, "mine"))]
    each += [say("@ needs @", Clue(clue), str(need)) for clue, need in others]
    together = f" They share no square, so that is {_sum_of(needs)}." if others else ""
    return [listed(each), ".", together]


def _are_reduced(position: Position, clues: Sequence[int], needs: Sequence[int]) -> bool:
    return any(int(position.marks[clue]) != need for clue, need in zip(clues, needs))


def _besides(position: Position, clues: Sequence[int], needs: Sequence[int]) -> str:
    if not _are_reduced(position, clues, needs):
        return ""
    return f" besides {'its' if len(clues) == 1 else 'their'} known mines"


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
    return say(f"{total} in all, minus {len(step.leans_on)} @, leaves {left}.", known)


def broken_sum(position: Position, clash: Clash) -> Phrase:
    left = clash.left or 0
    if left < 0:
        return "That is more mines than are left."
    opening = f"That leaves {plural(left, 'mine')}, but"
    if not clash.clues:
        return f"{opening} room for only {clash.elsewhere}."
    clues, one = lit_clues(clash.clues), len(clash.clues) == 1
    if clash.kind == "too few mines":
        return say("@ @.", opening, _clues_need(position, clash.clues, clash.needs))
    rest = f"only {clash.elsewhere} can" if clash.elsewhere else "none can"
    take = "takes only" if one else "take at most"
    most = _sum_of(clash.needs) + _besides(position, clash.clues, clash.needs)
    return say("@ @ @ @, and @ go elsewhere.", opening, clues, take, most, rest)


def _clues_need(position: Position, clues: Sequence[int], needs: Sequence[int]) -> Phrase:
    need = "needs" if len(clues) == 1 else "share no square and need"
    return say("@ @ @@", lit_clues(clues), need, _sum_of(needs), _besides(position, clues, needs))


def is_a_sum(position: Position, step: Step) -> bool:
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
