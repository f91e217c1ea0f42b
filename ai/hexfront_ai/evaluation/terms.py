"""The fitted weights as one vector, and a position's features summed into named terms."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from hexfront.sim.compiling.records import Floats, Ints
from hexfront_ai.evaluation.context import SetTerm
from hexfront_ai.profile.features import (
    FIRST_PRICE,
    FIRST_RACE,
    FIRST_SIDE,
    FIRST_SITE,
    FIRST_SIZE,
    NETWORK_ROWS,
    Numbered,
    RaceFeature,
    SideFeature,
    SiteFactor,
    SiteFeature,
    SizeFeature,
    UnitFactor,
    UnitFeature,
)
from hexfront_ai.profile.weights import FittedValue

_MIRRORED = {"army": "enemy army", "losses": "kills", "exposure": "threats"}
MIRRORED = _MIRRORED | {theirs: ours for ours, theirs in _MIRRORED.items()}
"""What a term is called from the other camp's side, where that differs."""
TERMS = (
    *("result", "army", "enemy army", "kinds", "losses", "kills", "exposure", "threats"),
    *("formation", "funds", "power", "buildings", "captures", "keys", "points", "headquarters"),
    *("the move", "exit", "vip", "deadline", "script", "approach", "tempo", "stranded", "trades"),
    *("abilities", "condition", "mines", "wrecks", "ground"),
)
_DIGITS = 3


def unit_term(feature: UnitFeature) -> str:
    """For one of our units."""
    if feature <= UnitFeature.CUT_OFF:
        return "army"
    if feature <= UnitFeature.LOST_IN_ANSWER:
        return "losses"
    if feature == UnitFeature.DAMAGE_DEALT:
        return "kills"
    if UnitFeature.BEST_BLOW <= feature <= UnitFeature.TARGETS or feature == UnitFeature.PREY:
        return "threats"
    if feature <= UnitFeature.OVERMATCHED:
        return "exposure"
    return "captures" if feature == UnitFeature.RACE_GAIN else "formation"


def _site_term(factor: SiteFactor, feature: SiteFeature) -> str:
    if factor in (SiteFactor.KEY, SiteFactor.HEADQUARTERS):
        return "keys" if factor == SiteFactor.KEY else "headquarters"
    return "buildings" if feature in (SiteFeature.OURS, SiteFeature.THEIRS) else "captures"


_SIDE_TERMS = {
    SideFeature.BOTH_INCOMES: "the move",
    SideFeature.HAVING_MOVED: "the move",
    SideFeature.BUILDERS: "buildings",
    SideFeature.CAPTURERS: "captures",
    SideFeature.OUR_CHARGE: "power",
    SideFeature.THEIR_CHARGE: "power",
    SideFeature.BAD_EXCHANGE: "losses",
    SideFeature.BAD_REPLY: "losses",
    SideFeature.HEAVY_REPLY: "losses",
    SideFeature.HEAVY_EXCHANGE: "losses",
    SideFeature.UNANSWERED_THREAT: "exposure",
    SideFeature.BOTH_ARMIES: "trades",
    SideFeature.ARMY_LEAD: "trades",
    SideFeature.WE_LOSE_IN_REPLY: "losses",
    SideFeature.THEY_LOSE_IN_REPLY: "kills",
    SideFeature.WE_LOSE_IN_ANSWER: "losses",
    SideFeature.THEY_LOSE_IN_ANSWER: "kills",
    SideFeature.WE_RISK: "exposure",
    SideFeature.THEY_RISK: "threats",
}


def _race_term(feature: RaceFeature) -> str:
    if feature <= RaceFeature.TO_WAIT_AMID_KEYS:
        return "the move"
    if feature <= RaceFeature.WIN_IN_ANSWER:
        return "result"
    if feature <= RaceFeature.THEY_CANNOT_CAPTURE:
        return "headquarters"
    if feature <= RaceFeature.THEY_ARE_UNANSWERED:
        return "kinds"
    return "trades" if feature <= RaceFeature.SHARE_AFTER_ANSWER else "points"


_NAMES = [
    *(
        MIRRORED.get(term, term) if factor >= UnitFactor.THEIRS_BY_COST else term
        for factor in UnitFactor
        for term in map(unit_term, UnitFeature)
    ),
    *(_site_term(factor, feature) for factor in SiteFactor for feature in SiteFeature),
    *(_SIDE_TERMS.get(feature, "funds") for feature in SideFeature),
    *map(_race_term, RaceFeature),
    *("result" for _ in SizeFeature),
]


def vector_of(value: FittedValue, kinds: Iterable[str]) -> Floats:
    """The weights in the order of the features. A kind that has no price has 0."""

    def rows(table: Mapping[Any, Any], names: type[Numbered]) -> Floats:
        return np.array([table[each.name.lower()] for each in names], float).T.ravel()

    parts = (
        rows(value.units, UnitFeature),
        rows(value.buildings, SiteFeature),
        rows(value.sides, SideFeature),
        rows(value.race, RaceFeature),
        rows(value.size, SizeFeature),
        np.array([value.prices.get(name, 0.0) for name in kinds]),
    )
    return np.concatenate(parts)


def tables_of(vector: Floats, network: Floats, kinds: Iterable[str]) -> dict[str, Any]:
    """The reverse of `vector_of` and `network_of`, as a profile's table `value`."""

    def rows(names: type[Numbered], first: int, last: int) -> dict[str, Any]:
        numbers = vector[first:last].round(_DIGITS).reshape(-1, len(names)).T + 0.0
        return dict(zip((e.name.lower() for e in names), numbers.squeeze().tolist(), strict=True))

    return {
        "units": rows(UnitFeature, 0, FIRST_SITE),
        "buildings": rows(SiteFeature, FIRST_SITE, FIRST_SIDE),
        "sides": rows(SideFeature, FIRST_SIDE, FIRST_RACE),
        "race": rows(RaceFeature, FIRST_RACE, FIRST_SIZE),
        "size": rows(SizeFeature, FIRST_SIZE, FIRST_PRICE),
        "prices": dict(zip(kinds, vector[FIRST_PRICE:].round(_DIGITS).tolist(), strict=True)),
        "network": dict(zip(NETWORK_ROWS, (network.round(_DIGITS) + 0.0).tolist(), strict=True)),
    }


def network_of(value: FittedValue) -> Floats:
    """The network's weights, with a row for each of the NETWORK_ROWS."""
    return np.array([value.network[name] for name in NETWORK_ROWS])


def terms_by_weight(fitted: Floats) -> Ints:
    """For each feature and then each set term, the place of its term among the TERMS."""
    prices = [TERMS.index("kinds")] * (len(fitted) - FIRST_PRICE)
    return np.concatenate([_FITTED_COLUMNS, prices, _SET_COLUMNS])


def sum_terms(rows: Floats, fitted: Floats) -> Floats:
    """A column for each of the TERMS, from rows that `itemise` has written."""
    places = terms_by_weight(fitted) + len(TERMS) * np.arange(len(rows))[:, None]
    # Not a matrix product, whose rounding differs between machines.
    sums: Any = np.bincount(places.ravel(), rows.ravel(), len(rows) * len(TERMS))
    found: Floats = sums.reshape(len(rows), len(TERMS))
    return found


def named(terms: Floats) -> dict[str, float]:
    """One row of `sum_terms` by name, without the terms that are 0."""
    return {name: value for name, value in zip(TERMS, terms.tolist(), strict=True) if value}


_FITTED_COLUMNS = np.array([TERMS.index(name) for name in _NAMES])
_SET_COLUMNS = np.array([TERMS.index(term.name.lower()) for term in SetTerm])
