"""From a record to the shapes of a save."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any, assert_never, get_args

from msgspec import UNSET

from hexfront.rules.army import Unit
from hexfront.rules.board import Board
from hexfront.rules.commands import Answer, Build, Command, EndTurn, Order, UsePower
from hexfront.rules.fog.vision import meetings
from hexfront.rules.interventions import FireTrigger, SetFlag
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import FIRST_EDITION, Outcome, State
from hexfront.session.record import CampaignBattle, Checkpoint, MatchRecord, MatchStep
from hexfront.session.standing import StandingOrder
from hexfront.storage.map_paths import pack_path
from hexfront.storage.saves import schema as saved
from hexfront.storage.saves.script import hexes_of, pack_duty, pack_script

_NAMES: tuple[saved.SideName, ...] = get_args(saved.SideName)


def pack(record: MatchRecord) -> saved.Save:
    present = record.present
    scenario = present.scenario
    return saved.Save(
        hexfront_save=saved.FORMAT,
        title=scenario.story.title or PurePath(record.map_file).stem,
        round=present.round,
        over=present.outcome is not None,
        scenario=pack_scenario(scenario),
        players={
            _NAMES[side]: saved.Seat(
                seat.name, record.seeds[side], seat.settings, seat.from_file, seat.called
            )
            for side, seat in record.seats.items()
        },
        start=pack_position(record.start, record.start_memories),
        history=pack_history(record.steps, scenario.board),
        present=pack_position(present, record.memories),
        map_file=pack_path(record.map_file),
        recent=_checkpoint(record.checkpoint) if record.checkpoint else UNSET,
        fog_lifted={_NAMES[side]: last for side, last in record.fog_lifted.items()} or UNSET,
        campaign=_campaign(record.campaign) if record.campaign else UNSET,
        standing=[_standing(*each, scenario.board) for each in record.standing.items()] or UNSET,
        start_news={_NAMES[side]: list(news) for side, news in record.start_news.items()} or UNSET,
        debugged=record.debugged or UNSET,
        aids=record.aids or UNSET,
    )


def _standing(unit: int, order: StandingOrder, board: Board) -> saved.Standing:
    goal = None if order.goal is None else board.at(order.goal)
    return saved.Standing(unit, order.hp, goal, order.known, order.tried_in)


def _campaign(battle: CampaignBattle) -> saved.CampaignBattle:
    file = pack_path(battle.file)
    units = tuple(
        saved.NamedUnit(u.id, _NAMES[u.side], u.name, u.kind, u.rank, u.experience)
        for u in battle.first_units
    )
    return saved.CampaignBattle(
        file, battle.mission, battle.difficulty, battle.stage, battle.players, units
    )


def _checkpoint(checkpoint: Checkpoint) -> saved.Checkpoint:
    return saved.Checkpoint(checkpoint.step, pack_position(checkpoint.state, checkpoint.memories))


def side_name(side: int) -> saved.SideName:
    return _NAMES[side]


def _name(side: int | None) -> saved.SideName | None:
    return None if side is None else _NAMES[side]


def _board(board: Board) -> saved.Board:
    numbers: dict[str, int] = {}
    rows = [[0] * board.width for _ in range(board.height)]
    for cell, name in enumerate(board.terrain):
        if name is not None:
            column, row = board.at(cell)
            rows[row - board.top][column - board.left] = numbers.setdefault(name, len(numbers) + 1)
    buildings = [
        saved.Building(board.at(cell), site.kind, _name(site.home), site.key)
        for cell, site in board.sites.items()
    ]
    corner = board.left, board.top
    return saved.Board(board.layout.flat, board.layout.even, corner, [*numbers], rows, buildings)


def pack_scenario(scenario: Scenario) -> saved.Scenario:
    at, objectives, story = scenario.board.at, scenario.objectives, scenario.story
    return saved.Scenario(
        board=_board(scenario.as_drawn.board),
        rules=scenario.rules,
        teams=dict(zip(_NAMES, scenario.teams, strict=True)),
        sides=[_NAMES[side] for side in scenario.sides],
        fog=scenario.fog,
        seed=scenario.seed,
        points_to_win=objectives.points_to_win,
        round_limit=objectives.round_limit,
        survive=[(_NAMES[side], last) for side, last in objectives.survive],
        exits=[(_NAMES[side], at(cell)) for side, cell in objectives.exits],
        title=story.title,
        briefing=story.briefing,
        par=story.par,
        players=list(story.players),
        messages=[
            saved.MapMessage(
                m.text, at(m.cell), m.round, _name(m.side), hexes_of(m.area, scenario.board)
            )
            for m in story.messages
        ],
        steps=[saved.TutorialStep(step.text, step.until, at(step.cell)) for step in story.steps],
        crowned=[(_NAMES[side], kind) for side, kind in objectives.crowned],
        officers={_NAMES[side]: name for side, name in enumerate(scenario.officers) if name},
        script=pack_script(scenario.script, scenario.board),
        climate=story.climate,
        cast=[(name, _NAMES[side], kind) for name, side, kind in scenario.cast],
        armies={_NAMES[side]: name for side, name in enumerate(scenario.armies) if name},
    )


def _unit(unit: Unit, board: Board) -> saved.Unit:
    return saved.Unit(
        id=unit.id,
        kind=unit.kind,
        side=_NAMES[unit.side],
        at=board.at(unit.cell),
        hp=unit.hp,
        acted=unit.acted,
        capture_progress=unit.capture_progress,
        stance=unit.stance,
        vip=unit.vip,
        cargo=[_unit(passenger, board) for passenger in unit.cargo],
        rank=unit.rank,
        experience=unit.experience,
        name=unit.name,
        group=unit.group,
        orders=unit.duty.text if unit.duty else "",
        perks=list(unit.perks),
        statuses=dict(unit.statuses),
        used=dict(unit.used),
        waits=dict(unit.waits),
        shots=unit.shots,
        dug=unit.dug,
    )


def pack_position(state: State, memories: Sequence[Any] = ()) -> saved.Position:
    board = state.board
    markers = (sorted(intel.sightings.items()) if intel else [] for intel in state.intel)
    units = [*state.army.by_id.values(), *(each.unit for each in state.reserves)]
    units += [each.unit for intel in state.intel if intel for each in intel.sightings.values()]
    duties = {each.duty.text: each.duty for u in units for each in (u, *u.cargo) if each.duty}
    return saved.Position(
        round=state.round,
        to_move=_NAMES[state.to_move],
        sides={
            _NAMES[side]: saved.Side(
                funds=books.funds,
                points=books.points,
                next_serial=books.next_serial,
                out=books.out,
                told=list(books.told),
                buildings=[board.at(cell) for cell in state.buildings_of(side)],
                charge=books.charge,
                powered=books.powered,
            )
            for side, books in enumerate(state.sides)
        },
        units=[_unit(unit, board) for unit in state.army],
        built=[board.at(cell) for cell in state.built],
        gained=[board.at(cell) for cell in state.gained],
        reserves=[
            saved.DatedUnit(each.round, _unit(each.unit, board), each.trigger)
            for each in state.reserves
        ],
        sightings=[
            [saved.DatedUnit(each.round, _unit(each.unit, board)) for _, each in team]
            for team in markers
        ],
        outcome=_outcome(state.outcome),
        memories={_NAMES[s]: memory for s, memory in enumerate(memories) if memory is not None},
        met=meetings(state) if state.intel and state.viewer is None else [],
        flags=dict(state.flags),
        fired=list(state.fired),
        terrain=[(board.at(cell), name) for cell, name in state.terrain],
        revealed=[(team, hexes_of(cells, board)) for team, cells in state.revealed.items()],
        orders={text: pack_duty(duties[text], board) for text in sorted(duties)},
        mines=[(board.at(c), _NAMES[m.side], m.damage) for c, m in sorted(state.mines.items())],
        smoke=[(board.at(cell), until) for cell, until in sorted(state.smoke.items())],
        wrecked=[(board.at(cell), until) for cell, until in sorted(state.wrecked.items())],
        weather=state.called_weather,
    )


def _outcome(outcome: Outcome | None) -> saved.Outcome | None:
    if outcome is None:
        return None
    return saved.Outcome([_NAMES[side] for side in outcome.winners], outcome.reason)


def pack_history(
    steps: Sequence[MatchStep], board: Board, memory: Any = None
) -> list[saved.MatchStep]:
    """`memory` is that of the step before these."""
    history, edition = [], FIRST_EDITION
    for step in steps:
        commands = [_command(command, board) for command in step.commands]
        unchanged = step.memory is memory or step.memory == memory
        kept = UNSET if unchanged else step.memory
        new_edition = None if step.edition == edition else step.edition
        gave_up = _name(step.surrender)
        packed = saved.MatchStep(
            commands, kept, step.forfeit, gave_up, step.called_off, new_edition
        )
        match step.intervention:
            case FireTrigger(number):
                packed.fire = number
            case SetFlag(name, amount):
                packed.set_flag = name, amount
        history.append(packed)
        memory, edition = step.memory, step.edition
    return history


def _command(command: Command, board: Board) -> saved.Command:
    at = board.at
    match command:
        case Order(unit, to, action, target, drops, via, ability):
            aim = None if target is None else at(target)
            landings = [(passenger, at(cell)) for passenger, cell in drops]
            return saved.Order(unit, at(to), action, aim, landings, [*map(at, via)], ability)
        case Build(site, kind, cell):
            return saved.Build(at(site), kind, at(cell))
        case EndTurn():
            return saved.EndTurn()
        case UsePower():
            return saved.UsePower()
        case Answer(option):
            return saved.Answer(option)
        case _:
            assert_never(command)
