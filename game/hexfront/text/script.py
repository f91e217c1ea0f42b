"""A map's objectives, and the triggers that win or lose, in the words that a player reads."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, assert_never

from msgspec.structs import replace

from hexfront.rules.script import (
    ANY_SIDE,
    Condition,
    Fact,
    ScriptGoal,
    Subject,
    Trait,
    Trigger,
    name_key,
)
from hexfront.rules.scripting.facts import (
    fact_holds,
    goal_status,
    has_appeared,
    hidden_from,
    measure,
    sites_of,
)
from hexfront.rules.secrets import shows_progress
from hexfront.rules.state import State
from hexfront.rules.vocabulary import harms
from hexfront.text.grammar import both, counted, plural
from hexfront.text.names import noun, own_name, side_title, title
from hexfront.text.pieces import building_at
from hexfront.text.translation import tr, tr_data, tr_noop

_OPENING = tr_noop("A way opens if {clause}.")


class GoalLine(NamedTuple):
    """An objective as the player reads it, and how it stands."""

    text: str
    status: Literal["open", "done", "failed"]
    bonus: bool


def goal_lines(view: State, side: int) -> list[GoalLine]:
    """Those of the side's team, with the bonuses last."""
    ours = (goal for goal in goals_shown(view) if view.allied(goal.side, side))
    return [
        GoalLine(_with_progress(goal, view), goal_status(view, goal), goal.bonus)
        for goal in sorted(ours, key=lambda goal: goal.bonus)
    ]


def goals_shown(view: State) -> list[ScriptGoal]:
    return [goal for goal in view.scenario.script.goals if has_appeared(view, goal)]


def _with_progress(goal: ScriptGoal, view: State) -> str:
    """Only for one that has a single way to be done, with a single count in it."""
    text, alternatives = tr_data(goal.text), goal.when.alternatives
    counts = [found for fact in goal.when.facts if (found := _progress(fact, view))]
    if len(counts) != 1 or len(alternatives) > 1 or goal_status(view, goal) != "open":
        return text
    done, needed = counts[0]
    return tr("{text} ({done} of {needed})", text=text, done=min(done, needed), needed=needed)


def _progress(fact: Fact, view: State) -> tuple[int, int] | None:
    subject = fact.subject
    if fact.negated and subject.buildings and subject.cells:  # so many are to be taken from a side
        total = len(sites_of(view, replace(subject, side=ANY_SIDE)))
        needed = total + 1 - fact.least
        return (total - measure(fact, view), needed) if needed > 1 else None
    unseen = hidden_from(view, replace(fact, negated=True))
    return (measure(fact, view), fact.least) if shows_progress(fact) and not unseen else None


def scripted_ways(view: State, side: int) -> list[str]:
    """The ways to win that a script adds. An only objective is given in its own words."""
    needed = [g for g in view.scenario.script.goals if view.allied(g.side, side) and g.required]
    ways = [plural(len(needed), tr("meet the objective"), tr("meet all the objectives"))]
    if len(needed) == 1 and has_appeared(view, needed[0]):
        ways = [_with_progress(needed[0], view)]
    ways *= bool(needed)
    return ways + [
        tr("see that {clause}", clause=clause) for clause in _endings(view, side, good=True)
    ]


def scripted_cautions(view: State, side: int) -> list[str]:
    theirs = (goal for goal in goals_shown(view) if not view.allied(goal.side, side))
    aims = [tr_data(goal.text).rstrip(".") for goal in theirs if goal.required]
    ours = (goal for goal in goals_shown(view) if goal.side == side and not goal.bonus)
    still_open = (goal for goal in ours if goal_status(view, goal) == "open")
    losses = [clause for goal in still_open for clause in _clauses(goal.fails, view)]
    lines = [
        tr("You lose if {clause}.", clause=clause)
        for clause in (*losses, *_endings(view, side, good=False))
    ]
    for trigger in known_triggers(view):
        harmful = any(map(harms, trigger.then))
        if harmful or any(each.eases for each in trigger.then):
            form = tr_noop("There is danger if {clause}.") if harmful else _OPENING
            lines += [tr(form, clause=each) for each in _clauses(trigger.when, view, implied=True)]
    return lines + [tr("The enemy's aim: {list}.", list="; ".join(aims))] * bool(aims)


def known_triggers(view: State) -> list[Trigger]:
    """Those that the map makes known, and that can still fire."""
    triggers = enumerate(view.scenario.script.triggers)
    return [each for n, each in triggers if each.known and (each.repeat or n not in view.fired)]


def _endings(view: State, side: int, good: bool) -> Iterator[str]:
    for trigger in view.scenario.script.public.triggers:
        for effect in trigger.then:
            if effect.what in ("win", "lose"):
                ours = view.allied(effect.side, side)
                only_an_ally = effect.what == "lose" and ours and effect.side != side
                if (ours == (effect.what == "win")) == good and not only_an_ally:
                    yield from _clauses(trigger.when, view)
                break


def _clauses(condition: Condition, view: State, *, implied: bool = False) -> Iterator[str]:
    """A flag means nothing to a player, so an alternative that asks for one goes unsaid.

    With `implied`, it is told without the flags for as long as those hold.
    """
    for facts in condition.alternatives:
        flags = [fact for fact in facts if fact.flag and not fact.counts_losses]
        told = [fact for fact in facts if fact not in flags]
        if told and all(implied and fact_holds(fact, view) for fact in flags):
            yield both([_clause(fact, view) for fact in told])


def _clause(fact: Fact, view: State) -> str:
    least, side = fact.least, side_title(fact.side)
    match fact.what:
        case "round" | "begins":
            if fact.negated:
                return tr("round {least} has yet to begin", least=least)
            return tr("round {least} has begun", least=least)
        case "turn":
            if fact.negated:
                return tr("it is not {side}'s turn", side=side)
            return tr("it is {side}'s turn", side=side)
        case "funds" | "points":
            funds = tr("{least} in funds", least=least)
            amount = counted(least, "point") if fact.what == "points" else funds
            if fact.negated:
                return tr("{side} has less than {amount}", side=side, amount=amount)
            return tr("{side} has {amount}", side=side, amount=amount)
        case "count" | "left" | "enters":
            return _census_clause(fact, view)
        case "attacked":
            form = (
                tr_noop("{who} is left in peace") if fact.negated else tr_noop("{who} is attacked")
            )
            return tr(form, who=_who(fact.subject, view))
        case "flag" | "since":
            who = _who(fact.subject, view)
            if fact.negated:
                return tr("the losses of {who} are under {least}", who=who, least=least)
            return tr("the losses of {who} reach {least}", who=who, least=least)
        case _:
            assert_never(fact.what)


def _census_clause(fact: Fact, view: State) -> str:
    least, subject = fact.least, fact.subject
    who, place = _who(subject, view), _place(subject, view)
    sites = [cell for cell in subject.cells or () if cell in view.board.sites]
    anyones = subject.side in (ANY_SIDE, None)
    if subject.buildings and least == len(sites) == 1 and not (anyones or subject.kind):
        held = tr_noop("{side} holds {building}"), tr_noop("{side} does not hold {building}")
        building = building_at(view, sites[0])
        return tr(held[fact.negated], side=side_title(subject.side), building=building)
    groups = (name_key(unit.group) for unit in view.army.by_id.values() if unit.group)
    if fact.negated and not place and subject.name in groups:
        if least == 1:
            return tr("the last of the {who} is gone", who=who)
        return tr("fewer than {least} of the {who} are left", who=who, least=least)
    if subject.name and least == 1:
        forms = (tr_noop("{who} is on the field"), tr_noop("{who} is gone"))
        forms = (
            (tr_noop("{who} is in {place}"), tr_noop("{who} is not in {place}")) if place else forms
        )
        entering = (tr_noop("{who} enters {place}"), tr_noop("{who} stays out of {place}"))
    elif least == 1:
        forms = (tr_noop("there is any {who}"), tr_noop("no {who} is left"))
        if place:
            forms = tr_noop("any {who} is in {place}"), tr_noop("no {who} is in {place}")
        entering = (tr_noop("any {who} enters {place}"), tr_noop("no {who} enters {place}"))
    else:
        forms = (
            tr_noop("the count of {who} is {least} or more"),
            tr_noop("the count of {who} is under {least}"),
        )
        who, entering = tr("{who} in {place}", who=who, place=place) if place else who, forms
    form = (entering if fact.what == "enters" else forms)[fact.negated]
    return tr(form, who=who, place=place, least=least)


def _who(subject: Subject, view: State) -> str:
    if subject.name:
        names = (name for unit in view.army.by_id.values() for name in (unit.name, unit.group))
        who = next((n for n in names if name_key(n) == subject.name), title(subject.name).title())
        who = own_name(who)
    else:
        kind = subject.kind or ("building" if subject.buildings else "unit")
        kind = noun(kind)
        side = "" if subject.side == ANY_SIDE else side_title(subject.side).lower()
        who = tr("{side} {kind}", side=side, kind=kind) if side else kind
    for trait in subject.traits:
        who = _narrowed(who, trait)
    if subject.health != Subject().health:
        least, most = subject.health
        who = tr("{who} with {least} to {most} hp", who=who, least=max(1, least), most=most)
    if subject.near:
        who = _within(who, subject.reach, _who(subject.near, view))
    return who


def _within(what: str, reach: int, other: str) -> str:
    return tr("{what} within {reach} of {other}", what=what, reach=reach, other=other)


def _narrowed(who: str, trait: Trait) -> str:
    match trait:
        case "acted":
            return tr("{who} that has acted", who=who)
        case "hurt":
            return tr("{who} that is hurt", who=who)
        case "capturing":
            return tr("{who} that is capturing", who=who)
        case "loaded":
            return tr("{who} that is loaded", who=who)
        case "safe":
            return tr("{who} that is safe", who=who)
        case _:
            assert_never(trait)


def _place(subject: Subject, view: State) -> str:
    if subject.region:
        name = f"“{noun(subject.region)}”"
        return (
            _within(tr("the area"), subject.reach, name)
            if subject.reach and not subject.near
            else name
        )
    if subject.cells and len(subject.cells) > 1:
        return tr("the marked area")
    return tr("hex {at}", at=view.board.name(min(subject.cells))) if subject.cells else ""
