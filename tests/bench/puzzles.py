"""Each lesson's puzzles: the trick that solves most, and the time to make and to hear one."""

import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from bench.common import heading, percentile, report
from minesweeper.course.guessing import GUESSING_LESSONS
from minesweeper.course.path import SAFE_OR_NOT
from minesweeper.course.patterns import Disguise
from minesweeper.dealer.deal import deal
from minesweeper.rules.setup import Setup
from minesweeper.solver.proving.patterns import PATTERNS
from support.puzzles import spoken_lengths
from support.tricks import lessons_puzzles, trick_rates

LESSONS = (*PATTERNS, SAFE_OR_NOT, *GUESSING_LESSONS)


def measure(lesson, count, by_ear):
    """So many at each of its three stages."""
    puzzles, times, by_stage = [], [], []
    for stage in Disguise:
        began = time.process_time()
        for puzzle in lessons_puzzles(lesson, stage, count, by_ear):
            puzzles.append(puzzle)
            times.append((time.process_time() - began) * 1000)
            began = time.process_time()
        by_stage.append(max(trick_rates(puzzles[-count:]).values()))
    trick, rate = next(iter(trick_rates(puzzles).items()))
    stages = ", ".join(f"{each:.0%}" for each in by_stage)
    made = (
        f"made ahead in {median(times):.0f} ms, 99 in 100 within {percentile(times, 0.99):.0f} ms"
    )
    what = f"{lesson}, by {'ear' if by_ear else 'eye'}"
    report(what, f"{rate:.0%} by {trick} (by stage {stages}); {made}", "50%", max(by_stage) <= 0.5)


def measure_words():
    every = []
    for name in (*LESSONS, "sprint"):
        with TemporaryDirectory() as home:
            every += (words := spoken_lengths(home, name, 12))
        print(f"     {name}, by ear: median {median(words):.0f} words, at most {max(words)}")
    report("a spoken puzzle", f"median {median(every):.0f} words", "90 words", median(every) < 90)


def baseline():
    began = time.process_time()
    for seed in range(30):
        deal(Setup(16, 30, 99, no_guess=True, seed=seed), 0)
    print(f"baseline, a no-guess Expert board: {(time.process_time() - began) * 1000 / 30:.0f} ms")


if __name__ == "__main__":
    heading()
    baseline()
    for lesson in LESSONS:
        for by_ear in (False,) if lesson in GUESSING_LESSONS else (False, True):
            measure(lesson, int(sys.argv[1]) if sys.argv[1:] else 100, by_ear)
    measure_words()
