"""What a random map is to have."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

from hexfront.rules.scenario import Climate
from hexfront.text.names import title
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.kit.dialog import Dialog
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.content import heading
from hexfront.ui.kit.widgets.controls import Button, Picker, named
from hexfront.ui.menus.settings import on_or_off
from hexfront.ui.menus.setup import RANDOM_SIZES, SkirmishSetup

_SIDES = {
    (2, False): tr_noop("Two"),
    (3, False): tr_noop("Three"),
    (4, False): tr_noop("Four"),
    (4, True): tr_noop("Two against two"),
}
_SWITCHES = {
    "sea": tr_noop("Coast and ports"),
    "air": tr_noop("Airfields"),
    "keys": tr_noop("Key buildings"),
}


@dataclass(eq=False)
class RandomMapDialog(Dialog):
    """The options of a random map."""

    screen: Screen
    setup: SkirmishSetup
    width, anchor, dimming = 400, (0.99, 0.9), (0, 0, 0, 0)

    def content(self) -> Sequence[Widget | None]:
        setup, features = self.setup, self.setup.features
        sides, climates = (features.sides, features.teams), get_args(Climate)
        climate, change = features.climate, partial(self._change, "climate")
        choices = [
            Picker.among("size", tr("Size"), list(RANDOM_SIZES), setup.size, setup.set_size, tr),
            Picker.of_phrases("sides", tr("Sides"), _SIDES, sides, self._set_sides),
            Picker.among("climate", tr("Climate"), climates, climate, change, _climate_name),
        ]
        for key, words in _SWITCHES.items():
            present, change = getattr(features, key), partial(self._change, key)
            choices.append(Picker.among(key, tr(words), (False, True), present, change, on_or_off))
        done = Button("close", tr("Done"), self.close, primary=True)
        return [heading(tr("Random map")), *map(named, choices), self.footer(done)]

    def _set_sides(self, sides: tuple[int, bool]) -> None:
        self.setup.set_features(replace(self.setup.features, sides=sides[0], teams=sides[1]))

    def _change(self, key: str, value: object) -> None:
        self.setup.set_features(replace(self.setup.features, **{key: value}))  # type: ignore[arg-type]


def _climate_name(name: str) -> str:
    """Green is a side too, which other languages call by another word."""
    return tr("Green") if name == "green" else title(name)
