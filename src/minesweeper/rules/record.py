"""A game as data: a layout and timed moves. Resume, undo and review all replay the first n."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from minesweeper.rules.game import Game
from minesweeper.rules.layout import Layout
from minesweeper.rules.setup import Setup

ASSISTS = ("mines", "written", "odds", "hint", "undo", "review")


class Move(NamedTuple):
    seconds: float
    kind: str
    row: int
    column: int


class Record(NamedTuple):
    setup: Setup
    layout: Layout | None = None  # None until it is dealt
    moves: tuple[Move, ...] = ()
    seconds: float = 0.0
    assists: Mapping[str, int] = {}  # for each one used, the moves made before its first use
    from_file: bool = False
    played_on: bool = False  # past a bonus win
    resumed: bool = False  # after a restart
    dealt_for: int | None = None  # the square that the deal protects as a first reveal


def record_of(layout: Layout) -> Record:
    """A game not yet begun on a board from a file."""
    setup = Setup(layout.grid.rows, layout.grid.columns, len(layout.mines), bonus=False)
    return Record(setup, layout, from_file=True)


def replay(game: Game, moves: tuple[Move, ...]) -> Iterator[tuple[Move, int]]:
    """Make the moves. Each is yielded with its index just before it is made."""
    for move in moves:
        game.play_on()  # a move after a bonus win means that the player went on
        index = game.grid.index(move.row, move.column)
        yield move, index
        game.apply(move.kind, index)


def game_after(layout: Layout, moves: tuple[Move, ...]) -> Game:
    game = Game.of(layout)
    for _ in replay(game, moves):
        pass
    return game
