"""Proofs in plain words."""

from collections.abc import Collection

from minesweeper.formats.text import capital
from minesweeper.rules.position import Position
from minesweeper.solver.proofs import Step

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_SIDES = {(-1, 0): "above it", (1, 0): "below it", (0, -1): "on its left", (0, 1): "on its right"}
_MOST_NAMED = 4


def name_clues(position: Position, clues: Collection[int]) -> str:
    names = [f"the {position.marks[clue]} at {position.grid.name(clue)}" for clue in clues]
    return _listed(names, "clue")


def name_squares(position: Position, squares: Collection[int]) -> str:
    return _listed([position.grid.name(square) for square in sorted(squares)], "square")


def reason(position: Position, step: Step, named: Collection[int]) -> str:
    """A sentence or two that prove the named squares, which are among the step's."""
    squares = name_squares(position, named)
    if _kind(step) == "many clues":
        return _many_clues(position, step, squares)
    if step.mine:
        verdict = f"{squares} {'is a mine' if len(named) == 1 else 'are mines'}"
    else:
        verdict = f"{squares} is safe"
    explain = {
        "one clue": _one_clue,
        "two clues": _two_clues,
        "mine count": _mine_count,
    }[_kind(step)]
    return f"{capital(explain(position, step))}, so {verdict}."


def brief_mine_reason(position: Position, step: Step) -> str:
    """Why a square was a mine, in a clause."""
    if not step.leans_on:
        return _last_link(position, step)
    given = "the certain mine" if len(step.leans_on) == 1 else "the certain mines"
    return f"given {given} at {name_squares(position, step.leans_on)}, {_last_link(position, step)}"


def _last_link(position: Position, step: Step) -> str:
    clues = name_clues(position, step.clues)
    if _kind(step) == "one clue":
        hidden = _some(int(position.marks[step.clues[0]]), "hidden square")
        return f"{clues} touched only {hidden}"
    if _kind(step) == "two clues":
        first, second = (name_clues(position, [clue]) for clue in step.clues)
        return f"{first} needed more mines than it could share with {second}"
    if not step.clues:
        return "as many mines were left as hidden squares"
    return f"no other way fitted {clues}{'' if step.mines_left is None else ' with the mine count'}"


def _one_clue(position: Position, step: Step) -> str:
    clue, count = name_clues(position, step.clues), int(position.marks[step.clues[0]])
    if step.mine:
        return f"{clue} touches only {_some(count, 'hidden square')}"
    if count == 0:
        return f"{clue} touches no mine"
    if count == 1:
        return f"{clue} already has its mine, at {name_squares(position, step.leans_on)}"
    return f"{clue} already has its {_some(count, 'mine')}"


def _two_clues(position: Position, step: Step) -> str:
    (first, second), ((need, squares), (other_need, others)) = step.clues, step.demands
    own = len(squares - others)
    if step.mine:
        rest = _some(own, "other hidden square")
        return (
            f"{name_clues(position, [second])} allows at most {_needs(position, step, 1)} in the "
            f"squares that it shares with {_clue_beside(position, first, second)}. The "
            f"latter needs {_needs(position, step, 0)} and has just {rest}"
        )
    clue, other = name_clues(position, [first]), _clue_beside(position, second, first)
    if own:
        return (
            f"{clue} needs {_needs(position, step, 0)}, and has only {_some(own, 'hidden square')} "
            f"that {other} does not touch. That puts {_some(other_need, 'mine')} in the squares "
            f"they share, which is all that the {position.marks[second]} "
            f"{'still ' if other_need < int(position.marks[second]) else ''}needs"
        )
    hidden = _some(len(squares), "hidden square")
    if need == int(position.marks[first]):
        mines = "is a mine" if need == 1 else "are mines"
        opening = f"{clue} touches only {hidden}, so {_number(need)} of them {mines}"
    else:
        opening = f"{clue} needs {_needs(position, step, 0)} among {hidden}"
    them = "both" if len(squares) == 2 else "them all"
    return f"{opening}. {capital(other)} touches {them} and needs no more than that"


def _mine_count(position: Position, step: Step) -> str:
    left = step.mines_left or 0
    if not left:
        return f"every mine is accounted for ({position.mines} in all)"
    remain = f"{_some(left, 'mine')} {'is' if left == 1 else 'are'} left to find"
    if step.leans_on:
        remain = f"apart from the {_some(len(step.leans_on), 'certain mine')}, {remain}"
    if not step.clues:
        return f"{remain}, in just as many hidden squares"
    taken = sum(need for need, _ in step.demands)
    clues = name_clues(position, step.clues)
    share = "it" if left == 1 else "them all" if taken == left else f"exactly {_number(taken)}"
    if len(step.clues) == 1:
        need = f"{clues} needs {share}"
    else:
        terms = " + ".join(str(need) for need, _ in step.demands)
        need = f"{clues}, which share no hidden square, still need {share} ({terms})"
    if step.mine:
        return f"{remain}, and {need}. The rest must fill the other hidden squares"
    return f"{remain}, and {need}. That leaves none for any other square"


def _many_clues(position: Position, step: Step, square: str) -> str:
    clues = name_clues(position, step.clues)
    if step.mines_left is not None:
        clues += f", with exactly {_some(step.mines_left, 'mine')} left to find"
    supposed, truth = ("were safe", "a mine") if step.mine else ("were a mine", "safe")
    return f"If {square} {supposed}, nothing could satisfy all of {clues}. So {square} is {truth}."


def _needs(position: Position, step: Step, which: int) -> str:
    need = step.demands[which][0]
    has_some = need < int(position.marks[step.clues[which]])
    return _some(need, "more mine" if has_some else "mine")


def _clue_beside(position: Position, clue: int, known: int) -> str:
    """Name a clue by where it is from one that was just named, if it is right beside it."""
    (row, column), (known_row, known_column) = map(position.grid.square, (clue, known))
    side = _SIDES.get((row - known_row, column - known_column))
    return f"the {position.marks[clue]} {side}" if side else name_clues(position, [clue])


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _some(count: int, noun: str) -> str:
    return f"{_number(count)} {noun}{'' if count == 1 else 's'}"


def _listed(names: list[str], noun: str) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], _some(len(names) - _MOST_NAMED + 1, f"more {noun}")]
    if len(names) <= 2:
        return " and ".join(names)
    return f"{'; '.join(names[:-1])}; and {names[-1]}"


def _kind(step: Step) -> str:
    if step.mines_left is not None:
        taken = [square for _, squares in step.demands for square in squares]
        apart = len(taken) == len(set(taken)) and step.squares.isdisjoint(taken)
        return "mine count" if apart else "many clues"
    return {1: "one clue", 2: "two clues"}.get(len(step.clues), "many clues")
