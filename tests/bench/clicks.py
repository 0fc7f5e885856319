"""The fewest clicks, beside ms-toollib's ZiNi and the proven fewest of the reference boards."""

import json
from statistics import mean

import ms_toollib

from bench.common import heading, milliseconds, report
from minesweeper.coach.clicks.fewest import fewest_clicks
from minesweeper.dealer.deal import deal
from minesweeper.rules.measures import three_bv
from minesweeper.rules.setup import Setup
from support.boards import layout_of
from support.needs import DATA


def zini(layout):
    marks = [-1 if mark == ord("x") else mark - ord("0") for mark in layout.solution]
    columns = layout.grid.columns
    return ms_toollib.cal_zini([marks[n : n + columns] for n in range(0, len(marks), columns)])


def reference_boards():
    cases = list(map(json.loads, (DATA / "clicks.jsonl").read_text().splitlines()))
    for level in dict.fromkeys(case["level"] for case in cases):
        over, peer_over, times, peer_times = [], [], [], []
        for case in (case for case in cases if case["level"] == level):
            layout = layout_of(case["rows"])
            times.append(milliseconds(fewest_clicks, layout))
            peer_times.append(milliseconds(zini, layout))
            over.append(len(fewest_clicks(layout).moves) - case["fewest"])
            peer_over.append(zini(layout) - case["fewest"])
        worse = sum(ours > peers for ours, peers in zip(over, peer_over))
        report(
            f"{level}: boards with more clicks than ZiNi", f"{worse} of {len(over)}", 0, not worse
        )
        measured = f"{mean(over):.2f}, ZiNi {mean(peer_over):.2f}"
        report(f"{level}: clicks over the fewest", measured, 0.2, mean(over) <= 0.2)
        measured = f"{mean(times):.0f} ms, most {max(times):.0f}; ZiNi {mean(peer_times):.2f} ms"
        report(f"{level}: time", measured, "0.3 s", max(times) < 300)


def large_boards():
    for side in (50, 100, 255):
        for share in (0.05, 0.12, 0.2, 0.3, 0.5):
            layout = deal(Setup(side, side, int(side * side * share), seed=1), 0)
            taken, clicks = milliseconds(fewest_clicks, layout), len(fewest_clicks(layout).moves)
            measured = f"{taken:.0f} ms, {clicks} clicks for a 3BV of {three_bv(layout)}"
            report(f"{side}x{side} with {share:.0%} mines", measured, "2 s", taken < 2000)


if __name__ == "__main__":
    heading()
    reference_boards()
    large_boards()
