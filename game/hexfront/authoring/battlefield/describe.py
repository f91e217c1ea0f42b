"""A State as an author would write it, as far as a map can say."""

from collections.abc import Iterable

from hexfront.authoring.battlefield.draft import Draft, Piece
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State


def describe(state: State) -> Draft:
    """A unit's piece has the number of its id plus one, since Tiled counts objects from 1."""
    board, scenario = state.board, state.scenario
    terrain = {board.at(cell): name for cell, name in enumerate(board.terrain) if name}
    draft = Draft(board.layout, terrain, properties=_map_properties(state))

    def add(
        kind: str,
        cell: Cell,
        number: int | None = None,
        name: str = "",
        area: Iterable[Cell] = (),
        **properties: object,
    ) -> None:
        at, hexes = board.at(cell), frozenset(map(board.at, area))
        piece = Piece(kind, at, _written(properties), number=number, name=name, area=hexes)
        draft.pieces.append(piece)

    def add_unit(unit: Unit, arrives: int | str | None) -> None:
        for each in (unit, *unit.cargo):
            add(
                each.kind,
                unit.cell,
                each.id + 1,
                each.name,
                group=each.group,
                orders=each.duty and each.duty.text,
                side=_side(each.side),
                hp=each.hp != MAX_HP and each.hp,
                stance=each.stance != "free" and each.stance,
                vip=each.vip,
                acted=each.acted,
                capture_progress=each.capture_progress,
                rank=each.rank,
                experience=each.experience,
                arrives=arrives,
                aboard=each is not unit,
            )

    for cell, site in board.sites.items():
        add(site.kind, cell, side=_side(state.owners.get(cell)) or "neutral", key=site.key)
    for unit in state.army:
        add_unit(unit, None)
    for arrival in state.reserves:
        add_unit(arrival.unit, arrival.trigger or arrival.round)
    for side, cell in scenario.objectives.exits:
        add("exit", cell, side=_side(side))
    for message in scenario.story.messages:
        add(
            "message",
            message.cell,
            area=message.area,
            text=message.text,
            round=message.round,
            side=_side(message.side),
        )
    for order, step in enumerate(scenario.story.steps, 1):
        add("step", step.cell, order=order, text=step.text, until=step.until)
    for region in (each for each in scenario.script.regions if each.cells):
        add("region", min(region.cells), name=region.name, area=region.cells)
    for trigger in scenario.script.triggers:
        add(
            "trigger",
            trigger.cell,
            name=trigger.name,
            when=trigger.when.text,
            then="\n".join(effect.text for effect in trigger.then),
            repeat=trigger.repeat,
            secret=trigger.secret,
            known=trigger.known,
        )
    for goal in scenario.script.goals:
        add(
            "objective",
            goal.cell,
            name=goal.name,
            text=goal.text,
            side=_side(goal.side),
            when=goal.when.text,
            fails=goal.fails.text,
            appears=goal.appears.text,
            bonus=goal.bonus,
        )
    return draft


def _map_properties(state: State) -> dict[str, str]:
    scenario = state.scenario
    story, objectives = scenario.story, scenario.objectives
    teams: dict[int, list[str]] = {}
    for name, team in zip(SIDE_NAMES, scenario.teams, strict=True):
        teams.setdefault(team, []).append(name)
    properties: dict[str, object] = {
        "title": story.title,
        "briefing": story.briefing,
        "par": story.par,
        "climate": story.climate if story.climate != "green" else "",
        "players": ",".join(story.players),
        "fog": str(scenario.fog).lower(),
        "teams": ",".join("+".join(names) for names in teams.values() if names[1:]),
        "points_to_win": objectives.points_to_win,
        "round_limit": objectives.round_limit,
        "survive": ",".join(f"{SIDE_NAMES[side]}:{last}" for side, last in objectives.survive),
        "flags": ", ".join(f"{name}={count}" for name, count in sorted(state.flags.items())),
        "round": state.round,
        "to_move": _side(state.to_move),
    }
    for name, books in zip(SIDE_NAMES, state.sides, strict=True):
        properties |= {f"funds_{name}": books.funds, f"points_{name}": books.points}
    for side in scenario.sides:
        properties[f"officer_{SIDE_NAMES[side]}"] = scenario.officers[side]
        properties[f"army_{SIDE_NAMES[side]}"] = scenario.armies[side]
        properties[f"charge_{SIDE_NAMES[side]}"] = state.sides[side].charge
    properties["powered"] = ",".join(
        SIDE_NAMES[s] for s in scenario.sides if state.sides[s].powered
    )
    return _written(properties)


def _side(side: int | None) -> str | None:
    return None if side is None else SIDE_NAMES[side]


def _written(properties: dict[str, object]) -> dict[str, str]:
    """Without those at their defaults."""
    return {k: "true" if v is True else str(v) for k, v in properties.items() if v}
