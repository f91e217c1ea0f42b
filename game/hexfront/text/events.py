"""Events as lines of the log."""

from typing import assert_never

from hexfront.rules import events as ev
from hexfront.rules.abilities import ability_named
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.state import State
from hexfront.text.abilities import ability_title, titled, weather_title
from hexfront.text.grammar import counted
from hexfront.text.names import noun, own_name, side_title, title, unit_noun, unit_title
from hexfront.text.objectives import battle_result, verdict
from hexfront.text.officers import rank_title
from hexfront.text.translation import tr, tr_data, tr_noop

_GOAL_NEWS = {
    (True, True): tr_noop("Bonus won: {text}"),
    (True, False): tr_noop("Bonus lost: {text}"),
    (False, True): tr_noop("Objective met: {text}"),
    (False, False): tr_noop("Objective failed: {text}"),
}
"""By whether it is a bonus, and whether it is done."""


def goal_news(event: ev.GoalSettled) -> str:
    return tr(_GOAL_NEWS[event.bonus, event.done], text=tr_data(event.text))


def _is_news(view: State, unit: Unit, name: str) -> bool:
    """Of a perk's choice, and of an ability that comes in every turn, only the effects are told."""
    ability = ability_named(view, unit, name)
    return name not in view.rules.perks and not (
        ability and ability.when in ("turn", "beside_friend")
    )


def describe(event: ev.Event, view: State) -> tuple[str, int | None, Cell | None] | None:
    """An event's line in the log, with the side that it is about and where it happened."""
    board = view.board

    def about(unit: Unit, line: str, **values: object) -> tuple[str, int, Cell]:
        words = tr(line, unit=unit_title(unit), at=board.name(unit.cell), **values)
        return words, unit.side, unit.cell

    match event:
        case ev.Moved(unit, path):
            line = tr_noop("{unit} moved to {to}") if path[1:] else tr_noop("{unit} seen at {to}")
            return about(unit, line, to=board.name(path[-1]))
        case ev.Attacked(attacker, target, damage, return_fire) if attacker and target:
            line = tr_noop("{unit} hit {target}: −{damage}")
            line = tr_noop("{unit} fired back at {target}: −{damage}") if return_fire else line
            return about(attacker, line, target=unit_noun(target), damage=damage)
        case ev.Attacked(None, target, damage) if target:
            return about(target, tr_noop("{unit} hit from the fog: −{damage}"), damage=damage)
        case ev.Attacked(attacker) if attacker:
            return about(attacker, tr_noop("{unit} fired into the fog"))
        case ev.Destroyed(unit):
            return about(unit, tr_noop("{unit} destroyed"))
        case ev.Ambushed(unit):
            return about(unit, tr_noop("{unit} ambushed"))
        case ev.Boarded(unit, carrier):
            return about(unit, tr_noop("{unit} boarded {carrier}"), carrier=unit_noun(carrier))
        case ev.Unloaded(unit):
            return about(unit, tr_noop("{unit} landed at {at}"))
        case ev.CaptureAdvanced(unit, needed):
            line = tr_noop("{unit} capturing: {done}/{needed}")
            return about(unit, line, done=unit.capture_progress, needed=needed)
        case ev.Captured(cell, side):
            kind = title(board.sites[cell].kind)
            return tr("{kind} at {at} captured", kind=kind, at=board.name(cell)), side, cell
        case ev.Built(unit):
            return about(unit, tr_noop("{unit} built at {at}"))
        case ev.Arrived(unit):
            return about(unit, tr_noop("{unit} arrived at {at}"))
        case ev.Promoted(unit) if rank := rank_title(unit, view.rules):
            return about(unit, tr_noop("{unit} is now {rank}"), rank=rank)
        case ev.PowerUsed(side) if officer := view.scenario.officer(side):
            name, power = tr_data(officer.title), tr_data(officer.power.title)
            return tr("{officer} uses {power}", officer=name, power=power), side, None
        case ev.Struck(unit, damage):
            return about(unit, tr_noop("{unit} lost {damage} hp"), damage=damage)
        case ev.Readied(unit):
            return about(unit, tr_noop("{unit} may act again"))
        case ev.Used(unit, name) if _is_news(view, unit, name):
            return about(
                unit, tr_noop("{unit} used {ability}"), ability=ability_title(view, unit, name)
            )
        case ev.Pushed(unit):
            return about(unit, tr_noop("{unit} forced to {at}"))
        case ev.Dropped(unit, path):
            line = tr_noop("{unit} landed at {at}") if path[1:] else tr_noop("{unit} seen at {to}")
            line = (
                tr_noop("{unit} moved to {to}") if path[0] in board.neighbours(unit.cell) else line
            )
            return about(unit, line, to=board.name(unit.cell))
        case ev.StatusChanged(unit, name):
            has, status = name in dict(unit.statuses), titled(name, view.rules.statuses[name])
            line = tr_noop("{unit}: {status}") if has else tr_noop("{unit}: {status} ends")
            return about(unit, line, status=status)
        case ev.PerkChosen(unit, name):
            perk = titled(name, view.rules.perks[name])
            return about(unit, tr_noop("{unit} chose {perk}"), perk=perk)
        case ev.Resupplied(unit):
            return about(unit, tr_noop("{unit} resupplied"))
        case ev.Merged(unit):
            return about(unit, tr_noop("{unit} joined its neighbour"))
        case ev.Smoked(cells) if cells:
            cell = cells[len(cells) // 2]
            return tr("Smoke at {at}", at=board.name(cell)), None, cell
        case ev.Mined((cell, *_), side):
            return tr("Mines laid at {at}", at=board.name(cell)), side, cell
        case ev.Swept((cell, *_)):
            return tr("Mines cleared at {at}", at=board.name(cell)), None, cell
        case ev.Detonated(cell, side):
            return tr("A mine goes off at {at}", at=board.name(cell)), side, cell
        case ev.Wrecked(cell) if cell in board.sites:
            kind = title(board.sites[cell].kind)
            return tr("{kind} at {at} is out of use", kind=kind, at=board.name(cell)), None, cell
        case ev.WeatherChanged(name):
            return tr("Weather: {weather}", weather=weather_title(name, view.rules)), None, None
        case ev.Repaired(unit, hp, 0):
            return about(unit, tr_noop("{unit} regained {hp} hp"), hp=hp)
        case ev.Repaired(unit, hp, cost):
            return about(unit, tr_noop("{unit} regained {hp} hp for {cost}"), hp=hp, cost=cost)
        case ev.Scored(side, points):
            score = counted(points, "point")
            return tr("{side} has {points}", side=side_title(side), points=score), side, None
        case ev.TurnBegan(side, number):
            mover = side_title(side)
            return tr("Round {number}: {side}'s turn", number=number, side=mover), side, None
        case ev.Told(text, cell, _, speaker):
            said = tr_data(text)
            return f"{own_name(speaker)}: {said}" if speaker else said, None, cell
        case ev.Left(unit):
            return about(unit, tr_noop("{unit} left the field"))
        case ev.Defected(unit):
            return about(unit, tr_noop("{unit} went over to {side}"), side=side_title(unit.side))
        case ev.Ceded(cell, side) if cell in board.sites:
            site, at, owner = title(board.sites[cell].kind), board.name(cell), side_title(side)
            return tr("{site} at {at} is now {side}", site=site, at=at, side=owner), side, cell
        case ev.Reshaped((cell, *_), terrain):
            at, ground = board.name(cell), noun(terrain)
            return tr("The ground at {at} is now {terrain}", at=at, terrain=ground), None, cell
        case ev.Revealed((cell, *_), side):
            return tr("The fog lifts at {at}", at=board.name(cell)), side, cell
        case ev.Answered(side, text):
            return (
                tr("{side} chooses: {text}", side=side_title(side), text=tr_data(text)),
                side,
                None,
            )
        case ev.GoalSettled(_, side):
            return goal_news(event), side, None
        case ev.SideOut(side, "surrender"):
            return tr("{side} surrenders", side=side_title(side)), side, None
        case ev.SideOut(side):
            return tr("{side} is out", side=side_title(side)), side, None
        case ev.GameEnded(outcome):
            return battle_result(view) if view.outcome else verdict(outcome), None, None
        case ev.Paid() | ev.Fired() | ev.Used():
            return None
        # Only a faulty server sends these: the cases above take all that a game gives.
        case ev.Attacked() | ev.Promoted() | ev.PowerUsed():
            return None
        case ev.Ceded() | ev.Reshaped() | ev.Revealed() | ev.Wrecked():
            return None
        case ev.Smoked() | ev.Mined() | ev.Swept():
            return None
        case _:
            assert_never(event)
