"""A review as one still picture: its graphs, its turning points, and the worst on the board."""

from PIL import Image

from hexfront.authoring.maps import MapArt
from hexfront.review.review import Review
from hexfront.text.translation import tr
from hexfront.ui.board.scene import Scene
from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.offscreen import render
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Panel
from hexfront.ui.kit.widgets.content import Text, note
from hexfront.ui.kit.widgets.surface import Placed
from hexfront.ui.review.cards import mistake_card, mistake_marks
from hexfront.ui.review.graph import MEASURES, Graph, measures_of

_WHOLE = Box(0, 0, 1600, 760)
_GRAPHS, _LIST = 420, 320
_MOST_LISTED = 6


def poster(review: Review, art: MapArt | None) -> Image.Image:
    decisive = review.decisive()
    scene = Scene(decisive.view if decisive else review.record.present, art)
    scene.camera.set_area(Box(_GRAPHS, 0, _WHOLE.width - _GRAPHS - _LIST, _WHOLE.height), 1)
    scene.camera.fit()
    if decisive:
        under, over = mistake_marks(scene.grid, decisive, better=True)
        scene.under.show(under)
        scene.over.show(over)
    left, right = _WHOLE._replace(width=_GRAPHS), Box(_WHOLE.right - _LIST, 0, _LIST, _WHOLE.height)
    panels = (_graphs(review), left), (_mistakes(review), right)
    return render(_WHOLE, scene.draw, [Placed(each, within=box, fill=True) for each, box in panels])


def _graphs(review: Review) -> Widget:
    column: list[Widget] = [Text(review.verdict(), 17, bold=True, lines=2)]
    for name in measures_of(review):
        column += [note(MEASURES[name]), Graph(review, name, grow=True)]
    return Panel(Column(column, gap=4), radius=0)


def _mistakes(review: Review) -> Widget:
    decisive = review.decisive()
    worst = sorted(review.mistakes, key=lambda each: (each is not decisive, -each.loss))
    cards = [
        Panel(
            mistake_card(m, whole=True), theme.CARD, 10, 6, 7, theme.GOLD if m is decisive else None
        )
        for m in sorted(worst[:_MOST_LISTED], key=lambda each: each.step)
    ]
    about = tr("The board shows a better turn for the framed one.")
    foot = note(about if decisive else tr("No turn was a clear mistake."))
    return Panel(Column([Text(tr("Turning points"), 17, bold=True), *cards, foot], gap=6), radius=0)
