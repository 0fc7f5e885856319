import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import new_game
from minesweeper.rules.game import MOVE_KINDS, Game
from minesweeper.rules.grid import grid_of
from minesweeper.rules.layout import Layout
from minesweeper.rules.measures import ThreeBV, three_bv
from minesweeper.rules.playback import Playback, make_moves
from minesweeper.rules.record import Move, record_of
from support.boards import game_on, layout_of, seen, touching
from support.needs import reference

CORNERS = ["x--", "---", "--x"]
WALLED = ["--x--", "--x--", "--x--"]


def test_a_zero_uncovers_its_opening():
    game = game_on(CORNERS)
    assert game.state == "ready"
    game.reveal(0, 2)
    assert (seen(game), game.state) == (["-10", "-21", "---"], "running")


def test_the_largest_opening_needs_no_recursion():
    game = game_on(["x" + "-" * 254] + ["-" * 255] * 254)
    game.reveal(254, 254)
    assert game.state == "won"


def test_a_flag_stops_a_key_and_an_opening():
    game = game_on(["----x"])
    game.flag(0, 1)
    assert not game.reveal(0, 1)
    game.reveal(0, 0)
    assert seen(game) == ["0F---"]


def test_a_chord_needs_exactly_its_number_of_flags():
    game = game_on(CORNERS)
    game.reveal(1, 0)
    assert not game.chord(1, 0)
    game.flag(0, 0)
    game.flag(0, 1)
    assert not game.chord(1, 0)
    game.flag(0, 1)
    assert game.reveal(1, 0)
    assert seen(game) == ["F1-", "12-", "01-"]


def test_a_loss_shows_the_mines_and_marks_what_went_wrong():
    game = game_on(CORNERS)
    game.reveal(1, 0)
    game.flag(0, 1)
    game.chord(1, 0)
    assert (seen(game), game.state) == (["X!-", "12-", "01x"], "lost")


def test_flagging_a_clue_flags_neighbours_that_must_be_mines():
    game = game_on(WALLED)
    game.reveal(1, 3)
    assert not game.flag(1, 3)
    game.reveal(1, 0)
    assert game.flag(1, 1)
    assert [row[2] for row in seen(game)] == ["F", "F", "F"]


def test_flags_alone_never_win_and_a_win_flags_the_rest():
    game = game_on(CORNERS)
    game.flag(0, 0)
    game.flag(2, 2)
    assert game.state == "ready"
    game.flag(2, 2)
    game.reveal(0, 2)
    game.reveal(2, 0)
    assert (seen(game), game.state, game.mines_left) == (["F10", "121", "01F"], "won", 0)


def test_the_mine_counter_goes_below_zero():
    game = game_on(["x--"])
    for column in range(3):
        game.flag(0, column)
    assert game.mines_left == -2


def test_the_bonus_wins_at_once_and_leaves_the_rest_hidden():
    game = game_on(WALLED, bonus=(1, 3))
    game.reveal(0, 0)
    game.reveal(1, 3)
    assert (seen(game), game.state, game.bonus_found) == (["02---", "03-$-", "02---"], "won", True)
    assert game.play_on()
    assert (game.square(1, 3), game.state) == ("3", "running")


def test_the_bonus_as_the_last_safe_square_is_an_ordinary_win():
    game = game_on(["-x-"], bonus=(0, 2))
    game.reveal(0, 0)
    game.reveal(0, 2)
    assert (seen(game), game.bonus_found, game.play_on()) == (["1F$"], False, False)


@pytest.mark.parametrize("by_chord", [False, True])
def test_an_opening_or_a_chord_misses_the_bonus(by_chord):
    game = game_on(CORNERS, bonus=(2, 1))
    if by_chord:
        game.reveal(1, 0)
        game.flag(0, 0)
    game.reveal(1 if by_chord else 2, 0)
    assert (game.state, game.bonus_found, game.square(2, 1)) == ("running", False, "1")
    game.reveal(2, 2)
    assert game.square(2, 1) == "$"


@pytest.mark.parametrize("square", [(-1, 0), (0, -1), (3, 0), (0, 3)])
def test_a_square_off_the_board_is_an_error(square):
    with pytest.raises(IndexError, match="from 0 to 2"):
        game_on(CORNERS).reveal(*square)


@given(st.data(), st.integers(1, 7), st.integers(1, 7), st.integers(0, 999))
def test_any_moves_keep_the_rules(data, rows, columns, seed):
    game = new_game(rows, columns, data.draw(st.integers(0, rows * columns // 4)), seed=seed)
    move = st.tuples(
        st.sampled_from(["reveal", "flag", "chord"]), st.integers(0, game.grid.size - 1)
    )
    for kind, index in data.draw(st.lists(move, max_size=30)):
        before, flags, was_over = seen(game), game.flags(), game.over
        revealed_before = game.revealed()
        changed = game.apply(kind, index)
        assert bool(changed) == (seen(game) != before)
        assert not (was_over and changed)
        revealed = game.revealed()
        assert revealed >= revealed_before
        assert not revealed & flags
        for square in revealed:
            assert square not in game.layout.mines
            assert int(chr(game.marks[square])) == len(
                touching(game.grid, square) & game.layout.mines
            )
        cleared = len(revealed) == game.grid.size - game.mines
        assert (game.state == "won") == (cleared or game.bonus_found)


@given(st.integers(1, 9), st.integers(1, 9), st.sets(st.integers(0, 80), max_size=12), st.data())
def test_an_opening_is_exactly_what_zeros_reach_around_the_flags(rows, columns, mines, data):
    grid = grid_of(rows, columns)
    start = data.draw(st.integers(0, grid.size - 1))
    mines = {mine for mine in mines if mine < grid.size} - {start}
    flags = data.draw(st.sets(st.integers(0, grid.size - 1), max_size=9)) - {start}
    game = Game.of(Layout(grid, mines))
    for flag in flags:
        game.apply("flag", flag)
    reached = [start]
    for square in reached:
        if not touching(grid, square) & mines:
            reached += touching(grid, square) - flags - set(reached)
    assert sorted(game.apply("reveal", start)) == sorted(reached)


def test_three_bv_counts_openings_and_lone_clues():
    assert three_bv(layout_of(WALLED)) == 2
    assert three_bv(layout_of(["---", "-x-", "---"])) == 8
    game = game_on(["---x-"])
    game.reveal(0, 0)
    assert (ThreeBV(game.layout).reveal(game.revealed()), three_bv(game.layout)) == (1, 2)


def test_real_games_reach_their_recorded_result():
    for real in reference("real_games.jsonl"):
        game = game_on(real["rows"])
        for _, kind, row, column in real["moves"]:
            assert getattr(game, kind)(row, column), real["name"]
        assert game.state == ("won" if real["won"] else "lost"), real["name"]
        assert three_bv(game.layout) == real["3bv"], real["name"]


@given(
    st.lists(st.tuples(st.sampled_from(MOVE_KINDS), st.integers(0, 2), st.integers(0, 3))),
    st.lists(st.integers(0, 12)),
)
def test_stepping_back_gives_the_game_that_playing_up_to_there_gives(moves, steps):
    layout = layout_of(["x---", "----", "---x"], bonus=(1, 1))
    record = record_of(layout)._replace(moves=tuple(Move(0, *move) for move in moves))
    playback = Playback(record)
    for step in steps:
        playback.go_to(step)
        games = playback.game, make_moves(Game.of(layout), record.moves[:step], step < len(moves))
        assert len({(*seen(g), g.state, g.bonus_move, g.cleared, g.mines_left) for g in games}) == 1


def test_taking_back_a_win_takes_off_the_flags_that_it_set_and_no_others():
    game = game_on(CORNERS)
    game.flag(0, 0)
    game.reveal(0, 2)
    game.reveal(2, 0)
    game.take_back()
    assert (seen(game), game.state) == (["F10", "-21", "---"], "running")
