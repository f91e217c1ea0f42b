"""What the trait `safe` and chains of triggers cost, each against its plain case.

Run `python -m ai.benchmarks.scripts` from the checkout. It fails if a ratio is above its target.
"""

import sys
from itertools import product
from time import process_time

from hexfront.authoring.text_positions import read_position
from hexfront.rules.commands import EndTurn, Order
from hexfront.rules.execute import execute
from hexfront.rules.movement import reach
from hexfront.storage.rulesets import load_rules

TARGET = 3
REPEATS, ORDERS = 5, 20
LINKS = {
    "flags": "when='flag f{0}' then='set f{1}'",
    "one counter": "when='flag f0 {1}' then='add f0 1'",
}


def orders(rules: str, units: int, when: str, hexes: int) -> float:
    """The seconds for an order, as red's front rank moves so far towards an enemy six hexes off."""
    lines = [*["." * 64] * 64, f"trigger 0,0 when='{when}' then='funds red +1' repeat"]
    for side, columns in (("red", range(29, 0, -1)), ("blue", range(35, 64))):
        places = [(column, row) for column in columns for row in range(0, 64, 2)][:units]
        kinds = ("infantry", "tank", "howitzer")
        lines += [f"{side} {kinds[n % 3]} {c},{r}" for n, (c, r) in enumerate(places)]
    state, spent = read_position("\n".join(lines), load_rules(rules)), 0.0
    for unit in state.army.of_side(0)[:ORDERS]:
        column, row = state.board.at(unit.cell)
        to = state.board.cell((column + hexes, row))
        order = Order(unit.id, to if to in reach(state, unit) else unit.cell)
        began = process_time()
        state = execute(state, order)[0]
        spent += process_time() - began
    return spent / ORDERS


def chain(link: str, order: range) -> float:
    """The seconds for the one command that sets off a whole chain."""
    lines = ["....", "red tank 0,0", "blue tank 3,0", "trigger 0,0 when='turn blue' then='set f0'"]
    lines += [f"trigger 0,0 {link.format(n, n + 1)}" for n in order]
    start, times = read_position("\n".join(lines), load_rules()), []
    for _ in range(REPEATS):
        began = process_time()
        after = execute(start, EndTurn())[0]
        times.append(process_time() - began)
        assert len(after.fired) == 1 + len(order)
    return min(times)


def main() -> None:
    rows = {}
    for rules, units, hexes in product(("standard", "theatre"), (20, 200), (0, 2)):
        plain, safe = (
            min(orders(rules, units, when, hexes) for _ in range(REPEATS))
            for when in ("no red unit", "no red unit safe")
        )
        name = f"safe, {rules}, {units} a side, {'advancing' if hexes else 'waiting'}"
        rows[name] = plain, safe
    for (name, link), length in product(LINKS.items(), (100, 900)):
        forwards, backwards = chain(link, range(length)), chain(link, range(length)[::-1])
        rows[f"{length} backwards, by {name}"] = forwards, backwards
    for name, (plain, hard) in rows.items():
        print(f"{name}: {hard * 1000:.2f} ms against {plain * 1000:.2f}, {hard / plain:.1f} times")
    sys.exit(any(hard > TARGET * plain for plain, hard in rows.values()))


if __name__ == "__main__":
    main()
