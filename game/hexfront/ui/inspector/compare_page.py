"""The page Compare: where another player, or the same before a reload, would differ."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from hexfront.players.protocol import Player
from hexfront.players.registry import installed_players, make_player
from hexfront.players.seat import Seat
from hexfront.players.wording import describe_command, seat_title
from hexfront.rules.commands import Build, Order
from hexfront.rules.state import State
from hexfront.session.bot_thread import Ask
from hexfront.session.comparison import Comparison, Difference, compare, differing_settings
from hexfront.session.moment import Moment
from hexfront.text.names import title
from hexfront.ui.battle.addon import Marks
from hexfront.ui.board.turn_marks import command_marks, number_mark
from hexfront.ui.inspector import palette, tabs
from hexfront.ui.inspector.bot_query import BotQuery
from hexfront.ui.inspector.inspection import Inspection
from hexfront.ui.inspector.scroll import Scroll, Scrolled
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Text, note
from hexfront.ui.kit.widgets.controls import Picker, Pressable

BEFORE = "before the reload"
_INKS = palette.CHOSEN, palette.MARKED
_USUAL_RIVALS = ("veteran", "commander", "marshal", "wedge")


class Compared(NamedTuple):
    """A finished comparison of two players, with the position that it is of."""

    start: State
    comparison: Comparison
    settings: list[tuple[str, Any, Any]]


class ComparePage:
    """The inspector's page that sets two players' decisions side by side."""

    def __init__(self, inspection: Inspection) -> None:
        self._inspection, self._host, self._debug = inspection, inspection.host, inspection.debug
        self.query = BotQuery[Compared]()
        self.scrolls = Scroll(), Scroll()
        self.rival = ""
        """The name of the other player, once one has been chosen."""
        self._side = 0
        self._chosen: int | None = None

    def follow(self, moment: Moment | None) -> bool:
        def begin() -> Callable[[Ask], Compared]:
            assert moment
            self._side = side = moment.state.to_move
            first, view = self._debug.copy_of_bot(side), self._debug.view(moment)
            second = self._rivals()[self._rival_name]()
            settings = differing_settings(first, second)

            def work(ask: Ask) -> Compared:
                found = compare(view, partial(ask, first), partial(ask, second))
                return Compared(view.state, found, settings)

            return work

        subject = (moment, self.rival, *self._debug.seats.values()) if moment else ()
        if news := self.query.follow(subject, begin):
            self._chosen = None
        return news

    def actions(self) -> Mapping[str, Callback]:
        chosen, actions = self._chosen, dict[str, Callback]()
        if chosen is not None:
            actions["page_earlier"] = partial(self._show, chosen - 1 if chosen else None)
        if (following := 0 if chosen is None else chosen + 1) < len(self._differences):
            actions["page_later"] = partial(self._show, following)
        return actions

    @property
    def position(self) -> State | None:
        if self._chosen is not None:
            return self._differences[self._chosen].first.before
        return self.query.result.start if self.query.result else None

    def marks(self) -> Marks:
        grid, arrows, numbers = self._host.scene.grid, list[Sprite](), list[Sprite]()
        for place, each in enumerate(self._differences):
            if self._chosen not in (None, place):
                continue
            for move, ink in reversed([*zip((each.first, each.second), _INKS, strict=True)]):
                command = move.command
                if isinstance(command, Order) and (unit := move.before.army.get(command.unit)):
                    arrows += command_marks(grid, unit.cell, command, ink)
                    numbers += number_mark(grid, unit.cell, str(each.number), ink)
                    # A shape too, for those who cannot tell the colours.
                    if ink == _INKS[1] and command.to != unit.cell:
                        numbers += number_mark(grid, command.to, "B", ink)
                elif isinstance(command, Build):
                    lift = 34 * (ink == _INKS[1])
                    ring, name = command_marks(grid, command.at, command, ink)
                    arrows += [ring, name._replace(y=name.y + lift)]
        return Marks((), arrows + numbers, hides_reach=True)

    def dock(self) -> Widget:
        found, host = self.query.result, self._host
        player = seat_title(self._debug.answering_seat(self._side))
        choice = Picker.among(
            "rival", "Other player", [*self._rivals()], self._rival_name, self._choose, width=262
        )
        head = [
            Row([Text("A", 14, _INKS[0], True, width=14), Text(player, 14, bold=True, grow=True)]),
            Row([Text("B", 14, _INKS[1], True, width=14), choice]),
        ]
        if not found:
            return tabs.waiting(self._inspection, self.query, head)
        rows = [self._row(*each) for each in enumerate(self._differences)]
        steps = [host.button("page_earlier"), host.button("page_later"), Gap(grow=True)]
        body: list[Widget] = [note(summary(found.comparison), 4, theme.TEXT)]
        body.append(Scrolled(rows, self.scrolls[0], gap=2, grow=True))
        return tabs.dock(self._inspection, [*head, *body, Row(steps, gap=3)])

    def sidebar(self) -> Widget | None:
        if not (found := self.query.result):
            return None
        rows = [] if self._chosen is None else _causes(self._differences[self._chosen])
        if found.settings:
            rows += [*tabs.section("Settings that differ"), tabs.term_row("", "A", "B", bold=True)]
            rows += [
                tabs.term_row(key.replace(".", " "), str(a), str(b)) for key, a, b in found.settings
            ]
        return tabs.sidebar(rows, self.scrolls[1]) if rows else None

    @property
    def _differences(self) -> list[Difference]:
        return list(self.query.result.comparison.differences) if self.query.result else []

    @property
    def _rival_name(self) -> str:
        names = [*self._rivals()]
        return self.rival if self.rival in names else names[0]

    def _rivals(self) -> dict[str, Callable[[], Player]]:
        """The likeliest first: the player before a reload, then the others in this battle."""
        debug, rivals = self._debug, dict[str, Callable[[], Player]]()
        if self._side in debug.unseated:
            rivals[BEFORE] = lambda: debug.unseated[self._side][1]
        seated = (seat for seat in debug.seats.values() if not seat.is_human)
        for seat in (*seated, *map(Seat, (*_USUAL_RIVALS, *installed_players()))):
            rivals.setdefault(seat_title(seat), partial(make_player, seat))
        rivals.pop(seat_title(debug.answering_seat(self._side)), None)
        return rivals

    def _row(self, place: int, each: Difference) -> Widget:
        words = [title(describe_command(m.before, m.command)) for m in (each.first, each.second)]
        lines = [Text(f"{'AB'[n]}  {words[n]}", 12, ink, lines=3) for n, ink in enumerate(_INKS)]
        if causes := each.causes:
            lines.append(note(f"It turns most on {causes[0].term}.", 1))
        number = Text(str(each.number), 12, bold=True, width=18)
        face = Row([number, Column(lines, gap=1, grow=True)], gap=4)
        fill = theme.CONTROL if place == self._chosen else theme.CARD
        show = partial(self._show, None if place == self._chosen else place)
        label = f"Decision {each.number}"
        return Pressable(f"differs {place}", label, face, show, fill, pad=6, pad_y=3)

    def _choose(self, name: str) -> None:
        self.rival = name

    def _show(self, place: int | None) -> None:
        self._chosen, self.scrolls[1].first = place, 0
        if place is not None and isinstance(order := self._differences[place].first.command, Order):
            self._host.move_cursor(order.to)


def summary(comparison: Comparison) -> str:
    words = f"They differ in {len(comparison.differences)} of {comparison.decisions} decisions."
    return words if comparison.same_order else f"{words} B would also move in another order."


def _causes(each: Difference) -> list[Widget]:
    name = f"Decision {each.number}"
    if not (causes := each.causes):
        return tabs.section(name, "One of them gave no numbers for both choices.")
    about = "How much each player sees A's choice lead B's by, in the terms where they disagree."
    if each.on_one_hex:
        about = "Both go to one hex. These are the terms of each one's own action there."
    terms = (tabs.term_row(str(c.term), c.first, c.second) for c in causes)
    return [*tabs.section(name, about), tabs.term_row("", "A", "B", bold=True), *terms]
