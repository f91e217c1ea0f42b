"""Firing the triggers that a command has set off: the map's own, its objectives and messages."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.arrivals import call_up
from hexfront.rules.script import Trigger, name_key
from hexfront.rules.scripting.effects import apply, spoken
from hexfront.rules.scripting.facts import Cue, TurnStart, Walk, holds
from hexfront.rules.state import State
from hexfront.rules.victory import sides_in


class TriggerRun:
    """The triggers of one command. None fires twice in it, so no script can hang a game.

    One that repeats fires when its condition comes to hold. So does every one on a view, where a
    condition that held already and has not fired can only have seemed to hold.
    """

    def __init__(self, before: State, events: list[ev.Event], opening: bool = False) -> None:
        self._before, self._events = before, events
        self._triggers = before.scenario.triggers
        self._read, self._round = 0, before.round - opening
        self._spent = {n for n in before.fired if not self._triggers[n].repeat}
        self._held = {
            number: not opening and holds(trigger.when, before)
            for number, trigger in enumerate(before.scenario.script.with_goals)
            if number not in self._spent and (trigger.repeat or before.viewer is not None)
        }

    def catch_up(self, state: State) -> State:
        """Fire all that is due, in map order and over again until nothing more is."""
        for cue in list(self._cues()) or [None]:
            fired = None
            while fired != len(self._spent):
                fired = len(self._spent)
                for number, trigger in enumerate(self._triggers):
                    if self._is_due(number, trigger, state, cue):
                        state = self._fire(number, trigger, state)
        return state

    def _cues(self) -> Iterator[Cue]:
        fresh, self._read = self._events[self._read :], len(self._events)
        for event in fresh:
            if isinstance(event, ev.Moved):
                yield Walk(event.unit, event.path[0], event.path[1:])
            elif isinstance(event, ev.Unloaded):
                yield Walk(event.unit, None, (event.unit.cell,))
            elif isinstance(event, ev.TurnBegan):
                yield TurnStart(event.side, event.round, event.round != self._round)
                self._round = event.round

    def _is_due(self, number: int, trigger: Trigger, state: State, cue: Cue) -> bool:
        if number in self._spent:
            return False
        if trigger.told and trigger.told[1] in state.sides[trigger.told[0]].told:
            return False
        now, was = holds(trigger.when, state, cue), self._held.get(number)
        if was is not None:
            self._held[number] = now
        return now and not was

    def _fire(self, number: int, trigger: Trigger, state: State) -> State:
        events, script = self._events, state.scenario.script
        self._spent.add(number)
        if trigger.told:
            side, message = trigger.told
            state = state.with_side(side, told=(*state.sides[side].told, message))
        elif number < len(script.with_goals) and number not in state.fired:
            state = replace(state, fired=(*state.fired, number))
        if number < len(script.triggers):
            events.append(ev.Fired(trigger.name))
            state = call_up(state, name_key(trigger.name), events)
        for effect in trigger.then:
            if effect.what == "say":
                events.append(spoken(effect, state, self._before))
            else:
                state = apply(state, effect, events)
        return state


def opening_words(start: State) -> list[ev.Told]:
    """What is said as a game opens at this state, which was made without keeping its events."""
    triggers, own = start.scenario.triggers, len(start.scenario.script.with_goals)
    cue = TurnStart(start.to_move, start.round, [start.to_move] == sides_in(start)[:1])
    fired = [triggers[number] for number in start.fired] if start.opening_turn else []
    fired += [message for message in triggers[own:] if holds(message.when, start, cue)]
    return [spoken(effect, start) for each in fired for effect in each.then if effect.what == "say"]
