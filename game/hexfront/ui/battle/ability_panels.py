"""The buttons for a selected unit's abilities and perks: in a strip, and in its menu."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from hexfront.rules.abilities import perks_on_offer, readiness_refusal
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Command, Order, Refusal
from hexfront.rules.events import StatusChanged
from hexfront.rules.repertoire import MERGE
from hexfront.text.abilities import perk_text, readiness_text, titled
from hexfront.text.bonuses import signed
from hexfront.text.names import capital
from hexfront.text.refusals import refusal_text
from hexfront.text.translation import tr
from hexfront.ui.battle.selection import Options, Selection
from hexfront.ui.board.scene import Scene
from hexfront.ui.board.signs import ability_icon
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import Picture, icon
from hexfront.ui.kit.keymap import key_for
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Text
from hexfront.ui.kit.widgets.controls import Button, Pressable
from hexfront.ui.kit.widgets.surface import Placed

_ACROSS = 4
_MOST_OTHER_WAYS = 2
_PERK_WIDTH = 230


def ability_strip(
    scene: Scene,
    selection: Selection,
    give: Callable[[Command], object],
    point_at: Callable[[Cell], object],
    room: int,
) -> list[Placed]:
    """Along the edge of the board that is farther from the unit. Most units need none."""
    if (options := selection.options) is None:
        return []
    names = [name for name in options.abilities if name != MERGE or name in options.usable]
    perks = [*_perks(options, give, _PERK_WIDTH)]
    names = names if len(names) + len(perks) <= room else options.usable
    entries = [_ability(selection, options, n, n in options.usable, point_at) for n in names]
    entries += perks
    if len(entries) > room:  # its menu, on this hex or another, has them all
        menu = partial(setattr, selection, "stop", options.unit.cell)
        entries = [*(perks or entries)[: max(0, room - 1)], Button("more", tr("More"), menu)]
    if not entries:
        return []
    key = Text(key_for("next_ability"), 11, theme.MUTED) if options.usable else None
    rows = [Row(entries[n : n + _ACROSS], 5, True) for n in range(0, len(entries), _ACROSS)]
    area = scene.camera.area
    low = scene.pixel_of(options.unit.cell)[1] > area.top + 0.55 * area.height
    edge = theme.GOLD if options.usable or perks else theme.CONTROL
    panel = Panel(Row([Column(rows, gap=5), key], gap=5), pad=5, edge=edge)
    return [Placed(panel, (0.5, 0 if low else 1), area, margin=4)]


def ability_entries(
    selection: Selection,
    options: Options,
    stop: Cell,
    give: Callable[[Command], object],
    point_at: Callable[[Cell], object],
) -> Iterator[Widget]:
    """For the menu of what the unit can do on this hex."""
    if stop == options.unit.cell:
        yield from _perks(options, give)
    for name in options.usable_at(stop):
        yield _ability(selection, options, name, True, point_at)


def other_ways(
    options: Options, target: Unit, give: Callable[[Command], object]
) -> Iterator[Widget]:
    """The abilities that could be used on an enemy in place of an attack."""
    for name, order in list(options.uses_on(target.cell).items())[:_MOST_OTHER_WAYS]:
        ability, outcome = options.abilities[name], options.outcome(order)
        dealt, taken = (max(0, -outcome.hp.get(each.id, 0)) for each in (target, options.unit))
        facts = [exchange_figures(dealt, target.hp, taken)] * bool(dealt)
        for event in outcome.events:
            match event:
                case StatusChanged(hit, got) if hit.id == target.id and got in dict(hit.statuses):
                    facts.append(titled(got, options.view.rules.statuses[got]))
        about, press = " · ".join(facts), partial(give, order)
        yield _entry(f"use {name}", ability_icon(ability), titled(name, ability), about, press)


def exchange_figures(dealt: int, hp: int, taken: int) -> str:
    words = tr(
        "Deals {damage} of {hp}, takes {return_damage}", damage=dealt, hp=hp, return_damage=taken
    )
    return words + (" · " + tr("kills")) * (dealt == hp)


def _ability(
    selection: Selection,
    options: Options,
    name: str,
    usable: bool,
    point_at: Callable[[Cell], object],
) -> Widget:
    view, unit, ability = options.view, options.unit, options.abilities[name]
    about, refusal = readiness_text(view, unit, name, ability), None
    if not usable:
        refusal = readiness_refusal(view, unit, name, ability)
    if refusal in (Refusal.TOO_DEAR, Refusal.FIRST_TURN):
        about = capital(refusal_text(refusal))
    elif not (usable or refusal):
        about = tr("Nothing to use it on")
    elif ability.cost and usable:
        price = tr("Funds {amount}", amount=signed(-ability.cost))
        about = " · ".join(filter(None, [about, price]))

    def press() -> None:
        point_at(selection.aim_ability(name))

    words = titled(name, ability), about
    return _entry(f"use {name}", ability_icon(ability), *words, press if usable else None)


def _perks(
    options: Options, give: Callable[[Command], object], width: float | None = None
) -> Iterator[Widget]:
    """One choice at a time, if it has risen by several ranks."""
    unit, rules = options.unit, options.view.rules
    offered = perks_on_offer(options.view, unit)
    choices = ([name for name in offered if name in rank.perks] for rank in rules.ranks)
    for name in next(filter(None, choices), ()):
        perk = rules.perks[name]
        perk = perk if rules.units[unit.kind].move else replace(perk, move=0)  # it stays put
        take = partial(give, Order(unit.id, unit.cell, "use", None, ability=name))
        words = tr("Perk: {perk}", perk=titled(name, perk)), perk_text(perk, rules)
        yield _entry(f"perk {name}", icon("perk"), *words, take, width=width)


def _entry(
    id: str,
    picture: Picture,
    name: str,
    about: str,
    press: Callback | None,
    width: float | None = None,
) -> Widget:
    ink = theme.TEXT if press else theme.FAINT
    below = theme.GOLD if press else theme.MUTED
    words = [Text(name, 14, ink, True), Text(about, 11, below, lines=6) if about else None]
    sign = Icon(picture, 26, theme.faded(theme.WHITE, 1 if press else 0.4))
    face = Row([sign, Column(words, gap=0, grow=True)], gap=7)
    fill = theme.CONTROL if press else theme.CARD
    return Pressable(id, name, face, press, fill, pad=8, pad_y=4, width=width)
