"""Choosing one side's player: from the levels, the rivals or the sparring partners."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from hexfront.players.registry import installed_players, is_stranger
from hexfront.players.rivals import rivals
from hexfront.players.seat import HUMAN, Seat
from hexfront.text.names import side_title, title
from hexfront.text.translation import tr, tr_data, tr_noop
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
    width, per_page = 620, 8

    def __post_init__(self) -> None:
        installed = installed_players()
        self._lists = {
            tr_noop("The levels"): [*self.people, *(n for n in _LEVELS if n in installed)],
            tr_noop("Rivals"): [*rivals()],
        }
        others = [*_OTHERS, *(name for name in installed if is_stranger(Seat(name)))]
        listed = any(self.present in names for names in (*self._lists.values(), others))
        self._lists[tr_noop("Sparring partners")] = others + [self.present] * (not listed)
        self._shown = next(key for key, names in self._lists.items() if self.present in names)

    def content(self) -> Sequence[Widget | None]:
        names = self.pager.visible(self._lists[self._shown])
        tabs = [
            Button(f"list {key}", tr(key), partial(setattr, self, "_shown", key))
            for key in self._lists
            if key != self._shown
        ]
        return [
            heading(tr("Who plays {side}?", side=side_title(self.side))),
            Column([self._entry(name) for name in names], gap=4),
            *self.extras(),
            self.footer(*tabs, Button("close", tr("Close"), self.close)),
        ]

    def _entry(self, name: str) -> Widget:
        label, chosen = seat_label(name, self.people), name == self.present
        line = self.people[name][1] if name in self.people else (_LEVELS | _OTHERS).get(name, "")
        about = f"{r.rating} · {tr_data(r.style)}" if (r := rivals().get(name)) else tr(line)
        words = Text(label, 14, theme.GOLD if chosen else theme.TEXT, True, width=136)
        face = Row([words, Text(about, 12, theme.MUTED, lines=2, grow=True)])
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
