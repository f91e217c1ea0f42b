"""Hexfront: a turn-based hex wargame.

The names here are the whole public API, for writing bots; docs/bots.md describes them.
"""

from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import View
from hexfront.rules.army import Unit
from hexfront.rules.combat import forecast
from hexfront.rules.commands import Build, EndTurn, IllegalCommand, Order, UsePower
from hexfront.rules.execute import execute
from hexfront.rules.legal import builds_at, legal_commands, orders_at, ready_units
from hexfront.rules.movement import reach
from hexfront.rules.state import State
from hexfront.text.refusals import refusal_text

IllegalCommand.wording = refusal_text

__all__ = [
    "Build",
    "Decision",
    "EndTurn",
    "IllegalCommand",
    "Order",
    "Reason",
    "State",
    "Unit",
    "UsePower",
    "View",
    "builds_at",
    "execute",
    "forecast",
    "legal_commands",
    "orders_at",
    "reach",
    "ready_units",
]
