"""How one evaluation differs from another, in words. Each clause states a fact of the ledgers.

A feature that has no words here is called by its name, so a new one needs none to be shown.
"""

from bisect import bisect_left

import numpy as np

from hexfront.rules.formulas import MAX_HP
from hexfront.sim.compiling.records import Floats, record
from hexfront.sim.position import Place, Unit
from hexfront_ai.evaluation.context import NEVER, SetTerm
from hexfront_ai.evaluation.races import HORIZON
from hexfront_ai.evaluation.terms import TERMS
from hexfront_ai.evaluation.unit_features import health_of
from hexfront_ai.planning.ledger import LedgerSubject, ValueLedger
from hexfront_ai.profile.features import (
    FIRST_PRICE,
    FIRST_RACE,
    FIRST_SIDE,
    FIRST_SIZE,
    RaceFeature,
    SideFeature,
    SiteFeature,
    UnitFeature,
)

UNIT_NAMES = [*(each.name.lower().replace("_", " ") for each in UnitFeature), "price of its kind"]
SITE_NAMES = [each.name.lower().replace("_", " ") for each in SiteFeature]
_HEALTHS = [health_of(record(Unit, hp=hp, place=Place.ON_BOARD)) for hp in range(1, MAX_HP + 1)]
_A_TURN = 0.75
"""A race's turns are fractions, so that every step counts. This many are called one."""

# Of each pair, the first is for a feature that is higher.
_OF_UNITS = {
    "power": "[is better|is worse] armed for the enemies that are left",
    "exposed": "faces [more|fewer] weapons against its class",
    "outgunned": "is [more|less] outgunned",
    "scarce capturer": "is a [scarcer|less scarce] capturer",
    "cut off": "[is cut off from all targets|can get at a target]",
    "damage dealt": "deals [more|less] damage in the next round",
    "threat": "is open to [heavier|lighter] blows",
    "attackers": "can be attacked by [more|fewer] units",
    "lethal threat": "[could|could not] be killed outright",
    "uncovered threat": "is open to [more|fewer] blows that no friend avenges",
    "open sides": "has [more|fewer] open sides under fire",
    "best blow": "has a [better|worse] blow to strike next",
    "safe blow": "has a [better|worse] blow to strike from safety",
    "artillery prey": "has [more|less] to shell",
    "targets": "has [more|fewer] targets",
    "pressure": "has [more|less] fire near it",
    "unsupported pressure": "has [more|less] fire near it, for its support",
    "overmatched": "is [more|less] outnumbered where it stands",
    "prey": "threatens [more|less]",
    "distance": "is [further from|nearer to] a target",
    "capturer distance": "is [further from|nearer to] a target",
    "far from keys": "is [further from|nearer to] the fight",
    "support": "has [more|less] support",
    "covered": "is [better|less] covered by friends",
    "neighbours": "has [more|fewer] friends beside it",
    "cover": "has [more|less] cover",
    "repair": "[is|is not] in place for repairs",
    "mendable": "has [more|less] damage that could be repaired",
    "near repair": "is [nearer to|further from] the repairs that it needs",
    "engaged": "[is|is not] next to an enemy",
    "aboard": "[is|is not] aboard a carrier",
    "load": "carries [more|less]",
    "race gain": "adds [more|less] to the races for buildings",
}
_OF_SITES = {
    "we race": "is [likelier|less likely] to be ours",
    "we raid": "is [likelier|less likely] to be ours",
    "they race": "is [less likely|likelier] to fall to them",
    "they raid": "is [less likely|likelier] to fall to them",
    "we are near": "is [nearer to|further from] our capturers",
    "we close in": "is [more|less] within our grasp",
    "they are near": "is [further from|nearer to] their capturers",
    "they close in": "is [less|more] within their grasp",
    "we face fire": "has our capturer under [more|less] fire",
    "they face fire": "has their capturer under [less|more] fire",
    "our taker hurt": "sees our capturer [more|less] hurt",
    "their taker hurt": "sees their capturer [less|more] hurt",
    "force at ours": "has [more|less] of our force near, for theirs",
    "force at theirs": "has [more|less] of our force near, for theirs",
    "force at neutral": "has [more|less] of our force near, for theirs",
    "we occupy": "has [more|less] of our strength on it",
    "they occupy": "has [less|more] of their strength on it",
    "taken in reply": "[is not|is] taken by them in {reply}",
    "taken in answer": "[is|is not] taken by us in our next turn",
    "our progress": "is [further|less far] along in our capture",
    "their progress": "is [less far|further] along in their capture",
}
# Here the first is for a term that is higher.
_OF_TERMS = {
    "result": "a win is [nearer|further off]",
    "losses": "the exchange of blows as a whole goes [better|worse]",
    "kills": "the exchange of blows as a whole goes [better|worse] for us",
    "exposure": "our army as a whole stands [better|worse] against their threats",
    "threats": "their army as a whole stands [worse|better] against our threats",
    "kinds": "our mix of kinds answers theirs [better|worse]",
    "funds": "the funds that are left favour us [more|less]",
    "power": "the officers' charges favour us [more|less]",
    "buildings": "the buildings as a whole favour us [more|less]",
    "captures": "our capturers are [stronger|weaker], against theirs",
    "points": "the race for points looks [better|worse]",
    "headquarters": "the fight for the HQs looks [better|worse]",
    "the move": "whose turn it is counts [more|less] for us",
    "exit": "the race to an exit looks [better|worse]",
    "vip": "the fate of the crowned units looks [better|worse]",
    "deadline": "the deadline favours us [more|less]",
    "script": "the map's objectives are [nearer|further off]",
    "approach": "our units end [nearer to|further from] their goals",
    "tempo": "low caution overlooks [more|less] of our losses",
    "stranded": "[no|a] new unit is stranded",
    "abilities": "the abilities that are still unspent favour us [more|less]",
    "condition": "the units' statuses and perks favour us [more|less]",
    "mines": "the mines that are laid favour us [more|less]",
    "wrecks": "the wrecked buildings favour us [more|less]",
    "ground": "the changed ground favours us [more|less]",
    "trades": "what is left of the armies, and of any race for points, suits us [better|worse]",
}


def of_health(here: ValueLedger, there: ValueLedger, slot: int, ours: bool) -> str:
    """As the turn ends. Nothing if it is the same. One of ours may have left, or merged."""
    now, other = int(here.fighters["hp"][slot]), int(there.fighters["hp"][slot])
    if now == other:
        return ""
    if now and other:
        return f"is left with {now} hp, not {other}"
    return _either("is [still there|gone]" if ours else "is [not destroyed|destroyed]", bool(now))


def of_fate(now: int, other: int, when: str) -> str:
    """From the hp that a unit has after some blows, in the two positions."""
    if now == other:
        return ""
    if now and other:
        return f"has {now} hp after {when}, not {other}"
    return f"survives {when}" if now else f"is lost in {when}"


def of_losses(here: ValueLedger, there: ValueLedger, slot: int, values: Floats, reply: str) -> str:
    """In the reply or in our answer to it, whichever counts more in these values."""
    moments = "health", "health_after_reply", "health_after_answer"
    ours, others = (
        [hp_for(each.fighters[name][slot]) for name in moments] for each in (here, there)
    )
    replied = sum(value for name, value in zip(UNIT_NAMES, values, strict=True) if "reply" in name)
    step, when = (1, reply) if replied / values.sum() >= 0.5 else (2, "our next turn")
    lost, other = ours[step - 1] - ours[step], others[step - 1] - others[step]
    if lost and not ours[step]:
        return f"is lost in {when}" + (
            f", with {lost} hp, not {other}" * (others[step] == 0 < other)
        )
    if not ours[step]:
        return f"is gone before {when}"
    if other and not others[step]:
        return f"survives {when}"
    if not lost:
        return f"is not hit in {when}"
    return f"loses {lost} hp in {when}" + f", not {other}" * (other not in (0, lost))


def of_unit(here: ValueLedger, there: ValueLedger, slot: int, values: Floats) -> str:
    """By the feature that counts most. Many follow health, so that alone must not have moved it."""
    feature = _leading(values)
    name, one, other = UNIT_NAMES[feature], here.fighters[slot], there.fighters[slot]
    if feature < len(UnitFeature):
        now, was = one["features"][feature], other["features"][feature]
        if (now - was) * (now * other["health"] - was * one["health"]) > 0:
            return _either(_OF_UNITS.get(name, f"has [more|less] of {name}"), now > was)
    return f"counts {'more' if values.sum() > 0 else 'less'} for us by its {name}"


def of_ownership(here: ValueLedger, there: ValueLedger, index: int, team: int, gain: float) -> str:
    """Who has the building, or else how much sooner or later; if that agrees with the `gain`."""
    now, other = _holder(here, index), _holder(there, index)
    if now != other:
        return ("is theirs", "is not ours" if other > 0 else "is not theirs", "is ours")[now + 1]
    turns = np.array([each.races["turns"][index] for each in (here, there)])
    ours, theirs = turns[:, team], np.delete(turns, team, axis=1).min(axis=1)
    for (soon, was), sign in ((ours, 1), (theirs, -1)):
        first = soon <= turns[0].min() or was <= turns[1].min()
        if first and sign * (was - soon) * gain > 0 and abs(was - soon) >= _A_TURN:
            if max(soon, was) >= NEVER:
                whose = "ours" if sign > 0 else "theirs"
                return f"has {'a' if soon < was else 'no'} capturer of {whose} on the way"
            count = round(abs(was - soon))
            span = "a turn" if count == 1 else f"{count} turns"
            words = "[is|could be] ours" if sign > 0 else "[falls|could fall] to them"
            when = "sooner" if soon < was else "later"
            return f"{_either(words, min(soon, was) <= HORIZON)} {span} {when}"
    return ""


def of_site(here: ValueLedger, there: ValueLedger, index: int, values: Floats, reply: str) -> str:
    """By the feature that counts most."""
    feature = _leading(values)
    name, (now, was) = (
        SITE_NAMES[feature],
        (e.races["features"][index, feature] for e in (here, there)),
    )
    words = _OF_SITES.get(name, f"has [more|less] of {name}")
    return _either(words, now > was).replace("{reply}", reply)


def of_term(here: ValueLedger, there: ValueLedger, term: str, gain: float, reply: str) -> str:
    """For what belongs to no one unit or building."""
    if term == "result" and (here.outcome - there.outcome) * gain > 0:
        if here.outcome:
            return (
                "the game is won" if here.outcome > 0 else f"the game is lost by the end of {reply}"
            )
        return "the game is not won" if there.outcome > 0 else f"the game is not lost in {reply}"
    return _either(_OF_TERMS.get(term, f"{term} counts [more|less] for us"), gain > 0)


def of_crown(vip: LedgerSubject | None, term: str, gain: float) -> str:
    """For a term that can only be about this unit. Else nothing."""
    words = {"vip": "is [safer|in more danger]", "exit": "is [nearer to|further from] leaving"}
    if not vip or term not in words:
        return ""
    return f"crowned {vip.name} {_either(words[term], (gain > 0) == vip.ours)}"


def hp_for(health: float) -> int:
    return bisect_left(_HEALTHS, health - 1e-9) + 1 if health else 0


def name_in_rest(ledger: ValueLedger, place: int) -> str:
    """That of the feature or set term at this place."""
    first_set = len(ledger.rest) - len(SetTerm)
    if place >= first_set:
        name = f"{SetTerm(place - first_set).name}, as the profile sets it"
    elif FIRST_SIDE <= place < FIRST_RACE:
        name = SideFeature(place - FIRST_SIDE).name
    elif FIRST_RACE <= place < FIRST_SIZE:
        name = RaceFeature(place - FIRST_RACE).name
    else:
        name = "prices" if place >= FIRST_PRICE else TERMS[ledger.terms[place]]
    return name.lower().replace("_", " ")


def _holder(ledger: ValueLedger, index: int) -> int:
    """1 for our team, -1 for a rival, 0 for nobody."""
    features = ledger.races["features"][index]
    held = int(np.sign(features[SiteFeature.OURS] + features[SiteFeature.THEIRS]))
    return -held if ledger.mirrored else held


def _leading(values: Floats) -> int:
    """The place of the one that pulls hardest in the direction of their sum."""
    return int(values.argmax() if values.sum() > 0 else values.argmin())


def _either(words: str, first: bool) -> str:
    before, rest = words.split("[")
    pair, after = rest.split("]")
    return before + pair.split("|")[not first] + after
