"""How a review joins a replay: the graph on its timeline, and a dock of turning points."""

from collections.abc import Mapping
from functools import partial

from hexfront.players.registry import DEFAULT_OPPONENT, HUMAN
from hexfront.review.mistakes import Mistake
from hexfront.review.work import Reviews
from hexfront.rules.commands import Order
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.battle.addon import Addon, Marks, Panels
from hexfront.ui.battle.cards import emblem
from hexfront.ui.battle.host import ReplayHost
from hexfront.ui.kit import theme
from hexfront.ui.kit.keys import REVIEW
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Panel, Row
from hexfront.ui.kit.widgets.content import Text, note
from hexfront.ui.kit.widgets.controls import Pressable
from hexfront.ui.review.cards import mistake_card, mistake_marks, progress_card
from hexfront.ui.review.graph import Graph, measure_tabs

DOCK_WIDTH = 320
_ABOVE_THE_LIST, _ROW_HEIGHT = 470, 49
_SPOILER = tr_noop(
    "This battle is not over, and its review shows what the fog "
    "hides: the enemy's army, its mistakes and its chances."
)


class Reviewer(Addon):
    """The add-on that shows a review in a replay."""

    bindings, is_tool = REVIEW, True

    def __init__(self, host: ReplayHost, reviews: Reviews) -> None:
        self._host = host
        self.reviewing = reviews.of(host.replay.record)
        self.review = self.reviewing.review
        self._is_open = self._leading = False
        """While it is leading, it goes to the decisive mistake as soon as that is known."""
        self._secret = host.replay.secret
        self._better = True
        self._measure = "chances"
        self._news: object = None
        if not self._secret:
            self.reviewing.go(whole=False)

    def open(self, step: int | None = None) -> None:
        """At this step, or else where the game was lost."""
        if self._secret:
            answers = [(tr("Show it"), self._give_away), (tr("Not now"), None)]
            return self._host.notify(tr("Review it now?"), tr(_SPOILER), answers)
        if step is not None:
            self._host.go_to(step)
        self._is_open, self._leading, self._news = True, step is None, None
        return self.reviewing.go(whole=True)

    def actions(self) -> Mapping[str, Callback]:
        if not self._is_open:
            return {"review": self.open}
        actions: dict[str, Callback] = {"review": self._close, "back": self._close}
        step, mistakes = self._host.replay.step, self.review.mistakes
        if earlier := [each for each in mistakes if each.step < step]:
            actions["previous_mistake"] = partial(self._show, earlier[-1])
        if later := [each for each in mistakes if each.step > step]:
            actions["next_mistake"] = partial(self._show, later[0])
        if mistake := self._mistake:
            actions |= {"other_turn": self._switch_turns, "retry": partial(self._retry, mistake)}
        return actions

    def on_position(self) -> None:
        self._leading = False

    def update(self, seconds: float) -> None:
        if self._news == (news := self.reviewing.news):
            return
        self._news = news
        self._host.changed()
        if self._leading and self.review.done:
            if decisive := self.review.decisive():
                self._show(decisive)
            else:
                self._show_lead_taken()

    def timeline(self) -> Widget | None:
        if self._secret or not self.review.charted:
            return None
        return Graph(self.review, self._measure, self._host.replay.step, labelled=False)

    def marks(self) -> Marks:
        if mistake := self._mistake:
            under, over = mistake_marks(self._host.scene.grid, mistake, better=self._better)
            return Marks(under, over, hides_reach=True)
        return Marks()

    def panels(self) -> Panels:
        return Panels([self._host.button("review", lit=self._is_open)])

    def dock(self) -> Widget | None:
        if not self._is_open:
            return None
        review, host, column = self.review, self._host, list[Widget | None]()
        if review.charted:
            verdict = Text(review.verdict(), 15, bold=True, lines=2)
            lead = self._show_lead_taken
            column += [
                Pressable("verdict", tr("Verdict"), verdict, lead, theme.PANEL, pad=0),
                measure_tabs(review, self._measure, self._choose),
                Graph(review, self._measure, host.replay.step, self._go_to_turn),
                self._figures(),
            ]
        column += [None if review.done else progress_card(self.reviewing), *self._rows()]
        if review.done and not review.mistakes:
            column.append(note(tr("No turn was a clear mistake.")))
        return Panel(Column(column, gap=6), pad=12, pad_y=4, radius=0, width=DOCK_WIDTH)

    @property
    def _mistake(self) -> Mistake | None:
        """The one whose turn is about to be played."""
        step = self._host.replay.step if self._is_open and not self._host.animating else None
        return next((each for each in self.review.mistakes if each.step == step), None)

    def _figures(self) -> Widget:
        """As they stood when this turn began."""
        now = [each for each in self.review.scoreboards if each.step <= self._host.replay.step][-1]
        form = "{:.0%}" if self._measure == "chances" else "{:.0f}"
        cells = [
            Row([emblem(side, 16), Text(form.format(value), 14, bold=True)], gap=4, grow=True)
            for side, value in getattr(now, self._measure).items()
        ]
        return Row(cells)

    def _rows(self) -> list[Widget]:
        """As many as fit, around the replay's step."""
        host, mistakes, shown = self._host, self.review.mistakes[:], self._mistake
        if not mistakes:
            return []
        room = host.window.box.height / host.window.ui_scale - _ABOVE_THE_LIST
        fit = max(1, int(room // _ROW_HEIGHT) - 1)
        passed = sum(each.step < host.replay.step for each in mistakes)
        first = max(0, min(passed - (fit - 1) // 2, len(mistakes) - fit))
        name = Text(tr("Turning points ({count})", count=len(mistakes)), 14, theme.GOLD, True)
        ways = [host.button(way, keyed=False) for way in ("previous_mistake", "next_mistake")]
        rows: list[Widget] = [Row([name, Gap(grow=True), *ways], gap=4)]
        for each in mistakes[first : first + fit]:
            card = mistake_card(each, whole=each is shown)
            if each is shown:
                other = tr("As played") if self._better else tr("Better turn")
                buttons = [host.button("other_turn", other), host.button("retry", primary=True)]
                face = Column([card, Row(buttons, gap=6)], gap=6)
                rows.append(Panel(face, theme.CARD, 10, 8, 7, theme.GOLD))
            else:
                show = partial(self._show, each)
                rows.append(Pressable(f"mistake {each.step}", each.text, card, show, pad_y=5))
        return rows

    def _go_to_turn(self, step: int) -> None:
        if mistake := next((each for each in self.review.mistakes if each.step == step), None):
            self._show(mistake)
        else:
            self._host.go_to(step)

    def _show_lead_taken(self) -> None:
        taken, self._leading = self.review.lead_taken(), False
        steps = (each.step for each in self.review.scoreboards)
        self._go_to_turn(max((step for step in steps if taken and step < taken.step), default=0))

    def _show(self, mistake: Mistake) -> None:
        host, self._better, self._leading = self._host, True, False
        host.go_to(mistake.step)
        if mistake.view.scenario.fog:
            host.look_as(mistake.side)
        cells = [*mistake.hexes, *(each.to for each in mistake.better if isinstance(each, Order))]
        if cells:
            host.move_cursor(cells[0])

    def _retry(self, mistake: Mistake) -> None:
        """Against the AI, which takes the place of any other person."""
        game, navigator = self._host.game, self._host.window.navigator
        names = {
            side: DEFAULT_OPPONENT if name == HUMAN or side in game.missing else name
            for side, name in self._host.replay.players.items()
        }
        reseat = partial(game.reseated, names | {mistake.side: HUMAN}, mistake.step)
        navigator.try_to_start(reseat, tr("The battle cannot go on"))

    def _give_away(self) -> None:
        self._secret = False
        self.open()

    def _close(self) -> None:
        self._is_open = self._leading = False
        self.reviewing.go(whole=False)

    def _switch_turns(self) -> None:
        self._better = not self._better

    def _choose(self, measure: str) -> None:
        self._measure = measure
