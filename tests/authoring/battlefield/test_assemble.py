"""What each property means, and what is said when it is wrong."""

import re

import pytest

from hexfront.authoring.battlefield.map_properties import MAP_PROPERTIES
from hexfront.authoring.battlefield.pieces import PIECE_PROPERTIES
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.battlefield.values import Values
from hexfront.errors import BadFile
from hexfront.rules.scenario import VictoryTerms
from tests.support import CHECKOUT, position, unit_at

FIELD = "....~\nred hq 0,0\nblue hq 3,0\n"


def test_the_first_turn_pays_unless_the_map_has_a_round():
    assert position(FIELD + "set funds=5").sides[0].funds == 9
    state = position(FIELD + "set funds=5 funds_red=0 round=4 to_move=2 points_blue=3")
    assert (state.round, state.to_move, state.sides[1].points) == (4, 1, 3)
    assert [side.funds for side in state.sides[:2]] == [0, 5]


def test_objectives():
    state = position(FIELD + "red exit 2,0\nset points_to_win=5 round_limit=9.0 survive='Red : 8'")
    assert state.scenario.objectives == VictoryTerms(
        5, 9, ((0, 8),), ((0, state.board.cell((2, 0))),)
    )


@pytest.mark.parametrize("teams", ["red+green,blue+yellow", "Green + Red vs 2+4", "1+3; 4+2"])
def test_teams(teams):
    assert position(FIELD + f"set teams='{teams}'").scenario.teams == (0, 1, 0, 1)


def test_a_unit_that_arrives_later_may_share_a_hex_and_bring_a_passenger():
    state = position(FIELD + "red tank 1,0\nred lifter 1,0 arrives=3\nred infantry 1,0 aboard")
    (arrival,) = state.reserves
    assert unit_at(state, 1, 0).kind == "tank"
    assert (arrival.round, [each.kind for each in arrival.unit.cargo]) == (3, ["infantry"])


def test_steps_follow_their_order():
    state = position(FIELD + "step 0,0 order=10 text=B\nstep 1,0 order=9 text=A until='round 2'")
    assert [(s.text, s.until) for s in state.scenario.story.steps] == [("A", "round 2"), ("B", "")]


def test_text_cannot_steer_a_terminal():
    assert position(FIELD + "set title='a\x1b[2Jb'").scenario.story.title == "a\ufffd[2Jb"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("tank 1,0", "belongs to nobody"),
        ("rde tank 1,0", 'Did you mean "red"'),
        ("red tank 1,0 hp=0", "from 1 to 10"),
        ("red tank 1,0 stance=gaurd", 'Did you mean "guard"'),
        ("red chopper 0,0", "cannot stand on the hq"),
        ("neutral town 0,0", "share a hex"),
        ("red infantry 1,0 aboard", "no carrier"),
        ("red lifter 1,0\nred tank 1,0 aboard", "no carrier"),
        ("red lifter 1,0\nblue infantry 1,0 aboard", "no carrier"),
        ("red lifter 1,0" + "\nred infantry 1,0 aboard" * 2, "no carrier"),
        ("red infantry 1,0 capture_progress=5", "capturing nothing"),
        ("message 1,0", "nothing to say"),
        ("red exit 9,0", "off the board"),
        ("set teams=red+blue", "no enemy"),
        ("set teams='red green'", 'with "+"'),
        ("set teams=red+green,red+yellow", "only once"),
        ("set survive=12", "red:12"),
        ("set survive=green:12", "on the map"),
        ("set to_move=green", "on the map"),
        ("set funds=1,000", "whole number"),
        ("set players=human,bot.py", "no files"),
        ("set players=wedge=mine.py", "no files"),
    ],
)
def test_a_fault_is_named(lines, cause):
    with pytest.raises(BadFile, match=re.escape(cause)):
        position(FIELD + lines)


def test_only_a_near_miss_of_a_property_is_warned_of():
    problems = Problems()
    Values({"breifing": "", "author": "", "version": ""}, MAP_PROPERTIES, "the map", problems)
    ((level, message),) = problems.listed()
    assert level == "warning" and 'Did you mean "briefing"' in message


def test_a_flood_of_errors_is_counted_and_cut_short():
    problems = Problems()
    for number in range(250):
        problems.error(f"Fault {number}")
    assert problems.listed()[200:] == [("error", "50 more errors are not shown.")]


def test_the_manual_lists_every_property():
    pages = (CHECKOUT / "docs" / name for name in ("making-maps.md", "triggers.md"))
    page = "".join(each.read_text(encoding="utf-8") for each in pages)
    names = {*MAP_PROPERTIES, *(name for each in PIECE_PROPERTIES.values() for name in each)}
    assert [n for n in names if f"`{re.sub('_(blue|green|yellow)', '_red', n)}`" not in page] == []
