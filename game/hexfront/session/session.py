"""The referee: it takes people's commands, runs the bots, and tells its clients what changed."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any

from hexfront.errors import HexfrontError
from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault, describe_refusal
from hexfront.players.protocol import Player, View
from hexfront.rules.commands import Command, EndTurn, IllegalCommand
from hexfront.rules.events import TurnBegan
from hexfront.rules.interventions import Intervention
from hexfront.rules.state import State
from hexfront.session.client import Forfeit, NotAllowed, Update
from hexfront.session.match import Match
from hexfront.session.moment import Moment
from hexfront.session.record import MatchRecord, MatchStep
from hexfront.text.translation import tr


@dataclass(frozen=True, slots=True)
class Change:
    """One change of the game, with nothing hidden. A client makes an `Update` of it."""

    step: int
    moment: Moment
    jumped: bool = False
    forfeit: Forfeit | None = None
    autosave_problem: str = ""
    undone: Moment | None = None
    """Where the step that was taken back had led."""

    def told_to(self, viewer: int | None, before: State) -> Update | None:
        """For a viewer who has the view `before`. None if fog hid the whole step from it."""
        view, events = self.moment.view_for(viewer), self.moment.events_for(viewer)
        if self.undone:
            return Update(view, jumped=True, undone=self.undone.events_for(viewer))
        if view.scenario.fog and not events and view == before:
            return None
        forfeit = self.forfeit
        if forfeit and view.scenario.fog and viewer is not None and not view.outcome:
            hidden = not view.allied(viewer, forfeit.side)  # the reason may name its units
            forfeit = Forfeit(forfeit.side, "broke the rules") if hidden else forfeit
        return Update(view, events, False, forfeit, self.autosave_problem)


def _decide(bot: Player, view: View) -> Decision:
    return bot.decide(view)


class Session:
    """The referee of one game, which takes commands, plays the bots and tells its listeners."""

    def __init__(
        self, match: Match, write_autosave: Callable[[MatchRecord], Future[Any]] | None = None
    ) -> None:
        """The Future of `write_autosave` may raise HexfrontError."""
        self.match = match
        self._write_autosave = write_autosave
        self._saved: tuple[Moment, object] | None = self._worth_saving()
        self._writing: Future[object] | None = None
        self._listeners: list[Callable[[Change], object]] = []

    def listen(self, listener: Callable[[Change], object]) -> None:
        self._listeners.append(listener)

    @property
    def bot_to_move(self) -> Player | None:
        state = self.match.state
        return None if state.outcome else self.match.bots.get(state.to_move)

    def command(self, side: int, command: Command, *, undoable: bool = False) -> None:
        """A person's. Raises NotAllowed or IllegalCommand, and then nothing has changed."""
        if side != self.match.state.to_move or not self.match.human_to_move:
            raise NotAllowed(tr("It is another player's turn."))
        if undoable:
            self.match.command(command)
        else:  # under fog, asking whether it could be undone costs more than playing it
            self.match.take(MatchStep((command,), self.match.now.memories[side]))
        self._stepped()

    def play_bot(self, answer: Callable[[], Decision]) -> Decision | Forfeit:
        """Play the answer of the bot that is to move. A BotFault or an illegal command forfeits."""
        match = self.match
        try:
            decision = answer()
        except BotFault as fault:
            return self.forfeit(str(fault))
        try:
            match.play(decision)
        except IllegalCommand as error:
            return self.forfeit(describe_refusal(match.view(match.now).state, decision, error))
        self._stepped()
        return decision

    def run_bots(
        self,
        decide: Callable[[Player, View], Decision] = _decide,
        *,
        before_round: float = inf,
        unit: int | None = None,
        explain: bool = False,
    ) -> Iterator[tuple[Moment, Decision | Forfeit]]:
        """Play on while a bot is to move. Gives each step, once played, with the moment before."""
        match = self.match
        while (bot := self.bot_to_move) is not None and match.state.round < before_round:
            before = match.now
            view = match.view(before, unit=unit, explain=explain)
            yield before, self.play_bot(partial(decide, bot, view))

    def forfeit(self, reason: str) -> Forfeit:
        """Put the side to move out of the game."""
        forfeit = Forfeit(self.match.state.to_move, reason)
        self.match.take(MatchStep((), forfeit=reason))
        self._stepped(forfeit)
        return forfeit

    def surrender(self, side: int) -> None:
        """At any time. Raises IllegalCommand if the game is over for that side."""
        self.match.take(MatchStep((), surrender=side))
        self._stepped()

    def call_off(self) -> None:
        """End the game in a draw."""
        self.match.take(MatchStep((), called_off=True))
        self._stepped()

    def intervene(self, act: Intervention) -> None:
        """For a debugger. Raises IllegalCommand if the game is over."""
        self.match.take(MatchStep((), intervention=act))
        self.match.debugged = True
        self._stepped()

    def go_to_step(self, step: int) -> None:
        """A debugger's `rewind`."""
        self.match.debugged = True
        self.rewind(step)

    def go_to_round(self, number: int) -> None:
        """For a debugger: back to that round's start, or on to it with every turn passed."""
        match, steps = self.match, range(len(self.match.steps) + 1)
        if number <= match.state.round:
            match.rewind(bisect_left(steps, number, key=lambda n: match.moment(n).state.round))
        while match.state.round < number and not match.state.outcome:
            match.take(MatchStep((EndTurn(),), match.now.memories[match.state.to_move]))
        match.debugged = True
        self._tell(Change(len(match.steps), match.now, jumped=True))

    def undo(self) -> None:
        match, undone = self.match, self.match.now if self.match.can_undo else None
        match.undo()
        self._tell(Change(len(match.steps), match.now, jumped=True, undone=undone))

    def redo(self) -> None:
        self._jump(self.match.redo)

    def rewind(self, step: int) -> None:
        self._jump(partial(self.match.rewind, step))

    def autosave(self) -> str:
        """Only a game with a human in it, and only if something has happened. Says what failed."""
        self._autosave_problem(wait=False)  # this one is tried again
        self._begin_autosave()
        return self._autosave_problem(wait=True)

    def _worth_saving(self) -> tuple[Moment, object]:
        match = self.match
        return match.now, (dict(match.fog_lifted), dict(match.standing), set(match.aids))

    def _begin_autosave(self) -> None:
        match = self.match
        latest = self._worth_saving()
        saved = self._saved and self._saved[0] is latest[0] and self._saved[1] == latest[1]
        if saved or not (self._write_autosave and match.humans and match.steps):
            return
        if self._writing:
            self._writing.cancel()  # if it is still waiting, it is out of date
        self._saved, self._writing = latest, self._write_autosave(match.record())

    def _autosave_problem(self, *, wait: bool) -> str:
        """Why the latest autosave failed, if it has and that is yet to be told."""
        if self._writing and (wait or self._writing.done()):
            writing, self._writing = self._writing, None
            try:
                writing.result()
            except HexfrontError as error:
                self._saved = None
                return str(error)
        return ""

    def _jump(self, jump: Callable[[], None]) -> None:
        jump()
        self._tell(Change(len(self.match.steps), self.match.now, jumped=True))

    def _stepped(self, forfeit: Forfeit | None = None) -> None:
        now = self.match.now
        due = now.state.outcome or any(isinstance(event, TurnBegan) for event in now.events)
        problem = self._autosave_problem(wait=False)
        if due:
            self._begin_autosave()
            problem = self._autosave_problem(wait=False) or problem
        self._tell(Change(len(self.match.steps), now, forfeit=forfeit, autosave_problem=problem))

    def _tell(self, change: Change) -> None:
        for listener in self._listeners:
            listener(change)
