"""What a bot may ask of a state, so that it need hard-code nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hexfront.rules import movement
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.danger import harm_at
from hexfront.rules.enemy_reach import EnemyReach
from hexfront.rules.fog.vision import sightings, view_of, visible_cells
from hexfront.rules.ground import IMPASSABLE
from hexfront.rules.movement import reach
from hexfront.rules.scripting.facts import goal_status
from hexfront.rules.state import Sighting, State


class Task(NamedTuple):
    """One of a map's own objectives."""

    text: str
    side: int
    bonus: bool
    status: str


@dataclass(frozen=True)
class Objectives:
    """Every way in which the battle can be won. The tables are by side."""

    rout: bool
    headquarters: dict[int, list[Cell]]
    keys: list[Cell]
    points_to_win: int | None
    round_limit: int | None
    survive: dict[int, int]
    exits: dict[int, list[Cell]]
    tasks: list[Task]


def objectives(state: State) -> Objectives:
    scenario, victory, sites = state.scenario, state.rules.victory, state.board.sites
    homes, exits = dict[int, list[Cell]](), dict[int, list[Cell]]()
    for cell in sorted(scenario.ground.headquarters if victory.hq else ()):
        if (home := sites[cell].home) is not None and state.owners.get(cell) == home:
            homes.setdefault(home, []).append(cell)
    for side, cell in scenario.objectives.exits:
        exits.setdefault(side, []).append(cell)
    return Objectives(
        victory.rout,
        homes,
        [cell for cell, site in sites.items() if site.key and victory.points],
        scenario.objectives.points_to_win,
        scenario.round_limit,
        dict(scenario.objectives.survive),
        exits,
        [Task(g.text, g.side, g.bonus, goal_status(state, g)) for g in scenario.script.goals],
    )


def move_cost(state: State, unit: Unit, cell: Cell) -> int | None:
    cost = state.scenario.ground.costs[state.kind(unit).movement][cell]
    return None if cost == IMPASSABLE else cost


def cover(state: State, unit: Unit, cell: Cell) -> int:
    return state.scenario.ground.shield(state.kind(unit), cell)


def visible(state: State) -> set[Cell]:
    return visible_cells(state, _viewer(state))


def last_seen(state: State) -> list[Sighting]:
    return sightings(view_of(state, _viewer(state)))


def distances(state: State, unit: Unit, goals: Iterable[Cell]) -> dict[Cell, int]:
    """From each hex, the movement points to the nearest goal over the ground alone.

    A goal on which the unit cannot stand is reached from beside it, for one point.
    """
    return movement.distances(state.scenario, state.kind(unit).movement, goals)


def threats(state: State) -> dict[Cell, list[Unit]]:
    """By hex, the known enemies whose weapons could reach it in their next turn."""
    view = view_of(state, _viewer(state))
    enemies, found = EnemyReach(view, _viewer(state)), dict[Cell, list[Unit]]()
    for enemy in filter(lambda each: view.army.get(each.id), enemies.enemies):
        for cell in sorted(enemies.of([enemy])[0]):
            found.setdefault(cell, []).append(enemy)
    return found


def danger(state: State, unit: Unit) -> dict[Cell, int]:
    """For each hex where the unit could stop, the most hp that known enemies could then take."""
    view = view_of(state, unit.side)
    stops = [cell for cell in reach(view, unit) if cell == unit.cell or not view.army.at(cell)]
    return dict.fromkeys(stops, 0) | {c: harm.hp for c, harm in harm_at(view, unit, stops).items()}


def _viewer(state: State) -> int:
    return state.to_move if state.viewer is None else state.viewer
