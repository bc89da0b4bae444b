"""One question put to icepool: `peer.py NAME` prints the time that it took, and the answer."""

import json
import sys
import time
from collections.abc import Callable
from functools import cache

from icepool import Die, d, map as map_dice, tupleize


@cache
def risk_round(attackers: int, defenders: int) -> Die:
    """How many pairs the attacker wins."""

    def won(attack: tuple[int, ...], defense: tuple[int, ...]) -> int:
        return sum(a > b for a, b in zip(reversed(attack), reversed(defense)))

    return map_dice(won, d(6).pool(attackers).expand(), d(6).pool(defenders).expand())


def risk_battle(armies: int) -> Die:
    def fight(attackers: int, defenders: int) -> Die | tuple[int, int]:
        if attackers == 0 or defenders == 0:
            return attackers, defenders
        dice = min(attackers, 3), min(defenders, 2)
        return risk_round(*dice).map(lambda won: (attackers - min(dice) + won, defenders - won))

    return Die([(armies, armies)]).map(fight, repeat="inf").map(lambda _, defenders: defenders == 0)


QUESTIONS: dict[str, Callable[[], Die]] = {
    "30d100": lambda: 30 @ d(100),
    "100d100": lambda: 100 @ d(100),
    "300d6": lambda: 300 @ d(6),
    "100d10kh50": lambda: d(10).highest(100, 50),
    "50d20kh10": lambda: d(20).highest(50, 10),
    "200d10>=7": lambda: 200 @ (d(10) >= 7),
    "risk": lambda: risk_battle(30),
}


def main() -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    die = QUESTIONS[sys.argv[1]]()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    outcomes = {json.dumps(value): str(die.probability(value)) for value in die.outcomes()}
    print(json.dumps({"wall": wall, "cpu": cpu, "outcomes": outcomes}))


if __name__ == "__main__":
    main()
