import pytest

from minesweeper.course.mistakes import mistake_puzzle
from minesweeper.course.puzzle import turns_of
from minesweeper.rules.grid import grid_of
from support.boards import touching
from support.puzzles import true_odds
from support.studying import game

ROWS = ["x----", "-----", "---xx", "-----", "-----"]


def symmetries(rows):
    across = ["".join(column) for column in zip(*rows)]
    for shape in (rows, across):
        for upright in (shape, shape[::-1]):
            yield upright
            yield [row[::-1] for row in upright]


@pytest.mark.parametrize(("rows", "columns", "count"), [(3, 3, 8), (2, 4, 4)])
def test_a_turn_keeps_the_shape_and_what_touches_what(rows, columns, count):
    grid = grid_of(rows, columns)
    turns = turns_of(grid)
    assert len({tuple(map(turn.square, range(grid.size))) for turn in turns}) == count
    for turn in turns:
        for index in range(grid.size):
            assert set(map(turn.square, touching(grid, index))) == touching(
                grid, turn.square(index)
            )


def test_the_puzzle_is_the_position_before_the_mistake_and_never_as_it_was():
    before = ["x----", "111--", "001xx", "00122", "00000"]
    seen = []
    for seed in range(30):
        puzzle = mistake_puzzle(game(ROWS, (3, 1), (2, 3)), 1, seed)
        assert puzzle.rows() in list(symmetries(before))[1:]
        assert true_odds(puzzle.position)[puzzle.answer] == puzzle.asks_for_a_mine
        assert puzzle.played in puzzle.layout.mines
        seen.append(tuple(puzzle.rows()))
    assert len(set(seen)) > 4


def test_a_single_row_is_mirrored_from_left_to_right():
    record = game(["--x--x"], (0, 0), (0, 2))
    assert {mistake_puzzle(record, 1, n).rows()[0] for n in range(9)} == {"x--x10"}


def test_only_flags_that_are_proven_are_kept():
    moves = [[0, "reveal", 3, 1], [1, "flag", 2, 3], [2, "flag", 0, 4], [3, "reveal", 2, 4]]
    puzzle = mistake_puzzle(game(ROWS, moves=moves), 3, 1)
    assert len(puzzle.flags) == 1
    assert puzzle.flags <= puzzle.layout.mines


def test_there_is_no_puzzle_past_the_last_move():
    assert mistake_puzzle(game(ROWS, (3, 1), (2, 3)), 2, 1) is None
