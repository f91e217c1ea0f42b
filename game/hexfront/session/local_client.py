"""The client of a session in this process."""

from collections import deque
from concurrent.futures import Future, wait
from typing import NamedTuple

from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault
from hexfront.players.protocol import Player
from hexfront.rules.commands import Command
from hexfront.rules.events import Event, Told
from hexfront.rules.state import State
from hexfront.session.bot_thread import get_ready, think
from hexfront.session.client import NotAllowed, Update
from hexfront.session.conceding import Concession
from hexfront.session.debug import Debug
from hexfront.session.hot_seat import HotSeat
from hexfront.session.moment import Moment
from hexfront.session.playhead import Playhead
from hexfront.session.record import MatchRecord
from hexfront.session.session import Change, Session
from hexfront.text.translation import tr

_STEPS_TO_RECALL = 600


class _Thinking(NamedTuple):
    bot: Player
    moment: Moment
    explained: bool
    answer: Future[Decision]


class LocalClient(Playhead):
    """The `Client` of a session in this process. It plays all the human sides."""

    def __init__(self, session: Session) -> None:
        match, self._session = session.match, session
        self.own_sides, self.standing = match.humans, match.standing
        self._hot_seat = HotSeat(self.own_sides)
        super().__init__(match, self._hot_seat.first_viewer(match.state))
        self.seek(len(match.steps), _STEPS_TO_RECALL)
        self.debug = Debug(match, self, live=True, referee=session)
        self._thinking: _Thinking | None = None
        self._concession = Concession()
        self._changes: deque[Change] = deque()
        session.listen(self._changes.append)
        for bot in match.bots.values():
            get_ready(bot, self._match.state)  # while people make their first moves
        if self.at_start:
            self._hot_seat.post_messages(match.now)

    @property
    def at_start(self) -> bool:
        return not self.step

    @property
    def finished_game(self) -> MatchRecord | None:
        return self._match.record() if self.moment.state.outcome else None

    @property
    def conceding(self) -> tuple[int, ...] | None:
        return self._concession.sides(self._match.state, self._match.humans)

    def accept_concession(self) -> None:
        for side in self.conceding or ():
            self._session.surrender(side)

    def missed(self) -> tuple[State, tuple[Event, ...]]:
        timeline, last, side = self._match.timeline, self.step, self.viewer
        first, events = timeline.round_before(last, _STEPS_TO_RECALL), list[Event]()
        moment = left = self._match.moment(first)
        for index in range(first, last):
            was_ours, moment = moment.state.to_move == side, timeline.after(index, moment)
            if was_ours:
                left, events = moment, []
            else:
                events += moment.events_for(side)
        return left.view_for(side), tuple(events)

    def send(self, command: Command) -> None:
        self._session.command(self._match.state.to_move, command, undoable=True)

    def surrender(self) -> None:
        if self.viewer is None:
            raise NotAllowed(tr("An onlooker has no side to give up."))
        self._session.surrender(self.viewer)

    def advance(self, seconds: float, *, hold: bool = False) -> None:
        if (bot := self._session.bot_to_move) is None:
            return
        answer = self._answer_of(bot)
        if hold or not wait([answer], seconds).done:
            return
        if isinstance(fault := answer.exception(), BotFault | None):
            self.held = not self.debug.allows(fault or answer.result())
        if not self.held:
            self._session.play_bot(answer.result)

    def next_update(self) -> Update | None:
        if not self._changes:
            return None
        change, self.held, self._thinking = self._changes.popleft(), False, None
        self.move_to(change.step, change.moment)
        if change.jumped:
            return Update(self.view, jumped=True)
        self._hot_seat.post_messages(change.moment)
        events = change.moment.events_for(self.viewer)
        return Update(self.view, events, False, change.forfeit, change.autosave_problem)

    def next_message(self) -> Told | None:
        return self._hot_seat.next_message(self.viewer)

    @property
    def needs_hand_over(self) -> bool:
        return self._hot_seat.needs_hand_over(self.moment.state, self.viewer)

    def take_seat(self) -> bool:
        former = self.viewer
        self.viewer = self._hot_seat.take_seat(self.moment.state, former)
        return self.viewer != former

    @property
    def can_undo(self) -> bool:
        return self._match.can_undo

    @property
    def can_redo(self) -> bool:
        return self._match.can_redo

    def undo(self) -> None:
        self._session.undo()

    def redo(self) -> None:
        self._session.redo()

    def rewind(self, step: int) -> None:
        self._session.rewind(step)

    def autosave(self) -> str:
        return self._session.autosave()

    def _answer_of(self, bot: Player) -> Future[Decision]:
        """It is asked again if the game or the bot has changed, or reasons are now wanted."""
        now, asked = self._match.now, self._thinking
        explain = self.debug.wants_reasons()
        if not (asked and asked.bot is bot and asked.moment is now and asked.explained >= explain):
            answer = think(bot, self._match.view(now, explain=explain))
            self._thinking = asked = _Thinking(bot, now, explain, answer)
            self.held = False
        return asked.answer
