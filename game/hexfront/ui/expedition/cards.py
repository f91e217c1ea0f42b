"""Small panels about routes, and how far a run has come."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hexfront.expedition.routes import enemy_of, leg, rival_of, spare_days, worth_of
from hexfront.expedition.tables import ENEMY, PLAYER, rules_for, tables
from hexfront.players.rivals import rivals
from hexfront.storage.expeditions import Outset, Route, Run, Troop
from hexfront.text.abilities import titled
from hexfront.text.bonuses import bonus_text
from hexfront.text.names import title
from hexfront.text.translation import tr, tr_data, trn
from hexfront.ui.board.pieces import officer_picture, unit_picture
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Text, note

_LEAST_TROOP = 30


def outset_text(outset: Outset) -> str:
    army, tier = rules_for().armies[outset.army], tables().tiers[outset.tier]
    seed = tr("Seed {seed}", seed=outset.seed)
    return " · ".join([tr_data(army.title), tr_data(tier.title), seed])


def doctrine_text(name: str) -> str:
    doctrine = tables().doctrines[name]
    return f"{tr_data(doctrine.title)}. {bonus_text(doctrine.bonus)}"


def gains_of(route: Route) -> Iterator[tuple[str, str]]:
    """Each with its icon's name."""
    gains, ranks = route.gains, rules_for().ranks
    if gains.funds:
        yield "coin", tr("{funds} funds", funds=gains.funds)
    if recruit := gains.recruit:
        kind, rank = title(recruit.kind), tr_data(ranks[recruit.rank - 1].title)
        yield f"rank_{recruit.rank}", tr("A new unit: {kind}, {rank}", kind=kind, rank=rank)
    if gains.experience:
        yield "perk", tr("{points} experience for every unit", points=gains.experience)
    if gains.doctrine:
        yield "boon", tr("From now on: {doctrine}", doctrine=doctrine_text(gains.doctrine))


def troops(units: Sequence[Troop], side: int, width: float, *, grey: bool = False) -> Widget:
    """The dearest first. If they would be too small, those alike once, with their count."""
    rules, counts = rules_for(), Counter[Troop]()
    if width / len(units) < _LEAST_TROOP:
        counts.update(units)
        units = [*counts]
    size = min(34, width // len(units))

    def troop(each: Troop) -> Widget:
        badge = Icon(icon(f"rank_{each.rank}"), 12) if each.rank else None
        count = Text(f"×{counts[each]}", 11, bold=True) if counts[each] > 1 else None
        under = Row([Gap(grow=True), badge, count, Gap(grow=True)], gap=0)
        picture = Icon(unit_picture(rules, each.kind, side, grey), size)
        return Column([picture, under if badge or count else None], gap=-6)

    dearest = sorted(units, key=lambda each: (-rules.units[each.kind].cost, each.kind))
    return Row([*map(troop, dearest)], gap=0, stretch=True)


def commander_of(route: Route) -> str:
    """The name of a rival, or of an officer."""
    return route.opponent if route.opponent in rivals() else route.officer


def route_card(route: Route, width: float) -> Widget:
    """Its objective, ground, enemy and reward."""
    rules, ground = rules_for(), tables().grounds[route.ground]
    name = Text(tr_data(tables().objectives[route.objective].title), 17, bold=True, grow=True)
    detour = Text(tr("Detour"), 12, theme.INK, True)
    tag = Panel(detour, theme.GOLD, pad=6, pad_y=1, radius=5) if route.detour else None
    who = f"{title(commander_of(route))} · {tr_data(rules.armies[route.army].title)}"
    worth = note(tr("Worth {worth}", worth=worth_of(enemy_of(route))), 1) if route.vetted else None
    face = Icon(officer_picture(rules, commander_of(route)), 24)
    enemy = (
        troops(enemy_of(route), ENEMY, width)
        if route.vetted
        else note(tr("The scouts are still out…"))
    )
    gains = [
        Row([Icon(icon(sign), 16), Text(words, 13, theme.GOOD, lines=2, grow=True)], gap=6)
        for sign, words in gains_of(route)
    ]
    column = [
        Row([name, tag]),
        note(f"{tr_data(route.place)} · {tr_data(ground.title)}", 1),
        Row([face, Text(who, 13, grow=True), worth]),
        Column([enemy], height=44),
        *gains,
    ]
    return Column(column, gap=3)


def track(run: Run) -> Widget:
    """A mark for each leg, with the rival at the end, and the days that can be spared."""
    reached, last, rival = leg(run), tables().legs - 1, rival_of(run)
    marks = list[Widget]()
    for place in range(last):
        sign = "step" if place < reached else "flag_red" if place == reached else "goal"
        road = theme.GOLD if place < reached else theme.CONTROL
        marks.append(Icon(icon(sign), 26, theme.WHITE if place <= reached else theme.FAINT))
        marks.append(Panel(Gap(), road, pad=0, radius=2, height=4, grow=True))
    spare = spare_days(run)
    days = trn("{number} day to spare", "{number} days to spare", spare)
    face = Icon(officer_picture(rules_for(), rival), 40)
    name = Text(tr_data(rivals()[rival].title), 15, theme.side_text_colour(ENEMY), True)
    days_left = Text(days, 15, theme.TEXT if spare else theme.BAD, True)
    return Row([*marks, face, name, Gap(width=24), days_left])


def framed(option: Widget, chosen: bool) -> Widget:
    """One of several to choose from, with a gold rim if it is the one."""
    rim = theme.GOLD if chosen else theme.PANEL
    return Panel(option, rim, pad=2, radius=9, grow=option.grow)


def enemy_lines(route: Route) -> list[str]:
    """What its army, its officer and the weather do, with the names of the army's abilities."""
    rules, weather = rules_for(), tables().grounds[route.ground].weather
    army, officer = rules.armies[route.army], rules.officers.get(route.officer)
    name = " · ".join([tr_data(army.title), *(titled(*each) for each in army.abilities.items())])
    traits = {name: army.trait}
    traits |= {title(route.officer): officer.trait} if officer else {}
    if sky := rules.weather.get(weather):
        traits[titled(weather, sky)] = sky.bonuses
    return [" ".join([f"{name}.", *map(bonus_text, each)]) for name, each in traits.items()]


def officer_line(outset: Outset) -> Widget:
    rules = rules_for()
    officer = tr_data(rules.officers[outset.officer].title)
    what, _, seed = outset_text(outset).rpartition(" · ")
    words = [Text(officer, 15, theme.side_text_colour(PLAYER), True), note(what, 1), note(seed, 1)]
    return Row([Icon(officer_picture(rules, outset.officer), 48), Column(words, 0, grow=True)])
