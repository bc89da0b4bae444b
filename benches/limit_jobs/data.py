"""Files, and what is in the data."""

import re
from collections.abc import Iterator

from measuring import ROOT

from . import FORMAT_2, Job, block


def files() -> Iterator[Job]:
    for name in ["a.md", "data/a.json", "data/a.csv", "data/rules/a.rhai", "templates/a.html", "rulepress.toml"]:
        yield Job(f"17 MB in {name}", "16 MB", {name: "x" * (17 << 20)})
    deep = "[" * 100_000 + "]" * 100_000
    yield Job("nested JSON", "nest", {"data/a.json": deep})
    yield Job("nested YAML", "recursion", {"data/a.yaml": deep})
    yield Job("nested YAML blocks", "nest", {"data/a.yaml": "- " * 100_000})
    yield Job("nested TOML", "recursion", {"data/a.toml": f"a = {deep}"})
    yield Job("nested TOML keys", "recursion", {"data/a.toml": "a." * 100_000 + "a = 1"})
    yield Job("nested front matter", "recursion", {"a.md": f"---\na: {deep}\n---\n"})
    yield Job("nested block", "recursion", {"a.md": block("table", f"rows: {deep}")})
    yield Job("nested expression", "complexity", {"a.md": f"`= {deep}`"})
    yield Job("nested script", "complexity", {"data/rules/a.rhai": f"fn a(it) {{ {deep} }}"})
    laughs = "a0: &a0 [ha]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
    yield Job("YAML aliases", "aliases", {"data/a.yaml": laughs})
    yield Job("aliases in front matter", "aliases", {"a.md": f"---\n{laughs}---\n"})
    yield Job("aliases of a long text", "aliases", {"data/a.yaml": f"a: &a {'x' * (1 << 20)}\nb: [{'*a, ' * 10_000}]"})
    yield Job("cells of a CSV file", "cells", {"data/a.csv": "".join(f"c{n}," for n in range(3000)) + "\n1,1" * 100_000})
    yield Job("folders in data", "8 folders", {**FORMAT_2, f"data/{'a/' * 200}b.csv": "name\nx"}, "check --strict")


def references() -> Iterator[Job]:
    def job(name: str, words: str, cells: list[str], rows: int) -> Job:
        table = ",".join(f"c{n}" for n in range(len(cells))) + f"\n{','.join(cells)}" * rows
        return Job(name, words, {"rulepress.toml": "format = 2\n[data.a]\nmarkdown = true", "data/a.csv": table})

    yield job("a long chain", "16 other cells", [f"{{c{n + 1}}}" for n in range(100)] + ["end"], 1000)
    yield job("a circle", "itself", ["{c1}", "{c2}", "{c0}"], 20_000)
    yield job("each cell names the next nine times", "16 MB", [f"{{c{n + 1}}}" * 9 for n in range(15)] + ["x"], 100)
    yield job("each cell names the next twice", "16 MB", [f"{{c{n + 1}}}" * 2 for n in range(15)] + ["x"], 1000)
    yield job("a long cell, often", "16 MB", ["{c1}" * 1000, "x" * 100_000], 100)


def decks() -> Iterator[Job]:
    def deck(rows: int, copies: int = 1, more: str = "") -> dict[str, str]:
        cards = "name,copies,text\n" + "".join(f"Card {n},{copies},Draw a card.\n" for n in range(rows))
        return {"rulepress.toml": f'format = 2\n[[decks]]\nid = "a"\nrows = "data.a"\n{more}', "data/a.csv": cards}

    yield Job("rows", "5000", deck(100_000))
    yield Job("copies of a card", "too many", deck(5000, 1_000_000_000))
    yield Job("cards in all", "10000", deck(5000, 1000))
    for size in ["7x7mm", "601x601mm"]:
        yield Job(f"a card of {size}", "8 to 600", deck(1, more=f'size = "{size}"'))
    for status, words, flags in [
        (1, "10000", "--copies 999"),
        (1, "8192", "--format png --dpi 2400"),
        (1, "2048", "--format tts --dpi 2400"),
        (2, "999", "--copies 1000"),
        (2, "2400", "--format png --dpi 2401"),
        (2, "12.7", "--bleed 13mm"),
    ]:
        yield Job(f"cards {flags}", words, deck(1000), f"cards {flags}", status)


def corebox() -> Iterator[Job]:
    game = {f"data/{path.name}": path.read_text() for path in (ROOT / "data").glob("*.json")}
    game["rulepress.toml"] = 'game = "corebox"'
    yield Job("games of a study", "100000000", {**game, "a.md": block("study", "id: a\ngames: 100000001\nseed: 1")})
    for name, key, words in [("scenarios", "round_limit", "200"), ("combat", "max_mechs", "6"), ("combat", "die", "100")]:
        edited = re.sub(rf'"{key}": \d+', f'"{key}": 1000000', game[f"data/{name}.json"])
        yield Job(f"Corebox's {key}", words, {**game, f"data/{name}.json": edited})
