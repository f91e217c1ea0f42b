"""The true game: its players, its history, and undo. A session decides who learns what of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from hexfront.errors import HexfrontError
from hexfront.players.decision import Decision
from hexfront.players.guard import MissingPlayer
from hexfront.players.protocol import Player, View
from hexfront.players.registry import HUMAN, make_player
from hexfront.players.seat import Seat
from hexfront.rules.chance import roll
from hexfront.rules.commands import Command, EndTurn, IllegalCommand
from hexfront.rules.events import Ambushed, Detonated, Event, Revealed, SideOut, Swept, TurnBegan
from hexfront.rules.fog.vision import scouts, view_of
from hexfront.rules.fog.witness import witnessed
from hexfront.rules.scripting.triggers import opening_words
from hexfront.rules.state import State, state_hash
from hexfront.session.moment import Moment
from hexfront.session.record import (
    Aid,
    CampaignBattle,
    Checkpoint,
    MatchRecord,
    MatchStep,
    named_units,
)
from hexfront.session.standing import StandingOrder
from hexfront.session.timeline import LONGEST_REPLAYED, Timeline


class Match:
    """A game with its players and its history, which `timeline` keeps as commands."""

    def __init__(
        self,
        start: State,
        seats: Mapping[int, Seat],
        seeds: Mapping[int, int] | None = None,
        memories: Sequence[Any] = (None, None, None, None),
        map_file: str = "",
        make_bot: Callable[[Seat], Player] = make_player,
        news: Mapping[int, tuple[Event, ...]] = {},
    ) -> None:
        self.map_file, self._make_bot = map_file, make_bot
        self.notice = ""
        """What a person should be told about how a save was opened, if anything."""
        scenario = start.scenario
        self.seats: dict[int, Seat] = {}
        self.bots: dict[int, Player] = {}
        """By side. A side that a person plays has none."""
        for side in scenario.sides:
            self._fill(side, seats[side])
        self.seeds = dict(
            seeds or {side: player_seed(scenario.seed, i) for i, side in enumerate(scenario.sides)}
        )
        opening: tuple[Event, ...]
        opening = (TurnBegan(start.to_move, start.round), *opening_words(start))
        seen = tuple(
            witnessed(start, start, opening, side) if side in scenario.sides else ()
            for side in range(4)
        )
        inboxes = tuple((news[side], None) if side in news else None for side in range(4))
        self.now = Moment(start, tuple(memories), inboxes, opening, seen)
        self.timeline = Timeline(self.now)
        self.fog_lifted: dict[int, int] = {}
        """By side, the last round in which its player lifted the fog. No undo forgets it."""
        self.debugged = False
        """Whether a debugger has changed the game's course. No undo forgets this either."""
        self.aids: set[Aid] = set()
        """The help that people have had, which no undo forgets."""
        self.campaign: CampaignBattle | None = None
        self.standing: dict[int, StandingOrder] = {}
        self._undo: list[Moment] = []
        self._redo: list[MatchStep] = []

    @classmethod
    def from_record(cls, record: MatchRecord) -> "Match":
        """Opens whatever players it names: see `missing`. Its present state always stands."""
        nobody = dict.fromkeys(record.seats, Seat(HUMAN))
        memories, news = record.start_memories, record.start_news
        match = cls(record.start, nobody, record.seeds, memories, record.map_file, news=news)
        battle = record.campaign
        if not match._replay(record):
            if battle and not battle.first_units:
                battle = replace(battle, first_units=named_units(record.start))
            match = cls(record.present, nobody, record.seeds, record.memories, record.map_file)
            match.notice = (
                "This version would play the saved history differently, "
                "so the replay begins at the saved position."
            )
        match.now = changed(match.now, memories=record.memories)
        match.fog_lifted, match.campaign = dict(record.fog_lifted), battle
        match.debugged, match.aids = record.debugged, set(record.aids)
        match.standing.update(record.standing)
        for side, seat in record.seats.items():
            match._restore(side, seat)
        return match

    def _restore(self, side: int, seat: Seat) -> None:
        """Seat a saved player: as it was, else with its usual settings, else as missing."""
        for attempt in (seat, replace(seat, settings={})):
            try:
                self._fill(side, attempt)
            except HexfrontError as error:
                self.seats[side], self.bots[side] = seat, MissingPlayer(str(error))
                continue
            if attempt is not seat:
                told = (
                    f"{seat.name} cannot use its saved settings, so it plays with its usual ones."
                )
                self.notice = f"{self.notice} {told}".strip()
            return

    def _replay(self, record: MatchRecord) -> bool:
        """Whether the history leads to the record's present. Of a long one, only the end."""
        steps, checkpoint = record.steps, record.checkpoint
        if checkpoint is None and len(steps) > LONGEST_REPLAYED:
            checkpoint = Checkpoint(len(steps), record.present, record.memories)
        if checkpoint and checkpoint.step:
            self.now = self.timeline.resume(list(steps[: checkpoint.step]), checkpoint)
        ends = (i for i in reversed(range(len(steps))) if EndTurn() in steps[i].commands)
        last_end = next(ends, -1)
        try:
            for index in range(len(self.steps), len(steps)):
                by_human = index > last_end and record.seats[self.state.to_move].is_human
                self._advance(steps[index], by_human)
        except IllegalCommand:
            return False
        return state_hash(self.state) == state_hash(record.present)

    def record(self) -> MatchRecord:
        """It shares nothing that the match will change, so another thread may write it."""
        start = self.start
        return MatchRecord(
            start.state,
            dict(self.seats),
            dict(self.seeds),
            tuple(self.steps),
            self.state,
            start.memories,
            self.map_file,
            self.now.memories,
            self.timeline.checkpoint(),
            dict(self.fog_lifted),
            self.campaign,
            dict(self.standing),
            start.all_news(),
            self.debugged,
            aids=tuple(sorted(self.aids)),
        )

    @property
    def start(self) -> Moment:
        return self.timeline.start

    @property
    def steps(self) -> list[MatchStep]:
        return self.timeline.steps

    @property
    def state(self) -> State:
        return self.now.state

    @property
    def humans(self) -> tuple[int, ...]:
        """The sides that people play, here or elsewhere."""
        return tuple(side for side, seat in self.seats.items() if seat.is_human)

    @property
    def human_to_move(self) -> bool:
        return self.seats[self.state.to_move].is_human

    @property
    def missing(self) -> dict[int, str]:
        """The sides whose saved players cannot be made, and why. Seat others to play on."""
        return {s: p.reason for s, p in self.bots.items() if isinstance(p, MissingPlayer)}

    def seat(self, side: int, seat: Seat) -> None:
        """Hand a side to a player. It inherits the side's memory only from one of its own kin."""
        former = self._kin(side)
        self._fill(side, seat)
        if former.isdisjoint(self._kin(side)):
            memories = tuple(None if s == side else m for s, m in enumerate(self.now.memories))
            self.now = changed(self.now, memories=memories)
            self._undo.clear()
            self._redo.clear()

    def _kin(self, side: int) -> set[str]:
        """The name of the side's player, and that of the level which it extends."""
        return {self.seats[side].name, getattr(self.bots.get(side), "extends", "")} - {""}

    def _fill(self, side: int, seat: Seat) -> None:
        """The player's whole profile is kept, so that a save stands alone."""
        if seat.is_human:
            self.bots.pop(side, None)
        else:
            bot = self.bots[side] = self._make_bot(seat)
            seat = replace(seat, settings=getattr(bot, "settings", seat.settings))
        self.seats[side] = seat

    def view(self, moment: Moment, *, unit: int | None = None, explain: bool = False) -> View:
        """What the side to move is asked at that moment."""
        side = moment.state.to_move
        state = view_of(moment.state, side)
        return View(
            state, moment.news(side), moment.memories[side], self.seeds[side], unit, explain
        )

    def ask(self, *, unit: int | None = None, explain: bool = False) -> Decision:
        """The decision of the bot that is to move. Asking changes nothing."""
        return self.bots[self.state.to_move].decide(self.view(self.now, unit=unit, explain=explain))

    def play(self, decision: Decision) -> Moment:
        """Carry out a decision. If a command is illegal it raises, and nothing has changed."""
        self._advance(MatchStep(tuple(decision.commands), decision.memory), self.human_to_move)
        self._redo.clear()
        return self.now

    def take(self, step: MatchStep) -> Moment:
        """Play a step that cannot be undone. Raises IllegalCommand."""
        self._advance(step, by_human=False)
        self._redo.clear()
        return self.now

    def command(self, command: Command) -> Moment:
        """Carry out a human's command."""
        return self.play(Decision([command], self.now.memories[self.state.to_move]))

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        """Take back a human's command of this turn, unless it or a later one saw into fog."""
        if self._undo:
            self._redo.append(self.steps[-1])
            self._cut(len(self.steps) - 1, self._undo.pop())

    def redo(self) -> None:
        if self._redo:
            self._advance(self._redo.pop(), by_human=True)

    def moment(self, index: int) -> Moment:
        """The match after its first `index` steps."""
        return self.now if index == len(self.steps) else self.timeline.moment(index)

    def rewind(self, index: int) -> None:
        """Forget all but the first `index` steps, to play on from there."""
        self._cut(index, self.moment(index))
        self.standing.clear()
        self._undo.clear()
        self._redo.clear()

    def _cut(self, index: int, moment: Moment) -> None:
        self.timeline.cut(index, moment)
        self.now = moment

    def _advance(self, step: MatchStep, by_human: bool) -> None:
        before = self.now
        self.now, done = before.after(step)
        self.timeline.add(done, self.now)
        if by_human and can_take_back(before, self.now):
            self._undo.append(before)
        else:
            self._undo.clear()


def player_seed(seed: int, place: int) -> int:
    """The seed of the player at this place in the list of players."""
    return roll(seed, "player", place) >> 32


def can_take_back(before: Moment, after: Moment) -> bool:
    """Whether the step between them left the turn with its side, and taught it no secret."""
    final = Ambushed | Detonated | Swept | TurnBegan | SideOut | Revealed
    if after.state.outcome or any(isinstance(event, final) for event in after.events):
        return False
    side, scenario = before.state.to_move, before.state.scenario
    ruled_out_a_mine = before.suspicions[side] != after.suspicions[side]
    if ruled_out_a_mine or scouts(before.state, after.state, after.events):
        return False
    knew, knows = view_of(before.state, side).army, view_of(after.state, side).army
    return not any(
        new and not old and not scenario.allied(new.side, side)
        for _, old, new in knows.by_id.changes_since(knew.by_id)
    )
