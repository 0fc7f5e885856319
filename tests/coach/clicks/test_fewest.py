import pytest

from minesweeper import game_from
from minesweeper.coach.clicks.fewest import fewest_clicks
from minesweeper.dealer.deal import deal
from minesweeper.rules.measures import three_bv
from minesweeper.rules.setup import Setup
from support.boards import layout_of, scattered, touching
from support.needs import reference


def winning_clicks(layout):
    """Each must do something, on a game that knows nothing of them."""
    game, moves = game_from(layout.rows(layout.revealed)), fewest_clicks(layout).moves
    for _, kind, row, column in moves:
        assert (game.square(row, column) == "-") == (kind != "chord")
        assert getattr(game, kind)(row, column)
    assert game.state == "won"
    return len(moves)


def truly_fewest(layout):
    """A search over every order of reveals and chords, with each chord's flags."""
    around = [touching(layout.grid, square) for square in range(layout.grid.size)]
    safe = frozenset(range(layout.grid.size)) - layout.mines
    opened = {square: frozenset(layout.opening(square)) for square in safe}
    by_cost, seen = {0: [(layout.revealed, frozenset())]}, set()
    for cost in range(len(safe) + 1):
        for shown, flags in by_cost.get(cost, []):
            if shown == safe:
                return cost
            if (shown, flags) not in seen:
                seen.add((shown, flags))
                for square in safe:
                    is_a_chord = square in shown
                    needed = around[square] & layout.mines if is_a_chord else set()
                    targets = (around[square] & safe if is_a_chord else {square}) - shown
                    after = shown.union(*[opened[each] for each in targets]), flags | needed
                    by_cost.setdefault(cost + 1 + len(needed - flags), []).append(after)
    raise AssertionError("reveals alone would have cleared it")


def test_on_small_boards_it_is_the_fewest_there_is():
    saved = 0
    for seed in range(40):
        layout = scattered(3, 4, 1 + seed % 3, 0, seed)[1]
        assert winning_clicks(layout) == truly_fewest(layout), layout.rows()
        saved += truly_fewest(layout) < three_bv(layout)
    assert saved > 10


def test_a_board_that_starts_with_clues_is_cleared_from_there():
    for seed in range(40):
        position, layout = scattered(3, 4, 2, 1 + seed % 4, seed)
        given = layout_of(layout.rows(i for i, mark in enumerate(position.marks) if mark != "-"))
        assert truly_fewest(given) <= winning_clicks(given) <= truly_fewest(given) + 1


@pytest.mark.parametrize("rows", [["-"], ["x-"], ["1x"], ["-" * 255], ["x-" * 20] * 3])
def test_odd_boards_are_won(rows):
    assert winning_clicks(layout_of(rows)) <= three_bv(layout_of(rows))


@pytest.mark.parametrize("size", [(16, 30, 99), (40, 40, 100), (101, 101, 2000)])
def test_a_large_board_is_won_in_well_under_its_3bv_whatever_the_bonus(size):
    layout = deal(Setup(*size, seed=1), 0)
    assert layout.bonus is not None
    assert winning_clicks(layout) < 0.9 * three_bv(layout)


def test_a_layout_has_one_answer_on_every_machine():
    moves = fewest_clicks(deal(Setup(16, 16, 40, seed=1), 0)).moves
    assert (len(moves), sum(move.row * 16 + move.column for move in moves)) == (45, 6086)


def test_the_reference_boards():
    cases = reference("clicks.jsonl")
    found = [winning_clicks(layout_of(case["rows"])) for case in cases]
    assert all(case["fewest"] <= n <= case["greedy_zini"] for n, case in zip(found, cases))
    assert sum(found) - sum(case["fewest"] for case in cases) <= 4
