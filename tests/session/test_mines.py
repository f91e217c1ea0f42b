"""A hidden mine is a surprise, as an ambush is."""

from msgspec.structs import replace

from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn, Order
from hexfront.rules.state import Mine
from hexfront.session.match import Match
from hexfront.session.moment import Moment
from hexfront.session.record import MatchStep
from tests.support import position

CLEAN = position("........\nred tank 0,0\nblue tank 7,0")
MINED = replace(CLEAN, mines={CLEAN.board.cell((2, 0)): Mine(1, 3)})
DRIVE = Order(0, CLEAN.board.cell((4, 0)))


def test_a_mine_drops_the_rest_of_a_decision():
    for state, kept in ((CLEAN, 2), (MINED, 1)):
        _, step = Moment(state, (None,) * 4).after(MatchStep((DRIVE, EndTurn())))
        assert len(step.commands) == kept


def test_a_move_that_finds_a_mine_cannot_be_taken_back():
    for state in (CLEAN, MINED):
        match = Match(state, dict.fromkeys((0, 1), Seat("human")))
        match.command(DRIVE)
        assert match.can_undo == (state is CLEAN)
