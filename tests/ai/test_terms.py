"""Each term of T pulls the right way: with its sign reversed, its situation ends otherwise."""

import pytest

from hexfront.authoring.library import list_maps
from hexfront.authoring.maps import load_map
from tests.ai.support import decision_for, match_of, play_turn
from tests.ai.terms import fighting, missions, races, standing
from tests.ai.terms.situation import LEVELS
from tests.support import position

SITUATIONS = fighting.SITUATIONS + standing.SITUATIONS + missions.SITUATIONS + races.SITUATIONS
VERBS = {"wait": "moves to", "attack": "attacks", "capture": "captures", "unload": "unloads at"}


def decide(situation, player, seed=0):
    state = position(situation.text, seed)
    column, row = map(int, situation.move.split()[0].split(","))
    return state, decision_for(state, player, column, row)


def in_words(state, decision):
    (order,), start = decision.commands, decision.unit.cell
    if (order.action, order.to) == ("wait", start):
        return f"{hex_name(state, start)} stays"
    end = order.target if order.action == "attack" else order.to
    return f"{hex_name(state, start)} {VERBS[order.action]} {hex_name(state, end)}"


def hex_name(state, cell):
    return "{},{}".format(*state.board.at(cell))


def right_moves(situation):
    first, *other_hexes = situation.move.split(" or ")
    return [first, *(f"{first.rpartition(' ')[0]} {each}" for each in other_hexes)]


def terms_of(decision):
    ratings = decision.ratings
    if not ratings:
        return set()
    columns = {"G": ratings.G, "R": ratings.R, **ratings.terms}
    return {name for name, column in columns.items() if column.any()}


@pytest.mark.parametrize("situation", SITUATIONS, ids=lambda each: f"{each.term}: {each.story}")
def test_the_term_decides_the_move(situation):
    for player in situation.players:
        for seed in situation.seeds:
            state, decision = decide(situation, player, seed)
            assert in_words(state, decision) in right_moves(situation), (player, seed)
            assert situation.term in terms_of(decision), (player, seed)


@pytest.mark.parametrize("level", LEVELS)
def test_every_term_that_a_level_uses_has_a_situation(level):
    """The bundled maps are played too, since a new objective comes with a map that uses it."""
    decisions = [decide(situation, level)[1] for situation in SITUATIONS]
    for entry in list_maps():
        if entry.group != "yours":
            state = load_map(entry.path).state
            match = match_of(state, *[level] * len(state.scenario.sides))
            for _ in state.scenario.sides:
                decisions += play_turn(match)
    used = set().union(*map(terms_of, decisions))
    assert used - {situation.term for situation in SITUATIONS} == set()
