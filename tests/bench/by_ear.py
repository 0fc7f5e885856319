"""The words that a listener hears in a won game of no-guess Intermediate."""

import os
import re
import sys
from statistics import median
from tempfile import TemporaryDirectory

from bench.common import heading, report
from support.listener import listen_to_a_game

if __name__ == "__main__":
    heading()
    with TemporaryDirectory() as os.environ["MINESWEEPER_HOME"]:
        games = [listen_to_a_game(seed) for seed in range(int(sys.argv[1]) if sys.argv[1:] else 40)]
    won = [(len(said.split()), typed) for said, typed in games if "You win!" in said]
    words, lines = [count for count, _ in won], [line for _, typed in won for line in typed]
    measured = f"median {median(words):.0f}, most {max(words)}, in {len(won)} wins of {len(games)}"
    report("words heard", measured, "3,500", median(words) < 3500 and len(won) == len(games))
    by_numbers = sum(bool(re.search(r"\d+ \d+$", line)) for line in lines) / len(lines)
    print(f"     {len(lines) / len(won):.0f} lines typed a game, {by_numbers:.0%} with coordinates")
