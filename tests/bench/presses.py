"""The presses that real players' won Expert games take, in their own order of moves."""

from math import dist
from statistics import mean

from bench.common import heading, report
from minesweeper import game_from
from minesweeper.tui.drawing.board import SMALL, Geometry
from minesweeper.tui.letters import Letters
from support.needs import reference

THINKING = 1.0  # seconds before each move


def by_arrows(played):
    at, presses = (8, 15), 0
    for _, _, *square in played["moves"]:
        presses, at = presses + abs(at[0] - square[0]) + abs(at[1] - square[1]) + 1, square
    return presses


def single_moves(game, played):
    """Each is made after it is yielded. A chord is the reveals that it made."""
    for _, kind, *place in played["moves"]:
        square = game.grid.index(*place)
        for each in game.grid.around[square] if kind == "chord" else [square]:
            if not game.over and (kind != "chord" or game.look(each) == "-"):
                yield each
                game.apply("flag" if kind == "flag" else "reveal", each)


def toward(grid, cursor, square):
    """Where the best of the arrows, Home, End, PageUp and PageDown takes the cursor."""
    (row, column), goal = grid.square(cursor), grid.square(square)
    places = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    places += [(row, 0), (row, grid.columns - 1), (0, column), (grid.rows - 1, column)]
    return grid.index(*min(places, key=lambda place: dist(place, goal)))


def by_letters(played):
    """The presses, and for each move whether its square wore a letter already.

    If not, the cursor goes toward it until it wears one or the cursor is on it.
    """
    game, letters, now, presses, hits = game_from(played["rows"]), Letters(), 0.0, 0, []
    grid, cursor = game.grid, game.grid.centre
    view = Geometry(grid, SMALL, 0, 0, range(grid.rows), range(grid.columns))
    for square in single_moves(game, played):
        letters.update(bytes(game.marks), cursor, view, now)
        letters.update(bytes(game.marks), cursor, view, now := now + THINKING)
        hits.append(square in letters.worn)
        while square not in letters.worn and cursor != square:
            cursor, presses = toward(grid, cursor, square), presses + 1
            letters.update(bytes(game.marks), cursor, view, now)
        cursor, presses = square, presses + 1
    return presses, mean(hits)


if __name__ == "__main__":
    heading()
    games = [
        game for game in reference("real_games.jsonl") if game["won"] and len(game["rows"][0]) == 30
    ]
    presses, worn = map(mean, zip(*map(by_letters, games)))
    arrows = mean(map(by_arrows, games))
    measured = f"{presses:.0f}, against {arrows:.0f} by arrows; {worn:.0%} of moves wear a letter"
    report(f"presses a game by letters, over {len(games)} games", measured, "240", presses <= 240)
