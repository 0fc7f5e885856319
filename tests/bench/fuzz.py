"""The long run of the fuzzer: `python -m bench.fuzz [CPU SECONDS] [FIRST SEED]`."""

import random
import sys
import time
from itertools import count

from bench.common import heading, report
from support import fuzz


def main(seconds=60, first_seed=0):
    heading()
    tried = read = faults = slowest = 0
    for seed in count(first_seed):
        if time.process_time() > seconds or faults >= 10:
            break
        chance = random.Random(seed)
        for kind, sample in fuzz.samples(chance).items():
            for _ in range(10):
                data = fuzz.mutated(sample, chance)
                began = time.process_time()
                try:
                    read += fuzz.check(data)
                except Exception as error:
                    faults += 1
                    print(f"seed {seed}, {kind}: {error!r} on {data[:300]!r}")
                tried += 1
                slowest = max(slowest, time.process_time() - began)
    report(f"{tried} mutations, of which {read} were read", f"{faults} faults", "none", not faults)
    report("the slowest, through every reader", f"{slowest:.2f} s", "under 2 s", slowest < 2)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
