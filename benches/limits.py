#!/usr/bin/env python3
"""Measures how soon, and in how much memory, Rulepress refuses jobs that are past its limits.

    cargo build --release && benches/limits.py [RULEPRESS] [--only WORD]...

Each job must be refused in under 2 seconds of processor time and 500 MB. The system stops one
that goes far past either.
"""

import argparse
import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from limit_jobs import PACKET, Job, data, games, pages, rules, workbooks
from measuring import RELEASE, write_files

TOPICS = [
    *(rules.commands, rules.custom_dice, rules.random_tables),
    *(data.files, data.references, data.decks, data.corebox, workbooks.workbooks),
    *(pages.blocks, pages.templates, pages.nesting, pages.settings),
    *(games.games, games.solving),
]


class Target(NamedTuple):
    cpu_seconds: int
    megabytes: int

    def cap(self) -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (5 * self.cpu_seconds,) * 2)
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_DATA, (4 * self.megabytes << 20,) * 2)


def measure(program: Path, job: Job, target: Target) -> tuple[int, float, float, float, str]:
    """The status, wall and processor seconds, peak megabytes and the errors."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = PACKET if job.files is None else Path(scratch)
        if job.files is not None:
            write_files(folder, {"index.md": "", **job.files})
        start, command = time.perf_counter(), [str(program), *shlex.split(job.command)]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, preexec_fn=target.cap) as child:  # noqa: PLW1509 (no threads here)
            assert child.stderr
            told = child.stderr.read()
            _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return os.waitstatus_to_exitcode(status), wall, usage.ru_utime + usage.ru_stime, megabytes, told


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", nargs="?", type=Path, default=RELEASE, metavar="RULEPRESS")
    parser.add_argument("--only", action="append", metavar="WORD", help="run only the jobs whose name holds this")
    parser.add_argument("--hopeless", action="store_true", help="instead, run `solve` to its own limits, which takes minutes")
    arguments = parser.parse_args()
    topics, target = ([games.hopeless], Target(300, 2500)) if arguments.hopeless else (TOPICS, Target(2, 500))

    print(f"{'job':56} {'wall s':>7} {'cpu s':>7} {'MB':>5}  cause")
    slowest, largest, count, failures = 0.0, 0.0, 0, 0
    for name, job in ((f"{topic.__name__}: {job.name}", job) for topic in topics for job in topic()):
        if not any(word in name for word in arguments.only or [""]):
            continue
        status, wall, cpu, megabytes, told = measure(arguments.program.resolve(), job, target)
        # Advice may come before the refusal.
        refusal = told[max(0, told.find("error: ")) :].removeprefix("error: ").partition("\n\n")[0]
        cause, *lines = refusal.split("\n")
        said = " ".join([cause, *(line for line in lines if "help:" in line)])
        is_refused = status == job.status and job.words in said.replace(",", "")
        holds = is_refused and cpu < target.cpu_seconds and megabytes < target.megabytes
        slowest, largest = max(slowest, cpu), max(largest, megabytes)
        count, failures = count + 1, failures + (not holds)
        mark = "" if holds else f"FAILS (status {status}) "
        print(f"{name:56.56} {wall:7.2f} {cpu:7.2f} {megabytes:5.0f}  {mark}{cause:.120}", flush=True)
    print(f"\n{count - failures} of {count} refused in time; at most {slowest:.2f} s and {largest:.0f} MB")
    sys.exit(1 if failures or not count else 0)


if __name__ == "__main__":
    main()
