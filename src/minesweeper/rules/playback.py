"""Making a record's moves again, forward and back. Resume and review both do."""

from collections.abc import Iterator

from minesweeper.rules.cancelling import cancellable
from minesweeper.rules.game import Game
from minesweeper.rules.record import Move, Record


def replay(game: Game, moves: tuple[Move, ...]) -> Iterator[tuple[Move, int]]:
    """Make the moves. Each is yielded with its index just before it is made."""
    for move in cancellable(moves):
        game.play_on()  # a move after a bonus win means that the player went on
        index = game.grid.index(move.row, move.column)
        yield move, index
        game.apply(move.kind, index)


def make_moves(game: Game, moves: tuple[Move, ...], play_on: bool) -> Game:
    for _ in replay(game, moves):
        pass
    if play_on:
        game.play_on()
    return game


def game_after(record: Record, count: int | None = None) -> Game:
    """A dealt record's game after so many of its moves, or else all."""
    playback = Playback(record)
    playback.go_to(len(record.moves) if count is None else count)
    return playback.game


class Playback:
    """`game` is the record's game after `step` moves. A step costs one move, either way."""

    def __init__(self, record: Record) -> None:
        assert record.layout is not None, "only a dealt game can be played back"
        self.record = record
        self.game = Game.of(record.layout)
        self.step = 0

    def go_to(self, step: int) -> None:
        moves = self.record.moves
        step = min(max(step, 0), len(moves))
        for _ in range(self.step - step):
            self.game.take_back()
        make_moves(self.game, moves[self.step : step], step < len(moves) or self.record.played_on)
        self.step = step
