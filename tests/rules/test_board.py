import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexfront.rules.board import Board
from hexfront.rules.hexes import Layout
from hexfront.rules.intmap import IntMap

layouts = st.builds(Layout, st.booleans(), st.booleans())


@st.composite
def boards(draw):
    left, top = draw(st.integers(-5, 5)), draw(st.integers(-5, 5))
    width, height = draw(st.integers(1, 9)), draw(st.integers(1, 9))
    hexes = [(left + column, top + row) for column in range(width) for row in range(height)]
    holes = draw(st.sets(st.sampled_from(hexes), max_size=len(hexes) - 1))
    return Board(draw(layouts), {at: "plain" for at in hexes if at not in holes}), holes, hexes


@pytest.mark.parametrize(
    ("layout", "corners"),
    [
        (Layout(flat=True, even=False), {(1, 1), (3, 1)}),
        (Layout(flat=True, even=True), {(1, 3), (3, 3)}),
        (Layout(flat=False, even=False), {(1, 1), (1, 3)}),
        (Layout(flat=False, even=True), {(3, 1), (3, 3)}),
    ],
)
def test_the_neighbours_of_a_hex_follow_the_stagger(layout, corners):
    board = Board(layout, {(column, row): "plain" for column in range(5) for row in range(5)})
    neighbours = {board.at(cell) for cell in board.neighbours(board.cell((2, 2)))}
    assert neighbours == {(2, 1), (2, 3), (1, 2), (3, 2)} | corners


def test_cell_numbers_never_change_because_saved_memories_hold_them():
    terrain = {(column, row): "plain" for column in range(3) for row in range(2)}
    assert [Board(Layout(), terrain).cell(at) for at in terrain] == [5, 6, 9, 10, 12, 13]
    assert [Board(Layout(flat=False), terrain).cell(at) for at in terrain] == [6, 11, 7, 12, 8, 13]


@given(boards())
def test_exactly_the_hexes_of_the_board_have_cells(made):
    board, holes, hexes = made
    for at in ((column, row) for column in range(-20, 25) for row in range(-20, 25)):
        cell = board.find(at)
        assert (cell is not None) == (at in hexes and at not in holes)
        assert cell is None or board.at(cell) == at


@given(boards(), st.integers(0, 4), st.integers(0, 12))
def test_steps_and_rings_never_wrap_round_the_edge(made, nearest, more):
    board = made[0]
    for cell in board.cells:
        far = {other: board.distance(cell, other) for other in board.cells}
        assert set(board.neighbours(cell)) == {c for c in far if far[c] == 1}
        ring = [c for c in far if nearest <= far[c] <= nearest + more]
        assert sorted(board.within(cell, nearest, nearest + more)) == ring


@given(layouts)
def test_distance_is_the_number_of_steps(layout):
    board = Board(layout, {(column, row): "plain" for column in range(6) for row in range(5)})
    graph = nx.Graph((cell, near) for cell in board.cells for near in board.neighbours(cell))
    for start, lengths in nx.all_pairs_shortest_path_length(graph):
        assert lengths == {cell: board.distance(start, cell) for cell in board.cells}


@given(st.lists(st.tuples(st.integers(0, 200), st.none() | st.integers(0, 3))))
def test_an_int_map_acts_as_a_dict_and_leaves_older_copies_alone(changes):
    first = latest = IntMap([(7, 1), (68, 2)])
    plain = {7: 1, 68: 2}
    for key, value in changes:
        latest, plain[key] = latest.put(key, value), value
    assert dict(latest.items()) == {k: v for k, v in plain.items() if v is not None}
    assert dict(first.items()) == {7: 1, 68: 2}
    differences = {(k, first.get(k), v) for k, v in plain.items() if first.get(k) != v}
    assert set(latest.changes_since(first)) == differences
