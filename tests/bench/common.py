"""Timing and reporting for the benchmarks."""

import platform
import time


def milliseconds(function, *arguments):
    began = time.perf_counter()
    function(*arguments)
    return (time.perf_counter() - began) * 1000


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def heading():
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")


def report(what, measured, target, met):
    print(f"{'ok  ' if met else 'MISS'} {what}: {measured} (target: {target})", flush=True)
