"""What a bot writer can ask for by name."""

from io import BytesIO

import networkx as nx
import pytest
from PIL import Image

import hexfront
from hexfront import Decision, EndTurn, HexfrontError, Order
from hexfront.rules.state import state_hash
from tests.support import position, unit_at

FIELD = """
    ..f.~......
    ..m.#......
    ....~......
    red tank 0,1
    red hq 0,0
    blue flak 9,1 hp=4
    neutral town 6,0 key
"""


class Passer:
    def decide(self, view):
        return Decision([EndTurn()])


def test_play_takes_names_and_objects_and_a_seed_gives_one_game(tmp_path):
    start = hexfront.load("training-ground")
    won = hexfront.play(start, [Passer(), "wedge"], save=tmp_path / "won.hexsave")
    assert won.outcome.winners == (1,)
    assert state_hash(hexfront.load(tmp_path / "won.hexsave")) == state_hash(won)
    games = [state_hash(hexfront.play(start, ["random"], seed, rounds=2)) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_an_illegal_command_is_named_and_an_objects_own_error_passes_through():
    class Stray:
        def decide(self, view):
            return Decision([Order(0, view.state.board.cell((10, 0)))])

    with pytest.raises(HexfrontError, match=r"red \(Stray\).*cannot reach"):
        hexfront.play(position(FIELD), [Stray(), "idle"])
    Stray.decide = lambda self, view: 1 / 0
    with pytest.raises(ZeroDivisionError):
        hexfront.play(position(FIELD), [Stray(), "idle"])


@pytest.mark.parametrize(
    ("players", "words"),
    [
        (["vetran"], "no player is called 'vetran'"),
        ("veteran", "must be a list"),
        (["idle"] * 3, "1 to 2 players"),
        ([Passer], "is no player"),
    ],
)
def test_a_wrong_player_is_named(players, words):
    with pytest.raises(HexfrontError, match=words):
        hexfront.play(position(FIELD), players)


def test_distances_are_the_cheapest_ways_over_the_ground():
    state = position(FIELD)
    tank, goal, graph = unit_at(state, 0, 1), state.board.cell((10, 2)), nx.DiGraph()
    for cell in state.board.cells:
        for near in state.board.neighbours(cell):
            if hexfront.move_cost(state, tank, cell) and (
                cost := hexfront.move_cost(state, tank, near)
            ):
                graph.add_edge(cell, near, weight=cost)
    expected = dict(nx.shortest_path_length(graph, target=goal, weight="weight"))
    assert hexfront.distances(state, tank, [goal]) == expected
    assert hexfront.move_cost(state, tank, state.board.cell((4, 0))) is None
    assert hexfront.cover(state, tank, state.board.cell((2, 0))) == 1


def test_threats_and_danger_agree_with_the_forecast():
    state = position(FIELD)
    tank, flak, bridge = unit_at(state, 0, 1), unit_at(state, 9, 1), state.board.cell((4, 1))
    assert hexfront.threats(state)[bridge] == [flak] and tank.cell not in hexfront.threats(state)
    state, _ = hexfront.execute(state, Order(tank.id, bridge))
    blow = hexfront.forecast(state, flak, state.board.cell((5, 1)), state.army.at(bridge)).damage
    danger = hexfront.danger(position(FIELD), tank)
    assert (danger[bridge], danger[tank.cell]) == (blow, 0)


def test_objectives_list_every_way_to_win():
    state = position(
        FIELD + "red exit 9,2\nred infantry 1,1 vip\nset points_to_win=5 survive=blue:7"
    )
    found, cell = hexfront.objectives(state), state.board.cell
    assert (found.headquarters, found.keys) == ({0: [cell((0, 0))]}, [cell((6, 0))])
    assert (found.points_to_win, found.survive, found.exits) == (5, {1: 7}, {0: [cell((9, 2))]})


def test_a_true_state_gives_away_nothing_that_fog_hides_from_the_side_to_move():
    state = position("..........\nred tank 4,0\nblue tank 6,0\nset fog=true")
    state, _ = hexfront.execute(state, Order(unit_at(state, 4, 0).id, state.board.cell((0, 0))))
    assert [(each.unit.kind, each.round) for each in hexfront.last_seen(state)] == [("tank", 1)]
    assert state.board.cell((6, 0)) not in hexfront.visible(state)
    assert hexfront.threats(state) == {}


def test_ratings_are_those_of_explain():
    state = hexfront.load("two-targets")
    rating = hexfront.ratings(state, unit_at(state, 7, 3))[state.board.cell((4, 4))]
    assert (rating.G, rating.R, rating.T) == (6, -3.5, 2.5)


def test_a_state_shows_itself_as_text_and_as_a_picture():
    state = position("...\n.f.\nred tank 0,0 hp=7\nblue town 2,1 key\nset funds_red=3")
    assert str(state).splitlines()[:5] == [
        "Round 1. Red to move.",
        "Rtan7         .",
        "        .",
        "  .         (Bt*)",
        "        f",
    ]
    colours = Image.open(BytesIO(state._repr_png_())).getcolors(1 << 20)
    assert any(red > 180 > 2 * max(green, blue) for _, (red, green, blue) in colours)


def test_ratings_from_keeps_the_best_order_of_each_hex_with_its_terms():
    wait, hit = hexfront.Order(0, 20), hexfront.Order(0, 20, "attack", 21)
    scores = {wait: {"G": 3}, hit: {"G": 3, "R": -1, "kill": 2}, hexfront.Order(0, 19): 1.5}
    rows = [(r.cell, r.G, r.R, r.T, r.terms, r.order) for r in hexfront.ratings_from(scores).rows()]
    assert rows == [(20, 3, -1, 4, {"kill": 2}, hit), (19, 0, 0, 1.5, {"score": 1.5}, None)]
    assert hexfront.ratings_from({}) is None


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        ({20: 1}, "a dict of orders"),
        ({hexfront.Order(0, 20): 1, hexfront.Order(4, 21): 1}, "only one unit"),
        ({hexfront.Order(0, 20): None}, "a finite number"),
        ({hexfront.Order(0, 20): {"a": float("nan")}}, "a finite number"),
        ({hexfront.Order(0, 20): {"a": 1, "T": 1}}, "without their sum"),
    ],
)
def test_ratings_from_refuses_what_it_cannot_show(scores, words):
    with pytest.raises(hexfront.HexfrontError, match=words):
        hexfront.ratings_from(scores)
