"""No-guess boards, beside ms-toollib's generators."""

import time
from contextlib import suppress
from datetime import date, timedelta
from statistics import mean, median

import ms_toollib

from bench.common import heading, milliseconds, report
from minesweeper.dealer.daily import deal_daily
from minesweeper.dealer.deal import DealError, deal
from minesweeper.rules.measures import three_bv
from minesweeper.rules.setup import DIFFICULTIES, Setup


def board(size, number, no_guess=True, difficulty="normal"):
    setup = Setup(*size, False, no_guess=no_guess, seed=1, deal=number, difficulty=difficulty)
    return deal(setup, setup.grid.centre)


def ours(size, boards):
    return [milliseconds(board, size, number) for number in range(boards)]


def peer(generator, size, boards):
    return [milliseconds(generator, *size, size[0] // 2, size[1] // 2) for _ in range(boards)]


def expert():
    size = 16, 30, 99
    times = ours(size, 200)
    generators = ms_toollib.laymine_solvable, ms_toollib.laymine_solvable_adjust
    faster = min(median(peer(generator, size, 200)) for generator in generators)
    measured = f"{median(times):.1f} ms, ms-toollib's faster {faster:.1f} ms"
    report("Expert, median", measured, "2x", median(times) <= 2 * faster)
    report("Expert, slowest of 200", f"{max(times):.0f} ms", "100 ms", max(times) < 100)
    fair, random = (
        mean(three_bv(board(size, n, kind)) for n in range(2000)) for kind in (True, False)
    )
    measured = f"{fair:.1f}, random boards {random:.1f}"
    report("Expert, mean 3BV of 2000", measured, "within 5%", abs(fair / random - 1) < 0.05)


def dense():
    for size in ((16, 30, 130), (16, 30, 170)):
        slowest, theirs = (
            max(ours(size, 50)),
            max(peer(ms_toollib.laymine_solvable_adjust, size, 50)),
        )
        measured = f"{slowest:.0f} ms, ms-toollib {theirs:.0f} ms"
        report(f"{size[2]} mines, slowest of 50", measured, "500 ms", slowest < 500)
    slowest = max(ours((100, 100, 2000), 10))
    report("100x100 with 2,000 mines, slowest of 10", f"{slowest:.0f} ms", "3 s", slowest < 3000)


def cpu_milliseconds(function, *arguments):
    began = time.process_time()
    function(*arguments)
    return (time.process_time() - began) * 1000


def difficulties():
    easy, normal, hard = (
        [cpu_milliseconds(board, (16, 30, 99), number, True, name) for number in range(100)]
        for name in DIFFICULTIES
    )
    measured = f"{median(hard):.0f} ms, normal {median(normal):.1f} ms"
    report("hard Expert, median", measured, "300 ms", median(hard) <= 300)
    report("hard Expert, slowest of 100", f"{max(hard):.0f} ms", "3 s", max(hard) < 3000)
    measured = f"{max(easy):.0f} ms, median {median(easy):.1f} ms, normal {max(normal):.0f} ms"
    report("easy Expert, slowest of 100", measured, "200 ms", max(easy) < 200)


def daily():
    days = [date(2027, 1, 1) + timedelta(number) for number in range(100)]
    times = [cpu_milliseconds(deal_daily, day) for day in days]
    measured = f"{max(times):.0f} ms, median {median(times):.1f} ms"
    report("daily board, slowest of 100 days", measured, "3 s", max(times) < 3000)


def hopeless():
    def attempt(size, difficulty):
        with suppress(DealError):
            board(size, 0, True, difficulty)

    sizes = [(2, 2, 1), (3, 3, 1), (2, 9, 7), (9, 9, 60), (16, 30, 300), (16, 30, 450)]
    sizes += [(100, 100, 5000), (255, 255, 13000), (255, 255, 30000), (255, 255, 60000)]
    for name in DIFFICULTIES:
        slowest, size = max((cpu_milliseconds(attempt, size, name), size) for size in sizes)
        measured = f"{slowest:.0f} ms {size}"
        report(f"{name}: a board or a refusal, slowest", measured, "3 s", slowest < 3000)


if __name__ == "__main__":
    heading()
    for benchmark in (expert, dense, difficulties, daily, hopeless):
        benchmark()
