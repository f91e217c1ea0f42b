"""Exactly what an order would do, as a card and as marks on the board."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.combat import shield
from hexfront.rules.commands import Order
from hexfront.rules.consequences import Consequences
from hexfront.rules.formulas import MAX_HP, NO_FLANK
from hexfront.rules.state import State
from hexfront.text.abilities import status_text
from hexfront.text.bonuses import signed
from hexfront.text.events import describe
from hexfront.text.names import unit_title
from hexfront.text.officers import rank_title
from hexfront.text.translation import tr, trn
from hexfront.ui.battle.cards import ability_line, card, range_of, smoke_text
from hexfront.ui.battle.selection import Options, Strike
from hexfront.ui.board import signs
from hexfront.ui.board.marks import path_arrow
from hexfront.ui.board.pieces import unit_picture
from hexfront.ui.board.scene import Scene
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Icon, Meter, Text, note

GHOST = 0.8
_MOST_UNITS, _MOST_LINES = 4, 5
_SHOWN_OTHERWISE = ev.Moved, ev.Attacked, ev.Struck, ev.Repaired, ev.Destroyed
"""By the path and the hp."""


def attack_card(options: Options, strike: Strike) -> Widget:
    view, exchange, target = options.view, strike.forecast, strike.target
    outcome, kind = options.outcome(strike.order), view.kind(target)
    facts = [
        tr("Deals {damage}", damage=exchange.damage),
        tr("takes {return_damage}", return_damage=exchange.return_damage),
    ]
    if flank := exchange.flank_percent - NO_FLANK:
        facts.append(tr("flank {flank_percent}%", flank_percent=f"{flank:+}"))
    cover = shield(view, target, kind, target.cell) - kind.defence
    facts += [tr("cover {cover}", cover=cover)] * bool(cover)
    facts += [tr("defence {defence}", defence=signed(kind.defence))] * bool(kind.defence)
    after = outcome.after.army.get(strike.attacker.id)
    if after and after.rank > strike.attacker.rank:
        facts.append(tr("becomes {after}", after=rank_title(after, view.rules)))
    rest = [event for event in outcome.events if not isinstance(event, ev.Promoted)]
    return card(
        *_hp_rows(options, outcome, [target, strike.attacker]),
        Gap(),
        note(" · ".join(facts), 2, theme.TEXT),
        *_event_rows(outcome, rest),
    )


def use_card(options: Options, name: str, order: Order | None) -> Widget:
    """What the ability does, and what it would do by this order."""
    about = ability_line(name, options.abilities[name], options.view.rules, points=13)
    if order is None:
        return card(about)
    if options.is_idle(order):
        return card(about, note(tr("Nothing that you can see would change."), 2, theme.TEXT))
    outcome = options.outcome(order)
    rest = [event for event in outcome.events if not isinstance(event, ev.Used)]
    return card(about, *_hp_rows(options, outcome, []), *_event_rows(outcome, rest))


def _hp_rows(options: Options, outcome: Consequences, first: Sequence[Unit]) -> Iterator[Widget]:
    view = options.view
    units = [*first, *(unit for unit in _changed(view, outcome) if unit not in first)]
    for unit in units[:_MOST_UNITS]:
        change = outcome.hp.get(unit.id, 0)
        fate = f"{unit.hp} → {unit.hp + change}" if unit.hp + change else tr("destroyed")
        colour = theme.BAD if change < 0 else theme.GOOD
        words = Text(fate if change else tr("unhurt"), 14, colour, True)
        head = Row([Text(unit_title(unit), 14, bold=True, grow=True), words])
        meter = Meter(unit.hp + max(0, change), MAX_HP, max(0, -change))
        picture = Icon(unit_picture(view.rules, unit.kind, unit.side), 40)
        yield Row([picture, Column([head, meter], gap=3, grow=True)])
    yield from _more(len(units) - _MOST_UNITS)


def _changed(view: State, outcome: Consequences) -> list[Unit]:
    """Those whose hp change, as they are now. One that merges loses nothing."""
    merged = {event.unit.id for event in outcome.events if isinstance(event, ev.Merged)}
    return list(filter(None, map(view.army.get, sorted(outcome.hp.keys() - merged))))


def _event_rows(outcome: Consequences, events: Sequence[ev.Event]) -> Iterator[Widget]:
    lines: list[str] = []
    for event in events:
        if isinstance(event, ev.Paid):
            lines.append(tr("Funds {amount}", amount=signed(event.amount)))
        elif isinstance(event, ev.Smoked) and event.cells:
            lines.append(smoke_text(outcome.after, event.cells[0]))
        elif not isinstance(event, _SHOWN_OTHERWISE) and (told := describe(event, outcome.after)):
            meaning = _meaning(event, outcome.after)
            lines.append(f"{told[0]} ({meaning})" if meaning else told[0])
    yield from (Text(line, 12, theme.GOLD, lines=3) for line in lines[:_MOST_LINES])
    yield from _more(len(lines) - _MOST_LINES)


def _meaning(event: ev.Event, after: State) -> str:
    """What a player must know of a status or a new unit, which has no card to point at yet."""
    match event:
        case ev.StatusChanged(unit, name) if name in dict(unit.statuses):
            return status_text(after.rules.statuses[name])
        case ev.Arrived(unit):
            kind = after.kind(unit)
            return " · ".join([tr("Move {move}", move=kind.move), range_of(kind)])
    return ""


def _more(count: int) -> Iterator[Widget]:
    if count > 0:
        yield note(trn("and {number} more on the board", "and {number} more on the board", count))


def outcome_marks(scene: Scene, options: Options, order: Order) -> list[Sprite]:
    """For over the units: where each ends up, what is left on hexes, and all changes of hp."""
    view, grid, outcome = options.view, scene.grid, options.outcome(order)
    sprites: list[Sprite] = []

    def ghost(unit: Unit) -> list[Sprite]:
        return scene.unit_sprites(replace(unit, acted=False), grid.centre(unit.cell), GHOST)

    def sign(name: str, cells: Sequence[Cell]) -> None:
        sprites.extend(Sprite(icon(name), *grid.centre(cell), 60, 60) for cell in cells)

    for event in outcome.events:
        match event:
            case ev.Pushed(unit, path) | ev.Dropped(unit, path):
                sprites += path_arrow(grid, path, theme.WHITE, 7)
                sprites += ghost(unit)[:1]
            case ev.Arrived(unit):
                sprites += ghost(unit)
            case ev.StatusChanged(unit):
                sprites += signs.status_sprites(view.rules, unit, grid.centre(unit.cell))
            case ev.Readied(unit):
                x, y = grid.centre(unit.cell)
                sprites.append(Sprite(icon("again"), x + 38, y + 30, 46, 46))
            case ev.Smoked(cells):
                sign("smoke", cells)
            case ev.Mined(cells):
                sign("mine", cells)
            case ev.Reshaped(cells):
                sign("spade", cells)
            case ev.Wrecked(cell):
                sign("wrecked", [cell])
    for unit in _changed(view, outcome):
        change, ours = outcome.hp[unit.id], view.allied(unit.side, options.unit.side)
        x, y = grid.centre(order.to if unit.id == order.unit else unit.cell)
        colour = theme.GOOD if change > 0 else theme.BAD if ours else theme.GOLD
        sprites.append(label(signed(change), (x, y - 46), 48, colour))
    return sprites
