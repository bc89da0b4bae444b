#!/usr/bin/env python3
"""Times a full build of a folder of Markdown, and of ten copies of it, beside Hugo.

    cargo build --release && benches/build.py MARKDOWN_FOLDER [--hugo PATH] [--runs 5]

Hugo is at https://gohugo.io, and on conda-forge. It gets a bare layout with a section menu, an
outline and listings, and checks no links. The two take turns, each from an empty output folder.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RELEASE = Path(__file__).resolve().parent.parent / "target" / "release" / "rulepress"

HUGO_FILES = {
    "hugo.toml": 'baseURL = "/"\ndisableKinds = ["RSS", "sitemap", "taxonomy", "term"]\n'
    "markup.goldmark.renderer.unsafe = true\n",
    "layouts/_partials/menu.html": "{{ range site.Sections }}<a href={{ .RelPermalink }}>{{ .Title }}</a>{{ end }}",
    "layouts/all.html": '<title>{{ .Title }}</title>{{ partialCached "menu.html" . }}{{ .TableOfContents }}'
    "{{ .Content }}{{ range .Pages }}<a href={{ .RelPermalink }}>{{ .Title }}</a>{{ end }}",
}


def write_site(folder: Path, markdown: Path, copies: int) -> int:
    """One folder that both can build, and how many pages it has."""
    files = {name: text.encode() for name, text in HUGO_FILES.items()}
    for page in markdown.rglob("*.md"):
        # Hugo can't publish a name with a `#` in it.
        name = page.relative_to(markdown).as_posix().replace("#", "")
        files.update({f"content/{copy}/{name}": page.read_bytes() for copy in range(copies)})
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return len(files) - len(HUGO_FILES)


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    began = time.monotonic()
    child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"`{' '.join(command)}` failed")
    return time.monotonic() - began, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("markdown", type=Path)
    parser.add_argument("--hugo", default="hugo")
    parser.add_argument("--rulepress", type=Path, default=RELEASE)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    commands = {
        "Rulepress": [str(options.rulepress.resolve()), "build", "--out", "out"],
        "Hugo": [options.hugo, "--quiet", "--destination", "out"],
    }
    for copies in (1, 10):
        with tempfile.TemporaryDirectory() as name:
            pages = write_site(Path(name), options.markdown, copies)
            runs: dict[str, list[tuple[float, float]]] = {tool: [] for tool in commands}
            for _ in range(options.runs):
                for tool, command in commands.items():
                    runs[tool].append(measure(command, Path(name)))
        for tool, taken in runs.items():
            seconds, megabytes = zip(*taken)
            print(f"{pages:>6} pages  {tool:<10}{statistics.median(seconds):6.2f} s{max(megabytes):6.0f} MB")


if __name__ == "__main__":
    main()
