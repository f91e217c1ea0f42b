"""How a measure of each side went through a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from operator import attrgetter

from hexfront.review.mistakes import Mistake
from hexfront.review.review import Review
from hexfront.review.scoreboards import Scoreboard
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box, Point
from hexfront.ui.kit.drawing.shapes import disc, line, rectangle, rounded
from hexfront.ui.kit.widgets.base import Canvas, Hotspot, Size, Widget
from hexfront.ui.kit.widgets.boxes import Row
from hexfront.ui.kit.widgets.content import Text
from hexfront.ui.kit.widgets.controls import Button

MEASURES = {
    "chances": tr_noop("Chance"),
    "army_value": tr_noop("Army"),
    "income": tr_noop("Income"),
    "points": tr_noop("Points"),
}
"""The fields of a `Scoreboard`, and their names."""
_MOST_POINTS = 200
_STRIP = 2
"""The width in pixels of the strips that make up a shaded area."""
_NAME_WIDTH = 26
_DARKER = 0.45


def measures_of(review: Review) -> list[str]:
    """Those that were ever more than 0."""
    return [
        name
        for name in MEASURES
        if name == "chances" or any(any(getattr(s, name).values()) for s in review.scoreboards)
    ]


def measure_tabs(review: Review, shown: str, choose: Callable[[str], object]) -> Widget:
    def tab(name: str) -> Widget:
        return Button(name, tr(MEASURES[name]), lambda: choose(name), lit=name == shown, points=12)

    return Row([*map(tab, measures_of(review))], gap=4)


@dataclass(frozen=True)
class Graph(Widget):
    """The graph of a charted review. It runs by steps, as the replay's timeline does."""

    review: Review
    shown: str = "chances"
    step: int | None = None
    """Where the replay is."""
    go_to: Callable[[int], object] | None = None
    """Given the start of the turn that is clicked on."""
    labelled: bool = True

    def measure(self, canvas: Canvas, room: int) -> Size:
        return room, canvas.px(120)

    def put(self, canvas: Canvas, box: Box) -> None:
        if self.labelled:
            box = box._replace(height=box.height - canvas.px(16))
            self._name_rounds(canvas, box)
        canvas.sprites += rounded(box, 0, theme.INK)
        scoreboards = self.review.scoreboards
        scoreboards = [*scoreboards[: -1 : ceil(len(scoreboards) / _MOST_POINTS)], scoreboards[-1]]
        if self.shown == "chances":
            self._shade(canvas, box, scoreboards)
        else:
            self._draw_lines(canvas, box, scoreboards)
        if self.step is not None:
            x, thick = self._x(box, self.step), canvas.px(2)
            canvas.sprites.append(rectangle(Box(x - 1, box.top, thick, box.height), theme.GOLD))
        if self.go_to:
            canvas.spots.append(Hotspot("graph", tr("Graph"), box, drag=self._pick))

    def _pick(self, at: Point) -> None:
        step = at[0] * len(self.review.record.steps)
        starts = [each.step for each in self.review.scoreboards if each.step <= step]
        if self.go_to:
            self.go_to(starts[-1])

    def _x(self, box: Box, step: int) -> float:
        return box.left + box.width * step / max(1, len(self.review.record.steps))

    def _shade(self, canvas: Canvas, box: Box, scoreboards: Sequence[Scoreboard]) -> None:
        """A band for each team, the first at the bottom. The line between them reads in grey."""
        scenario, bands = self.review.record.start.scenario, list[list[Point]]()
        floor = [(self._x(box, each.step), box.bottom) for each in scoreboards]
        for side in (teams := self._a_side_of_each_team()):
            below = bands[-1] if bands else floor
            edge = [
                (x, y - box.height * self._share(s, side))
                for (x, y), s in zip(below, scoreboards, strict=True)
            ]
            colour = theme.blend(theme.side_colour(side), theme.INK, _DARKER * (len(bands) % 2))
            for (a, b), (c, d) in zip(pairwise(edge), pairwise(below), strict=True):
                for x in range(round(a[0]), round(b[0]), _STRIP):
                    along, width = (x - a[0]) / (b[0] - a[0]), min(_STRIP, round(b[0]) - x)
                    top, bottom = a[1] + (b[1] - a[1]) * along, c[1] + (d[1] - c[1]) * along
                    canvas.sprites.append(rectangle(Box(x, top, width, bottom - top), colour))
            bands.append(edge)
        even = Box(box.left, box.centre[1], box.width, 1)
        canvas.sprites.append(rectangle(even, theme.faded(theme.WHITE, 0.4)))
        for edge in bands[:-1]:
            canvas.sprites += [line(a, b, canvas.px(1.6), theme.WHITE) for a, b in pairwise(edge)]
        for mistake in self.review.mistakes:
            team = [scenario.teams[side] for side in teams].index(scenario.teams[mistake.side])
            self._mark(canvas, box, mistake, bands[min(team, len(bands) - 2)])

    def _a_side_of_each_team(self) -> list[int]:
        scenario = self.review.record.start.scenario
        return sorted({scenario.teams[side]: side for side in reversed(scenario.sides)}.values())

    def _share(self, scoreboard: Scoreboard, side: int) -> float:
        """Its team's, which plays on if it is out."""
        allied = self.review.record.start.allied
        return max(chance for each, chance in scoreboard.chances.items() if allied(each, side))

    def _mark(self, canvas: Canvas, box: Box, mistake: Mistake, edge: Sequence[Point]) -> None:
        """In the middle of its turn, so that a click on it leads there."""
        x = self._x(box, mistake.step)
        a, b = next(((a, b) for a, b in pairwise(edge) if b[0] > x), edge[-2:])
        at, size = ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), canvas.px(9 if self.labelled else 6)
        canvas.sprites += [disc(at, size + canvas.px(3), theme.INK), disc(at, size, theme.GOLD)]

    def _draw_lines(self, canvas: Canvas, box: Box, scoreboards: Sequence[Scoreboard]) -> None:
        values, room = attrgetter(self.shown), box.inset(0, canvas.px(4))
        most = max(max(values(each).values()) for each in scoreboards) or 1
        for side in self.review.record.start.scenario.sides:
            points = [
                (self._x(box, each.step), room.bottom - room.height * values(each)[side] / most)
                for each in scoreboards
            ]
            colour = theme.side_text_colour(side)
            canvas.sprites += [line(a, b, canvas.px(2), colour) for a, b in pairwise(points)]
        if self.labelled:
            corner = Box(box.left + canvas.px(4), box.top, box.width / 2, canvas.px(16))
            Text(f"{most:.0f}", 11, theme.MUTED).put(canvas, corner)

    def _name_rounds(self, canvas: Canvas, box: Box) -> None:
        """Each where it begins, if there is room."""
        free, named, width = box.left, None, canvas.px(_NAME_WIDTH)
        for before, turn in pairwise(self.review.scoreboards):
            x = self._x(box, before.step)
            if turn.round != named and free <= x <= box.right - width / 2:
                canvas.sprites.append(rectangle(Box(x, box.bottom, 1, canvas.px(4)), theme.MUTED))
                place = Box(x + canvas.px(2), box.bottom + canvas.px(2), 2 * width, canvas.px(14))
                Text(str(turn.round), 11, theme.MUTED).put(canvas, place)
                free = x + width
            named = turn.round
