"""`hexfront check`: what is in a map or save, and what is wrong with it."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import typer

from hexfront.authoring.battlefield.advice import advise
from hexfront.authoring.battlefield.never_true import never_true
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.maps import MapReading, read_map
from hexfront.authoring.tiled.issues import write_issues
from hexfront.cli.check_bundles import (
    Facts,
    check_campaign,
    check_catalogue,
    check_pack,
    check_rule_set,
    check_translations,
    is_rule_set,
)
from hexfront.cli.opening import find_campaign, find_file
from hexfront.cli.options import Json, Rules, Seed
from hexfront.cli.terminal import say, say_json
from hexfront.errors import BadFile, HexfrontError
from hexfront.packs.contents import SUFFIX as PACK_SUFFIX
from hexfront.players.registry import UnknownPlayer, make_player
from hexfront.rules.army import Unit
from hexfront.rules.board import Board
from hexfront.rules.hexes import Offset
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.scripting.facts import goal_status
from hexfront.rules.state import State
from hexfront.session.match import Match
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves.files import is_save, read_save


@dataclass
class _Report:
    problems: Problems = field(default_factory=Problems)
    state: State | None = None
    board: Board | None = None
    units: list[dict[str, Any]] = field(default_factory=list)
    buildings: list[dict[str, Any]] = field(default_factory=list)
    bundle: Facts = field(default_factory=lambda: ({}, []))
    """Of a campaign, a rule set, a pack or a translation."""

    def add_unit(self, unit: Unit, at: Offset, arrives: int | str | None, aboard: bool) -> None:
        entry = {"at": at, "kind": unit.kind, "side": SIDE_NAMES[unit.side], "hp": unit.hp}
        extras = {"arrives": arrives, "aboard": aboard, "name": unit.name, "group": unit.group}
        self.units.append(entry | {key: value for key, value in extras.items() if value})

    def add_buildings(self, board: Board, state: State | None) -> None:
        for cell, site in board.sites.items():
            owner = state.owners.get(cell) if state else site.home
            side = None if owner is None else SIDE_NAMES[owner]
            self.buildings.append({"at": board.at(cell), "kind": site.kind, "side": side})


def command(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Maps, saves, campaigns, rules, packs or .po files."
        ),
    ],
    rules: Rules = None,
    seed: Seed = None,
    json: Json = False,
    issues: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Also show them in the Tiled project in this folder."),
    ] = None,
) -> None:
    """Say what is in a map, save, campaign, rule set or pack, and all that is wrong with it."""
    failed, found = False, []
    for file in files:
        report = _Report()
        try:
            if file.casefold().endswith(PACK_SUFFIX):
                report.bundle = check_pack(Path(file), report.problems)
            elif file.casefold().endswith(".po"):
                report.bundle = check_catalogue(Path(file))
            elif is_rule_set(file):
                report.bundle = check_rule_set(file)
            elif campaign := find_campaign(file):
                report.bundle = check_campaign(campaign, report.problems)
            elif is_save(path := find_file(file)):
                _check_save(path, report)
            else:
                _check_map(path, load_rules(rules) if rules else None, seed or 0, report)
        except HexfrontError as error:
            for line in str(error).splitlines():
                report.problems.error(line.strip())
        if json:
            say_json(_as_json(file, report))
        else:
            _tell(file, report)
        failed |= report.problems.failed
        found += [(Path(file), problem) for problem in report.problems.listed()]
    if issues:
        write_issues(issues, found)
    raise typer.Exit(int(failed))


def _check_map(path: Path, rules: RuleSet | None, seed: int, report: _Report) -> None:
    reading, problems = read_map(path, rules, seed), report.problems
    problems.adopt(reading.problems)
    check_translations([path], problems)
    contents = reading.contents
    report.state, report.board = reading.state, contents.board
    for each in contents.postings:
        report.add_unit(each.unit, each.piece.at, each.arrives, each.aboard)
    if contents.board:
        report.add_buildings(contents.board, None)
    if state := reading.state or contents.sketch:
        _advise(state, reading, problems)


def _advise(state: State, reading: MapReading, problems: Problems) -> None:
    contents = reading.contents
    for warning in advise(state, contents.sources):
        problems.warning(warning)
    for warning in never_true(state, contents.script_sources, contents.declared_flags):
        problems.warning(warning)
    for place, name in enumerate(state.scenario.story.players):
        try:
            if (seat := reading.seat(place, name)).settings:
                make_player(seat)
        except BadFile as error:
            problems.error(f'The profile in the map\'s "players" cannot be used. {error}')
        except UnknownPlayer as error:
            problems.warning(f'The map\'s "players" cannot be seated on this computer: {error}')


def _check_save(path: Path, report: _Report) -> None:
    record = read_save(path)
    state = report.state = record.present
    report.board = state.board
    report.add_buildings(state.board, state)
    waiting = [(arrival.unit, arrival.trigger or arrival.round) for arrival in state.reserves]
    for unit, arrives in [*((unit, None) for unit in state.army), *waiting]:
        for each in (unit, *unit.cargo):
            report.add_unit(each, state.board.at(unit.cell), arrives, each is not unit)
    match = Match.from_record(record)
    if match.notice:
        report.problems.warning(match.notice)
    for side, why in match.missing.items():
        report.problems.warning(f"{SIDE_NAMES[side]}: {why}")


def _as_json(file: str, report: _Report) -> dict[str, Any]:
    board = report.board
    return {
        "file": file,
        "ok": not report.problems.failed,
        "problems": [problem._asdict() for problem in report.problems.listed()],
        "cells": [
            {"at": board.at(cell), "cube": board.cube(cell), "terrain": board.terrain[cell]}
            for cell in board.cells
        ]
        if board
        else [],
        "units": report.units,
        "buildings": report.buildings,
        **report.bundle[0],
    } | (_script_as_json(report.state) if report.state else {})


def _script_as_json(state: State) -> dict[str, Any]:
    script, at = state.scenario.script, state.board.at
    parts = {
        "regions": [
            {"name": each.name, "hexes": sorted(map(at, each.cells))} for each in script.regions
        ],
        "triggers": [
            {"name": each.name, "when": each.when.text, "then": [e.text for e in each.then]}
            for each in script.triggers
        ],
        "objectives": [
            {"name": each.name, "text": each.text, "bonus": each.bonus}
            | {"side": SIDE_NAMES[each.side], "state": goal_status(state, each)}
            for each in script.goals
        ],
    }
    return {name: listed for name, listed in parts.items() if listed}


def _tell(file: str, report: _Report) -> None:
    problems = report.problems.listed()
    levels = Counter(problem.level for problem in problems)
    counts = [f"{n} {level}{'s' * (n > 1)}" for level, n in levels.items()]
    say(f"{file}: {', '.join(counts if report.problems.failed else ['ok', *counts])}", "bold")
    if (state := report.state) and not report.problems.failed:
        board, title = state.board, state.scenario.story.title
        facts = [f'"{title}"'] * bool(title)
        facts += [f"{board.width}x{board.height}", f"{state.rules.name} rules"]
        facts += ["fog"] * state.scenario.fog + [f"round {state.round}"] * (state.round > 1)
        script = state.scenario.script
        parts = {"region": script.regions, "trigger": script.triggers, "objective": script.goals}
        facts += [f"{len(of)} {what}{'s' * (len(of) > 1)}" for what, of in parts.items() if of]
        say(f"  {', '.join(facts)}")
    for line in report.bundle[1]:
        say(f"  {line}")
    for side in (*SIDE_NAMES, None):
        pieces = (each for each in (*report.buildings, *report.units) if each["side"] == side)
        if kinds := Counter(each["kind"] for each in pieces):
            say(f"  {side or 'neutral'}: {', '.join(f'{n} {kind}' for kind, n in kinds.items())}")
    for level, message in problems:
        say(f"  {level}: {message}", "red" if level == "error" else "yellow")
