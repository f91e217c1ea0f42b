"""The evaluation's network: its two implementations, its shares, and its fit."""

import numpy as np
import pytest

from hexfront.sim.compiling.records import column
from hexfront_ai.evaluation.terms import network_of, tables_of, vector_of
from hexfront_ai.levels.level import Level
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.layout import search_for
from hexfront_ai.profile.features import (
    FIRST_PRICE,
    FIRST_RACE,
    FIRST_SIZE,
    NetworkRow,
    Trait,
    UnitFeature,
)
from hexfront_ai.profile.loading import load_profile
from hexfront_ai.search.jobs import RUN, Job
from hexfront_ai.search.self_play import LABELS, UNIT_COLUMNS, Label, UnitLabel
from hexfront_ai.training.games import GameFeatures
from hexfront_ai.training.network_fitting import first_network, leads_of, refit_network
from tests.random_games import random_battle
from tests.support import position

FIELD = "\n".join(["." * 12] * 5) + "\n"


def judged(state, network):
    """The context and the itemised worth, with this network, after the last side's turn."""
    value, kinds = load_profile("marshal").value, state.rules.units
    profile = load_profile("marshal", {"value": tables_of(vector_of(value, kinds), network, kinds)})
    pos, ctx = SearchCache(state.scenario, profile).lay_out(state)
    ctx.viewpoint.side, ctx.viewpoint.held_size = state.scenario.sides[-1], 0.0
    output = np.zeros(len(ctx.features) + len(ctx.viewpoint.terms))
    search = search_for(pos, 0, False)._replace(output=output)
    RUN(Job.JUDGE.value, pos, ctx, search, search)
    return ctx, output


def shipped():
    return network_of(load_profile("marshal").value)


@pytest.mark.parametrize("seed", range(4))
def test_the_shares_add_up_to_the_worth_and_the_fit_reckons_as_the_search_does(seed):
    state = random_battle(seed, fog=False)
    (ctx, values), (plain, plain_values) = judged(state, shipped()), judged(state, first_network())
    assert values.sum() == pytest.approx(ctx.viewpoint.worth)
    fighters = np.array(ctx.fighters)[column(ctx.fighters, "camp") >= 0]
    signs = fighters["weight"] * (1 - 2 * fighters["camp"])
    units = np.c_[0 * signs, signs, fighters["features"], fighters["traits"]]
    (lead,) = leads_of(shipped(), GameFeatures(ctx.features[None], units))
    shares = (values - plain_values)[:FIRST_RACE].sum()
    assert lead and shares == pytest.approx(lead * plain.viewpoint.currency, abs=1e-3)


def test_a_neuron_that_reads_one_feature_credits_that_feature_and_that_unit():
    state = position(FIELD + "red tank 2,2\nblue infantry 4,2\nblue tank 11,0\n")
    network = np.zeros_like(first_network())
    network[UnitFeature.THREAT, 0], network[NetworkRow.BIAS, 0] = 1, -0.1
    network[NetworkRow.TRAITS + Trait.ARMOUR, 0], network[NetworkRow.FLAT, 0] = -9, -2
    ctx, _ = judged(state, network)
    shares, infantry = column(ctx.fighters, "shares"), column(ctx.fighters, "traits")[:, Trait.FOOT]
    ((slot, feature),) = np.argwhere(shares)
    assert infantry[slot] and feature == UnitFeature.THREAT
    threat = ctx.fighters[slot].features[feature]
    assert shares[slot, feature] == pytest.approx(-2 * (threat - 0.1) * ctx.viewpoint.currency)


def game_of(threat, support, won):
    """One unit for one turn, and then the result."""
    turns, units = np.zeros((4, FIRST_PRICE + LABELS), np.float32), np.zeros((2, UNIT_COLUMNS))
    turns[:, FIRST_SIZE], turns[2:, Label.OUTCOME - LABELS] = 1, 1 if won else -1
    units[:, UnitLabel.ROW], units[:, UnitLabel.SIGN] = (0, 1), 1
    features = units[:, len(UnitLabel) :]
    features[:, UnitFeature.THREAT], features[:, UnitFeature.SUPPORT] = threat, support
    return GameFeatures(turns, units)


def test_the_fit_learns_what_no_weighted_sum_can():
    cases = [(threat, support) for threat in (0, 1) for support in (0, 1)]
    games = [game_of(threat, support, threat == support) for threat, support in cases] * 150
    weights = np.zeros(FIRST_PRICE)
    weights[FIRST_SIZE] = 1
    network = refit_network(first_network(), None, weights, games)
    leads = np.array([leads_of(network, game)[1] for game in games[:4]])
    assert all(leads * [1, -1, -1, 1] > 0.5)


def test_the_shipped_network_is_used_and_starting_afresh_forgets_it():
    assert shipped()[NetworkRow.BY_COST :].any()
    afresh = load_profile("marshal", Level("marshal").first_guess()).value
    assert not network_of(afresh)[NetworkRow.BY_COST :].any()
