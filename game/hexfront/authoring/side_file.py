"""Restoring what an exported map cannot say from the saved position beside it.

The map has the last word: what was changed in Tiled stays changed.
"""

import dataclasses
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from hexfront.authoring.battlefield.draft import Draft
from hexfront.rules.army import Army, Unit
from hexfront.rules.board import Board
from hexfront.rules.fog.vision import meetings, survey
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State
from hexfront.session.record import everyone


def restore_identities(draft: Draft, saved: State) -> None:
    """Give each unit that is still there its id, and keep the sides that have no piece left."""
    draft.sides, draft.under_way = saved.scenario.sides, True
    draft.former_names = frozenset(each.name for each in saved.scenario.script.subjects)
    draft.portraits = dict(saved.scenario.script.pictures)
    units = {unit.id: unit for unit in everyone(saved)}
    for index, piece in enumerate(draft.pieces):
        if piece.number and (unit := units.get(piece.number - 1)):
            draft.pieces[index] = dataclasses.replace(piece, serial=unit.id // len(SIDE_NAMES))


def same_hexes(a: Board, b: Board) -> bool:
    """Whether cells, which memories and sightings hold, mean the same on both."""
    numbering = attrgetter("layout", "left", "top", "stride", "cells")
    return bool(numbering(a) == numbering(b))


def restore_history(state: State, saved: State) -> State:
    """For boards with the `same_hexes`."""
    before = {unit.id: unit for unit in everyone(saved)}
    state = replace(
        state,
        scenario=replace(state.scenario, board=_with_homes(state, saved)),
        army=Army.of(_with_boarding_hexes(unit, before) for unit in state.army),
        built=tuple(cell for cell in saved.built if state.owners.get(cell) == state.to_move),
        gained=tuple(cell for cell in saved.gained if state.owners.get(cell) == state.to_move),
    )
    state = _with_effects(_with_script_so_far(state, saved), saved)
    position = attrgetter("army", "owners", "to_move")
    untouched = position(state) == position(saved)
    active = {unit.side for unit in everyone(state)} | {*state.owners.values()}
    same_story = state.scenario.story.messages == saved.scenario.story.messages
    for side, was in enumerate(saved.sides):
        state = state.with_side(
            side,
            out=was.out and (untouched or (side not in active and side != state.to_move)),
            next_serial=max(was.next_serial, state.sides[side].next_serial),
            told=was.told if same_story else (),
        )
    if untouched:
        state = replace(state, built=saved.built, outcome=saved.outcome)
    if len({state.scenario.teams[s] for s in state.scenario.sides if not state.sides[s].out}) < 2:
        sides = state.sides if state.outcome else (replace(s, out=False) for s in state.sides)
        state = replace(state, sides=tuple(sides))
    return _with_sightings(_with_fallen_crowns(state, saved), saved)


def _with_script_so_far(state: State, saved: State) -> State:
    """A trigger that has been changed has not fired. The map shows ground only as it is now."""
    done = [saved.scenario.triggers[number] for number in saved.fired]
    now = state.scenario.script.with_goals
    places = {trigger: [n for n, each in enumerate(now) if each == trigger] for trigger in done}
    fired = tuple(places[trigger].pop(0) for trigger in done if places[trigger])
    changes = {cell: name for cell, name in saved.terrain if state.board.terrain[cell] == name}
    drawn = saved.scenario.as_drawn.board.terrain
    board = state.board.with_terrain({cell: drawn[cell] or name for cell, name in changes.items()})
    flags = state.flags if state.scenario.script.with_goals else saved.flags
    scenario = replace(state.scenario, board=board)
    state = replace(state, scenario=scenario, flags=flags, fired=fired, revealed=saved.revealed)
    return state.with_terrain(changes)


def _with_effects(state: State, saved: State) -> State:
    """What abilities have left on units and hexes, unless the rules or the turn are others."""
    setting, armies = attrgetter("rules", "clock"), itemgetter(*state.scenario.sides)
    same_armies = armies(state.scenario.armies) == armies(saved.scenario.armies)
    if setting(state) != setting(saved) or not same_armies:
        return state
    before, sites = {unit.id: unit for unit in everyone(saved)}, state.board.sites

    def restored(unit: Unit) -> Unit:
        was, unit = before.get(unit.id), replace(unit, cargo=tuple(map(restored, unit.cargo)))
        if not was or (was.kind, was.side, was.rank) != (unit.kind, unit.side, unit.rank):
            return unit
        kept = {
            name: getattr(was, name) for name in ("perks", "statuses", "used", "waits", "shots")
        }
        return replace(unit, dug=was.dug * (was.cell == unit.cell), **kept)

    return replace(
        state,
        army=Army.of(map(restored, state.army)),
        mines={
            c: m
            for c, m in saved.mines.items()
            if c not in sites and m.side in state.scenario.sides
        },
        smoke=saved.smoke,
        wrecked={cell: until for cell, until in saved.wrecked.items() if cell in sites},
        called_weather=saved.called_weather,
    )


def _with_homes(state: State, saved: State) -> Board:
    """A map shows who holds a building, and not whose it was at first."""
    board, sites = state.board, {}
    for cell, site in board.sites.items():
        was = saved.board.sites.get(cell)
        if was and was.kind == site.kind and saved.owners.get(cell) == site.home:
            site = replace(site, home=was.home)
        sites[board.at(cell)] = site
    terrain = {board.at(cell): name for cell, name in enumerate(board.terrain) if name}
    return Board(board.layout, terrain, sites)


def _with_fallen_crowns(state: State, saved: State) -> State:
    """A side that is out may have left no vip on the map."""
    goals = state.scenario.objectives
    fallen = {
        (side, kind)
        for side, kind in saved.scenario.objectives.crowned
        if state.sides[side].out and kind in state.rules.units
    }
    goals = replace(goals, crowned=tuple(sorted({*goals.crowned, *fallen})))
    return replace(state, scenario=replace(state.scenario, objectives=goals))


def _with_boarding_hexes(carrier: Unit, before: dict[int, Unit]) -> Unit:
    cargo = (replace(each, cell=before.get(each.id, each).cell) for each in carrier.cargo)
    return replace(carrier, cargo=tuple(cargo))


def _with_sightings(state: State, saved: State) -> State:
    """A marker goes if its unit has been put in plain view."""
    state = survey(state)
    if not state.intel or not saved.intel or state.scenario.teams != saved.scenario.teams:
        return state
    markers = [
        [
            sighting
            for sighting in was.sightings.values()
            if sighting.unit.kind in state.rules.units and not now.army.get(sighting.unit.id)
            if state.rules.perks.keys() >= {*sighting.unit.perks}
        ]
        if was and now
        else []
        for was, now in zip(saved.intel, state.intel, strict=True)
    ]
    return survey(state, markers, meetings(saved))
