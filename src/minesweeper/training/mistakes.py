"""The puzzle that a mistake in a played game becomes."""

from random import Random

from minesweeper.dealer.randomness import pick
from minesweeper.rules.cancelling import stop_if_cancelled
from minesweeper.rules.game import Game
from minesweeper.rules.layout import Layout
from minesweeper.rules.playback import replay
from minesweeper.rules.record import Record
from minesweeper.training.puzzle import Puzzle, puzzle_of
from minesweeper.training.symmetries import turns_of


def mistake_puzzle(record: Record, made: int, random: Random) -> Puzzle | None:
    """The position after this many moves, turned or mirrored so that it is not just remembered.

    None if no move could be made there.
    """
    assert record.layout is not None, "a game with a mistake was dealt"
    game = Game.of(record.layout)
    for number, (_, index) in enumerate(replay(game, record.moves)):
        stop_if_cancelled()
        if number == made and not game.over:
            return _turned(game, record.layout, index, random)
    return None


def _turned(game: Game, layout: Layout, played: int, random: Random) -> Puzzle:
    before = Layout(game.grid, layout.mines, revealed=game.revealed())
    turns = turns_of(game.grid)[1:]
    # Mirroring a symmetrical board, or a single row top to bottom, would change nothing.
    changing = [turn for turn in turns if turn.layout(before).revealed != before.revealed]
    turn = pick(random, changing or turns)
    return puzzle_of(turn.layout(before), map(turn.square, game.flags()), turn.square(played))
