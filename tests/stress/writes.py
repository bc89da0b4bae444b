#!/usr/bin/env python3
"""Kills the commands that write, and runs them into a full disk. Every file must stay whole.

    tests/stress/writes.py RULEPRESS [--rounds N] [--disk FOLDER] [--only COMMAND]...

FOLDER is an empty file system of some 32 MB that may be filled, such as a tmpfs. Without it, a
limit on the size of files stands in for the full disk. Needs Unix, and for `cards` and `pdf`
either `chromium` or the browser in RULEPRESS_BROWSER.
"""

import argparse
import os
import random
import re
import resource
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PAGES = 24
PAGE = """# Volley {number}

```{{example}}
rule: archery.volley
dice: [1, 2, 3, 4, 5, 6]
expect: {{hits: 2}}
```

```{{study}}
id: volley
rule: archery.volley
of: hits
sample: 50
seed: {number}
```

"""
GAME = """language = "de"

[[decks]]
id = "spells"
rows = "data.spells"

[[games]]
id = "toss"
rule = "toss.game"
players = 2
"""
TOSS = 'fn game(input) { let bid = choose(0, "Bid", [1, 2]); #{winners: [if roll("toss", "d3") <= bid { 0 } else { 1 }]} }'
# The limit on the size of files would also cap the memory that a browser's processes share.
BROWSER = '#!/bin/sh\nulimit -S -f unlimited\nexec "{}" "$@"\n'
# These write only to standard output, which goes to this file.
REPORTERS = ["solve", "playtest"]
REPORT = "report.txt"
BROWSER_QUITS_IN_SECONDS = 10
Files = dict[str, bytes]


class Trial(NamedTuple):
    words: list[str]
    old: Files
    new: Files
    seconds: float


def read(folder: Path) -> Files:
    """Every file but the hidden ones that a killed command may leave, less the time in a PDF."""
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    kept = (name for name in names if not name.match(".rulepress-*.tmp") and "rulepress-staging" not in str(name))
    return {name.as_posix(): re.sub(rb"Date \(D:\d+", b"", (folder / name).read_bytes()) for name in kept}


def write(folder: Path, files: Files) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


class Bench:
    def __init__(self, program: Path, scratch: Path, disk: Path | None) -> None:
        self.program, self.scratch, self.disk = program, scratch, disk
        self.folder, self.temporary = scratch / "packet", scratch / "tmp"
        browser = scratch / "browser"
        browser.write_text(BROWSER.format(os.environ.get("RULEPRESS_BROWSER", "chromium")))
        browser.chmod(0o755)
        self.environment = {**os.environ, "RULEPRESS_BROWSER": str(browser), "TMPDIR": str(self.temporary)}

    def start(self, words: list[str], largest_file: int | None = None, dies_there: bool = False) -> subprocess.Popen[str]:
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            if largest_file is not None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, resource.RLIM_INFINITY))

        write(self.temporary, {})
        with open(self.scratch / REPORT if words[0] in REPORTERS else os.devnull, "w") as output:
            # Python ignores SIGXFSZ. Handing that down turns the limit into a failed write.
            return subprocess.Popen(
                [self.program, *words],
                cwd=self.folder,
                env=self.environment,
                stdout=output,
                stderr=subprocess.PIPE,
                text=True,
                preexec_fn=limit,  # noqa: PLW1509 (this script has one thread)
                restore_signals=dies_there,
                start_new_session=True,
            )

    def run(self, words: list[str]) -> None:
        job = self.start(words)
        said = finish(job)
        assert job.returncode == 0, said

    def trials(self, only: list[str] | None) -> Iterator[Trial]:
        def each(*commands: str) -> Iterator[Trial]:
            for words in (command.split() for command in commands):
                old, start = read(self.folder), time.perf_counter()
                is_wanted = not only or words[0] in only
                # A build needs the work of the commands before it.
                if is_wanted or words[0] in ["check", "evidence"]:
                    self.run(words)
                if is_wanted:
                    yield Trial(words, old, read(self.folder), time.perf_counter() - start)

        prose = "The archers loose, and then they loose again.\n\n"
        pages = {f"content/{n}.md": (PAGE.format(number=n) + prose * 20 * n).encode() for n in range(PAGES)}
        rule = b'fn volley(input) { #{hits: tally("aim", 6, 6, [data.bow.needs])[1]} }'
        write(self.folder, {**pages, "data/rules/archery.rhai": rule, "data/bow.json": b'{"needs": 5}'})
        self.run(["evidence", "run"])
        self.run(["build"])
        (self.folder / "data/bow.json").write_text('{"needs": 4}')
        yield from each("check --bless", "evidence run", "build")

        write(self.folder, {})
        yield from each("init", "init --workflow")

        game = {"rulepress.toml": GAME, "content/index.md": "# Toss", "data/rules/toss.rhai": TOSS}
        game |= {"data/spells.csv": "name,cost\nFire,1\nIce,2\n", ".rulepress/config.schema.json": "{}"}
        write(self.folder, {name: text.encode() for name, text in game.items()})
        yield from each("words --write", "editors", "solve", "playtest --games 50", "pdf", "cards")
        for command in ["cards --format png --dpi 60", "cards --format tts --dpi 60"]:
            (self.folder / "data/spells.csv").write_text("name,cost\nFire,1\nIce,2\n")
            if not only or "cards" in only:
                self.run(command.split())
            (self.folder / "data/spells.csv").write_text("name,cost\nFire,3\nMist,2\n")
            yield from each(command)

    def kill(self, trial: Trial, chance: random.Random) -> None:
        job = self.start(trial.words)
        time.sleep(chance.uniform(0, trial.seconds))
        job.kill()
        finish(job)

    def kill_in_a_write(self, trial: Trial, chance: random.Random) -> None:
        finish(self.start(trial.words, room_for(trial, chance), dies_there=True))

    def starve(self, trial: Trial, chance: random.Random) -> None:
        room = room_for(trial, chance)
        if self.disk:
            write(self.temporary, {})
            # A browser's own files come first, so some of its runs get room for those.
            room += chance.choice([0, chance.randrange(4 << 20)]) if trial.words[0] in ["cards", "pdf"] else 0
            (self.scratch / REPORT).unlink(missing_ok=True)
            (self.disk / "ballast").write_bytes(bytes(max(0, shutil.disk_usage(self.disk).free - room)))
        job = self.start(trial.words, None if self.disk else room)
        said = finish(job)
        if self.disk:
            (self.disk / "ballast").unlink()
        names_the_cause = "No space left" in said or "File too large" in said
        assert job.returncode == 0 or (job.returncode == 1 and names_the_cause), said
        left = [*self.folder.rglob(".rulepress-*.tmp"), *self.folder.rglob(".*staging"), *self.temporary.glob("rulepress*")]
        assert not left, f"it left {left}"
        assert job.returncode == 1 or read(self.folder) == trial.new, "it failed in silence"


def room_for(trial: Trial, chance: random.Random) -> int:
    """A number of bytes that is mostly too few."""
    written = sum(len(content) for name, content in trial.new.items() if content != trial.old.get(name))
    return int(max(2 * written, 4096) ** chance.random()) - 1


def finish(job: subprocess.Popen[str]) -> str:
    """Its standard error, once it and all that it started have ended."""
    _, said = job.communicate()
    deadline = time.monotonic() + BROWSER_QUITS_IN_SECONDS
    while re.search(rf"^ *{job.pid} +[^Z ]", subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True), re.MULTILINE):
        assert time.monotonic() < deadline, f"a browser still runs in the process group {job.pid}"
        time.sleep(0.2)
    return said


def judge(now: Files, old: Files, new: Files) -> str:
    def site(files: Files) -> Files:
        return {name: content for name, content in files.items() if name.startswith("dist/")}

    assert site(now) in (site(old), site(new)), "the site is neither the old one nor the new one"
    for name in {*now, *old, *new}:
        # While cards are moved into place, their list names both the old and the new.
        is_list = name.endswith(".rulepress-cards")
        assert is_list or now.get(name) in (old.get(name), new.get(name)), f"{name} is damaged"
    return "untouched" if now == old else "finished" if now == new else "part done"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--disk", type=Path)
    parser.add_argument("--only", action="append", metavar="COMMAND")
    options = parser.parse_args()
    chance = random.Random(1)
    if options.disk and shutil.disk_usage(options.disk).total > 256 << 20:
        parser.error("--disk is filled to the brim, so it must be a small file system of its own")
    with tempfile.TemporaryDirectory(dir=options.disk) as scratch:
        bench = Bench(options.program.resolve(), Path(scratch), options.disk)
        mishaps = {"killed": bench.kill, "killed in a write": bench.kill_in_a_write, "full disk": bench.starve}
        for trial in bench.trials(options.only):
            for name, mishap in mishaps.items():
                outcomes: Counter[str] = Counter()
                for _ in range(options.rounds):
                    write(bench.folder, trial.old)
                    mishap(trial, chance)
                    outcomes[judge(read(bench.folder), trial.old, trial.new)] += 1
                    bench.run(trial.words)
                    assert read(bench.folder) == trial.new, "the next run didn't finish the work"
                print(f"{' '.join(trial.words):28} {name:18} all whole: {dict(outcomes)}", flush=True)


if __name__ == "__main__":
    main()
