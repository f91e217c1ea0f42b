"""Sorting a draft's pieces into units, buildings, exits, messages and steps."""

from dataclasses import dataclass, field
from typing import cast, get_args

from msgspec.structs import replace

from hexfront.authoring.battlefield.draft import UNREADABLE, Draft, Piece
from hexfront.authoring.battlefield.problems import Problems, showable
from hexfront.authoring.battlefield.values import LARGEST, Values, whole_number
from hexfront.rules.army import Stance, Unit
from hexfront.rules.board import Board, Cell, Site
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.hexes import Offset
from hexfront.rules.ranks import with_experience
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.scenario import SIDE_NAMES, MapMessage, TutorialStep
from hexfront.rules.script import IMPLIED
from hexfront.script_parser.conditions import parse_condition
from hexfront.script_parser.words import BadScript, Vocabulary
from hexfront.spelling import meant_by

PIECE_PROPERTIES = {
    "unit": (
        "side",
        "hp",
        "stance",
        "vip",
        "arrives",
        "acted",
        "capture_progress",
        "aboard",
        "rank",
        "experience",
        "group",
        "orders",
    ),
    "building": ("side", "key", "group"),
    "exit": ("side",),
    "message": ("text", "round", "side"),
    "step": ("text", "order", "until"),
    "region": (),
    "trigger": ("when", "then", "repeat", "secret", "known"),
    "objective": ("text", "when", "condition", "fails", "appears", "bonus", "side"),
}
MARKERS = ("exit", "message", "step")
SCRIPT = ("region", "trigger", "objective")
"""These classes mean something only on objects, and may lie off the board."""
SHAPED = ("region", "message")

Roles = dict[str, list[tuple[Piece, Values]]]
"""The pieces under each key of PIECE_PROPERTIES, in the order written."""


@dataclass(frozen=True, slots=True)
class Posting:
    """A unit as it was written. It has no id or cell yet."""

    piece: Piece
    unit: Unit
    arrives: int | str | None = None
    """A round, or a trigger's name."""
    aboard: bool = False
    orders: str = ""


@dataclass(slots=True)
class Markers:
    """A map's exits, messages and tutorial steps."""

    exits: list[tuple[int, int]] = field(default_factory=list)
    messages: list[MapMessage] = field(default_factory=list)
    steps: list[TutorialStep] = field(default_factory=list)


def role_of(kind: str, rules: RuleSet) -> str | None:
    if kind in rules.units:
        return "unit"
    if kind in rules.buildings:
        return "building"
    return kind if kind in (*MARKERS, *SCRIPT) else None


def sort_pieces(draft: Draft, rules: RuleSet, problems: Problems) -> Roles:
    roles: Roles = {role: [] for role in PIECE_PROPERTIES}
    strangers: dict[str, list[Piece]] = {}
    for piece in draft.pieces:
        role = role_of(piece.kind, rules)
        if role is None:
            strangers.setdefault(piece.kind, []).append(piece)
            continue
        values = Values(piece.properties, PIECE_PROPERTIES[role], f"the {piece}", problems)
        roles[role].append((piece, values))
        anywhere = role in SCRIPT or (role == "message" and values.number("round"))
        if not (anywhere or any(at in draft.terrain for at in (piece.at, *piece.area))):
            problems.error(f"The {piece} is off the board. Move it, or paint terrain under it.")
    for kind, pieces in strangers.items():
        if meant := meant_by(kind, (*rules.units, *rules.buildings, *MARKERS)):
            for piece in pieces:
                problems.error(
                    f'The {piece} has the unknown class "{kind}". Did you mean "{meant}"?'
                )
        elif kind not in rules.terrain:
            others = f", like {len(pieces) - 1:,} more of that class" if pieces[1:] else ""
            meant = meant_by(kind, SCRIPT)
            problems.warning(
                f'The {pieces[0]} is ignored{others}: the rules have no unit or building "{kind}". '
                + (f'Did you mean "{meant}"? ' if meant else "")
                + "Clear its class if it is a note or decoration."
            )
    return roles


def read_sites(roles: Roles, draft: Draft, problems: Problems) -> dict[Offset, Site]:
    sites: dict[Offset, Site] = {}
    first: dict[Offset, Piece] = {}
    for piece, values in roles["building"]:
        site = Site(piece.kind, values.side("side"), values.flag("key"))
        if piece.at in first:
            problems.error(
                f"The {first[piece.at]} and the {piece} share a hex. Move or delete one."
            )
        elif draft.terrain.get(piece.at, UNREADABLE) != UNREADABLE:
            sites[piece.at], first[piece.at] = site, piece
    return sites


def read_postings(roles: Roles, rules: RuleSet, problems: Problems) -> list[Posting]:
    postings = []
    for piece, values in roles["unit"]:
        side = _required_side(piece, values, problems)
        unit = Unit(
            id=0,
            kind=piece.kind,
            side=side or 0,
            cell=0,
            hp=values.number("hp", 1, MAX_HP) or MAX_HP,
            acted=values.flag("acted"),
            capture_progress=values.number("capture_progress") or 0,
            stance=cast(Stance, values.choice("stance", get_args(Stance)) or "free"),
            vip=values.flag("vip"),
            name=" ".join(showable(piece.name).split()),
            group=" ".join(values.text("group").split()),
        )
        unit = _ranked(unit, values, rules)
        posting = Posting(
            piece, unit, _arrival(values), values.flag("aboard"), values.text("orders")
        )
        if side is not None:
            postings.append(posting)
    return postings


def _ranked(unit: Unit, values: Values, rules: RuleSet) -> Unit:
    if not rules.ranks:
        if not values.names_nobody("rank"):
            values.ignore("rank", 'the rules have no ranks. Set the map\'s "rules" to "frontline".')
        return unit
    unit = replace(unit, rank=values.number("rank", 0, len(rules.ranks)) or 0)
    return with_experience(unit, values.number("experience") or 0, rules)


def _arrival(values: Values) -> int | str | None:
    written = values.text("arrives")
    is_name = written and whole_number(written) is None
    return written if is_name else values.number("arrives") or None


def cells_under(piece: Piece, board: Board) -> frozenset[Cell]:
    """A shape too small to cover a hex's centre has the hex that it lies on."""
    return frozenset(filter(None, map(board.find, piece.area or [piece.at])))


def read_markers(roles: Roles, known: Vocabulary, problems: Problems) -> Markers:
    markers, board = Markers(), known.board
    for piece, values in roles["exit"]:
        side, cell = _required_side(piece, values, problems), board.find(piece.at)
        if side is not None and cell is not None:
            markers.exits.append((side, cell))
    for piece, values in roles["message"]:
        text, due = _required_text(piece, values, problems), values.number("round") or None
        cells, middle = cells_under(piece, board), board.find(piece.at)
        cell = middle if middle in cells else min(cells, default=None)
        area = cells if len(cells) > 1 and not due else frozenset()
        side = values.side("side")
        markers.messages.append(MapMessage(text, cell or board.cells[0], due, side, area))
    steps = sorted(roles["step"], key=lambda step: _order(step[1]))
    for piece, values in steps:
        text, cell = _required_text(piece, values, problems), board.find(piece.at)
        step = TutorialStep(text, values.text("until"), cell or board.cells[0])
        markers.steps.append(step)
        if not step.until and piece is not steps[-1][0]:
            problems.warning(
                f'The {piece} never ends, so later steps are never shown. Give it an "until".'
            )
        elif cell is not None:
            try:
                facts = list(parse_condition(step.until, known, cell).facts)
                if any(fact.what == "enters" for fact in facts):
                    values.refuse("until", 'A step cannot use "enters". Write "in" instead.')
                elif any(fact.momentary or fact.flag.startswith(IMPLIED) for fact in facts):
                    values.refuse("until", "Only a trigger can ask that. Let one set a flag.")
            except BadScript as error:
                values.refuse("until", str(error))
    return markers


def _order(values: Values) -> int:
    """Tiled does not save an order left at its default of 0, so none counts as 0."""
    return values.number("order", -LARGEST) or 0


def _required_side(piece: Piece, values: Values, problems: Problems) -> int | None:
    if values.names_nobody("side"):
        problems.error(
            f'The {piece} belongs to nobody. Set its property "side" to one of: '
            f"{', '.join(SIDE_NAMES)}."
        )
    return values.side("side")


def _required_text(piece: Piece, values: Values, problems: Problems) -> str:
    text = values.text("text")
    if not text:
        problems.error(f'The {piece} has nothing to say. Give it a property "text".')
    return text
