"""The bottom bar's buttons: those that the moment needs most, as far as there is room."""

from collections.abc import Sequence

from hexfront.text.names import noun
from hexfront.text.objectives import battle_result
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.host import BattleHost, Host
from hexfront.ui.battle.hud import bar
from hexfront.ui.battle.order_panels import hint
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.controls import Button

MOST_BUTTONS = 9
"""On the whole screen. The menu has the rest."""

_BY_NEED = "power chat next_unit undo hint inspect next_site redo players speed group"
_FROM_THE_LEFT = "players chat inspect group power next_site redo hint undo next_unit speed"
"""Those that come and go are on the left, so that no other moves from under the pointer."""


def battle_bar(host: BattleHost, room: int, offered: Sequence[Button]) -> Widget:
    """With at most `room` buttons, but always its last. Add-ons have `offered` theirs."""
    client, state = host.client, host.client.view
    wanted = [*offered]
    if state.outcome:
        words, last = (
            f"{battle_result(state)}.",
            host.button("end_turn", tr("Result"), primary=True),
        )
    elif state.to_move not in client.own_sides:
        words = tr("{mover} is to move.", mover=host.commanders[state.to_move].name)
        last = host.button("skip", lit=host.skipping)
        wanted.append(speed_button(host))
    else:
        pointed = host.cursor if host.window.settings.danger_overlay else None
        words = hint(host.selection, client.standing, pointed) if host.selection else ""
        last = host.button("end_turn", primary=True)
        wanted += _for_orders(host)
    shown = _in_order(_in_order(wanted, _BY_NEED)[: max(0, room - 1)], _FROM_THE_LEFT)
    return bar(host.hint_line(words), *shown, last)


def speed_button(host: Host) -> Button:
    speed = noun(host.window.settings.animation)
    return host.button("speed", tr("Speed: {animation}", animation=speed))


def power_button(host: Host) -> Button | None:
    view = host.viewpoint.view
    if (officer := view.scenario.officer(view.to_move)) and (use := host.actions().get("power")):
        return Button("power", tr("Use {power}", power=tr_data(officer.power.title)), use, lit=True)
    return None


def _in_order(buttons: Sequence[Button], ids: str) -> list[Button]:
    return sorted(buttons, key=lambda each: ids.split().index(each.id))


def _for_orders(host: BattleHost) -> list[Button]:
    actions, selection = host.actions(), host.selection
    shown = {
        "next_unit": True,
        "undo": host.game.local or not host.client.view.scenario.fog,
        "redo": "redo" in actions and not host.selected,
        "next_site": selection and selection.open_sites and not host.selected,
    }
    buttons = [host.button(name) for name, needed in shown.items() if needed]
    return [*buttons, *filter(None, [power_button(host)])]
