"""How `rummy simulate` scales: with ten times the hands, and with two workers. Run it on an idle machine."""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

# The whole command, which then says how much memory it took at most. Windows has no `resource` to ask.
_MEASURED = """
import atexit, sys
from rummy_tools.__main__ import main
if sys.platform != "win32":
    from resource import RUSAGE_SELF, getrusage
    unit = 2**20 if sys.platform == "darwin" else 2**10
    atexit.register(lambda: print(getrusage(RUSAGE_SELF).ru_maxrss / unit, file=sys.stderr))
main()
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(*arguments: str) -> Cost:
    """One whole process, by the wall clock. The memory is that of the main process."""
    command = [sys.executable, "-c", _MEASURED, *arguments]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=True)
    return Cost(time.perf_counter() - start, float(done.stderr.split()[-1] if done.stderr else "nan"))


def simulate(game: str, hands: int, jobs: int) -> Cost:
    return cost_of("simulate", game, "--hands", str(hands), "--jobs", str(jobs))


def measure(game: str = "gin", hands: int = 1500, runs: int = 3) -> tuple[Cost, Cost, Cost]:
    """Medians of interleaved runs: so many hands, ten times as many, and those again with two workers."""
    plans = [(hands, 1), (10 * hands, 1), (10 * hands, 2)]
    rounds = [[simulate(game, *plan) for plan in plans] for _ in range(runs)]
    few, many, shared = (Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True))
    return few, many, shared


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="gin")
    parser.add_argument("--hands", type=int, default=1500)
    parser.add_argument("--runs", type=int, default=3)
    few, many, shared = measure(**vars(parser.parse_args()))
    print(f"Ten times the hands, time    {many.seconds / few.seconds:5.2f} times (target: at most 11)", end="")
    print(f"  {few.seconds:.1f} s, {many.seconds:.1f} s")
    print(f"Ten times the hands, memory  {many.megabytes / few.megabytes:5.2f} times (target: at most 1.1)", end="")
    print(f"  {few.megabytes:.0f} MB, {many.megabytes:.0f} MB")
    print(f"Two workers, speed           {many.seconds / shared.seconds:5.2f} times (target: at least 1.7)")


if __name__ == "__main__":
    main()
