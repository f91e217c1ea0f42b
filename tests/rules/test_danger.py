"""A hex that is called safe is safe, whatever the enemy does and in whatever order."""

from random import Random

import pytest

from hexfront.rules.commands import EndTurn, Order
from hexfront.rules.execute import execute
from hexfront.rules.legal import attackers_at, orders_at, ready_units
from hexfront.rules.movement import reach
from tests.ai.support import decision_for, rating_at
from tests.support import position, unit_at

KINDS = ["infantry", "rockets", "tank", "flak", "howitzer", "chopper", "halftrack"]
LANE = 11


def attackers_in_any_turn(state, cell):
    """Every enemy that attacks `cell` in some order of blue's moves, by trying them all."""
    start = execute(state, EndTurn())[0]
    found, seen, waiting = set(), set(), [start]
    while waiting:
        state = waiting.pop()
        for unit in ready_units(state):
            for order in (o for to in reach(state, unit) for o in orders_at(state, unit, to)):
                if order.target == cell:
                    found.add(unit.id)
                elif len(ready_units(state)) > 1:
                    after = execute(state, order)[0]
                    if (key := tuple(after.army)) not in seen and not after.outcome:
                        seen.add(key)
                        waiting.append(after)
    return found


def cramped_board(seed, screens):
    """A winding lane, so that units are in one another's way."""
    dice = Random(seed)
    lane = [(column, 1) for column in range(LANE)]
    lane += dice.sample([(column, row) for column in range(LANE) for row in (0, 2)], 2)
    rows = [
        "".join(dice.choice("...=f") if (c, r) in lane else "x" for c in range(LANE))
        for r in range(3)
    ]
    places = sorted(dice.sample(lane, 4 + screens))
    pieces = [
        f"{'red' if number <= screens else 'blue'} {dice.choice(KINDS)} {column},{row}"
        f" hp={dice.choice([1, 3, 10])} stance={dice.choice(['free'] * 4 + ['hold'])}"
        for number, (column, row) in enumerate(places)
    ]
    return position("\n".join(rows + pieces)), places[0]


@pytest.mark.parametrize(("screens", "boards"), [(0, 60), (1, 36)])
@pytest.mark.slow
def test_no_order_of_enemy_moves_reaches_a_safe_hex_and_false_alarms_are_few(screens, boards):
    safe = attacked = false_alarms = 0
    for seed in range(boards):
        state, start = cramped_board(seed, screens)
        unit = unit_at(state, *start)
        rated = decision_for(state, "wedge", *start).ratings
        for cell in reach(state, unit):
            if cell != unit.cell and state.army.at(cell):
                continue
            truth = attackers_in_any_turn(execute(state, Order(unit.id, cell))[0], cell)
            shown = attackers_at(state, unit, cell)
            assert shown or not truth, (seed, state.board.name(cell))
            if not screens and cell not in rated.orders:
                assert bool(rated.R[rated.cells.index(cell)]) == bool(shown), seed
            safe += not shown
            attacked += bool(truth)
            false_alarms += bool(shown and not truth)
    assert min(safe, attacked) > 25
    assert false_alarms < attacked / 10


BEHIND_A_FRIEND = """
    .....
    red chopper 0,0 hp=6
    blue tank 1,0 stance={}
    blue flak 3,0
"""


@pytest.mark.parametrize(("stance", "feared"), [("free", 1), ("guard", 1), ("hold", 0)])
def test_an_enemy_counts_if_the_friend_on_its_firing_hex_can_step_aside(stance, feared):
    state = position(BEHIND_A_FRIEND.format(stance))
    chopper = unit_at(state, 0, 0)
    assert [each.kind for each in attackers_at(state, chopper, chopper.cell)] == ["flak"] * feared
    for player in ("wedge", "veteran", "commander"):
        assert (rating_at(state, decision_for(state, player, 0, 0), 0, 0).R < 0) == feared


@pytest.mark.parametrize(
    ("screen_hp", "tanks", "safe"),
    [(1, 1, True), (1, 2, False), (10, 3, True)],
    ids=["one tank has one attack", "a second drives through", "a lane has room for one"],
)
def test_a_screen_protects_unless_others_could_destroy_it_first(screen_hp, tanks, safe):
    pieces = [f"blue tank {3 + number},0" for number in range(tanks)]
    state = position("\n".join(["......", "red flak 0,0", f"red tank 2,0 hp={screen_hp}", *pieces]))
    flak = unit_at(state, 0, 0)
    assert (not attackers_at(state, flak, flak.cell)) == safe
    assert (not attackers_in_any_turn(state, flak.cell)) == safe


def test_a_third_side_is_no_screen():
    state = position(".....\nred flak 0,0\nblue lifter 2,0\ngreen tank 4,0")
    flak = unit_at(state, 0, 0)
    assert [each.kind for each in attackers_at(state, flak, flak.cell)] == ["tank"]
