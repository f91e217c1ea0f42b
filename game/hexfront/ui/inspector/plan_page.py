"""The page Plan: a side's whole turn, the reply that it expects, and the plans that it rejected."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from hexfront.players.wording import describe_command, figure, seat_title
from hexfront.rules.commands import Order
from hexfront.rules.state import State
from hexfront.session.bot_thread import Ask
from hexfront.session.foresight import Intention, Move, Variation, intention
from hexfront.session.moment import Moment
from hexfront.text.names import side_title, title
from hexfront.ui.battle.addon import Marks
from hexfront.ui.battle.cards import emblem
from hexfront.ui.board.marks import border
from hexfront.ui.board.turn_marks import ghost_marks, shows, turn_marks
from hexfront.ui.inspector import palette, tabs
from hexfront.ui.inspector.bot_query import BotQuery
from hexfront.ui.inspector.inspection import Inspection
from hexfront.ui.inspector.scroll import Scroll, Scrolled
from hexfront.ui.kit import theme
from hexfront.ui.kit.widgets.base import Callback, Widget
from hexfront.ui.kit.widgets.boxes import Column, Gap, Row
from hexfront.ui.kit.widgets.content import Text, note
from hexfront.ui.kit.widgets.controls import Picker, Pressable

_ON_THE_BOARD = "What the position is worth to this side, in units of cost."
_WHERE_THEY_PART = "What the position was worth when this plan was weighed, in units of cost."
_AIMS_NAMED = 4
_LEAST_TERM = 0.005


class PlanPage:
    """The inspector's page that shows a bot's planned turn and those that it rejected."""

    def __init__(self, inspection: Inspection) -> None:
        self._inspection, self._host = inspection, inspection.host
        self.query = BotQuery[Intention]()
        self.scrolls = Scroll(), Scroll()
        self._line = self._played = 0
        """Which plan is shown, and how many of its moves and of the reply's have been made."""
        self._ghosts = True
        self.position: State | None = None
        """Always through the planner's eyes, whoever is to move in it."""

    def follow(self, moment: Moment | None) -> bool:
        debug = self._inspection.debug

        def begin() -> Callable[[Ask], Intention]:
            assert moment
            player, view = debug.copy_of_bot(moment.state.to_move), debug.view(moment)
            return lambda ask: intention(view, partial(ask, player))

        subject = (moment, debug.seats[moment.state.to_move]) if moment else ()
        if news := self.query.follow(subject, begin):
            self._choose(0)
        return news

    def actions(self) -> Mapping[str, Callback]:
        actions: dict[str, Callback] = {"ghosts": self._switch_ghosts}
        if self._played:
            actions["page_earlier"] = partial(self._go_to, self._played - 1)
        if self._played < len(self._moves) + len(self._reply):
            actions["page_later"] = partial(self._go_to, self._played + 1)
        return actions

    def marks(self) -> Marks:
        scene, position, played = self._host.scene, self.position, self._played
        if position is None:
            return Marks()
        colour = palette.MARKED if self._line else palette.CHOSEN
        rest = [move.command for move in self._moves[played:]]
        reply = self._reply[max(0, played - len(self._moves)) :] if self._ghosts else ()
        why = self._moves[played].decision.why if rest else None
        return Marks(
            border(scene.grid, why.hexes if why else (), palette.MARKED, 8),
            ghost_marks(scene, reply) + turn_marks(scene.grid, position, rest, colour, played + 1),
            hides_reach=True,
        )

    def dock(self) -> Widget:
        found, line, host = self.query.result, self._shown, self._host
        if not (found and line):
            return tabs.waiting(self._inspection, self.query)
        side = found.plan.moves[0].before.to_move
        player = seat_title(self._inspection.debug.answering_seat(side))
        name = Text(f"{side_title(side)}'s turn, as {player} plans it", 14, bold=True, lines=2)
        lines = range(1 + len(found.rejected))
        rows = [self._row(place, move) for place, move in enumerate(self._moves)]
        if self._reply:
            rows += tabs.section("The reply that it expects", _how_foreseen(found))
            rows += [self._row(*each) for each in enumerate(self._reply, len(self._moves))]
        elif rows and found.foresees_reply:
            rows += tabs.section("The reply that it expects", "No attack, and no capture.")
        steps = [host.button("page_earlier"), host.button("page_later")]
        plans = Picker.among("line", "Which plan", lines, self._line, self._choose, self._name, 284)
        column = [
            Row([emblem(side, 26), Column([name], grow=True)], gap=6),
            note(_aims(found.plan.moves), 6, theme.TEXT),
            note(parting, 5, theme.GOLD) if (parting := self._as_played(found)) else None,
            plans if found.rejected else note("It weighed no other whole plan here.", 1),
            Scrolled(rows or [note("No unit moves.")], self.scrolls[0], gap=2, grow=True),
            Row([*steps, Gap(grow=True), host.button("ghosts", lit=self._ghosts)], gap=3),
        ]
        return tabs.dock(self._inspection, column)

    def sidebar(self) -> Widget | None:
        found, line, rows = self.query.result, self._shown, list[Widget]()
        if not (found and line):
            return None
        if self._line:
            about = f"It scored {figure(line.behind)} less. Against the chosen plan:"
            terms = {str(term.label): term.value or 0 for term in line.terms}
            rows += [*tabs.section("Why it was rejected", about), *_terms(terms)]
        ahead = [*self._moves[self._played :], found.plan.moves[-1]]
        now = found.plan.moves[line.parts_at] if self._line else ahead[0]
        if standing := now.decision.standing:
            about = _WHERE_THEY_PART if self._line else _ON_THE_BOARD
            rows += [*tabs.section("Evaluation", about), *_terms(standing)]
            rows.append(tabs.term_row("Total", sum(standing.values()), bold=True))
        return tabs.sidebar(rows, self.scrolls[1]) if rows else None

    @property
    def _shown(self) -> Variation | None:
        found = self.query.result
        return [found.plan, *found.rejected][self._line] if found else None

    @property
    def _moves(self) -> list[Move]:
        return _visible(self._shown.moves if self._shown else ())

    @property
    def _reply(self) -> list[Move]:
        return _visible(self._shown.reply if self._shown else ())

    def _row(self, place: int, move: Move) -> Widget:
        ours, next_up = place < len(self._moves), place == self._played
        words = title(describe_command(move.before, move.command))
        ink = theme.FAINT if place < self._played else theme.GOLD if next_up else theme.TEXT
        number = Text(str(place + 1), 12, ink, True, width=18)
        mark = number if ours else emblem(move.before.to_move, 14)
        why = move.decision.why if next_up and ours else None
        change = move.decision.change if ours else None
        lines = [
            Text(words, 12, ink, lines=3),
            note(str(change.label), 5, theme.GOLD) if change else None,
            note(str(why.label), 6) if why else None,
        ]
        face = Row([mark, Column(lines, gap=2, grow=True)], gap=4)
        fill = theme.CONTROL if next_up else theme.CARD
        go = partial(self._go_to, place)
        return Pressable(f"move {place}", words, face, go, fill, pad=6, pad_y=3)

    def _as_played(self, found: Intention) -> str:
        """Where the game that followed left this plan, if it has gone on and did."""
        inspection, debug = self._inspection, self._inspection.debug
        steps = () if inspection.scratch else debug.history.steps[debug.step :]
        played = (command for step in steps for command in step.commands)
        number = 1
        for move, command in zip(found.plan.moves, played, strict=False):
            if command != move.command:
                words = describe_command(move.before, command)
                return f"The game left this plan at move {number}, and played: {words}."
            number += shows(move.before, command)
        return ""

    def _name(self, number: int) -> str:
        assert self.query.result
        if not number:
            return f"The plan, of {1 + len(self.query.result.rejected)} weighed"
        line = self.query.result.rejected[number - 1]
        return f"Rejected: {line.name} ({figure(-line.behind)})"

    def _choose(self, line: int) -> None:
        self._line, self._played, self.scrolls[0].first = line, 0, 0
        self.position = self.query.result.plan.moves[0].before if self.query.result else None

    def _go_to(self, played: int) -> None:
        self._choose(self._line)
        self._played, moves = played, [*self._moves, *self._reply]
        if played and self.position:
            self.position = replace(moves[played - 1].after, viewer=self.position.viewer)
        self.scrolls[0].first = max(0, played - 2)
        if played < len(moves) and isinstance(order := moves[played].command, Order):
            self._host.move_cursor(order.to)

    def _switch_ghosts(self) -> None:
        self._ghosts = not self._ghosts


def _visible(moves: Sequence[Move]) -> list[Move]:
    return [move for move in moves if shows(move.before, move.command)]


def _aims(moves: Sequence[Move]) -> str:
    """Its tempo, and the goals that draw the most units."""
    changes = any(move.decision.change for move in moves)
    tempo = next((move.decision.aim for move in moves if move.decision.aim), "")
    goals = Counter(
        f"{goal.kind} at {move.before.board.name(goal.cell)}"
        for move in moves
        if (goal := move.decision.goal)
    )
    named = ", ".join(f"{name} ({units})" for name, units in goals.most_common(_AIMS_NAMED))
    parts = [f"{title(str(tempo))}."] * bool(tempo)
    parts += [f"Goals, with the units on each: {named}."] * bool(named)
    parts += ["It changes its plan on the way, where the list says so."] * changes
    return " ".join(parts) or "It names no aim."


def _how_foreseen(found: Intention) -> str:
    return "" if found.foresees_reply else "It foresees none. This is how it would play it itself."


def _terms(terms: Mapping[str, float]) -> list[Widget]:
    ranked = sorted(terms.items(), key=lambda term: -abs(term[1]))
    return [tabs.term_row(str(name), value) for name, value in ranked if abs(value) > _LEAST_TERM]
