"""Games that are scripts. Their rules are in `limits/data/rules/games.rhai`."""

from collections.abc import Iterator

from . import PACKET, Job, block

SCRIPT = "data/rules/games.rhai"


def game(rule: str, more: str = "", players: int = 2) -> dict[str, str]:
    settings = f'format = 2\n[[games]]\nid = "a"\nrule = "games.{rule}"\nplayers = {players}\n{more}'
    return {"rulepress.toml": settings, SCRIPT: (PACKET / SCRIPT).read_text()}


def games() -> Iterator[Job]:
    yield Job("seats", "8", game("toss", players=9))
    yield Job("look_ahead", "1000", game("toss", 'score = "games.toss"\nlook_ahead = 1001'))
    yield Job("playouts", "playouts", game("toss"), "game --bots search:100001", 2)
    yield Job("games of a batch", "1000000000", game("toss"), "batch --games 1000000001", 2)
    yield Job("games of a playtest", "10000000", game("toss"), "playtest --games 10000001", 2)
    for rule, words in [
        ("options", "10000 options"),
        ("many_picks", "steps"),
        ("cards_in_a_pile", "20000"),
        ("copies", "20000"),
        ("pieces", "20000"),
        ("piles", "5000"),
        ("boards", "5000"),
        ("counters", "1000"),
        ("columns", "26"),
        ("rows", "99"),
        ("shuffles", "steps"),
        ("deals", "steps"),
        ("walks", "steps"),
        ("finds_lines", "steps"),
    ]:
        yield Job(rule, words, game(rule), "game")
    for rule, words in [("measures", "1000 different"), ("new_measures", "1000 different"), ("huge_measure", "too large")]:
        yield Job(rule, words, game(rule), "batch --games 1000000")
    for rule, words in [("loops", "steps"), ("asks", "stopped"), ("never_done", "10000")]:
        for command in ["game", "game --bots search", "batch --games 1000000", "playtest"]:
            yield Job(f"{command}, {rule}", words, game(rule), command)
    yield Job("search, in a game that runs away later", "steps", game("loops_later"), "game --bots search")
    yield Job("a bot that never answers", "steps", game("toss", 'bots = { a = "games.loops" }'), "game --bots a")
    yield Job("a score that never comes", "steps", game("never_done", 'score = "games.loops"'), "game --bots search")
    entrants = ", ".join(f"search:{n + 1}" for n in range(21))
    for name, words, study in [
        ("a round robin", "20", f"games: 2\nround_robin: {{bots: [{entrants}]}}"),
        ("a chart", "400", "solve: true\nstate: {a: 0, b: 0}\npositions: {a: 1..1000000, b: 1..1000000}"),
        ("games of a study", "100000000", "games: 100000001"),
    ]:
        yield Job(name, words, {**game("toss"), "a.md": block("study", f"id: a\n{study}")})


def solving() -> Iterator[Job]:
    for rule, words in [("options", "10000 options"), ("loops", "steps"), ("asks", "1000"), ("wide_resolve", "too many ways")]:
        yield Job(rule, words, game(rule), "solve")


def hopeless() -> Iterator[Job]:
    """Nothing tells these from a large game that can be solved, until they reach a limit of `solve`."""
    yield Job("positions", "3000000", game("never_done"), "solve")
    yield Job("paths", "too large", game("wide"), "solve")
    yield Job("memory", "GB", game("keeps_a_log"), "solve")
