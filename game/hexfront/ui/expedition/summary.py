"""How a run ended: its battles, its army, its score, and what it opened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hexfront.expedition.routes import rival_of
from hexfront.expedition.runs import is_won
from hexfront.expedition.score import battle_points, score_of
from hexfront.expedition.tables import PLAYER, rules_for, tables
from hexfront.expedition.unlocks import opened_by_last
from hexfront.players.rivals import rivals
from hexfront.storage.expeditions import Entry, Fought, Run
from hexfront.text.grammar import counted
from hexfront.text.names import own_name
from hexfront.text.translation import tr, tr_data
from hexfront.ui.board.pieces import officer_picture
from hexfront.ui.expedition.cards import outset_text
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Icon, Text, note
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.muster.cards import fact_row, veteran_row

_SIGNS = {"won": "step", "retreated": "again", "lost": "failed"}


@dataclass(eq=False)
class Summary(Dialog):
    """The dialog that ends a run, whose entry is the last."""

    screen: Screen
    run: Run
    entries: Sequence[Entry]
    then: Callback | None = None
    width = 960
    _copied = False

    def actions(self) -> Mapping[str, Callback]:
        return {"back": self.closing(self.then)}

    def content(self) -> Sequence[Widget | None]:
        run, won = self.run, is_won(self.run)
        verdict = tr("The expedition is won") if won else tr("The expedition is over")
        left = Column([*map(_battle_row, run.battles), *self._score()], gap=4, grow=True)
        copy = Button("copy", tr("Copied") if self._copied else tr("Copy the result"), self._copy)
        done = Button("close", tr("Close"), self.closing(self.then), primary=True)
        return [
            Text(verdict, 32, theme.GOLD if won else theme.BAD, True, align=0.5),
            Text(outset_text(run.outset), 14, theme.MUTED, align=0.5),
            Row([left, self._army()], gap=32, stretch=True),
            self._last_word(),
            *self._opened(),
            self.footer(copy, done),
        ]

    def _score(self) -> list[Widget | None]:
        score, tier = score_of(self.run), tables().tiers[self.run.outset.tier]
        parts = {
            tr("The rival is beaten"): score.rival,
            tr("Days to spare"): score.days,
            tr("The army that came home"): score.army,
        }
        rows = [_line(note(words, 1), str(points)) for words, points in parts.items() if points]
        rows += [_line(note(tr_data(tier.title), 1), f"× {tier.score}%")] * (tier.score != 100)
        alike = [each.score for each in self.entries[:-1] if each.aided == self.run.aided]
        best = tr("Your best yet") if alike and score.total > max(alike) else ""
        remark = " · ".join(filter(None, [best, tr("With help") * self.run.aided]))
        total = Text(str(score.total), 26, theme.GOLD, True)
        return [*rows, Row([Text(tr("Score"), 20, bold=True), Gap(grow=True), note(remark), total])]

    def _army(self) -> Widget:
        stage, rules = self.run.stage, rules_for()
        best = sorted(stage.veterans, key=lambda each: (-each.kills, -each.rank))
        rows = [veteran_row(v, rules, PLAYER, note(counted(v.kills, "kill"), 1)) for v in best]
        names = ", ".join(own_name(each.name) for each in stage.lost)
        fallen = note(tr("Fallen: {list}", list=names), 4, theme.BAD) if names else None
        return Column([*rows, fallen], gap=2, width=380)

    def _last_word(self) -> Widget | None:
        name, last = rival_of(self.run), self.run.battles[-1:]
        if not any(each.route.opponent == name and each.result != "retreated" for each in last):
            return None
        words = rivals()[name].on_losing if is_won(self.run) else rivals()[name].on_winning
        face = Icon(officer_picture(rules_for(), name), 44)
        return Row([face, Text(f"“{tr_data(words)}”", 15, lines=2, grow=True)], gap=12)

    def _opened(self) -> list[Widget]:
        tiers, variants = opened_by_last(self.entries)
        own = tables().armies[self.run.outset.army].variants
        news = [tr("A new tier: {name}", name=tr_data(tables().tiers[n].title)) for n in tiers]
        news += [tr("A new variant: {name}", name=tr_data(own[n].title)) for n in variants]
        return [fact_row("star", " · ".join(news))] if news else []

    def _copy(self) -> None:
        run, officer = self.run, rules_for().officers[self.run.outset.officer]
        variant = tables().armies[run.outset.army].variants[run.outset.variant]
        words = tr(
            "Hexfront expedition: {outset} · {variant} · {officer}. Score: {score}",
            outset=outset_text(run.outset),
            variant=tr_data(variant.title),
            officer=tr_data(officer.title),
            score=score_of(run).total,
        )
        remarks = [tr("With help")] * run.aided
        self.screen.window.set_clipboard_text(" · ".join([words, *remarks]))
        self._copied = True


def _battle_row(fought: Fought) -> Widget:
    route = fought.route
    what = f"{tr_data(route.place)} · {tr_data(tables().objectives[route.objective].title)}"
    sign, star = Icon(icon(_SIGNS[fought.result]), 18), Icon(icon("star"), 14)
    words = [sign, Text(what, 14), star if fought.bonus else None]
    return _line(Row(words, gap=6), str(battle_points(fought) or "–"))


def _line(what: Widget, points: str) -> Widget:
    return Row([what, Gap(grow=True), Text(points, 14, bold=True)])
