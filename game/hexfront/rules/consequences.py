"""All that an order would bring about, with the abilities that it sets off."""

from typing import NamedTuple

from hexfront.rules import events as ev
from hexfront.rules.check import check_order
from hexfront.rules.commands import Order
from hexfront.rules.orders import carry_out
from hexfront.rules.state import State


class Consequences(NamedTuple):
    """The outcome of an order. It is exact unless something hidden is in the way."""

    after: State
    events: tuple[ev.Event, ...]
    hp: dict[int, int]
    """By id, the hp that each unit gains, or loses if negative. One that is lost loses all."""


def consequences(view: State, order: Order) -> Consequences:
    """Before any of the map's triggers. Raises IllegalCommand, as `execute` does."""
    events: list[ev.Event] = []
    after = carry_out(view, order, check_order(view, order), events)
    boarded = {event.unit.id for event in events if isinstance(event, ev.Boarded)}
    hp = {
        key: change
        for key, old, new in after.army.by_id.changes_since(view.army.by_id)
        if old and key not in boarded and (change := (new.hp if new else 0) - old.hp)
    }
    return Consequences(after, tuple(events), hp)
