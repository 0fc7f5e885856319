"""The bot's wins and speed, beside a player that takes the lowest odds, on the same seeds.

These few games show a large loss of strength. To measure the win rate, use `minesweeper bot`.
"""

import time
from math import sqrt
from statistics import mean, stdev

from bench.common import heading, report
from minesweeper.coach.bot import bot_wins, wins_with
from minesweeper.rules.setup import FIRST_CLICKS, LEVELS, Setup
from minesweeper.solver.counting.solution import Solution

GAMES = {"beginner": 4000, "intermediate": 2000, "expert": 1000}
EXPERT_GAMES_A_SECOND = 25


def lowest_odds_wins(setup):
    return wins_with(lambda _, frontier: safest_squares(frontier), setup)


def safest_squares(frontier):
    """The proven ones; or else the lowest odds, and among equals the fewest unknown neighbours."""
    if frontier.find_safe():
        return list(frontier.safe)
    solution = Solution(frontier)
    if solution.safe:
        return list(solution.safe)

    def rank(square):
        return solution.odds[square], len(frontier.unknown_around(square)), square

    return [min(frontier.unknown, key=rank)]


def play(player, setups):
    """Which games it won, and how many it played in a second of CPU time."""
    began = time.process_time()
    results = [player(setup) for setup in setups]
    return results, len(setups) / (time.process_time() - began)


def compare(level, first_click):
    setup = Setup(*LEVELS[level], bonus=False, first_click=first_click, seed=1)
    setups = [setup._replace(deal=deal) for deal in range(GAMES[level])]
    ours, our_speed = play(bot_wins, setups)
    theirs, their_speed = play(lowest_odds_wins, setups)

    gains = [we_won - they_won for we_won, they_won in zip(ours, theirs)]
    gain, margin = mean(gains), 1.96 * stdev(gains) / sqrt(len(gains))
    name = f"{level.title()}, {first_click}"
    measured = f"{mean(ours):.1%}, lowest odds {mean(theirs):.1%}, {gain:+.1%} +-{margin:.1%}"
    report(f"{name}, won of {len(setups)}", measured, "not clearly fewer", gain + margin >= 0)

    what, measured = f"{name}, games a second", f"{our_speed:.1f}, lowest odds {their_speed:.1f}"
    if level == "expert":
        report(what, measured, EXPERT_GAMES_A_SECOND, our_speed >= EXPERT_GAMES_A_SECOND)
    else:
        print(f"     {what}: {measured}")


if __name__ == "__main__":
    heading()
    for level in GAMES:
        for first_click in FIRST_CLICKS:
            compare(level, first_click)
