"""One point of a game's history, with nothing hidden, and the step to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from msgspec.structs import replace

from hexfront.rules.commands import IllegalCommand
from hexfront.rules.events import Ambushed, Detonated, Event, Fired, TurnBegan
from hexfront.rules.execute import call_off, execute, forfeit, intervene, surrender
from hexfront.rules.fog.minefields import Suspicion, suspicions_after
from hexfront.rules.fog.vision import view_of
from hexfront.rules.fog.witness import witnessed
from hexfront.rules.state import EDITION, State
from hexfront.session.record import MatchStep

# A linked list, newest first, so that adding to it copies nothing.
_Inbox: TypeAlias = "tuple[tuple[Event, ...], _Inbox] | None"
_Act = Callable[[State], tuple[State, tuple[Event, ...]]]
_BREAKS = Ambushed, Detonated, Fired, TurnBegan
"""The events after which the rest of a step's commands may no longer fit."""


@dataclass(frozen=True, slots=True)
class Moment:
    """All that a match needs to go on from one point of its history."""

    state: State
    memories: tuple[Any, ...]
    inboxes: tuple[_Inbox, ...] = (None, None, None, None)
    events: tuple[Event, ...] = ()
    """All that happened in the step that led here."""
    seen: tuple[tuple[Event, ...], ...] = ((), (), (), ())
    """What each side saw of it."""
    suspicions: tuple[tuple[Suspicion, ...], ...] = ((), (), (), ())
    """Where each side has cause to think that there are mines."""

    def view_for(self, viewer: int | None) -> State:
        """A viewer of None is an onlooker, who sees everything."""
        return self.state if viewer is None else view_of(self.state, viewer)

    def events_for(self, viewer: int | None) -> tuple[Event, ...]:
        return self.events if viewer is None else self.seen[viewer]

    def news(self, side: int) -> tuple[Event, ...]:
        """What the side has seen since its last decision, the results of that one included."""
        batches, inbox = [], self.inboxes[side]
        while inbox:
            batch, inbox = inbox
            batches.append(batch)
        return tuple(event for batch in reversed(batches) for event in batch)

    def all_news(self) -> dict[int, tuple[Event, ...]]:
        """The `news` of each side that has any."""
        return {side: self.news(side) for side, inbox in enumerate(self.inboxes) if inbox}

    def after(self, step: MatchStep) -> tuple["Moment", MatchStep]:
        """The next moment, and the step less what a surprise or a new turn dropped."""
        state, mover = self.state, self.state.to_move
        events: tuple[Event, ...] = ()
        seen: list[tuple[Event, ...]] = [(), (), (), ()]
        for done, act in enumerate(acts_of(step), 1):
            before = state
            try:
                state, happened = act(state)
            except IllegalCommand as error:
                error.place = done - 1
                raise
            events += happened
            for side in state.scenario.sides:
                seen[side] += witnessed(before, state, happened, side)
            if state.outcome or any(isinstance(event, _BREAKS) for event in happened):
                step = replace(step, commands=step.commands[:done])
                break
        inboxes, memories = list(self.inboxes), list(self.memories)
        if step.is_movers:
            inboxes[mover], memories[mover] = None, step.memory
        for side, batch in enumerate(seen):
            if batch:
                inboxes[side] = (batch, inboxes[side])
        suspicions = self.suspicions
        if state.rules.has_effects:
            suspicions = tuple(
                suspicions_after(known, seen[side], state, side)
                for side, known in enumerate(suspicions)
            )
        return Moment(state, tuple(memories), tuple(inboxes), events, tuple(seen), suspicions), step


def acts_of(step: MatchStep) -> list[_Act]:
    """What the step does to a state, one command at a time, by the rules that it was made under."""
    acts: list[_Act] = [partial(execute, command=command) for command in step.commands]
    if step.called_off:
        return [call_off]
    if step.surrender is not None:
        acts = [partial(surrender, side=step.surrender)]
    elif step.intervention:
        acts = [partial(intervene, act=step.intervention)]
    elif step.forfeit:
        acts = [forfeit]
    return acts if step.edition == EDITION else [partial(_under, step.edition, a) for a in acts]


def _under(edition: int, act: _Act, state: State) -> tuple[State, tuple[Event, ...]]:
    after, events = act(replace(state, edition=edition))
    return replace(after, edition=EDITION), events
