"""A hint puts first the order that can least wait, and words a reason that is true."""

import pytest

from hexfront.players.decision import Decision, Plan
from hexfront.players.protocol import View
from hexfront.rules.commands import Order
from hexfront.rules.fog.vision import view_of
from hexfront.session.advice import most_urgent_decision
from tests.support import position, unit_at

FIELD = "...............\n" * 5 + "red tank 0,0\nblue tank 14,4\n"
STROLL = (0, 0), (1, 0)


class Planned:
    """Has one plan, of orders as the hexes of a unit, of where it goes, and of any target."""

    def __init__(self, state, orders):
        cell = state.board.cell
        self.plan = [
            Order(unit_at(state, *start).id, cell(to), *(["attack", cell(aim[0])] if aim else []))
            for start, to, *aim in orders
        ]

    def decide(self, view):
        plan = sorted(self.plan, key=lambda order: order.unit != view.unit)
        return Decision(plan[:1], plans=(Plan("", tuple(plan), 0, {}, chosen=True),))


@pytest.mark.parametrize(
    ("pieces", "orders", "what", "why"),
    [
        (
            "red flak 5,2\nblue infantry 7,2 hp=1\nred infantry 2,3\nred hq 3,4\n"
            "blue infantry 3,4 capture_progress=5",
            [STROLL, ((5, 2), (6, 2), (7, 2)), ((2, 3), (2, 4), (3, 4))],
            "Attack the infantry with the infantry.",
            "It is capturing the HQ at 3,4. That slows its capture",
        ),
        (
            "red infantry 9,4 hp=1 vip\nred flak 2,1\nblue infantry 0,2 hp=1",
            [STROLL, ((2, 1), (1, 1), (0, 2)), ((9, 4), (6, 4))],
            "Move the infantry along the arrow.",
            "Where it stands, the tank at 14,4 could destroy it.",
        ),
        (
            "red infantry 4,2\nred tank 3,3\nblue tank 6,2 hp=6",
            [STROLL, ((4, 2), (5, 2), (6, 2)), ((3, 3), (6, 3), (6, 2))],
            "Attack the tank with the infantry.",
            "Then the tank at 3,3 can finish it.",
        ),
        (
            "red howitzer 5,2\nred flak 3,2\nblue infantry 6,2 hp=1",
            [STROLL, ((5, 2), (4, 1)), ((3, 2), (5, 2), (6, 2))],
            "Move the howitzer along the arrow.",
            "That leaves its hex to the flak at 3,2.",
        ),
        (
            "red flak 5,2\nblue infantry 7,2 hp=1 vip",
            [STROLL, ((5, 2), (6, 2), (7, 2))],
            "Attack the infantry with the flak.",
            "That wins the battle.",
        ),
    ],
)
def test_what_can_least_wait_comes_first(app, pieces, orders, what, why):
    from hexfront.ui.inspector.finding import Finding
    from hexfront.ui.inspector.hint import advice

    view = view_of(position(FIELD + pieces), 0)
    decision = most_urgent_decision(Planned(view, orders), View(view, explain=True))
    said = advice(Finding(view, decision))
    assert said[0] == what and said[1].startswith(why)
