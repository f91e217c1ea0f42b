"""The variations of a fault differ, and keep its geometry."""

from itertools import combinations

from tests.ai.faults.support import VARIATIONS, play, vary

TEXT = """
    ..f.~
    .=..~
    m....
    red {tank|flak} 1,1
    blue infantry 3,2
"""


def test_every_variation_differs_and_the_first_is_as_written():
    texts = [vary(TEXT, number)[0] for number in range(VARIATIONS)]
    assert texts[0].split() == TEXT.replace("{tank|flak}", "tank").split()
    assert len(set(texts)) == VARIATIONS
    assert any("flak" in text for text in texts)


def test_a_variation_keeps_every_distance_its_terrain_and_its_pieces():
    def shape(number):
        game = play(TEXT, number, "idle", "idle")
        board, cells = game.match.state.board, [game.cell(*at) for at in game.places]
        distances = [board.distance(a, b) for a, b in combinations(cells, 2)]
        return distances, [board.terrain[cell] for cell in cells], game.unit_at(3, 2).kind

    assert all(shape(number) == shape(0) for number in range(1, VARIATIONS))
