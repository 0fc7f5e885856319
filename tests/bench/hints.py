"""How long hints are, and how soon they come, where one clue is not enough on Expert."""

import time
from collections import Counter
from itertools import count, islice
from statistics import median

from bench.common import heading, percentile, report
from minesweeper.coach.explaining.hints import find_hint
from minesweeper.coach.explaining.phrases import MOST_WORDS, count_words
from minesweeper.rules.setup import Setup
from minesweeper.solver.counting.solution import solve
from support.boards import stuck_positions

POSITIONS = 300


def expert_positions(seed=1):
    """Those with a safe square: the advice to guess is short, and would flatter the figures."""
    for deal in count():
        for position in stuck_positions(Setup(16, 30, 99, seed=seed, deal=deal)):
            if solve(position).safe:
                yield position


def main():
    words, plain, times, pages, patterns = [], [], [], [], Counter()
    for position in islice(expert_positions(), POSITIONS):
        began = time.process_time()
        hint = find_hint(position, solve(position), position.grid.centre, ())
        times.append((time.process_time() - began) * 1000)
        lengths = [count_words(page.words) for page in hint.pages]
        pages += lengths
        words.append(sum(lengths))
        plain.append(len(hint.text.split()))
        patterns[hint.proof.hardest] += 1
    print(f"     {POSITIONS} positions: {dict(patterns.most_common())}")
    print(f"     in rows and columns: median {median(plain):.0f} words, longest {max(plain)}")
    report("words in a whole hint, median", f"{median(words):.0f}", "35", median(words) <= 35)
    most = percentile(words, 0.95)
    report("words in 95 of 100", f"{most} (longest {max(words)})", "100", most <= 100)
    report("words on the longest page", max(pages), MOST_WORDS, max(pages) <= MOST_WORDS)
    slow = percentile(times, 0.99)
    report("odds and hint in 99 of 100", f"{slow:.1f} ms", "50 ms", slow < 50)


if __name__ == "__main__":
    heading()
    main()
