"""Small panels about veterans."""

from hexfront.campaign.veterans import as_unit
from hexfront.rules.ruleset import RuleSet
from hexfront.storage.journeys import Stage, Veteran
from hexfront.text.names import own_name, title
from hexfront.text.officers import rank_title
from hexfront.text.translation import tr
from hexfront.ui.board.pieces import unit_picture
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Text, note
from hexfront.ui.muster.history import deed_text, service_text

_MOURNING = theme.blend(theme.INK, theme.THREAT, 0.14)


def portrait(
    veteran: Veteran, rules: RuleSet, side: int, points: float, *, grey: bool = False
) -> Widget:
    if veteran.kind not in rules.units:
        return Gap(width=points)
    return Icon(unit_picture(rules, veteran.kind, side, grey), points)


def standing_text(veteran: Veteran, rules: RuleSet) -> str:
    return " · ".join(filter(None, [title(veteran.kind), rank_title(as_unit(veteran, 0), rules)]))


def veteran_row(
    veteran: Veteran, rules: RuleSet, side: int, *last: Widget | None, grey: bool = False
) -> Widget:
    words = [
        Text(own_name(veteran.name), 14, theme.MUTED if grey else theme.TEXT, True),
        Text(standing_text(veteran, rules), 12, theme.MUTED),
    ]
    face = portrait(veteran, rules, side, 34, grey=grey)
    return Row([face, Column(words, gap=0, grow=True), *last, _badge(veteran)])


def epitaph(veteran: Veteran, rules: RuleSet, side: int) -> Widget:
    """Who it was, and how it fell."""
    served = f"{standing_text(veteran, rules)} · {service_text(veteran)}"
    head = Row(
        [Text(own_name(veteran.name), 15, bold=True), Text(served, 12, theme.MUTED, grow=True)]
    )
    end = [Text(deed_text(each, rules), 13, theme.BAD) for each in veteran.history[-1:]]
    face = portrait(veteran, rules, side, 40, grey=True)
    body = Row([face, Column([head, *end], gap=0, grow=True), _badge(veteran)])
    return Panel(body, _MOURNING, pad=10, pad_y=3, radius=7)


def fact_row(sign: str, words: str) -> Widget:
    return Row([Icon(icon(sign), 20), Text(words, 15, lines=3, grow=True)])


def aftermath(before: Stage, after: Stage, rules: RuleSet, side: int) -> list[Widget]:
    """What a battle did to the army: who rose, who joined and who fell."""
    had, rows = {each.name: each.rank for each in before.veterans}, list[Widget]()
    for each in after.veterans:
        if each.rank > had.get(each.name, each.rank):
            name, rank = own_name(each.name), rank_title(as_unit(each, side), rules)
            words = tr("{name} is now {rank}.", name=name, rank=rank)
            rows.append(fact_row(f"rank_{each.rank}", words))
    if joined := [own_name(each.name) for each in after.veterans if each.name not in had]:
        rows.append(
            fact_row("boon", tr("New among your veterans: {names}", names=", ".join(joined)))
        )
    if after.fallen:
        mourned = [epitaph(each, rules, side) for each in after.fallen]
        rows.append(Column([note(tr("Lost for good"), 1, theme.BAD), *mourned], gap=4))
    return rows


def _badge(veteran: Veteran) -> Widget:
    return Icon(icon(f"rank_{veteran.rank}"), 20) if veteran.rank else Gap(width=20)
