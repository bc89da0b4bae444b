#!/usr/bin/env python3
"""Measures how soon, and in how much memory, Rulepress refuses jobs that are past its limits.

    cargo build --release && benches/limits.py [RULEPRESS]

Each job must end with status 1 in under 2 seconds of processor time and 500 MB.
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
PACKET = HERE / "limits"
MOST_SECONDS = 2
MOST_MEGABYTES = 500

ROLLS = [
    "999999999d999999999",
    "10000d1000",
    "5000d6",
    "d1000000",
    "d100000!",
    "1000d100kh500",
    "300d20dh100dl100",
    "200d10!kh50",
    "1000d100ro1",
    "(1d1000)d100",
    "100d100*100d100",
    "500d100+500d100+500d100",
    "(100d100)d(100d100)",
]


def rules_in(script: str, parts: set[str]) -> list[str]:
    text = (PACKET / "data" / "rules" / f"{script}.rhai").read_text()
    names = re.findall(r"^fn (\w+)", text, re.MULTILINE)
    return [f"{script}.{name}" for name in names if name not in parts]


def measure(command: list[str]) -> tuple[int, float, float, float, str]:
    """The status, wall and processor seconds, peak megabytes and first line of the error."""
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=PACKET, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as job:
        assert job.stderr
        cause = job.stderr.read().partition("\n")[0].removeprefix("error: ")
        _, status, usage = os.wait4(job.pid, 0)
    wall = time.perf_counter() - start
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return os.waitstatus_to_exitcode(status), wall, usage.ru_utime + usage.ru_stime, megabytes, cause


def main() -> None:
    program = Path(sys.argv[1] if len(sys.argv) > 1 else HERE.parent / "target/release/rulepress").resolve()
    runaways = rules_in("runaway", {"part", "round"})
    jobs = [["run", rule, "--seed", "1"] for rule in runaways]
    jobs += [["odds", "--rule", rule] for rule in runaways + rules_in("huge", {"stride"})]
    jobs += [["odds", roll] for roll in ROLLS]
    print(f"{'job':44} {'wall s':>7} {'cpu s':>7} {'MB':>5}  cause")
    slowest, largest, failures = 0.0, 0.0, 0
    for job in jobs:
        status, wall, cpu, megabytes, cause = measure([str(program), *job])
        holds = status == 1 and cpu < MOST_SECONDS and megabytes < MOST_MEGABYTES
        slowest, largest, failures = max(slowest, cpu), max(largest, megabytes), failures + (not holds)
        mark = "" if holds else f"FAILS (status {status}) "
        print(f"{' '.join(job):44} {wall:7.2f} {cpu:7.2f} {megabytes:5.0f}  {mark}{cause}", flush=True)
    print(f"\n{len(jobs) - failures} of {len(jobs)} refused in time; at most {slowest:.2f} s and {largest:.0f} MB")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
