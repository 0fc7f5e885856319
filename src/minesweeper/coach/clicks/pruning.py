"""Dropping the chords that some best answer does without, so that the search has fewer to try."""

from minesweeper.coach.clicks.chords import Chord
from minesweeper.rules.cancelling import cancellable
from minesweeper.rules.grid import Grid


def worth_trying(grid: Grid, chords: list[Chord]) -> list[Chord]:
    left = {chord.square: chord for chord in chords}
    count = 0
    while count != len(left):
        count = len(left)
        for chord in cancellable(list(left.values())):
            near = [left[square] for square in grid.around[chord.square] if square in left]
            if _is_outdone(grid, chord, near) or _never_pays(grid, chord, near, left):
                del left[chord.square]
    return list(left.values())


def _are_joined(grid: Grid, one: Chord, other: Chord) -> bool:
    return other.square in grid.around[one.square] or not one.openings.isdisjoint(other.openings)


def _is_outdone(grid: Grid, chord: Chord, near: list[Chord]) -> bool:
    """Whether a neighbour does all that it does, with no other flags."""
    flags, lone = set(chord.flags), set(chord.lone)
    return any(
        flags.issuperset(other.flags)
        and lone.issubset(other.lone)
        and chord.openings <= other.openings
        and all(each is other or _are_joined(grid, other, each) for each in near)
        for other in near
    )


def _never_pays(grid: Grid, chord: Chord, near: list[Chord], left: dict[int, Chord]) -> bool:
    """It costs itself, a reveal, and the flags that no other chord could share."""
    own_flags = sum(sum(each in left for each in grid.around[mine]) == 1 for mine in chord.flags)
    apart = [other for other in near if chord.openings.isdisjoint(other.openings)]
    return not _can_save(grid, 3 + own_flags - len(chord.openings), set(chord.lone), apart)


def _can_save(grid: Grid, clicks: int, lone: set[int], others: list[Chord]) -> bool:
    """By uncovering lone clues, and by joining neighbours that would be separate runs."""
    return len(lone) >= clicks or any(
        _can_save(
            grid,
            clicks - 1,
            lone.difference(other.lone),
            [later for later in others[place:] if not _are_joined(grid, other, later)],
        )
        for place, other in enumerate(others, 1)
    )
