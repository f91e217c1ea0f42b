"""From the shapes of a save to a record, refusing whatever no game could have reached."""

from collections.abc import Iterator
from typing import Any, assert_never

from msgspec import UNSET
from msgspec.structs import replace

from hexfront.players.seat import Seat
from hexfront.rules.board import Board, Cell
from hexfront.rules.commands import Answer, Build, Command, EndTurn, Order, UsePower
from hexfront.rules.interventions import FireTrigger, Intervention, SetFlag
from hexfront.rules.opening import with_cast, with_crowns
from hexfront.rules.scenario import (
    SIDE_NAMES,
    Scenario,
)
from hexfront.rules.state import FIRST_EDITION
from hexfront.session.record import CampaignBattle, Checkpoint, MatchRecord, MatchStep, NamedUnit
from hexfront.session.standing import StandingOrder
from hexfront.storage.map_paths import unpack_path
from hexfront.storage.saves import schema as saved
from hexfront.storage.saves.checks import cell_at, require, side_number, side_or_none
from hexfront.storage.saves.events import checked_events
from hexfront.storage.saves.position_reader import PositionReader
from hexfront.storage.saves.scenario_reader import unpack_scenario


def unpack(save: saved.Save) -> MatchRecord:
    """Raises BadFile, naming the key."""
    scenario = unpack_scenario(save.scenario)
    start = PositionReader(scenario, save.start, "start").state()
    everyone = (*start.army, *(each.unit for each in start.reserves))
    if not scenario.objectives.crowned:
        scenario = with_crowns(scenario, everyone)
    if not scenario.cast:
        scenario = with_cast(scenario, everyone)
    players = {side_number(name): player for name, player in save.players.items()}
    require(set(players) == set(scenario.sides), "players", "there must be one for each side")
    return MatchRecord(
        start=replace(start, scenario=scenario).with_terrain(dict(start.terrain)),
        seats={
            s: Seat(p.name, p.settings, from_file=p.from_file, called=p.called)
            for s, p in players.items()
        },
        seeds={side: player.seed for side, player in players.items()},
        steps=tuple(unpack_history(save.history, scenario.board)),
        present=PositionReader(scenario, save.present, "present").state(),
        start_memories=_memories(save.start),
        map_file=unpack_path(save.map_file),
        memories=_memories(save.present),
        checkpoint=_checkpoint(save, scenario),
        fog_lifted={side_number(name): last for name, last in (save.fog_lifted or {}).items()},
        campaign=None if save.campaign is UNSET else _campaign(save.campaign),
        standing={each.unit: _standing(each, scenario.board) for each in save.standing or ()},
        start_news={
            side_number(name): checked_events(news, scenario, f"start_news.{name}")
            for name, news in (save.start_news or {}).items()
        },
        debugged=bool(save.debugged),
        aids=save.aids or (),
    )


def _standing(order: saved.Standing, board: Board) -> StandingOrder:
    goal = None if order.goal is None else cell_at(board, order.goal, "standing")
    return StandingOrder(goal, order.hp, order.known, order.tried_in)


def _campaign(battle: saved.CampaignBattle) -> CampaignBattle:
    file = unpack_path(battle.file)
    units = tuple(
        NamedUnit(u.id, side_number(u.side), u.name, u.kind, u.rank, u.experience)
        for u in battle.first_units
    )
    return CampaignBattle(
        file, battle.mission, battle.difficulty, battle.stage, battle.players, units
    )


def _checkpoint(save: saved.Save, scenario: Scenario) -> Checkpoint | None:
    if (recent := save.recent) is UNSET:
        return None
    require(recent.step <= len(save.history), "recent.step", "the history is not that long")
    state = PositionReader(scenario, recent.position, "recent.position").state()
    return Checkpoint(recent.step, state, _memories(recent.position))


def _memories(position: saved.Position) -> tuple[Any, ...]:
    by_side = {side_number(name): memory for name, memory in position.memories.items()}
    return tuple(map(by_side.get, range(len(SIDE_NAMES))))


def unpack_history(steps: list[saved.MatchStep], board: Board) -> Iterator[MatchStep]:
    memory, edition = None, FIRST_EDITION
    for index, step in enumerate(steps):
        memory = memory if step.memory is UNSET else step.memory
        commands = tuple(_command(each, board, f"history[{index}]") for each in step.commands)
        edition, gave_up = step.edition or edition, side_or_none(step.surrender)
        act = _intervention(step)
        yield MatchStep(commands, memory, step.forfeit, gave_up, step.called_off, edition, act)


def _intervention(step: saved.MatchStep) -> Intervention | None:
    if step.set_flag:
        return SetFlag(*step.set_flag)
    return None if step.fire is None else FireTrigger(step.fire)


def _command(command: saved.Command, board: Board, key: str) -> Command:
    def cell(at: saved.Hex) -> Cell:
        return cell_at(board, at, key)

    match command:
        case saved.Order(unit, to, action, target, drops, via, ability):
            aim = None if target is None else cell(target)
            landings = tuple((passenger, cell(at)) for passenger, at in drops)
            return Order(unit, cell(to), action, aim, landings, tuple(map(cell, via)), ability)
        case saved.Build(site, kind, at):
            return Build(cell(site), kind, cell(at))
        case saved.EndTurn():
            return EndTurn()
        case saved.UsePower():
            return UsePower()
        case saved.Answer(option):
            return Answer(option)
        case _:
            assert_never(command)
