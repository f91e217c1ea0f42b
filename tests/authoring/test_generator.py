"""Random maps are fair, connected and varied."""

import random
from hashlib import sha256

import networkx as nx
import pytest

from hexfront.authoring.battlefield.advice import advise
from hexfront.authoring.battlefield.assemble import assemble
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.generator import Features, random_draft, write_random_map
from hexfront.authoring.maps import load_map
from tests.support import frozen_rules

RULES = frozen_rules()


def battle(size, seed, **options):
    problems = Problems()
    state = assemble(random_draft(size, seed, **options), RULES, 0, problems).state
    assert problems.listed() == []
    return state


@pytest.fixture(scope="module", params=range(40))
def state(request):
    chance = random.Random(request.param)
    size = chance.randint(8, 30), chance.randint(6, 22)
    return battle(size, request.param, factories=request.param % 2 == 0)


def test_it_is_the_same_for_blue_turned_half_round(state):
    board = state.board
    middle = [
        sum(axis) * 2 / len(board.cells) for axis in zip(*map(board.cube, board.cells), strict=True)
    ]
    by_cube = {board.cube(cell): cell for cell in board.cells}

    def seen_by(side, cell):
        site, unit = board.sites.get(cell), state.army.at(cell)
        building = site and (site.kind, site.home is None, site.home == side)
        return board.terrain[cell], building, unit and (unit.kind, unit.side == side)

    for cube, cell in by_cube.items():
        twin = by_cube[tuple(m - c for m, c in zip(middle, cube, strict=True))]
        assert seen_by(0, cell) == seen_by(1, twin)


def test_roads_join_every_building_and_all_land_can_be_walked_to(state):
    board = state.board
    graph = nx.Graph({cell: board.neighbours(cell) for cell in board.cells})
    roads = graph.subgraph(c for c in graph if board.terrain[c] in ("road", "bridge"))
    assert nx.is_connected(roads) and set(board.sites) <= set(roads)
    assert nx.is_connected(graph.subgraph(c for c in graph if board.terrain[c] != "sea"))


def test_check_finds_nothing_to_warn_of(state):
    assert list(advise(state, {})) == []


@pytest.mark.parametrize("seed", range(20))
def test_the_usual_size_has_a_bit_of_everything(seed):
    board = battle((20, 14), seed).board
    assert {"road", "river", "forest", "hill"} <= set(board.terrain)
    assert {"hq", "factory", "town"} <= {site.kind for site in board.sites.values()}


def test_without_factories_the_armies_are_larger_and_nothing_builds():
    fixed, usual = battle((20, 14), 1, factories=False), battle((20, 14), 1)
    assert {site.kind for site in fixed.board.sites.values()} == {"hq", "town"}
    assert fixed.army.counts[0] > usual.army.counts[0]


def test_funds_are_equal_but_for_what_is_found_to_even_them(tmp_path):
    write_random_map(
        tmp_path / "a.tmx", features=Features(3), fair_head_starts=lambda _: (0, 4, 9, 0)
    )
    write_random_map(tmp_path / "b.tmx")
    found = [load_map(tmp_path / name).contents.funds for name in ("a.tmx", "b.tmx")]
    assert found == [[10, 14, 19, 10], [10] * 4]


def test_the_seed_decides():
    assert random_draft(seed=3) == random_draft(seed=3)
    assert random_draft(seed=3).terrain != random_draft(seed=4).terrain


def test_seeds_give_the_maps_that_they_always_gave():
    drafts = [random_draft((12 + 3 * n, 9 + 2 * n), n, factories=n % 2 == 0) for n in range(8)]
    facts = [(d.terrain, [(p.kind, p.at, p.properties) for p in d.pieces]) for d in drafts]
    assert sha256(repr(facts).encode()).hexdigest()[:16] == "26ecbb4040a35ac2"
