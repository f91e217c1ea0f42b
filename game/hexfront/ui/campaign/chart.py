"""The campaign's map: its missions as places on a picture, joined by the ways between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import dist

from hexfront.campaign.reading import Campaign, routes
from hexfront.campaign.schema import Label
from hexfront.storage.progress import Win
from hexfront.text.translation import tr_data
from hexfront.ui.battle.cards import win_icon
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.lettering import label
from hexfront.ui.kit.drawing.pictures import Picture, icon
from hexfront.ui.kit.drawing.shapes import between, disc, line, rectangle
from hexfront.ui.kit.drawing.sprites import Sprite
from hexfront.ui.kit.widgets.base import Callback, Canvas, Widget
from hexfront.ui.kit.widgets.content import Icon, Text
from hexfront.ui.kit.widgets.controls import Pressable

_ACROSS = 6
"""The most missions that the game lays out in one row."""
_LAND: theme.Colour = (255, 236, 190, 255)


@dataclass(frozen=True)
class Stop:
    """A mission that the player has reached."""

    title: str
    press: Callback
    best: Win | None
    due: bool
    chosen: bool


@dataclass(frozen=True)
class ChartLayout:
    """Where a campaign's missions lie on its chart, and the ways between them."""

    places: Mapping[str, Point]
    """As shares of the picture."""
    ways: Sequence[tuple[str, str]]
    labels: Sequence[Label]


def lay_out(campaign: Campaign) -> ChartLayout:
    """Where the file says or, failing that, to and fro in the order of play."""
    graph, missions = routes(campaign), campaign.missions
    places = {name: (m.at[0] / 100, m.at[1] / 100) for name, m in missions.items() if m.at}
    if len(places) < len(missions):
        # A mission that is listed later and follows another stands beyond it.
        depths: dict[str, int] = {}
        for name in missions:
            depths[name] = 1 + max((depths[p] for p in graph.pred[name] if p in depths), default=-1)
        columns = {at: [name for name in missions if depths[name] == at] for at in depths.values()}
        across, rows = min(len(columns), _ACROSS), -(-len(columns) // _ACROSS)
        for depth, names in columns.items():
            row, step = divmod(depth, _ACROSS)
            x = ((across - 1 - step if row % 2 else step) + 0.5) / across
            for place, name in enumerate(names, 1):
                places[name] = x, (row + (place - 0.5) / len(names)) / rows * 0.8 + 0.06
    return ChartLayout(places, list(graph.edges), campaign.labels)


@dataclass(frozen=True)
class Chart(Widget):
    """The widget that draws a campaign's missions and the player's way among them."""

    picture: Picture | None
    layout: ChartLayout
    stops: Mapping[str, Stop]
    """In the order in which they were reached."""
    ahead: Mapping[str, str]
    """The titles of the other missions."""
    flag: Picture

    def put(self, canvas: Canvas, box: Box) -> None:
        px, picture = canvas.px, self.picture or icon("backdrop")
        scale = min(box.width / picture.width, box.height / picture.height)
        (x, y), width, height = box.centre, picture.width * scale, picture.height * scale
        tint = theme.WHITE if self.picture else theme.FAINT
        canvas.sprites += [rectangle(box, theme.INK), Sprite(picture, x, y, width, height, tint)]

        def pixel(across: float, down: float) -> Point:
            return x + (across - 0.5) * width, y + (down - 0.5) * height

        at = {name: pixel(*place) for name, place in self.layout.places.items()}
        for each in self.layout.labels:
            middle = pixel(each.at[0] / 100, each.at[1] / 100)
            canvas.sprites.append(_within(box, label(tr_data(each.text), middle, px(19), _LAND)))
        travelled = set(pairwise(self.stops))
        for start, end in self.layout.ways:
            if (start, end) not in travelled:
                steps = max(1, round(dist(at[start], at[end]) / px(14)))
                dots = [between(at[start], at[end], step / steps) for step in range(steps)]
                canvas.sprites += [disc(dot, px(7), theme.INK) for dot in dots]
                canvas.sprites += [disc(dot, px(4), theme.TEXT) for dot in dots]
        for thickness, colour in ((8, theme.INK), (4, theme.GOLD)):
            canvas.sprites += [line(at[a], at[b], px(thickness), colour) for a, b in travelled]
        for name, title in self.ahead.items():
            point, under = at[name], (at[name][0], at[name][1] + px(24))
            canvas.sprites += [disc(point, px(24), theme.INK), disc(point, px(16), theme.MUTED)]
            canvas.sprites.append(_within(box, label(title, under, px(13), theme.TEXT)))
        for name, stop in self.stops.items():
            self._put_stop(canvas, box, name, stop, at[name])

    def _put_stop(self, canvas: Canvas, box: Box, name: str, stop: Stop, at: Point) -> None:
        px, (x, y) = canvas.px, at
        rim = theme.GOLD if stop.chosen else theme.MUTED
        canvas.sprites += [disc(at, px(48), rim), disc(at, px(42), theme.PANEL)]
        sign = Icon(self.flag, 28) if stop.due else win_icon(stop.best, 32)
        sign.put(canvas, Box(x, y, 0, 0))
        words = Text(stop.title, 13, theme.GOLD if stop.chosen else theme.TEXT, True)
        plate = Pressable(f"mission {name}", stop.title, words, stop.press, theme.PANEL, pad_y=3)
        width, height = plate.size(canvas, px(170))
        left = min(max(x - width / 2, box.left), box.right - width)
        top = y + px(26) if y + px(26) + height <= box.bottom else y - px(26) - height
        plate.put(canvas, Box(round(left), round(top), width, height))
        # The disc is part of the same control.
        upper, lower = min(top, y - px(24)), max(top + height, y + px(24))
        canvas.spots[-1] = replace(canvas.spots[-1], box=Box(left, upper, width, lower - upper))


def _within(box: Box, words: Sprite) -> Sprite:
    half = words.width / 2
    return words._replace(x=min(max(words.x, box.left + half), box.right - half))
