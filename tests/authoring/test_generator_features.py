"""Random maps with sea, air, key buildings and more sides, and the suite that is made of them."""

import random
from collections import Counter

import networkx as nx
import pytest

from hexfront.authoring.battlefield.advice import advise
from hexfront.authoring.generator import Features, random_draft
from hexfront.authoring.generator.suite import MEASURING_SEEDS, TESTING_SEEDS, TUNING_SEEDS, suite
from hexfront.errors import WrongUsage
from tests.authoring.test_generator import battle


@pytest.fixture(scope="module", params=range(32))
def made(request):
    chance = random.Random(request.param)
    sides, teams = ((2, False), (3, False), (4, False), (4, True))[request.param % 4]
    features = Features(sides, teams, *(chance.random() < 0.7 for _ in range(3)))
    size = chance.randint(16, 26), chance.randint(12, 18)
    return features, battle(size, request.param, features=features, factories=chance.random() < 0.8)


def test_every_side_sees_the_same_at_each_distance_from_its_hq(made):
    features, state = made
    board = state.board

    def outlook(hq):
        side = board.sites[hq].home

        def whose(owner):
            return owner is None, owner == side, state.allied(owner, side)

        return Counter(
            (
                *(board.distance(hq, cell), board.terrain[cell]),
                (site := board.sites.get(cell)) and (site.kind, site.key, whose(site.home)),
                (unit := state.army.at(cell)) and (unit.kind, whose(unit.side)),
            )
            for cell in board.cells
        )

    outlooks = [outlook(hq) for hq in state.scenario.ground.headquarters]
    assert outlooks == outlooks[:1] * features.sides
    assert state.allied(0, 2) == state.allied(1, 3) == features.teams


def test_it_has_what_was_asked_for_and_nothing_to_warn_of(made):
    features, state = made
    kinds = {unit.kind for unit in state.army}
    held = {state.board.sites[cell].kind for cell in state.buildings_of(0)}
    builds, objectives = "factory" in held, state.scenario.objectives
    assert ({"barge", "gunboat"} <= kinds, "port" in held) == (
        features.sea,
        features.sea and builds,
    )
    assert ("lifter" in kinds, "airfield" in held) == (features.air, features.air and builds)
    keys = [site for site in state.board.sites.values() if site.key and site.home is None]
    assert (len(keys) >= 3) == bool(objectives.points_to_win) == features.keys
    assert bool(objectives.round_limit) == features.keys
    assert list(advise(state, {})) == []


def test_all_ships_and_ports_share_one_sea_and_tanks_can_drive_to_every_hq(made):
    _, state = made
    board = state.board
    graph = nx.Graph({cell: board.neighbours(cell) for cell in board.cells})

    def joined(cells, *terrains):
        ways = graph.subgraph({c for c in graph if board.terrain[c] in terrains} | cells)
        return sum(not cells.isdisjoint(part) for part in nx.connected_components(ways)) <= 1

    afloat = {unit.cell for unit in state.army if state.kind(unit).domain == "sea"}
    ports = {cell for cell, site in board.sites.items() if site.kind == "port"}
    assert joined(afloat | ports, "sea", "bridge")
    assert joined(set(state.scenario.ground.headquarters), "road", "bridge")


@pytest.mark.parametrize(
    ("size", "features", "words"),
    [
        ((20, 14), Features(5), "2, 3 or 4 sides"),
        ((20, 14), Features(3, teams=True), "needs 4 sides"),
        ((15, 14), Features(sea=True), "from 16x12"),
    ],
)
def test_what_cannot_be_made_is_refused(size, features, words):
    with pytest.raises(WrongUsage, match=words):
        random_draft(size, 0, features)


@pytest.mark.parametrize("teams", [False, True])
def test_the_suite_is_a_third_of_each_kind(teams):
    battles = suite(TUNING_SEEDS[:9], fog=teams, teams=teams)
    assert [name.split("-")[0] for name in battles] == ["armies", "factories", "keys"] * 3
    for name, state in battles.items():
        sites = {site.kind for site in state.board.sites.values()}
        assert ("factory" in sites, "port" in sites) == ("armies" not in name, "keys" in name)
        assert (len(state.scenario.sides), state.scenario.fog) == (4 if teams else 2, teams)
        assert 6 <= state.army.counts[0] <= 12


def test_no_seed_serves_two_purposes():
    assert TUNING_SEEDS.stop <= TESTING_SEEDS.start < TESTING_SEEDS.stop <= MEASURING_SEEDS.start
