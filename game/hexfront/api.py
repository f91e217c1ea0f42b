"""The functions that exist only for the public API: playing a map, and what a bot may ask.

What is slow to import is imported on use, since every bot's process imports this.
"""

import reprlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from math import isfinite
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
from msgspec.structs import replace

from hexfront.errors import HexfrontError, WrongUsage
from hexfront.files.checked import overlay
from hexfront.players.decision import Decision, Rating, Ratings
from hexfront.players.extension import Extendable, Extension, Goals, Term
from hexfront.players.guard import BotFault
from hexfront.players.protocol import Player, Progress, View, prepare
from hexfront.players.registry import is_stranger, make_player, parse_seat
from hexfront.players.seat import Seat
from hexfront.players.simulation import Simulating, Simulation
from hexfront.rules import movement
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.combat import shield
from hexfront.rules.commands import Order
from hexfront.rules.danger import harm_at
from hexfront.rules.enemy_reach import EnemyReach
from hexfront.rules.fog.vision import sightings, view_of, visible_cells
from hexfront.rules.ground import IMPASSABLE
from hexfront.rules.movement import reach
from hexfront.rules.questions import open_question
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.script import Question
from hexfront.rules.scripting.facts import goal_status
from hexfront.rules.state import Sighting, State
from hexfront.text.script import goals_shown


def load(
    name_or_path: str | Path, *, rules: str | None = None, fog: bool | None = None, seed: int = 0
) -> State:
    """The start of a map, or the present of a save. Raises HexfrontError."""
    from hexfront.authoring.library import find_map
    from hexfront.authoring.maps import load_map
    from hexfront.storage.rulesets import load_rules
    from hexfront.storage.saves.files import is_save, read_save

    if is_save(path := Path(name_or_path)):
        if rules is not None or fog is not None:
            raise WrongUsage(f"{path} is a save, which holds its own rules and fog")
        return read_save(path).present
    overrides = {} if fog is None else {"fog": str(fog).lower()}
    return load_map(
        find_map(name_or_path), load_rules(rules) if rules else None, seed, overrides
    ).state


def player(name: str) -> Player:
    """A new bot, named as after --players, and ready to decide. Raises HexfrontError."""
    if (seat := parse_seat(name)).is_human:
        raise WrongUsage("the player 'human' needs a window; name a bot")
    prepare(bot := make_player(seat))
    return bot


def extend(
    level: str,
    terms: Mapping[str, Term] | None = None,
    goals: Mapping[str, Goals] | None = None,
) -> type[Player]:
    """The class of a bot that plays as a bundled level does, with these terms and goals added.

    It takes a table of settings, as the level does. Raises HexfrontError.
    """
    seat, extension = _level(level, Extendable), Extension(terms, goals)

    class Bot:
        extends = seat.name

        def __init__(self, settings: Mapping[str, Any] | None = None) -> None:
            whole = overlay(seat.settings, settings or {})
            self._level = cast(Extendable, make_player(replace(seat, settings=whole)))
            self._level.extension = extension

        def prepare(self, progress: Progress) -> None:
            prepare(self._level, progress)

        def decide(self, view: View) -> Decision:
            return self._level.decide(view)

    return Bot


def simulate(state: State, by: str = "marshal") -> Simulation:
    """The position in the fast simulation, with that level's evaluation. Raises HexfrontError."""
    if not isinstance(state, State):
        raise WrongUsage(f"{state!r} is not a state; a view has one, and hexfront.load gives one")
    if state.outcome:
        raise WrongUsage("that battle is over")
    return _simulating(by, repr(parse_seat(str(by)).settings)).simulate(state)


def prepare_simulation(progress: Progress = lambda done, parts: None) -> None:
    """For a bot's `prepare`: load the simulation's machine code, compiling it if need be."""
    prepare(make_player(Seat("marshal")), progress)


@lru_cache(maxsize=8)
def _simulating(level: str, settings: str) -> Simulating:
    """It has the tables of the last scenario, so it is kept while its settings stay the same."""
    return cast(Simulating, make_player(_level(level, Simulating)))


def _level(name: str, ability: type) -> Seat:
    seat = parse_seat(name) if isinstance(name, str) else None
    if not seat or seat.is_human or is_stranger(seat) or not isinstance(make_player(seat), ability):
        raise WrongUsage(f"{name!r} is not the name of a bundled level, such as 'veteran'")
    return seat


def play(
    state: State,
    players: Sequence[str | Player],
    seed: int = 0,
    *,
    rounds: int = 60,
    save: str | Path | None = None,
) -> State:
    """The state when the game ends, or after `rounds` more. An object's own errors pass through."""
    from hexfront.session.client import Forfeit
    from hexfront.session.match import Match
    from hexfront.session.session import Session
    from hexfront.storage.saves.files import write_save

    sides = true_state(state).scenario.sides
    if isinstance(players, str) or not 0 < len(players) <= len(sides):
        raise WrongUsage(f"players must be a list of 1 to {len(sides)} players, not {players!r}")
    named = [*players, *[players[-1]] * (len(sides) - len(players))]
    bots = iter([_bot(each) for each in named])
    seats = dict(zip(sides, map(_seat, named), strict=True))
    start = replace(state, scenario=replace(state.scenario, seed=seed))
    match = Match(start, seats, make_bot=lambda _: next(bots))
    for _, answer in Session(match).run_bots(before_round=state.round + rounds):
        if isinstance(answer, Forfeit):
            who = f"{SIDE_NAMES[answer.side]} ({seats[answer.side].name})"
            raise HexfrontError(f"{who} {answer.reason}")
    if save:
        write_save(Path(save), match.record())
    return match.state


def ratings(state: State, unit: Unit, by: str | Player = "wedge") -> dict[Cell, Rating]:
    """How a player rates each hex for a ready unit, if it moved next. Empty if it rates none."""
    if unit.side != state.to_move or unit.acted:
        raise WrongUsage(f"the {unit.kind} at {state.board.name(unit.cell)} is not ready to move")
    view = View(view_of(state, state.to_move), unit=unit.id, explain=True)
    try:
        found = _bot(by).decide(view).ratings
    except BotFault as fault:
        raise HexfrontError(f"{by} {fault}") from fault
    return {row.cell: row for row in found.rows()} if found else {}


def ratings_from(scores: Mapping[Order, float | Mapping[str, float]]) -> Ratings | None:
    """For a decision: one unit's orders, each with a number or its terms. A hex shows its best."""
    if not (isinstance(scores, Mapping) and all(isinstance(each, Order) for each in scores)):
        raise WrongUsage(f"ratings_from takes a dict of orders, not {reprlib.repr(scores)}")
    if len({order.unit for order in scores}) > 1:
        raise WrongUsage("ratings_from takes the orders of only one unit")
    best: dict[Cell, tuple[Order, Mapping[str, float]]] = {}
    for order, score in scores.items():
        terms = score if isinstance(score, Mapping) else {"score": score}
        if "T" in terms or not all(isinstance(v, Real) and isfinite(v) for v in terms.values()):
            raise WrongUsage(
                f"a score is a finite number, or a dict of such terms without their sum T, "
                f"not {reprlib.repr(score)}"
            )
        if order.to not in best or sum(terms.values()) > sum(best[order.to][1].values()):
            best[order.to] = order, terms
    names = dict.fromkeys(["G", "R", *(name for _, terms in best.values() for name in terms)])
    columns = {str(n): np.array([t.get(n, 0) for _, t in best.values()], float) for n in names}
    acts = {cell: order for cell, (order, _) in best.items() if order.action != "wait"}
    ground, risk = columns.pop("G"), columns.pop("R")
    return Ratings([*map(int, best)], ground, risk, columns, orders=acts) if best else None


def picture(state: State) -> bytes:
    """As a PNG."""
    from hexfront.ui.sketch import sketch

    sketch(state).save(data := BytesIO(), "PNG")
    return data.getvalue()


def true_state(state: State) -> State:
    if not isinstance(state, State):
        raise WrongUsage(f"{state!r} is not a state; hexfront.load gives one")
    if state.viewer is not None:
        raise WrongUsage("that is one side's view, and a game needs the whole state")
    return state


def _bot(given: str | Player) -> Player:
    if isinstance(given, str):
        return player(given)
    if isinstance(given, type) or not callable(getattr(given, "decide", None)):
        raise WrongUsage(f"{given!r} is no player: give a name, or an object with decide(view)")
    prepare(given)
    return given


def _seat(given: str | Player) -> Seat:
    """A save never loads an object, as it never loads a file."""
    return (
        parse_seat(given) if isinstance(given, str) else Seat(type(given).__name__, from_file=True)
    )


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
        [Task(g.text, g.side, g.bonus, goal_status(state, g)) for g in goals_shown(state)],
    )


def question(state: State) -> Question | None:
    return open_question(state)


def move_cost(state: State, unit: Unit, cell: Cell) -> int | None:
    cost = state.scenario.ground.costs[state.kind(unit).movement][cell]
    return None if cost == IMPASSABLE else cost


def cover(state: State, unit: Unit, cell: Cell) -> int:
    return shield(state, unit, state.kind(unit), cell)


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
