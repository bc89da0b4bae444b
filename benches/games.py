#!/usr/bin/env python3
"""Measures Corebox games a second on one core, and peak memory as the batch grows.

Usage, after `cargo build --release`: benches/games.py [BINARY]

Speed is by CPU time, so other work on the machine disturbs it little. Each figure is the median of
three runs of the whole command, start-up included. GNU time measures the memory, since a child
forked from Python would be charged with Python's own.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
SIZES = (10_000, 100_000, 1_000_000)
RUNS = 3
TARGET = 10_000


class Run(NamedTuple):
    cpu_seconds: float
    peak_kilobytes: int
    report: dict[str, Any]


def measure(binary: str, games: int) -> Run:
    batch = ["batch", "--packet", str(ROOT), "--games", str(games), "--threads", "1", "--json"]
    done = subprocess.run(
        ["time", "-f", "%U %S %M", binary, *batch], capture_output=True, text=True, check=True
    )
    user, system, peak = done.stderr.split()[-3:]
    return Run(float(user) + float(system), int(peak), json.loads(done.stdout))


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "target/release/rulepress")
    print(f"| Games | CPU seconds | Games a second (target {TARGET:,}) | Peak memory |")
    print("|--:|--:|--:|--:|")
    for games in SIZES:
        runs = [measure(binary, games) for _ in range(RUNS)]
        seconds = statistics.median(run.cpu_seconds for run in runs)
        peak = statistics.median(run.peak_kilobytes for run in runs)
        print(f"| {games:,} | {seconds:.2f} | {games / seconds:,.0f} | {peak / 1024:.1f} MB |", flush=True)
    report = runs[-1].report
    means = ", ".join(
        f"{report[key]['mean']:.1f} {key}" for key in ("rounds", "activations", "shots", "exchanges")
    )
    decided = 1 - report["at_round_limit"] / report["games"]
    print(f"\n`{report['scenario']}` averages {means}; {decided:.1%} end before the round limit.")


if __name__ == "__main__":
    main()
