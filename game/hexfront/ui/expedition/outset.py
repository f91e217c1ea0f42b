"""Setting out: the army and its variant, the officer, the tier and the seed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from secrets import randbelow

from msgspec.structs import replace

from hexfront.expedition import logbook
from hexfront.expedition.runs import debriefed
from hexfront.expedition.seeds import read_seed, seed_of_the_day
from hexfront.expedition.tables import PLAYER, rules_for, tables
from hexfront.expedition.unlocks import open_tiers, open_variants
from hexfront.storage.expeditions import LARGEST_SEED, Entry, Logbook, Outset, Troop
from hexfront.text.translation import tr, tr_data, trn
from hexfront.ui.battle.armies import army_card, army_picture
from hexfront.ui.battle.officers import officer_summary
from hexfront.ui.board.pieces import officer_picture
from hexfront.ui.expedition.cards import framed, outset_text, troops
from hexfront.ui.expedition.summary import Summary
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import noticing
from hexfront.ui.kit.drawing.pictures import icon
from hexfront.ui.kit.form import Field, Form
from hexfront.ui.kit.screen import Screen, Window
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Icon, Text, heading, note
from hexfront.ui.kit.widgets.controls import Button, Pressable
from hexfront.ui.kit.widgets.surface import Placed
from hexfront.ui.muster.cards import fact_row

_BEST_SHOWN, _SHORT_SEEDS = 5, 1_000_000


class OutsetScreen(Screen):
    """The screen on which an expedition is chosen. It begins with the last one's choices."""

    def __init__(self, window: Window, book: Logbook) -> None:
        super().__init__(window)
        self._book, all_of = book, tables()
        army, officer = next(iter(all_of.armies)), next(iter(rules_for().officers))
        first = Outset(0, army, open_variants((), army)[0], officer, all_of.usual_tier)
        today = seed_of_the_day()
        played = any(each.outset.seed == today for each in book.entries)
        seed = randbelow(_SHORT_SEEDS) if played else today
        self.outset = replace(book.run.outset if book.run else first, seed=seed)
        if book.run and book.run.former:
            self._show_summary()

    def actions(self) -> Mapping[str, Callback]:
        return {**super().actions(), "back": self.navigator.show_title}

    def panels(self) -> list[Placed]:
        about = tr(
            "Win five battles on routes of your choosing, and then beat your rival. "
            "Your army goes with you, and whoever falls is lost for good."
        )
        head = Row(
            [heading(tr("Expedition")), Text(about, 14, theme.MUTED, lines=2, grow=True)], 24
        )
        columns = [
            Panel(Column(self._army(), gap=4), grow=True),
            Panel(Column([*self._officer(), Gap(height=4), *self._tier()], gap=4), grow=True),
            Panel(Column(self._seed_and_scores(), gap=6), width=340),
        ]
        body = Row(columns, gap=10, stretch=True, height=650)
        return [Placed(Column([head, body], gap=10, width=1250), margin=8, keyboard="outset")]

    def _choose(self, **changes: object) -> None:
        self.outset = replace(self.outset, **changes)

    def _show_summary(self) -> None:
        run = self._book.run
        assert run

        def seen() -> None:
            with noticing(self, tr("Your progress cannot be kept")):
                logbook.keep(run, debriefed(run))

        self.open(Summary(self, run, self._book.entries, seen if run.former else None))

    def _set_out(self) -> None:
        with noticing(self, tr("Your progress cannot be kept")):
            logbook.begin(self.outset)
            self.navigator.show_expedition()

    def _army(self) -> list[Widget]:
        rules, army, entries = rules_for(), self.outset.army, self._book.entries

        def tab(name: str) -> Widget:
            words = tr_data(rules.armies[name].title)
            face = [Icon(army_picture(rules, name, PLAYER), 36), Text(words, 11, align=0.5)]
            choose = partial(self._choose, army=name, variant=open_variants(entries, name)[0])
            return _option(f"army {name}", words, Column(face, 0), choose, name == army, grow=True)

        variants, opened = list[Widget](), open_variants(entries, army)
        for wins, (name, variant) in enumerate(tables().armies[army].variants.items()):
            words, free = tr_data(variant.title), name in opened
            key = trn(
                "Needs {number} win with this army", "Needs {number} wins with this army", wins
            )
            lock = None if free else note(key, 1, theme.FAINT)
            label = Column([Text(words, 14, theme.TEXT if free else theme.FAINT, True), lock], 0)
            units = troops([*map(Troop, variant.units)], PLAYER, 210, grey=not free)
            face = Row([Column([label], grow=True), units])
            choose = partial(self._choose, variant=name) if free else None
            variants.append(
                _option(f"variant {name}", words, face, choose, name == self.outset.variant)
            )
        card = Column([army_card(rules, army, PLAYER, builds=False)], grow=True, height=0)
        return [_label(tr("Army")), Row([*map(tab, tables().armies)], gap=4), card, *variants]

    def _officer(self) -> list[Widget]:
        rules, chosen = rules_for(), self.outset.officer

        def tab(name: str) -> Widget:
            face, words = (
                Icon(officer_picture(rules, name), 50),
                tr_data(rules.officers[name].title),
            )
            choose = partial(self._choose, officer=name)
            return _option(f"officer {name}", words, face, choose, name == chosen, grow=True)

        summary = Column([officer_summary(rules, chosen)], grow=True, height=0)
        return [_label(tr("Officer")), Row([*map(tab, rules.officers)], gap=4), summary]

    def _tier(self) -> list[Widget]:
        rows, opened = [_label(tr("Tier"))], open_tiers(self._book.entries)
        for name, tier in tables().tiers.items():
            words, free = tr_data(tier.title), name in opened
            about = tr_data(tier.description) if free else tr("A win on the tier before opens it")
            won = any(each.won and each.outset.tier == name for each in self._book.entries)
            lines = [
                Text(words, 14, theme.TEXT if free else theme.FAINT, True),
                Text(about, 12, theme.MUTED if free else theme.FAINT),
            ]
            face = Row([Column(lines, 0, grow=True), Icon(icon("step"), 18) if won else None])
            choose = partial(self._choose, tier=name) if free else None
            rows.append(_option(f"tier {name}", words, face, choose, name == self.outset.tier))
        return rows

    def _seed_and_scores(self) -> list[Widget | None]:
        seed, today = self.outset.seed, seed_of_the_day()

        def choose(number: int) -> None:
            self._choose(seed=number)

        ways = [
            Button("today", tr("Today's"), partial(choose, today), lit=seed == today, grow=True),
            Button("random", tr("Another"), lambda: choose(randbelow(_SHORT_SEEDS)), grow=True),
            Button("type", tr("Type one"), partial(self.open, SeedForm(self, choose)), grow=True),
        ]
        scored = (each for each in self._book.entries if each.score)
        best = sorted(scored, key=lambda each: (each.aided, -each.score))[:_BEST_SHOWN]
        last = Button("last", tr("The last expedition"), self._show_summary)
        start = Button("start", tr("Set out"), self._set_out, primary=True, points=18, grow=True)
        scores = [_label(tr("Best scores")), *map(_score_row, best)] if best else _how_it_goes()
        return [
            _label(tr("Seed")),
            Text(str(seed), 26, bold=True, align=0.5),
            Row(ways, gap=4),
            note(tr("A seed offers everyone the same routes. Today's is the date.")),
            Column([Gap(height=4), *scores], gap=6, grow=True, height=0),
            last if self._book.run else None,
            Row([self.button("back"), start], stretch=True),
        ]


class SeedForm(Form):
    """The form that asks for a seed."""

    def __init__(self, screen: Screen, keep: Callable[[int], object]) -> None:
        super().__init__(screen, [Field("seed", tr("Seed"), 200, lines=3)])
        self._keep = keep

    def content(self) -> Sequence[Widget | None]:
        return self.sheet(tr("Type a seed"), "done", tr("Done"))

    def submit(self) -> None:
        if (seed := read_seed(self.active.text)) is None:
            self.problem = tr("A seed is a whole number from 0 to {most}.", most=LARGEST_SEED)
        else:
            self._keep(seed)
            self.close()


def _label(words: str) -> Widget:
    return Text(words, 15, theme.GOLD, True)


def _how_it_goes() -> list[Widget]:
    lines = {
        "goal": tr("Each day offers three routes, each with its own enemy and reward."),
        "coin": tr("Victories pay for new units, refits and promotions."),
        "again": tr("A day to spare pays for a retreat, or for a detour with a rich reward."),
        "star": tr("Winning opens new variants and harder tiers."),
    }
    return [_label(tr("How it goes")), *(fact_row(*each) for each in lines.items())]


def _option(
    id: str, label: str, face: Widget, choose: Callback | None, chosen: bool, *, grow: bool = False
) -> Widget:
    option = Pressable(id, label, face, choose, pad=2 if grow else 10, pad_y=3, grow=grow)
    return framed(option, chosen)


def _score_row(entry: Entry) -> Widget:
    how = tr("Won") if entry.won else tr("Battles won: {count}", count=entry.victories)
    remarks = [how, *[tr("With help")] * entry.aided]
    words = [Text(" · ".join(remarks), 13), Text(outset_text(entry.outset), 11, theme.MUTED)]
    score = Text(str(entry.score), 17, theme.GOLD if entry.won else theme.TEXT, True, width=52)
    return Row([score, Column(words, 0, grow=True)])
