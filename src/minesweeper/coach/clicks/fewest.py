"""The fewest clicks found that clear a known layout. It is good, but not proven the best.

The work is bounded by steps and the seed is fixed, so a layout has one answer on every machine.
"""

from math import ceil

from minesweeper.coach.clicks.annealing import Annealer
from minesweeper.coach.clicks.chords import Chord, Chords
from minesweeper.coach.clicks.pruning import worth_trying
from minesweeper.dealer.randomness import stream
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.game import Game
from minesweeper.rules.layout import HIDDEN, Layout
from minesweeper.rules.record import Move, Origin, Record, record_of

_PACE = 0.4  # seconds between the clicks, when they are played back
_BLOCK_SIDE = 32  # a larger board is searched a block at a time
_MOST_STEPS_EACH = 350  # for each chord worth trying
_ALL_STEPS = 170_000  # less two for each square, which pay for setting the search up
_MOST_TO_PRUNE = 10_000  # squares


def fewest_clicks(layout: Layout) -> Record:
    """As a game on that layout without its bonus, in which each move is one click."""
    layout = layout.without_bonus()
    chords = Chords(layout)
    player = _Player(layout, _choose(layout, chords))
    player.clear(chords.openings)
    record = record_of(layout, Origin.FILE)._replace(moves=tuple(player.moves), wasted=())
    return record._replace(seconds=_PACE * len(player.moves)).with_outcome_of(player.game)


def _choose(layout: Layout, chords: Chords) -> set[int]:
    grid, random = layout.grid, stream(0)
    blocks = []
    for rows in _cut(grid.rows):
        for columns in _cut(grid.columns):
            stop_if_cancelled()
            block = list(chords.within(rows, columns))
            if grid.size <= _MOST_TO_PRUNE:
                blocks.append(worth_trying(grid, block))
            else:
                blocks.append([chord for chord in block if _is_promising(chord)])
    steps_each = min(
        (_ALL_STEPS - 2 * grid.size) // max(sum(map(len, blocks)), 1), _MOST_STEPS_EACH
    )
    chosen: set[int] = set()
    settled: set[int] = set()
    for block in blocks:
        for chord in Annealer(grid, block, settled).choose(steps_each, random):
            chosen.add(chord.square)
            settled.update(chord.flags, chord.lone)
    return chosen


def _is_promising(chord: Chord) -> bool:
    """Where pruning would take too long: it pays if a run leads to it, and its flags are shared."""
    return len(chord.lone) + len(chord.openings) > max(len(chord.flags), 2)


def _cut(length: int) -> list[range]:
    side = ceil(length / ceil(length / _BLOCK_SIDE))
    return [range(start, min(start + side, length)) for start in range(0, length, side)]


class _Player:
    """It makes the clicks on a real game, so they are sure to win."""

    def __init__(self, layout: Layout, to_chord: set[int]) -> None:
        self.game, self._mines, self._to_chord = Game.of(layout), layout.mines, to_chord
        self.moves: list[Move] = []

    def clear(self, openings: list[int]) -> None:
        """Each run starts at an opening if it has one, since a chord's reveal would be extra."""
        game, to_chord = self.game, sorted(self._to_chord)
        self._run_on([square for square in to_chord if game.is_revealed(square)])
        for square in (*openings, *to_chord, *range(game.grid.size)):
            if game.marks[square] == HIDDEN and square not in self._mines:
                self._run_on(self._click("reveal", square))

    def _run_on(self, uncovered: list[int]) -> None:
        stop_if_cancelled()
        marks, steps = self.game.marks, self.game.grid.steps
        waiting = [square for square in uncovered if square in self._to_chord]
        while waiting:
            square = waiting.pop()
            hidden = [square + step for step in steps[square] if marks[square + step] == HIDDEN]
            if not self._mines.issuperset(hidden):
                for mine in [each for each in hidden if each in self._mines]:
                    self._click("flag", mine)
                waiting += [each for each in self._click("chord", square) if each in self._to_chord]

    def _click(self, kind: str, square: int) -> list[int]:
        self.moves.append(Move(_PACE * (len(self.moves) + 1), kind, *self.game.grid.square(square)))
        return self.game.apply(kind, square)
