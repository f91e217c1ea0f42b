"""Hexfront: a turn-based hex wargame.

The names here are the public API for writing bots, which docs/bots.md describes. The only other
public module is `hexfront.env`, which docs/learning.md describes.
"""

from hexfront.api import (
    cover,
    danger,
    distances,
    extend,
    last_seen,
    load,
    move_cost,
    objectives,
    picture,
    play,
    player,
    prepare_simulation,
    question,
    ratings,
    ratings_from,
    simulate,
    threats,
    visible,
)
from hexfront.errors import HexfrontError
from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import View
from hexfront.players.simulation import Simulation
from hexfront.rules import events
from hexfront.rules.abilities import abilities_of
from hexfront.rules.army import Unit
from hexfront.rules.combat import forecast
from hexfront.rules.commands import Answer, Build, EndTurn, IllegalCommand, Order, UsePower
from hexfront.rules.consequences import consequences
from hexfront.rules.economy import army_value, income
from hexfront.rules.execute import execute
from hexfront.rules.fog.vision import view_of
from hexfront.rules.legal import builds_at, legal_commands, orders_at, ready_units
from hexfront.rules.movement import reach
from hexfront.rules.state import State
from hexfront.text.board import board_text
from hexfront.text.refusals import refusal_text

IllegalCommand.wording = refusal_text
State.as_text, State.as_png = board_text, picture

__all__ = [
    "Answer",
    "Build",
    "Decision",
    "EndTurn",
    "HexfrontError",
    "IllegalCommand",
    "Order",
    "Reason",
    "Simulation",
    "State",
    "Unit",
    "UsePower",
    "View",
    "abilities_of",
    "army_value",
    "builds_at",
    "consequences",
    "cover",
    "danger",
    "distances",
    "events",
    "execute",
    "extend",
    "forecast",
    "income",
    "last_seen",
    "legal_commands",
    "load",
    "move_cost",
    "objectives",
    "orders_at",
    "play",
    "player",
    "prepare_simulation",
    "question",
    "ratings",
    "ratings_from",
    "reach",
    "ready_units",
    "simulate",
    "threats",
    "view_of",
    "visible",
]
