"""How long a puzzle takes to make, beside a no-guess Expert board, and to listen to."""

import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from bench.common import heading, percentile, report
from minesweeper.course.guessing import IDEAS, guessing_puzzle
from minesweeper.course.patterns import Disguise, pattern_puzzle
from minesweeper.dealer.deal import deal
from minesweeper.dealer.randomness import stream
from minesweeper.rules.setup import Setup
from minesweeper.solver.proving.patterns import PATTERNS
from support.puzzles import spoken_lengths


def cpu_milliseconds(function, *arguments):
    began = time.process_time()
    function(*arguments)
    return (time.process_time() - began) * 1000


def measure(what, count, make, *arguments):
    """As in a lesson, each is unlike the five before it."""
    met, times = [], []

    def make_one(random):
        met.append(make(*arguments, random, unlike=met[-5:]))

    for number in range(count):
        times.append(cpu_milliseconds(make_one, stream(1, number)))
    slow = percentile(times, 0.99)
    measured = f"median {median(times):.0f} ms, 99 in 100 within {slow:.0f} ms"
    report(what, measured, "200 ms", slow < 200)


def measure_words():
    every = []
    for name in (*PATTERNS, *IDEAS, "sprint"):
        words = []
        for seed in range(5):
            with TemporaryDirectory() as home:
                words += spoken_lengths(home, name, 8, seed)
        print(f"     {name}, by ear: median {median(words):.0f} words, at most {max(words)}")
        every += words
    report("a spoken puzzle", f"median {median(every):.0f} words", "90 words", median(every) < 90)


def baseline():
    setups = [Setup(16, 30, 99, no_guess=True, seed=seed) for seed in range(30)]
    times = [cpu_milliseconds(deal, setup, setup.grid.centre) for setup in setups]
    print(f"baseline, a no-guess Expert board: median {median(times):.0f} ms")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 300
    heading()
    baseline()
    for pattern in PATTERNS:
        for disguise in Disguise:
            measure(f"{pattern}, {disguise.value}", count, pattern_puzzle, pattern, disguise)
    for idea in IDEAS:
        measure(idea, count, guessing_puzzle, idea)
    measure_words()
