"""Blocks, templates, and texts that are shown inside others."""

from collections.abc import Callable, Iterator

from . import FORMAT_2, Job, block


def blocks() -> Iterator[Job]:
    rows = {"data/a.csv": "name\n" + "".join(f"n{n}\n" for n in range(100_001))}
    yield Job("rows of a registry", "rows", {**rows, "rulepress.toml": '[[registry]]\nrows = "data.a"\nsection = "a"'})
    columns = ", ".join(f"c{n}: name" for n in range(10))
    yield Job("cells of a table", "cells", {**rows, "a.md": block("table", f"rows: data.a\ncolumns: {{{columns}}}")})
    yield Job("cases of vary", "400", {"a.md": block("odds", 'roll: "d{n}"\nvary: {n: 1..1000000000}')})
    yield Job("chances shown", "10000", {"a.md": block("odds", "roll: d20000")})
    yield Job("bars", "500", {"a.md": block("figure", f"draw: bars\ninput: [{'[a, 1], ' * 501}]")})
    yield Job("a whole vary", "steps", {**FORMAT_2, "a.md": block("odds", 'roll: "{n}d{m}"\nvary: {n: 481..500, m: 6..25}')})
    yield Job("a whole page", "steps", {**FORMAT_2, "a.md": "".join(f'`= odds("{n}d20").mean` ' for n in range(300, 500))})
    yield Job("an endless expression", "steps", {"a.md": "`= [1].map(|n| { loop {} })`"})
    yield Job("samples of a study", "10000000", {"a.md": block("study", "id: a\nroll: d6\nsample: 10000001\nseed: 1")})


def templates() -> Iterator[Job]:
    loops = "{% for a in range(end=9999) %}{% for b in range(end=9999) %}.{% endfor %}{% endfor %}"
    yield Job("loops", "range", {"a.md": "---\ntemplate: a.html\n---\n", "templates/a.html": loops})
    thousand = "{% set r = range(end=1000) %}"
    doubling = "{% for n in range(end=99) %}{% set_global s = GROWN %}{% endfor %}"
    calls = "{{ <c n={n - 1} /> }}" * 9
    for name, words, template in [
        ("loops over one list", "steps", thousand + "{% for a in r %}" * 4 + "{% endfor %}" * 4),
        ("filters in a loop", "steps", thousand + "{{ [[r | sort | length for a in r] for b in r] }}"),
        ("components", "steps", "{% component c(n) %}{% if n %}" + calls + "{% endif %}{% endcomponent c %}{{ <c n={18} /> }}"),
        ("doubled text", "32 MB", "{% set s = 'ab' %}" + doubling.replace("GROWN", "s ~ s")),
        ("doubled list", "items", "{% set s = [1] %}" + doubling.replace("GROWN", "[...s, ...s]")),
        ("output", "128 MB", thousand + "{% set s = r | join %}{% for a in r %}{% for b in r %}{{ s }}{% endfor %}{% endfor %}"),
    ]:
        yield Job(name, words, {"templates/page.html": template})


def nesting() -> Iterator[Job]:
    mdbook = {"book.toml": "[book]", "src/SUMMARY.md": "[Home](index.md)"}
    prose = "A line of the rules, with *some* stress.\n\n" * 20
    # Each has a name, a numbered text's path, the mark that shows that text, the first page, and any other files.
    kinds: list[tuple[str, str, Callable[[int], str], str, dict[str, str]]] = [
        ("embeds", "n{}.md", lambda n: f"![[n{n}]]\n\n", "index.md", {}),
        ("snippets", "templates/snippets/n{}.md", lambda n: block("snippet", f"use: n{n}"), "index.md", {}),
        ("included files", "parts/n{}.txt", lambda n: f"{{{{#include ../parts/n{n}.txt}}}}\n\n", "src/index.md", mdbook),
    ]
    for kind, path, show, home, more in kinds:
        for name, words, first, texts in [
            ("in a circle", "each other", show(0), [show(1) * 9, show(2) * 9, show(0) * 9]),
            ("too deep", "deep", show(0), [*(show(n + 1) for n in range(100)), ""]),
            ("that multiply", "at most", show(0), [*(show(n + 1) * 30 for n in range(7)), ""]),
            ("in one page", "at most", show(0) * 10_000, [""]),
        ]:
            files = {path.format(n): prose + text for n, text in enumerate(texts)}
            yield Job(f"{kind} {name}", words, {**FORMAT_2, **more, **files, home: first}, "check --strict")
        files = {path.format(0): prose * 1000, home: show(0) * 400}
        yield Job(f"{kind} of a long text", "16 MB", {**FORMAT_2, **more, **files}, "check --strict")


def settings() -> Iterator[Job]:
    languages = "".join(f'[[translations]]\nlanguage = "de-{n:03}"\n' for n in range(1000))
    yield Job("translations", "50", {"rulepress.toml": f"format = 2\n{languages}"})
    for setting, words in [('paper = "1201x1201mm"', "1200"), ('bleed = "26mm"', "25"), ('margin = "5mm"', "6"), ("columns = 3", "3 columns")]:
        yield Job(setting, words, {"rulepress.toml": f"format = 2\n[print]\n{setting}"})
