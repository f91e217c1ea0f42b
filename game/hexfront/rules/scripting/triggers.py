"""Firing the triggers that a command has set off: the map's own, its objectives and messages."""

from collections import Counter
from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from typing import assert_never

from msgspec.structs import replace

from hexfront.rules import events as ev
from hexfront.rules.arrivals import call_up
from hexfront.rules.script import SINCE, name_key
from hexfront.rules.script_index import ANYWHERE
from hexfront.rules.scripting.effects import apply, spoken, with_it
from hexfront.rules.scripting.facts import Cue, TurnStart, Walk, answers_to, culprits, holds
from hexfront.rules.secrets import cast_of
from hexfront.rules.state import FIRST_EDITION, State
from hexfront.rules.victory import sides_in


class TriggerRun:
    """The triggers of one command. None fires twice for one move or landing, so none can hang.

    One that repeats fires when its condition comes to hold. So does every one on a view, where a
    condition that held already and has not fired can only have seemed to hold, and in a `trial`,
    which asks what one move sets off.
    """

    def __init__(
        self, before: State, events: list[ev.Event], *, opening: bool = False, trial: bool = False
    ) -> None:
        self._before, self._events = before, events
        self._triggers, self._index = before.scenario.triggers, before.scenario.script_index
        self._read, self._round = 0, before.round - opening
        self._counted, self._attack_told = 0, False
        self._deaf: Collection[int] = ()
        """Those that are not told of the cue in hand."""
        self._all_await_change = trial or before.viewer is not None
        self._spent: set[int] = set()
        self._held: dict[int, bool] = {}
        """For those that fire as their condition comes to hold: whether it held when last asked."""
        if not opening:
            self._arm(before)

    def catch_up(self, state: State) -> State:
        """Fire all that is due, in map order and over again until nothing more is."""
        state, fresh = self._count_losses(state), self._unread()
        for place, cue in enumerate(self._with_attack(list(self._cues(state, fresh))) or [None]):
            if place and isinstance(cue, Walk) and state.edition > FIRST_EDITION:
                self._arm(state)
            state = self._fire_due(state, cue)
        state = self._follow_shifts(state, fresh)
        # What triggers move sets off no further moves, so a two-way tunnel sends nobody back.
        self._deaf = self._index.movers
        state = self._follow_shifts(state, self._unread())
        self._deaf, self._read = (), len(self._events)
        return state

    def _unread(self) -> list[ev.Event]:
        fresh, self._read = self._events[self._read :], len(self._events)
        return fresh

    def _follow_shifts(self, state: State, events: list[ev.Event]) -> State:
        """Each unit that an effect has moved enters its hexes, if it is still on the board."""
        for event in events:
            if isinstance(event, ev.Pushed | ev.Dropped) and (
                unit := state.army.get(event.unit.id)
            ):
                self._arm(state)
                state = self._fire_due(state, Walk(unit, event.path[0], event.path[1:]))
        return state

    def _with_attack(self, cues: list[Cue]) -> list[Cue]:
        """An attack belongs to the moment of the move before it, which may be of no hexes."""
        attacks = (each for each in self._events if isinstance(each, ev.Attacked))
        attack = next(attacks, None) if self._index.attacks and not self._attack_told else None
        if not (attack and attack.attacker):
            return cues
        self._attack_told, unit = True, attack.attacker
        moved = isinstance(self._events[0], ev.Moved) and isinstance(cues[0], Walk)
        walk = cues[0] if moved else Walk(unit, unit.cell, ())
        assert isinstance(walk, Walk)
        return [walk._replace(victim=attack.target), *cues[moved:]]

    def _count_losses(self, state: State) -> State:
        """Add the units destroyed since the last call to the flags that count them."""
        if not (losses := state.scenario.script.losses):
            return state
        fresh, self._counted = self._events[self._counted :], len(self._events)
        hosts = (each.unit for each in fresh if isinstance(each, ev.Destroyed))
        fallen = [each for host in hosts for each in (host, *host.cargo)]
        lost = Counter(f for unit in fallen for f, whom in losses.items() if answers_to(unit, whom))
        return replace(state, flags=dict(Counter(state.flags) + lost)) if lost else state

    def _arm(self, state: State) -> None:
        scripted = state.scenario.script.with_goals
        self._spent = {n for n in (*state.fired, *self._spent) if not self._triggers[n].repeat}
        self._held = {
            number: holds(trigger.when, state)
            for number, trigger in enumerate(scripted)
            if number not in self._spent and (trigger.repeat or self._all_await_change)
        }

    def _cues(self, state: State, fresh: list[ev.Event]) -> Iterator[Cue]:
        for event in fresh:
            match event:
                case ev.Moved(unit, path):
                    later = fresh if state.edition > FIRST_EDITION else ()
                    landings = tuple(each.unit for each in later if isinstance(each, ev.Unloaded))
                    yield Walk(unit, path[0], path[1:], landings)
                case ev.Unloaded(unit):
                    yield Walk(unit, None, (unit.cell,))
                case ev.TurnBegan(side, number):
                    yield TurnStart(side, number, number != self._round)
                    self._round = number
                case (
                    ev.Ambushed() | ev.Boarded() | ev.Attacked() | ev.Destroyed() | ev.Captured()
                    | ev.CaptureAdvanced() | ev.Built() | ev.Arrived() | ev.Repaired() | ev.Left()
                    | ev.Promoted() | ev.PowerUsed() | ev.Struck() | ev.Readied() | ev.Paid()
                    | ev.Scored() | ev.Told() | ev.Fired() | ev.Reshaped() | ev.Revealed()
                    | ev.Defected() | ev.Ceded() | ev.GoalSettled() | ev.SideOut() | ev.GameEnded()
                    | ev.Used() | ev.Pushed() | ev.Dropped() | ev.StatusChanged() | ev.Merged()
                    | ev.PerkChosen() | ev.Resupplied() | ev.Smoked() | ev.Mined() | ev.Swept()
                    | ev.Detonated() | ev.Wrecked() | ev.WeatherChanged() | ev.Answered()
                ):  # fmt: skip
                    pass
                case _:
                    assert_never(event)

    def _fire_due(self, state: State, cue: Cue) -> State:
        """Go round the triggers in laps. After the first, only those that may have changed."""
        queued = set(range(len(self._triggers))) - self._spent
        queue = [(0, number) for number in sorted(queued)]
        while queue:
            lap, number = heappop(queue)
            queued.remove(number)
            heard = None if number in self._deaf else cue
            if not self._is_due(number, state, heard):
                continue
            before, fired = state, [number]
            # An objective that has failed by now is not overtaken by a win.
            if number in self._index.wins and state.edition > FIRST_EDITION:
                for failure in self._index.failures:
                    if self._is_due(failure, state, cue):
                        state = self.fire(failure, state)
                        fired.append(failure)
            state = self.fire(number, state, heard)
            for other in set(self._concerned(before, state, fired)) - queued:
                heappush(queue, (lap + (other <= number), other))
                queued.add(other)
        return state

    def _is_due(self, number: int, state: State, cue: Cue) -> bool:
        trigger = self._triggers[number]
        if number in self._spent:
            return False
        if trigger.told and trigger.told[1] in state.sides[trigger.told[0]].told:
            return False
        now, was = holds(trigger.when, state, cue), self._held.get(number)
        if was is not None:
            self._held[number] = now
        return now and not was

    def fire(self, number: int, state: State, cue: Cue = None) -> State:
        """Whether or not it is due."""
        events, script, trigger = self._events, state.scenario.script, self._triggers[number]
        self._spent.add(number)
        effects = trigger.then
        if number in self._index.use_it:
            ids = culprits(trigger.when, state, cue)
            effects = tuple(with_it(effect, ids) for effect in effects)
        if trigger.told:
            side, message = trigger.told
            state = state.with_side(side, told=(*state.sides[side].told, message))
        elif number < len(script.with_goals) and number not in state.fired:
            state = replace(state, fired=(*state.fired, number))
        if number < len(script.triggers):
            events.append(ev.Fired(trigger.name, number))
            state = call_up(state, name_key(trigger.name), events)
        for effect in effects:
            state = apply(state, effect, events, self._before)
        return self._count_losses(state)

    def _concerned(self, before: State, after: State, fired: list[int]) -> Iterator[int]:
        """The triggers whose conditions may have been changed by those that have just fired."""
        askers = self._index.askers
        flags = (each.flag for n in fired for each in self._triggers[n].then if each.flag)
        for flag in (*flags, *after.scenario.script.losses):
            counts = before.flags.get(flag, 0), after.flags.get(flag, 0)
            yield from askers(("flag", flag), *(() if flag.startswith(SINCE) else counts))
        for side, (was, now) in enumerate(zip(before.sides, after.sides, strict=True)):
            if was is not now:
                yield from askers(("funds", side), was.funds, now.funds)
                yield from askers(("points", side), was.points, now.points)
                if was.out != now.out:
                    yield from range(len(self._triggers))
        changes = after.army.by_id.changes_since(before.army.by_id)
        units = [unit for _, old, new in changes for unit in (old, new) if unit]
        cells = [cell for cell, _, _ in after.owners.changes_since(before.owners)]
        for cell in (*cells, *(unit.cell for unit in units)):
            yield from askers(("hex", cell))
        for role in cast_of(units):
            yield from askers(("name", role.name))
        if cells or units or _outlook(after) != _outlook(before):
            yield from askers(ANYWHERE)


def _outlook(state: State) -> object:
    """What bears on who is safe, beyond the units and the buildings' owners."""
    return state.terrain, state.smoke, state.wrecked, state.called_weather


def opening_words(start: State) -> list[ev.Told]:
    """What is said as a game opens at this state, which was made without keeping its events."""
    triggers, own = start.scenario.triggers, len(start.scenario.script.with_goals)
    cue = TurnStart(start.to_move, start.round, [start.to_move] == sides_in(start)[:1])
    fired = [triggers[number] for number in start.fired] if start.opening_turn else []
    fired += [message for message in triggers[own:] if holds(message.when, start, cue)]
    return [spoken(effect, start) for each in fired for effect in each.then if effect.what == "say"]
