import pytest

from hexfront.authoring.maps import load_map
from hexfront.authoring.text_positions import write_as_map
from hexfront.errors import BadFile
from tests.support import frozen_rules, position, unit_at

EVERYTHING = """
    x.=#f
    hmrb~
    red hq 1,0
    neutral town 2,0 key
    red tank 2,0 hp=3 stance=hold vip acted
    blue barge 4,1
    blue tank 4,1 aboard
    green jet 1,1 arrives=3
    red exit 4,0
    message 3,0 text="The bridge is ours." side=red
    step 2,0 order=1 text="Wait." until="round 2"
    set fog funds_red=10 teams=red+green title="Été" briefing="One.\\nTwo."
"""


def test_each_sign_is_a_terrain():
    board = position(EVERYTHING).board
    names = [board.terrain[cell] for cell in sorted(board.cells, key=lambda c: board.at(c)[::-1])]
    assert " ".join(names) == "plain road bridge forest hill mountain river beach sea"


def test_a_bare_property_is_true():
    tank = unit_at(position(EVERYTHING), 2, 0)
    assert (tank.hp, tank.stance, tank.vip, tank.acted) == (3, "hold", True, True)


def test_red_and_blue_take_part_even_without_pieces():
    assert position("..\nblue tank 0,0").scenario.sides == (0, 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("red tank", "Line 2"), ("red tank 0,0 hq=3", '"hq"'), ("red windmill 0,0", "windmill")],
)
def test_a_slip_is_refused(line, cause):
    with pytest.raises(BadFile, match=cause):
        position(f"..\n{line}")


def test_written_as_a_map_it_is_the_same_position(tmp_path):
    write_as_map(path := tmp_path / "a.tmx", EVERYTHING)
    assert load_map(path, frozen_rules()).state == position(EVERYTHING)
