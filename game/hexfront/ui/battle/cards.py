"""Small panels about a unit, a hex or an attack."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import get_args

from hexfront.rules.abilities import abilities_of, perks_on_offer, uses_left
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.fog.minefields import Suspicion
from hexfront.rules.formulas import MAX_HP
from hexfront.rules.repertoire import MERGE
from hexfront.rules.ruleset import Ability, BuildingKind, RuleSet, Terrain, UnitClass, UnitKind
from hexfront.rules.state import State
from hexfront.storage.progress import Medal, Win
from hexfront.text.abilities import ability_text, readiness_text, status_text, titled
from hexfront.text.bonuses import signed
from hexfront.text.grammar import counted, either
from hexfront.text.names import capital, noun, side_title, title, unit_title
from hexfront.text.objectives import cautions, main_goal, small_print, ways_to_win
from hexfront.text.officers import rank_progress
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.battle.story import goal_rows
from hexfront.ui.board.pieces import building_picture, unit_picture
from hexfront.ui.board.signs import ability_icon, status_icon
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import Picture, icon
from hexfront.ui.kit.palette import side_name
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Meter, Text, note

CLASSES: tuple[UnitClass, ...] = get_args(UnitClass)
_MOST_STATUSES = 3


def card(*rows: Widget | None) -> Widget:
    return Panel(Column(rows, gap=5), theme.CARD, pad=10, pad_y=8, radius=8)


def medal_icon(medal: Medal | None, points: float, aided: bool = False) -> Widget:
    """With no medal, the shadow of one. One that was won with aids is faint."""
    shade = theme.faded(theme.WHITE, 0.42 if aided else 1)
    shade = shade if medal else theme.faded(theme.INK, 0.55)
    return Icon(icon(f"medal_{medal or 'silver'}"), points, shade)


def win_icon(win: Win | None, points: float) -> Widget:
    return medal_icon(win.medal, points, win.aided) if win else medal_icon(None, points)


def emblem(side: int | None, points: float = 18) -> Widget:
    return Icon(icon(f"emblem_{side_name(side)}"), points)


def price(amount: int | str, colour: theme.Colour = theme.GOLD, points: float = 14) -> Widget:
    return Row([Icon(icon("coin"), points + 2), Text(str(amount), points, colour, True)], gap=4)


def range_of(kind: UnitKind) -> str:
    span = "–".join(map(str, sorted(set(kind.range))))
    return tr("Range {span}", span=span) if kind.armed else tr("Unarmed")


def traits(kind: UnitKind) -> list[str]:
    classes, capture = either([*map(noun, kind.carries)]), signed(kind.capture)
    flanks = kind.flank_percent and kind.armed and kind.range[0] == 1
    facts = {
        tr("Captures {capture}", capture=capture)
        if kind.capture
        else tr("Captures"): kind.captures,
        tr("Moves or fires"): kind.moves_or_fires,
        tr("Defence {defence}", defence=signed(kind.defence)): kind.defence,
        tr("Flanks {flank_percent}%", flank_percent=signed(kind.flank_percent)): flanks,
        tr("Passes zones of control"): kind.ignores_zones,
        tr("Carries {capacity} {classes}", capacity=kind.capacity, classes=classes): kind.capacity,
    }
    return [fact for fact, holds in facts.items() if holds]


def power_table(kind: UnitKind) -> Widget:
    def column(name: UnitClass) -> Widget:
        power = kind.power.get(name)
        figure = Text(str(power or "–"), 14, theme.TEXT if power else theme.FAINT, True, align=0.5)
        return Column([Text(noun(name), 11, theme.MUTED, align=0.5), figure], gap=0, grow=True)

    return Row([column(name) for name in CLASSES], gap=0)


def unit_card(view: State, unit: Unit, *, brief: bool = False) -> Widget:
    """A `brief` one only names its abilities."""
    return unit_cards(view, unit)[-1 if brief else 0]


def unit_cards(view: State, unit: Unit, remark: str = "") -> list[Widget]:
    """Its card in ever briefer forms, each of which explains one ability fewer."""
    kind = view.kind(unit)
    hp, side = Text(tr("{hp} hp", hp=unit.hp), 13, theme.MUTED), side_title(unit.side)
    name = Row([Text(unit_title(unit), 16, bold=True, grow=True), hp])
    whose = tr("{side} {kind}", side=side, kind=noun(unit.kind)) if unit.name else side
    what = tr("{whose} · {unit_class} class", whose=whose, unit_class=noun(kind.unit_class))
    figures = tr(
        "Move {move} {movement} · {range_of} · Sight {sight}",
        move=kind.move,
        movement=noun(kind.movement),
        range_of=range_of(kind),
        sight=kind.sight,
    )
    about = Column([name, Meter(unit.hp, MAX_HP), note(what, 1)], gap=3, grow=True)
    facts = [remark] * bool(remark) + _state_of(view, unit) + traits(kind)
    head = Row([Icon(unit_picture(view.rules, unit.kind, unit.side), 54), about])
    numbers = [Text(figures, 12), power_table(kind) if kind.armed else None]
    state = Text(" · ".join(facts), 12, theme.GOLD, lines=3) if facts else None
    rank = _rank_line(view, unit) if view.rules.ranks and kind.armed else None
    statuses, held = [*_status_lines(view, unit)], _abilities_to_tell(view, unit)
    return [
        card(head, *numbers, state, rank, *statuses, *_ability_lines(view, unit, held, shown))
        for shown in range(len(held), -1, -1)
    ]


def ability_line(
    name: str, ability: Ability, rules: RuleSet, readiness: str = "", points: float = 11
) -> Widget:
    head = [
        Icon(ability_icon(ability), points + 5),
        Text(titled(name, ability), points + 1, bold=True, grow=True),
        Text(readiness, points, theme.GOLD) if readiness else None,
    ]
    words = Text(ability_text(ability, rules), points, theme.MUTED, lines=4)
    return Column([Row(head, gap=4), words], gap=0)


def _abilities_to_tell(view: State, unit: Unit) -> list[tuple[str, Ability]]:
    """Those that are used up come last, to be the first that a short card leaves unexplained."""
    plain = MERGE, *perks_on_offer(view, unit)
    held = [(name, each) for name, each in abilities_of(view, unit).items() if name not in plain]
    return sorted(held, key=lambda each: uses_left(unit, *each) == 0)


def _ability_lines(
    view: State, unit: Unit, held: Sequence[tuple[str, Ability]], explained: int
) -> Iterator[Widget]:
    """The guide explains those that the card has no room for."""
    for name, ability in held[:explained]:
        yield ability_line(name, ability, view.rules, readiness_text(view, unit, name, ability))
    if more := held[explained:]:
        yield Text(" · ".join(titled(*each) for each in more), 12, bold=True, lines=2)


def _status_lines(view: State, unit: Unit) -> Iterator[Widget]:
    for name, until in unit.statuses[:_MOST_STATUSES]:
        status = view.rules.statuses[name]
        gives = f"{titled(name, status)} ({status_text(status)})"
        words = tr("{status} for {rounds}", status=gives, rounds=_rounds_until(view, until))
        yield Row([Icon(status_icon(status), 16), Text(words, 12, lines=2, grow=True)], gap=4)


def _rounds_until(view: State, clock: int) -> str:
    return counted(max(1, -((view.clock - clock) // 4)), "round")


def _rank_line(view: State, unit: Unit) -> Widget:
    badge = Icon(icon(f"rank_{unit.rank}"), 16) if unit.rank else None
    return Row([badge, Text(rank_progress(unit, view.rules), 12, theme.MUTED, grow=True)], gap=4)


def terrain_card(
    view: State, cell: Cell, picture: Picture, suspected: Sequence[Suspicion], *, brief: bool
) -> Widget:
    """`picture` is that of the ground. A `brief` card leaves it out, and the costs of moving."""
    board, site = view.board, view.board.sites.get(cell)
    ground: Terrain | BuildingKind
    if site:
        owner, ground = view.owners.get(cell), view.rules.buildings[site.kind]
        picture, name = building_picture(view.rules, site.kind, owner), title(site.kind)
        facts = [side_title(owner), *building_facts(ground), *[tr("Key building")] * site.key]
    else:
        ground = view.rules.terrain[str(board.terrain[cell])]
        name = title(str(board.terrain[cell]))
        facts = terrain_facts(ground)
    exits, regions = view.scenario.objectives.exits, view.scenario.script.public.regions
    facts += [tr("{side}'s exit", side=side_title(side)) for side, at in exits if at == cell]
    facts += [title(each.name) for each in regions if cell in each.cells]
    words = " ".join(_left_on(view, cell, suspected))
    left = Text(words, 12, theme.GOLD, lines=5) if words else None
    if brief:
        return card(Text(" · ".join([name, *facts]), 12, lines=3), left)
    head = Row([Text(name, 15, bold=True, grow=True), note(board.name(cell), 1)])
    costs = " · ".join(
        f"{noun(way)} {cost}" for way, cost in ground.costs.items() if way != "air" and cost
    )
    about = Column([head, Text(" · ".join(facts), 12, lines=3)], gap=1, grow=True)
    going = tr("Move cost: {costs}", costs=costs or tr("aircraft only"))
    return card(
        Row([Icon(picture, 42, width=54), about]),
        left,
        Text(going, 12, theme.MUTED, lines=2),
    )


def smoke_text(view: State, cell: Cell) -> str:
    return tr(
        "Smoke for {rounds}: cover {cover}, and only neighbours can aim here.",
        rounds=_rounds_until(view, view.smoke[cell]),
        cover=signed(view.rules.combat.smoke_cover),
    )


def _left_on(view: State, cell: Cell, suspected: Sequence[Suspicion]) -> Iterator[str]:
    """What abilities have left on the hex."""
    if cell in view.smoke:
        yield smoke_text(view, cell)
    if any(cell in each.cells for each in suspected):
        yield tr("The enemy may have laid a mine here.")
    if mine := view.mines.get(cell):
        yield tr("A hidden mine of {side}: {hp} hp.", side=side_title(mine.side), hp=mine.damage)
    if cell in view.wrecked:
        yield tr("Out of use for {rounds}.", rounds=_rounds_until(view, view.wrecked[cell]))


def objective_card(view: State, side: int, points: float = 15) -> Widget:
    ways, lines, more = ways_to_win(view, side), cautions(view, side), small_print(view, side)
    aim = main_goal(view, side)
    goals = goal_rows(view, side, points, 10, but_the_aim=aim is not None and aim.text in ways)
    star = Icon(icon("star"), points + 2)
    return card(
        note(tr("To win, do any one of these") if ways[1:] else tr("To win")) if ways else None,
        *(Row([star, Text(capital(way), points, lines=2, grow=True)]) for way in ways),
        *([note(tr("Objectives")), *goals] if goals else ()),
        Text(" ".join(lines), points - 1, theme.GOLD, lines=4) if lines else None,
        note(" ".join(more), 4) if more else None,
    )


def funds_row(sides: Iterable[int], funds: Mapping[int, int]) -> Widget | None:
    """What each side has to spend in its first turn, as far as that is known."""
    if not any(funds.values()):
        return None
    purses = (Row([emblem(side), price(funds.get(side, "?"))], gap=4) for side in sides)
    return Row([note(tr("Starting funds"), 1), *purses], gap=14)


def fog_warning(fog_lifted: Mapping[int, int]) -> Widget | None:
    """Who has lifted the fog, and in which round they last did."""
    lines = [
        tr("{side} lifted the fog in round {number}.", side=side_title(side), number=n)
        for side, n in fog_lifted.items()
    ]
    return Text(" ".join(lines), 15, theme.BAD, True, lines=4, align=0.5) if lines else None


def terrain_facts(terrain: Terrain) -> list[str]:
    facts = [tr("Cover {cover}", cover=terrain.cover)]
    facts += [tr("Sight +{sight}", sight=terrain.sight)] * bool(terrain.sight)
    facts += [tr("Takes {hp} hp a turn", hp=terrain.damage)] * bool(terrain.damage)
    return facts + [tr("Hides in fog")] * terrain.hides


def building_facts(building: BuildingKind) -> list[str]:
    cover, on_foot = building.cover, building.foot_cover
    return [
        tr("Cover {cover} (foot {foot_cover})", cover=cover, foot_cover=on_foot),
        *[tr("Income {income}", income=building.income)] * bool(building.income),
        *[tr("Builds {builds}", builds=noun(str(building.builds)))] * bool(building.builds),
        tr("Capture {capture}", capture=building.capture),
    ]


def _state_of(view: State, unit: Unit) -> list[str]:
    facts = [tr("Must survive")] * unit.vip
    facts += {"hold": [tr("Cannot move")], "guard": [tr("On guard")]}.get(unit.stance, [])
    facts += [
        tr("Aboard: {kind} ({hp} hp)", kind=noun(each.kind), hp=each.hp) for each in unit.cargo
    ]
    facts += [tr("Dug in: cover {cover}", cover=signed(unit.dug))] * bool(unit.dug)
    if full := view.rules.units[unit.kind].ammunition:
        facts.append(tr("Ammunition {left}/{full}", left=max(0, full - unit.shots), full=full))
    facts += [titled(name, view.rules.perks[name]) for name in unit.perks]
    facts += [tr("Has a perk to choose")] * bool(perks_on_offer(view, unit))
    if unit.capture_progress and (building := view.scenario.ground.buildings.get(unit.cell)):
        line = tr_noop("Capturing {capture_progress}/{capture}")
        facts.append(tr(line, capture_progress=unit.capture_progress, capture=building.capture))
    return facts
