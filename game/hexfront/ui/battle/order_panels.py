"""The panels of a selection: the menu of actions, the shop, and the line that says what to do."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from typing import assert_never

from hexfront.rules.abilities import perks_on_offer
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.capturing import progress_after
from hexfront.rules.check import kind_refusal, site_refusal
from hexfront.rules.commands import ACTIONS, Action, Command, Order, Refusal
from hexfront.rules.economy import offer
from hexfront.rules.legal import ready_units
from hexfront.rules.state import State
from hexfront.text.abilities import titled
from hexfront.text.names import capital, noun, title, unit_noun
from hexfront.text.refusals import refusal_text
from hexfront.text.translation import tr, trn
from hexfront.ui.battle import cards
from hexfront.ui.battle.ability_panels import (
    ability_entries,
    ability_strip,
    exchange_figures,
    other_ways,
)
from hexfront.ui.battle.forecasts import attack_card
from hexfront.ui.battle.selection import Options, Selection, Strike, lettered
from hexfront.ui.board.pieces import unit_picture
from hexfront.ui.board.scene import Scene
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.keymap import key_for
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Text, note
from hexfront.ui.kit.widgets.controls import Button, Pressable
from hexfront.ui.kit.widgets.surface import Placed

_MENU_WIDTH = 210
_FORECAST_WIDTH = 260
_SHOP_ROWS = 7


def hint(selection: Selection, standing: Container[int], pointed: Cell | None) -> str:
    """`pointed` is the hex whose danger is shown, if any is."""
    view = selection.view
    if selection.passenger or selection.kind:
        name = selection.passenger.kind if selection.passenger else selection.kind
        return tr("Choose a gold hex for the {name}.", name=noun(str(name)))
    if aiming := selection.aiming:
        name = titled(aiming.name, aiming.ability)
        if aiming.ability.target == "self":
            return tr("{ability}: choose where the unit stands to use it.", ability=name)
        return tr("{ability}: choose a gold hex. Pointing at one shows the forecast.", ability=name)
    if selection.aim:
        return tr("Click the target again to attack, or a gold hex to attack from there.")
    if selection.stop is not None:
        return tr(
            "Choose what the unit does here. Right-click or {key} goes back.", key=key_for("back")
        )
    if selection.options:
        return _for_a_unit(selection.options, pointed)
    if selection.site is not None:
        return tr("Choose a unit to build.")
    if ready := sum(unit.id not in standing for unit in ready_units(view)):
        return trn("{number} unit ready. Select one.", "{number} units ready. Select one.", ready)
    return tr("Every unit has acted.")


def _for_a_unit(options: Options, pointed: Cell | None) -> str:
    if perks_on_offer(options.view, options.unit):
        return tr("It has earned a perk. Choosing one costs nothing of its turn.")
    if pointed is not None and (danger := options.danger.get(pointed)) and danger.plain:
        return tr(
            "Attacks alone could take {plain} hp here, and with abilities at most {worst}.",
            plain=danger.plain.hp,
            worst=danger.hp,
        )
    if options.usable:
        return tr("Choose a hex, an enemy, or an ability at the edge of the board.")
    return tr("Choose a hex or an enemy. On stripes it can be hit, and on skulls killed.")


def order_panels(
    scene: Scene,
    selection: Selection,
    give: Callable[[Command], object],
    point_at: Callable[[Cell], object],
    room: int,
) -> list[Placed]:
    """The strip of abilities keeps to `room` buttons."""
    if selection.site is not None and selection.kind is None:
        return [_beside(scene, _shop(selection, selection.site, give, point_at), [selection.site])]
    options, stop, aim = selection.options, selection.stop, selection.aim
    if options is None or selection.passenger or selection.aiming:
        return []
    if stop is None:
        return ability_strip(scene, selection, give, point_at, room)
    cancel = Button("cancel", tr("Cancel"), selection.back, key_for("back"))
    if aim:
        fire = partial(give, aim.order)
        attack = Button("attack", tr("Attack"), fire, key_for("pick"), primary=True, grow=True)
        rows = [attack_card(options, aim), Row([attack, cancel], gap=6)]
        rows += other_ways(options, aim.target, give)
        popup = _popup("aim", rows, _FORECAST_WIDTH)
        return [_beside(scene, popup, [stop, aim.target.cell], options.unit.cell)]
    rows = [*_actions(selection, options, stop, give, point_at), cancel]
    around = [stop, *(strike.target.cell for strike in options.strikes_from(stop))]
    return [_beside(scene, _popup(f"stop {stop}", rows, _MENU_WIDTH), around, options.unit.cell)]


def _actions(
    selection: Selection,
    options: Options,
    stop: Cell,
    give: Callable[[Command], object],
    point_at: Callable[[Cell], object],
) -> list[Widget]:
    view, unit = selection.view, options.unit

    def unload(passenger: Unit) -> None:
        selection.passenger = passenger
        point_at(selection.places[0])

    def attack(letter: str, strike: Strike) -> Widget:
        exchange = strike.forecast
        name = tr("Attack {kind} {letter}", kind=unit_noun(strike.target), letter=letter).strip()
        figures = exchange_figures(exchange.damage, strike.target.hp, exchange.return_damage)
        face = Column([Text(name, 14, bold=True), Text(figures, 12, theme.GOLD)], gap=0)
        fire, show = partial(give, strike.order), partial(point_at, strike.target.cell)
        id = f"attack {strike.target.id}"
        return Pressable(id, name, face, fire, theme.CONTROL, on_focus=show, pad=11, pad_y=7)

    def entries(action: Action) -> Iterator[Widget]:
        plainly = partial(give, Order(unit.id, stop, action))
        match action:
            case "unload":
                for each in selection.can_land():
                    text = tr("Unload {kind}", kind=noun(each.kind))
                    yield Button(f"unload {each.id}", text, partial(unload, each), " ")
            case "capture":
                if options.captures_at(stop):
                    needed = view.scenario.ground.buildings[stop].capture
                    progress = min(progress_after(view, unit, stop), needed)
                    yield Button("capture", tr("Capture"), plainly, f"{progress}/{needed}")
            case "attack":
                yield from (attack(*each) for each in lettered(options.strikes_from(stop)))
            case "wait":
                carrier = view.army.at(stop) if options.boards_at(stop) else None
                text = tr("Board {kind}", kind=noun(carrier.kind)) if carrier else tr("Wait")
                yield Button("wait", text, plainly, " ")
            case "use":
                yield from ability_entries(selection, options, stop, give, point_at)
            case _:
                assert_never(action)

    if selection.drops:
        done = Button("done", tr("Done"), partial(give, selection.plain_order()), " ")
        return [*entries("unload"), done]
    ranked = sorted(ACTIONS, key=lambda each: (each == "wait", each == "use", -ACTIONS.index(each)))
    rows = [entry for action in ranked for entry in entries(action)]
    if stop == unit.cell and not site_refusal(view, stop):
        rows.append(Button("build", tr("Build"), partial(selection.open_site, stop), " "))
    return rows


def on_sale(view: State, site: Cell) -> list[str]:
    """The kinds in the shop, the cheapest first. It opens with the focus on that one."""
    names = (n for n in offer(view) if kind_refusal(view, site, n) is not Refusal.WRONG_SITE)
    return sorted(names, key=lambda name: view.kinds(view.to_move)[name].cost)


def _shop(
    selection: Selection,
    site: Cell,
    give: Callable[[Command], object],
    point_at: Callable[[Cell], object],
) -> Placed:
    view = selection.view
    kinds = view.kinds(view.to_move)

    def choose(name: str) -> None:
        selection.kind = name
        builds = [build for build in selection.builds if build.kind == name]
        point_at(builds[0].at)
        if len(builds) == 1:
            give(builds[0])

    def browse(name: str) -> None:
        selection.browsed = name
        point_at(site)

    def ware(name: str) -> Widget:
        kind, refusal = kinds[name], kind_refusal(view, site, name)
        buyable = any(build.kind == name for build in selection.builds)
        best = sorted((c for c in kind.power if kind.power[c]), key=lambda c: -kind.power[c])[:2]
        facts = [tr("Move {move}", move=kind.move)]
        facts += [tr("Best on {list}", list=", ".join(map(noun, best)))] * bool(best)
        # Without what its army adds, which would be the same in every row. Its card has that.
        about = " · ".join([*facts, *cards.traits(view.rules.units[name])])
        if not buyable and refusal is not Refusal.TOO_DEAR:
            about = capital(refusal_text(refusal) if refusal else tr("there is no room for it"))
        ink = theme.TEXT if buyable else theme.FAINT
        words: list[Widget] = [
            Text(title(name), 14, ink, True),
            Text(about, 11, theme.MUTED if buyable else ink),
        ]
        if does := " · ".join(titled(*each) for each in kind.abilities.items()):
            words[0] = Row([words[0], Text(does, 11, theme.GOLD if buyable else ink, grow=True)])
        picture = Icon(unit_picture(view.rules, name, view.to_move, not buyable), 42)
        cost = cards.price(kind.cost, theme.GOLD if buyable else theme.BAD)
        face = Row([picture, Column(words, gap=0, grow=True), cost])
        press = partial(choose, name) if buyable else None
        fill = theme.CONTROL if buyable else theme.CARD
        show = partial(browse, name)
        return Pressable(f"buy {name}", title(name), face, press, fill, on_focus=show, pad_y=2)

    wares = [ware(name) for name in on_sale(view, site)]
    across = min(3, -(-len(wares) // _SHOP_ROWS)) or 1
    shelves = [Column(wares[start::across], gap=4, grow=True) for start in range(across)]
    name = Text(title(view.board.sites[site].kind), 16, bold=True, grow=True)
    head = Row([name, note(tr("You have")), cards.price(view.sides[view.to_move].funds)])
    nothing = note(tr("Nothing is on offer here this turn."))
    cancel = Button("cancel", tr("Cancel"), selection.back, key_for("back"))
    rows = [head, Row(shelves, gap=4, stretch=True) if wares else nothing, cancel]
    return _popup(f"shop {site}", rows, 380 * across)


def _popup(name: str, rows: Sequence[Widget], width: float) -> Placed:
    panel = Panel(Column(rows, gap=5), pad=8, edge=theme.CONTROL, width=width)
    return Placed(panel, margin=6, keyboard=name)


def _beside(scene: Scene, place: Placed, cells: list[Cell], start: Cell | None = None) -> Placed:
    """Clear of the hexes and their neighbours and, if it can be, of the path from `start`."""
    area, pixels = scene.camera.area, [scene.pixel_of(cell) for cell in cells]
    clear = scene.grid.width * scene.camera.zoom * 1.3
    left, right = min(x for x, _ in pixels) - clear, max(x for x, _ in pixels) + clear
    points = (place.widget.width or 0) + 2 * place.margin + 1
    wide = min(area.width, points * scene.camera.ui_scale)
    spare_left, spare_right = left - wide - area.left, area.right - right - wide
    on_right = spare_right >= spare_left
    if start is not None and min(spare_left, spare_right) >= 0:
        on_right = scene.pixel_of(start)[0] <= (left + right) / 2
    edge = right if on_right else left - wide
    room = Box(max(area.left, min(edge, area.right - wide)), area.top, wide, area.height)
    height = min(1, max(0, (pixels[0][1] - area.top) / area.height))
    return Placed(place.widget, (0.5, height), room, place.margin, keyboard=place.keyboard)
