"""Rolls, custom dice and scripts."""

import re
from collections.abc import Iterator

from . import FORMAT_2, PACKET, Job, block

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
# Status 2 is for an argument that is out of range.
COMMANDS = [
    (2, "batch --games 1000000001"),
    (2, "batch --games 1 --threads 1025"),
    (2, "batch --games 1 --shard 1/100001"),
    (2, f"game --seed {2**53}"),
    (1, "odds d6 --sample 10000001 --seed 1"),
    (1, "odds 10001d6"),
    (1, "odds d1000001"),
    (1, "odds " + "d6+" * 200 + "1"),
    (1, "odds " + "(" * 33 + "d6" + ")" * 33),
]


def rules_in(script: str, parts: set[str]) -> list[str]:
    text = (PACKET / "data" / "rules" / f"{script}.rhai").read_text()
    names = re.findall(r"^fn (\w+)", text, re.MULTILINE)
    return [f"{script}.{name}" for name in names if name not in parts]


def commands() -> Iterator[Job]:
    runaways = rules_in("runaway", {"part", "round"})
    refused = [(1, f"run {rule} --seed 1") for rule in runaways]
    refused += [(1, f"odds --rule {rule}") for rule in runaways + rules_in("huge", {"stride"})]
    refused += [(1, f"odds {roll}") for roll in ROLLS]
    for status, command in refused + COMMANDS:
        yield Job(command, "", None, command, status)


def custom_dice() -> Iterator[Job]:
    def listed(count: int) -> str:
        """Symbols whose names differ in several letters, so that none is taken for a slip."""
        return ", ".join(f"{n:03}".translate(str.maketrans("0123456789", "abcdfghijk")) * 2 for n in range(count))

    figure = {**FORMAT_2, "a.md": block("figure", "draw: dice")}
    for name, words, dice in [
        ("kinds", "200 kinds", "".join(f"die{n}: [hit, blank]\n" for n in range(100_000))),
        ("listed sides", "1000 faces", f"red: [{'hit, ' * 200_000}]"),
        ("counted sides", "1000 faces", "red: {hit: 1000000000000}"),
        ("symbols", "200 symbols", f"red: [{listed(1000)}]"),
        ("a number on a face", "1000000", "red: [1000001, hit]"),
    ]:
        yield Job(name, words, {**figure, "data/dice.yaml": dice})
    rule = 'fn totals(it) { symbols("a", it.pool) }\nfn each(it) { faces("a", it.pool) }'
    files = {**FORMAT_2, "data/dice.yaml": f"red: [{listed(200)}]\nblue: [{listed(6)}]", "data/rules/a.rhai": rule}
    yield Job("a pool", "10001", files, """run a.totals --seed 1 --input '{"pool": "10001 red"}'""")
    yield Job("odds of one symbol", "too large", files, "odds '10000 red' --of aaaaaa")
    for asked in ["totals", "each"]:
        for pool in ["20 red", "200 blue"]:
            yield Job(f"odds of {pool}, {asked}", "too large", files, f"""odds --rule a.{asked} --input '{{"pool": "{pool}"}}'""")


def random_tables() -> Iterator[Job]:
    rows = "name,weight\n" + "".join(f"n{n},{n % 7 + 1}\n" for n in range(20_000))
    rule = """
        fn one(it) { roll_on("a", data.rows, #{weight: "weight"}).name }
        fn three(it) { [one(it), one(it), one(it)] }
        fn endless(it) { loop { one(it); } }
        fn heavy(it) { roll_on("a", [#{weight: 1000000000000}, #{weight: 0.000001}], #{weight: "weight"}) }
        fn wide(it) { roll_on("a", [#{roll: "1-5"}, #{roll: "6+"}], #{range: "roll", dice: "1000d1000"}) }
    """
    files = {**FORMAT_2, "data/rows.csv": rows, "data/rules/a.rhai": rule}
    yield Job("odds of three rolls", "too large", files, "odds --rule a.three")
    yield Job("rolls without end", "steps", files, "run a.endless --seed 1")
    yield Job("weights", "no die", files, "run a.heavy --seed 1")
    yield Job("odds of a huge die", "too large", files, "odds --rule a.wide")
