"""Each term of T pulls the right way: with its sign reversed, its situation ends otherwise."""

from functools import cache

import pytest

from hexfront.authoring.library import list_maps
from hexfront.authoring.maps import load_map
from hexfront.players.decision import SET_ASIDE
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.puzzles.files import situation
from hexfront.puzzles.marking import mark
from hexfront.session.match import player_seed
from tests.ai.support import match_of, play_turn
from tests.ai.terms import fighting, missions, races, standing
from tests.ai.terms.situation import LEVELS
from tests.support import position

SITUATIONS = fighting.SITUATIONS + standing.SITUATIONS + missions.SITUATIONS + races.SITUATIONS
_IN_TEST_ABILITIES = {"enemy abilities", "abilities", "condition", "mines", "wrecks", "ground"}


def answer(each, player, seed=0):
    """As `hexfront test` would mark it."""
    first, *other_hexes = each.move.split(" or ")
    right = [first, *(f"{first.rpartition(' ')[0]} {at}" for at in other_hexes)]
    seat = Seat(player) if isinstance(player, str) else Seat(*player)
    stored = situation(position(each.text, seed), right)
    return mark(stored, make_player(seat), player_seed(seed, 0), explain=True)


def terms_of(decision):
    """A part counts as the term that it is of, and all of a search's parts as `search`."""
    ratings = decision.ratings
    if not ratings:
        return set()
    columns = {"G": ratings.G, "R": ratings.R, **ratings.terms}
    names = {name for name, column in columns.items() if column.any()}
    if SET_ASIDE in columns:
        return {"search"}
    return {(name in ratings.notes and ratings.notes[name].part_of) or name for name in names}


@pytest.mark.parametrize("each", SITUATIONS, ids=lambda each: f"{each.term}: {each.story}")
@pytest.mark.slow
def test_the_term_decides_the_move(each):
    for player in each.players:
        for seed in each.seeds:
            passed, given, decision = answer(each, player, seed)
            assert passed, (player, seed, given)
            if terms_of(decision) == {"search"} != {each.term}:
                # A crisis was searched, so the term is seen to decide only without that.
                name, settings = (player, {}) if isinstance(player, str) else player
                unsearching = name, settings | {"search": {"budget": 0}}
                passed, given, decision = answer(each, unsearching, seed)
            assert passed and each.term in terms_of(decision), (player, seed, given)


@cache
def bundled_battles():
    return [load_map(entry.path).state for entry in list_maps() if entry.group != "yours"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_every_term_that_a_level_uses_has_a_situation(level):
    """The bundled maps are played too, since a new objective comes with a map that uses it.

    A search would only hide the terms behind its own, and a lookahead is one term at any size.
    """
    looking = {"lookahead": {"depth": 1, "width": 2}} if level == "commander" else {}
    player = level, {"search": {"budget": 0}, **looking}
    decisions = [answer(each, player).decision for each in SITUATIONS]
    for state in bundled_battles():
        match = match_of(state, *[player] * len(state.scenario.sides))
        for _ in state.scenario.sides:
            decisions += play_turn(match)
    used = set().union(*map(terms_of, decisions))
    used = {each for each in used if not each.startswith("use ")} - _IN_TEST_ABILITIES
    assert used <= {each.term for each in SITUATIONS}
    assert ("lookahead" in used) == bool(looking)
