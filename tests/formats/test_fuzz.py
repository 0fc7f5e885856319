"""Any bytes give a game, a board or one line. `python -m bench.fuzz` is the long run."""

import gc
import random

import pytest

from minesweeper.formats.board import BoardError
from minesweeper.formats.board_files import read_board
from minesweeper.formats.game_files import read_game
from minesweeper.formats.game_json import GameError
from support import fuzz, hard_files
from support.replays import WRITERS

KINDS = list(fuzz.samples(random.Random(0)))


@pytest.mark.parametrize("kind", KINDS)
def test_a_mutated_file_is_read_or_refused_in_one_line(kind):
    chance = random.Random(kind)
    for _ in range(6):
        data = fuzz.samples(chance)[kind]
        assert fuzz.check(data), data
        for _ in range(20):
            fuzz.check(fuzz.mutated(data, chance))


def test_every_replay_format_gives_the_same_moves_for_random_events():
    chance = random.Random(1)
    for _ in range(50):
        game = fuzz.random_game(chance)
        records = [read_game(write(*game), "g") for write in WRITERS.values()]
        assert len({(record.moves, record.seconds, record.outcome) for record in records}) == 1


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "RAWVF"])
def test_a_binary_replay_that_is_cut_short_is_never_another_game(name):
    data = WRITERS[name](*fuzz.random_game(random.Random(2)))
    whole = read_game(data, "g")
    for length in range(len(data)):
        try:
            record = read_game(data[:length], "g")
        except GameError:
            continue
        assert (record.moves, record.seconds) == (whole.moves, whole.seconds)


def test_the_longest_export_that_the_first_release_opened_still_opens():
    data = hard_files.export([0.0, "flag", 0, 0], rows=hard_files.SMALL)
    assert len(read_game(data, "g").moves) > 380_000
    assert gc.isenabled()


def test_leading_spaces_do_not_take_for_ever():
    """In quadratic time this would take half an hour."""
    assert read_board(b" " * 999_000 + b"x-", "b").rows == ["x-"]
    with pytest.raises(BoardError, match="must look like"):
        read_board(b"0|x|\n" + b" " * 999_000 + b"x", "b")
