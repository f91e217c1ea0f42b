import pytest

from hexfront.players.wording import describe_command, figure, whole
from hexfront.rules.commands import Build, Order
from tests.support import position, unit_at


@pytest.mark.parametrize(
    ("value", "shown"),
    [(-3.5, -4), (-2.5, -3), (2.5, 3), (-7 / 3, -2), (-0.2, 0), (-3.4999999999999996, -4)],
)
def test_halves_round_away_from_zero(value, shown):
    assert whole(value) == shown


def test_a_figure_has_no_spare_digits_and_no_minus_zero():
    assert [figure(each) for each in (6.0, -7 / 3, -1e-6)] == ["6", "-2.33", "0"]
    assert [figure(each) for each in (0.0123, 0.00412)] == ["0.012", "0.0041"]


def test_commands_are_told_in_columns_and_rows():
    state = position("....\nred infantry 0,0\nred lifter 1,0\nblue tank 3,0")
    foot, cell = unit_at(state, 0, 0).id, lambda column: state.board.cell((column, 0))
    told = {
        "infantry at 0,0: stay and wait": Order(foot, cell(0)),
        "infantry at 0,0: move to 1,0 and board the lifter": Order(foot, cell(1)),
        "infantry at 0,0: move to 2,0 and attack tank at 3,0": Order(
            foot, cell(2), "attack", cell(3)
        ),
        "unit 99: move to cell -5 (off the board) and wait": Order(99, -5),
        "buy tank at 2,0, placed on 1,0": Build(cell(2), "tank", cell(1)),
    }
    assert [describe_command(state, command) for command in told.values()] == list(told)
