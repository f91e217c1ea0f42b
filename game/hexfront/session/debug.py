"""What a debugger can reach: the true game, its bots' answers, and their seats."""

from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Protocol

from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault
from hexfront.players.judge import JUDGE
from hexfront.players.protocol import Player, View
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.interventions import Intervention
from hexfront.rules.state import State
from hexfront.session.advice import most_urgent_decision
from hexfront.session.bot_thread import consult, think
from hexfront.session.match import Match
from hexfront.session.moment import Moment
from hexfront.session.playhead import Playhead
from hexfront.session.record import Aid, MatchStep

ADVISER = Seat(JUDGE)
"""Who answers for a human's side."""


class History(Protocol):
    """A game's steps and true states, for reading."""

    @property
    def steps(self) -> Sequence[MatchStep]: ...

    @property
    def state(self) -> State:
        """After the last step."""

    def moment(self, index: int) -> Moment:
        """After the first `index` steps."""


class Pacer(Protocol):
    """A hook that can hold the game before a step.

    Sees each step of a bot, or of a running replay, before it is played.
    """

    def wants_reasons(self) -> bool: ...

    def allows(self, decision: Decision | BotFault) -> bool:
        """Asked again and again while the step waits. A fault that it allows is a forfeit."""


class Referee(Protocol):
    """The ways in which a debugger can change a game under way. They cost it its medal."""

    def intervene(self, act: Intervention) -> None: ...

    def go_to_step(self, step: int) -> None: ...

    def go_to_round(self, number: int) -> None: ...


class Debug:
    """Access to the true game, and to any bot's answer at any moment of it.

    To ask "what if", edit a copy of a moment and pass it to `ask`.
    """

    def __init__(
        self, match: Match, playhead: Playhead, *, live: bool, referee: Referee | None = None
    ) -> None:
        self._match, self._playhead = match, playhead
        self.history: History = match
        self.live = live
        """False in a replay."""
        self.referee = referee
        """None in a replay, and over a network."""
        self.unseated: dict[int, tuple[Seat, Player]] = {}
        """By side, the bot that `reseat` last replaced."""
        self._pacer: Pacer | None = None
        self._copies: dict[int, tuple[Player | None, Player]] = {}

    @property
    def moment(self) -> Moment:
        """The one that the viewer has been shown."""
        return self._playhead.moment

    @property
    def step(self) -> int:
        """How many steps lead to `moment`."""
        return self._playhead.step

    @property
    def seats(self) -> Mapping[int, Seat]:
        return self._match.seats

    @property
    def seeds(self) -> Mapping[int, int]:
        return self._match.seeds

    @property
    def fog_lifted(self) -> Mapping[int, int]:
        """By side, the last round in which its player lifted the fog."""
        return self._match.fog_lifted

    def lift_fog(self) -> None:
        """Put on record, for its opponents to read, that the viewer is shown everything."""
        if self.live and (viewer := self._playhead.viewer) is not None:
            self._match.fog_lifted[viewer] = self.moment.state.round

    @property
    def aids(self) -> Collection[Aid]:
        return self._match.aids

    def note_aid(self, aid: Aid) -> None:
        """Put on record that a person has had this help, if the game is under way."""
        if self.live and self._match.humans and not self._match.state.outcome:
            self._match.aids.add(aid)

    def pace_with(self, pacer: Pacer) -> None:
        self._pacer = pacer

    def wants_reasons(self) -> bool:
        return self._pacer is not None and self._pacer.wants_reasons()

    def allows(self, decision: Decision | BotFault) -> bool:
        return self._pacer is None or self._pacer.allows(decision)

    def answering_seat(self, side: int) -> Seat:
        return ADVISER if self.seats[side].is_human else self.seats[side]

    def ask(self, moment: Moment, unit: int | None = None) -> Future[Decision]:
        """What the side to move would do then, with reasons. Raises HexfrontError."""
        bot, view = self.copy_of_bot(moment.state.to_move), self.view(moment, unit)
        if unit is None and self.seats[moment.state.to_move].is_human:
            return consult(bot, lambda: most_urgent_decision(bot, view), view.state)
        return think(bot, view)

    def view(self, moment: Moment, unit: int | None = None) -> View:
        return self._match.view(moment, unit=unit, explain=True)

    def files_of(self, side: int) -> list[Path]:
        """Those that its bot was made from."""
        source, bundled = self.seats[side].source, getattr(self._match.bots.get(side), "files", ())
        return [*bundled, Path(source)] if source else [*bundled]

    def reseat(self, side: int, seat: Seat) -> None:
        """Raises HexfrontError, and then the side keeps the player it had."""
        seated, bot = self.seats[side], self._match.bots.get(side)
        self._match.seat(side, seat)
        if bot:
            self.unseated[side] = seated, bot
        if self._playhead.step == len(self._match.steps):
            self._playhead.moment = self._match.now  # a new player starts with no memory

    def copy_of_bot(self, side: int) -> Player:
        """A bot that keeps state of its own would play differently for having been asked."""
        original = self._match.bots.get(side)
        if side not in self._copies or self._copies[side][0] is not original:
            self._copies[side] = original, make_player(self.answering_seat(side))
        return self._copies[side][1]
