"""Choosing one side's player: the levels in order, with everyone else folded away."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from hexfront.players.registry import installed_players
from hexfront.players.seat import HUMAN
from hexfront.text.names import side_title, title
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.kit import theme
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Row
from hexfront.ui.kit.widgets.content import Text, heading
from hexfront.ui.kit.widgets.controls import Button, Pressable

People = Mapping[str, tuple[str, str]]
"""The seats that no bot fills, each with its label and its line."""

AT_THIS_SCREEN: People = {HUMAN: (tr_noop("Human"), tr_noop("A person at this screen."))}
_LEVELS = {
    "recruit": tr_noop("Easy. Bold, and overlooks distant threats."),
    "veteran": tr_noop("Normal. Weighs every risk, and plays for the objective."),
    "commander": tr_noop("Hard. Looks ahead to your reply."),
    "marshal": tr_noop("Hardest. Searches whole turns."),
}
_OTHERS = {
    "veteran-aggressive": tr_noop("A veteran who takes more risks."),
    "veteran-defensive": tr_noop("A veteran who takes fewer."),
    "wedge": tr_noop("The plain method that the levels build on."),
    "greedy": tr_noop("Takes the best attack in reach."),
    "camper": tr_noop("Moves only to make a good attack."),
    "spam": tr_noop("Buys tanks, and little else."),
    "random": tr_noop("Gives orders at random."),
    "idle": tr_noop("Does nothing."),
}


@dataclass(eq=False)
class PlayerDialog(Dialog):
    """The choice of who plays a side."""

    screen: Screen
    side: int
    present: str
    choose: Callable[[str], object]
    people: People
    extras: Callable[[], Sequence[Widget]]
    width, per_page = 520, 8

    def __post_init__(self) -> None:
        self._unfolded = self.present not in (*self.people, *_LEVELS)

    def content(self) -> Sequence[Widget | None]:
        installed = installed_players()
        names = [*self.people, *(name for name in _LEVELS if name in installed)]
        if self._unfolded:
            others = {*installed, self.present}.difference(names)
            names = [*(name for name in _OTHERS if name in others), *sorted(others - {*_OTHERS})]
        fold = tr("The levels") if self._unfolded else tr("Sparring partners")
        return [
            heading(tr("Who plays {side}?", side=side_title(self.side))),
            Column([self._entry(name) for name in self.pager.visible(names)], gap=4),
            *self.extras(),
            self.footer(
                Button("fold", fold, partial(setattr, self, "_unfolded", not self._unfolded)),
                Button("close", tr("Close"), self.close),
            ),
        ]

    def _entry(self, name: str) -> Widget:
        label, chosen = seat_label(name, self.people), name == self.present
        line = self.people[name][1] if name in self.people else (_LEVELS | _OTHERS).get(name, "")
        words = Text(label, 14, theme.GOLD if chosen else theme.TEXT, True, width=136)
        face = Row([words, Text(tr(line), 12, theme.MUTED, grow=True)])
        choose = self.closing(partial(self.choose, name))
        colour = theme.CONTROL if chosen else theme.CARD
        return Pressable(f"seat {name}", label, face, choose, colour, chosen, pad_y=7)


def seat_label(name: str, people: People) -> str:
    return tr(people[name][0]) if name in people else title(name)


def player_button(
    screen: Screen,
    side: int,
    name: str,
    choose: Callable[[str], object],
    people: People = AT_THIS_SCREEN,
    extras: Callable[[], Sequence[Widget]] = tuple,
    remark: str = "",
) -> Widget:
    """`extras` are more rows for the dialog that it opens."""
    dialog = partial(PlayerDialog, screen, side, name, choose, people, extras)
    words = Text(seat_label(name, people), 14, bold=True, grow=True)
    face = Row([words, Text(remark or "…", 12, theme.MUTED)])
    label = tr("{side} player", side=side_title(side))
    return Pressable(
        f"player {side}", label, face, lambda: screen.open(dialog()), theme.CONTROL, grow=True
    )
