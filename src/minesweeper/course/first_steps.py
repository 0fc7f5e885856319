"""First steps: a board that is cleared move by move, and a small game to clear alone."""

from random import Random
from typing import Literal, NamedTuple

from minesweeper.dealer.randomness import scatter
from minesweeper.formats.board import Board
from minesweeper.rules.game import Game
from minesweeper.rules.grid import Square, grid_of
from minesweeper.rules.layout import Layout

_GUIDED_ROWS = ["x----", "-----", "---xx", "-----", "-----"]
_GAME_SIDE, _GAME_MINES = 6, 4
_GAME_MOVES = range(6, 11)  # enough to be a game, and over within a minute
_BY_A_CLUE: tuple[Literal["reveal", "flag"], ...] = ("reveal", "flag")


class NextMove(NamedTuple):
    """A move to make, and the clue that calls for it."""

    kind: Literal["reveal", "flag", "unflag", "chord"]
    square: int
    clue: int | None = None


def guided_game() -> Game:
    return Game.of(Board("first steps", _GUIDED_ROWS).layout())


def guided_moves() -> list[NextMove]:
    """They clear the guided game, and after the first each follows from its clue alone."""

    def at(square: Square) -> int:
        return grid_of(len(_GUIDED_ROWS), len(_GUIDED_ROWS[0])).index(*square)

    return [
        NextMove("reveal", at((3, 1))),
        NextMove("flag", at((2, 3)), clue=at((3, 2))),
        NextMove("reveal", at((1, 3)), clue=at((2, 2))),
        NextMove("flag", at((2, 4)), clue=at((3, 4))),
        NextMove("chord", at((1, 3)), clue=at((1, 3))),
    ]


def small_game(random: Random) -> Layout:
    """A layout with its opening revealed, which one clue at a time clears, from a 1 on."""
    grid = grid_of(_GAME_SIDE, _GAME_SIDE)
    keep_clear = {grid.centre, *grid.around[grid.centre]}
    while True:
        bare = Layout(grid, scatter(random, grid, _GAME_MINES, keep_clear))
        layout = Layout(grid, bare.mines, revealed=bare.opening(grid.centre))
        game, moves = Game.of(layout), 0
        if not any(game.look(s) == "1" and game.targets("flag", s) for s in layout.revealed):
            continue
        while move := next_move(game, grid.centre):
            game.apply(move.kind, move.square)
            moves += 1
        if game.state == "won" and moves in _GAME_MOVES:
            return layout


def next_move(game: Game, near: int) -> NextMove | None:
    """The nearest move that one clue and its flags call for. A wrong flag comes off first."""
    assert game.layout is not None
    moves = [NextMove("unflag", square) for square in game.flags() - game.layout.mines] or [
        NextMove(kind, square, clue)
        for kind in _BY_A_CLUE
        for clue in game.revealed()
        for square in game.targets(kind, clue)
    ]
    if game.over or not moves:
        return None
    return min(moves, key=lambda move: (game.grid.distance(move.square, near), move))
