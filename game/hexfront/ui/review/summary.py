"""The graph on the result screen."""

from functools import partial

from hexfront.review.work import Reviewing, Reviews
from hexfront.text.translation import tr
from hexfront.ui.battle.addon import Addon
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Text
from hexfront.ui.kit.widgets.controls import Button
from hexfront.ui.review.cards import progress_card
from hexfront.ui.review.graph import Graph, measure_tabs

_HEIGHT = 150


class ReviewSummary(Addon):
    """The add-on that puts a review's graph on the result screen."""

    def __init__(self, host: BattleHost, reviews: Reviews) -> None:
        self._host, self._reviews = host, reviews
        self._reviewing: Reviewing | None = None
        self._news: object = None
        self._measure = "chances"

    def on_position(self) -> None:
        self._reviewing = None

    def update(self, seconds: float) -> None:
        if self._reviewing and self._news != (news := self._reviewing.news):
            self._news = news
            self._host.changed()

    def result_summary(self) -> Widget | None:
        """A battle of one round has no story to tell."""
        host, record = self._host, self._host.client.finished_game
        if record is None or record.present.round == record.start.round:
            return None
        if self._reviewing is None:
            self._reviewing = self._reviews.of(record)
            self._reviewing.go(whole=True)
        review, show = self._reviewing.review, partial(host.window.navigator.review, host.game)
        button = Button("review", tr("Review"), show, points=12)
        if not review.charted:
            head = Row([Gap(grow=True), button])
            return Column([head, progress_card(self._reviewing)], height=_HEIGHT)
        column = [
            Row([measure_tabs(review, self._measure, self._choose), Gap(grow=True), button]),
            Graph(review, self._measure, go_to=show, grow=True, height=0),
            Text(review.verdict(), 13, align=0.5),
        ]
        return Column(column, gap=4, height=_HEIGHT)

    def _choose(self, measure: str) -> None:
        self._measure = measure
