"""The solver, the best guess and the review, beside ms-toollib."""

import json
import resource
from itertools import count, islice
from multiprocessing import Pool, TimeoutError, get_context

import ms_toollib

from bench.common import heading, milliseconds, percentile, report
from minesweeper import analyze
from minesweeper.coach.grading.review import grade_moves
from minesweeper.formats.game_json import parse_game
from minesweeper.rules.setup import Setup
from minesweeper.solver.counting.solution import solve
from minesweeper.solver.guessing.best_move import best_move
from support.boards import scattered, stuck_positions
from support.needs import reference

PEER_PATIENCE = 5


def plain(position):
    return position.grid.split(position.marks), position.mines


def ours(rows, mines):
    return min(milliseconds(analyze, rows, mines) for _ in range(3))


def peer(rows, mines, tries=3):
    board = [[10 if mark == "-" else int(mark) for mark in row] for row in rows]
    return min(milliseconds(ms_toollib.cal_probability_onboard, board, mines) for _ in range(tries))


def peer_or_timeout(rows, mines):
    with Pool(1) as pool:
        try:
            return f"{pool.apply_async(peer, (rows, mines, 1)).get(PEER_PATIENCE):.0f} ms"
        except TimeoutError:
            return f"over {PEER_PATIENCE} s"


def from_play(size, how_many, every=1):
    games = (stuck_positions(Setup(*size, seed=1, deal=number)) for number in count())
    return list(islice((p for game in games for p in game), 0, how_many * every, every))


def expert():
    positions = from_play((16, 30, 99), 300, every=5)
    mine, theirs = (percentile([f(*plain(p)) for p in positions], 0.99) for f in (ours, peer))
    measured = f"{mine:.2f} ms, ms-toollib {theirs:.2f} ms"
    report("Expert, 99th percentile of 300", measured, "no slower, 5 ms", mine <= min(theirs, 5))
    solutions = [s for s in map(solve, from_play((16, 30, 99), 6000)) if not s.safe]
    slowest = max(milliseconds(best_move, solution) for solution in solutions)
    report(f"best guess, slowest of {len(solutions)}", f"{slowest:.0f} ms", "500 ms", slowest < 500)


def families():
    corpus = [(p["family"], (p["rows"], p["mines"])) for p in reference("positions.jsonl")]
    chosen = [position for family, position in corpus if family in ("expert", "scattered", "large")]
    mine, theirs = (sum(f(*position) for position in chosen) for f in (ours, peer))
    measured = f"{mine:.0f} ms, ms-toollib {theirs:.0f} ms"
    report("expert, scattered and large families", measured, "half", mine <= theirs / 2)
    for position in (position for family, position in corpus if family == "hard"):
        mine, exact = ours(*position), analyze(*position).exact
        measured = f"{mine:.0f} ms, exact {exact}, ms-toollib {peer_or_timeout(*position)}"
        report("hard position", measured, "exact, 1 s", exact and mine < 1000)


def large():
    positions = list(map(plain, from_play((100, 100, 2000), 20, every=12)))
    mine, exact = max(ours(*p) for p in positions), all(analyze(*p).exact for p in positions)
    slowest = max(positions, key=lambda position: ours(*position))
    measured = f"{mine:.0f} ms, exact {exact}, ms-toollib {peer_or_timeout(*slowest)}"
    report("100x100 mid-game, slowest of 20", measured, "exact, 100 ms", exact and mine < 100)


def answer_alone(shape):
    rows, mines = plain(scattered(*shape, seed=1)[0])
    seconds = milliseconds(lambda: analyze(rows, mines).best) / 1000
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, shape


def worst_cases():
    shapes = [
        (100, 100, 2000, 3000),
        (100, 100, 4000, 2000),
        (50, 50, 900, 800),
        (3, 255, 300, 255),
    ]
    shapes += [
        (255, 255, m, clues)
        for m in (13000, 26000)
        for clues in (9, 300, 5000, 15000, 25000, 35000)
    ]
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        results = pool.map(answer_alone, shapes, chunksize=1)
    seconds, _, shape = max(results)
    megabytes = max(result[1] for result in results)
    measured = f"{seconds:.2f} s {shape}, {megabytes:.0f} MB"
    met = seconds < 3 and megabytes < 300
    report(f"scattered clues up to 255x255, worst of {len(shapes)}", measured, "3 s, 300 MB", met)


def review():
    games = [game for game in reference("real_games.jsonl") if game["name"].startswith("30x16")]
    records = [parse_game(json.dumps(game).encode(), game["name"]) for game in games]
    slowest = max(milliseconds(list, grade_moves(record)) for record in records)
    report(
        f"review, slowest of {len(games)} Expert games", f"{slowest:.0f} ms", "1 s", slowest < 1000
    )


if __name__ == "__main__":
    heading()
    for benchmark in (worst_cases, expert, families, large, review):
        benchmark()
