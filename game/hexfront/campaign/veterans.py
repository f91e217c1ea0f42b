"""The units that go on from battle to battle: how they join, and what a battle does to them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hexfront.authoring.battlefield.carried import fielded
from hexfront.campaign.careers import Career, careers
from hexfront.campaign.nicknames import free_name
from hexfront.rules.army import Unit
from hexfront.rules.script import name_key
from hexfront.rules.state import State
from hexfront.session.record import MatchRecord, everyone
from hexfront.storage.journeys import Deed, Stage, Veteran

_MOST_DEEDS = 24


def fallen_flag(veteran: str) -> str:
    return name_key(f"{veteran} fallen")


def as_unit(veteran: Veteran, side: int) -> Unit:
    unit = Unit(0, veteran.kind, side, 0, name=veteran.name, perks=veteran.perks)
    return replace(unit, rank=veteran.rank, experience=veteran.experience)


def as_veteran(unit: Unit) -> Veteran:
    return Veteran(unit.name, unit.kind, unit.rank, unit.experience, unit.perks)


def with_deed(veteran: Veteran, deed: Deed) -> Veteran:
    """A long history keeps its beginning and its latest deeds."""
    history = (*veteran.history, deed)
    return replace(veteran, history=(history[0], *history[1:][1 - _MOST_DEEDS :]))


def enlisted(stage: Stage, newcomers: Iterable[Veteran], battle: str = "") -> Stage:
    """Each gets a name that nobody in the army has had. `battle` is where they join."""
    for each in newcomers:
        taken = {name_key(other.name) for other in (*stage.veterans, *stage.lost, *stage.fallen)}
        name = free_name(each.name, taken, f"{stage.mission} {battle} {each.kind}")
        joined = replace(each, name=name, history=each.history or (Deed("joined", battle),))
        stage = replace(stage, veterans=(*stage.veterans, joined))
    return stage


def after_battle(stage: Stage, record: MatchRecord, side: int, most: int) -> Stage:
    """The army as a battle leaves it, won or not. Survivors with a rank join it, up to `most`."""
    (named, kills), battle = careers(record), record.start.scenario.story.title
    survivors = {unit.id: unit for unit in everyone(record.present) if unit.side == side}
    army, fallen = [], []
    for veteran in stage.veterans:
        if (career := _career_of(veteran, named, record.start, side)) is None:
            army.append(veteran)
        elif (unit := career.survivor) and unit.side == side:
            survivors.pop(unit.id, None)
            deed = Deed("fought", battle, kills[career.first.id])
            army.append(_fought(*_seasoned(veteran, unit, deed)))
        else:
            rank = max(veteran.rank, career.death.rank if career.death else 0)
            deed = _end_of(career, battle, kills[career.first.id])
            fallen.append(_fought(replace(veteran, rank=rank), deed))
    ranked = (unit for unit in survivors.values() if unit.rank)
    best = sorted(ranked, key=lambda unit: (not unit.name, -unit.rank, -unit.experience, unit.id))
    newcomers = [
        _fought(as_veteran(unit), Deed("joined", battle, kills[unit.id]))
        for unit in best[: max(0, most - len(army))]
    ]
    lost = (*stage.lost, *(replace(each, history=each.history[-1:]) for each in fallen))
    stage = replace(stage, veterans=tuple(army), fallen=tuple(fallen), lost=lost)
    stage = enlisted(stage, newcomers, battle)
    gone = [*(v.name for v in fallen), *(c.first.name for c in named if _is_lost(c, side))]
    living = {name_key(each.name) for each in stage.veterans}
    mourned = {fallen_flag(name): 1 for name in gone if name_key(name) not in living}
    return replace(stage, flags=stage.flags | mourned)


def _fought(veteran: Veteran, deed: Deed) -> Veteran:
    totals = replace(veteran, battles=veteran.battles + 1, kills=veteran.kills + deed.kills)
    return with_deed(totals, deed)


def _seasoned(veteran: Veteran, unit: Unit, deed: Deed) -> tuple[Veteran, Deed]:
    """Rules with fewer ranks or perks take none away."""
    rank, experience = max((veteran.rank, veteran.experience), (unit.rank, unit.experience))
    perks = tuple(sorted({*veteran.perks, *unit.perks}))
    grown = replace(veteran, rank=rank, experience=experience, perks=perks)
    return grown, replace(deed, rank=rank) if rank > veteran.rank else deed


def _end_of(career: Career, battle: str, kills: int) -> Deed:
    if career.death is None:
        return Deed("fell", battle, kills)
    round, killer, _ = career.death
    return Deed("fell", battle, kills, round=round, kind=killer.kind if killer else "")


def _career_of(veteran: Veteran, named: Sequence[Career], start: State, side: int) -> Career | None:
    """None if it stayed at home.

    A veteran takes the first place that suits it among its namesakes, so of those with its kind
    and its rank, it is the first. The opening triggers may already have lent it to another side.
    """
    earned = fielded(veteran.rank, veteran.experience, len(start.rules.ranks))
    opening = (effect for place in start.fired for effect in start.scenario.triggers[place].then)
    lent = any(effect.what == "give" and not effect.subject.buildings for effect in opening)
    found = {}
    for career in named:
        unit = career.first
        has, ours = (unit.rank, unit.experience), unit.side == side
        alike = (name_key(unit.name), unit.kind) == (name_key(veteran.name), veteran.kind)
        # A history that begins in mid-battle shows it with what it has earned since.
        if alike and (has >= earned if ours else lent and has == earned):
            found[has != earned, not ours, unit.id] = career
    return found[min(found)] if found else None


def _is_lost(career: Career, side: int) -> bool:
    """One that joined the player is lost only if it died there, and not if it went back."""
    if career.last_side == side:
        return career.survivor is None
    return career.first.side == side
