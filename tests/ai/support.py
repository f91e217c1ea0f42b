"""Playing bots against each other in a few lines."""

from hexfront.authoring.maps import load_map
from hexfront.players.seat import Seat
from hexfront.session.match import Match
from tests.support import DATA, frozen_rules


def sample(name, seed=0, **overrides):
    path = DATA / "maps" / f"{name}.tmx"
    return load_map(path, frozen_rules(), seed, overrides).state


def match_of(state, *players):
    """A player is a name, or a (name, settings) pair."""
    seats = [Seat(each) if isinstance(each, str) else Seat(*each) for each in players]
    return Match(state, dict(zip(state.scenario.sides, seats, strict=True)))


def play_turn(match, explain=True):
    """Play the side to move until its turn ends, and give its decisions."""
    turn, decisions = (match.state.round, match.state.to_move), []
    while not match.state.outcome and turn == (match.state.round, match.state.to_move):
        decisions.append(match.ask(explain=explain))
        match.play(decisions[-1])
    return decisions


def play_rounds(match, rounds):
    """Play, and give all the events."""
    last, events = match.state.round + rounds, []
    while not match.state.outcome and match.state.round < last:
        events += match.play(match.ask()).events
    return events


def decision_for(state, player, column, row):
    unit = state.army.at(state.board.cell((column, row)))
    others = ["idle"] * (len(state.scenario.sides) - 1)
    return match_of(state, player, *others).ask(unit=unit.id, explain=True)


def rating_at(state, decision, column, row):
    return next(r for r in decision.ratings.rows() if r.cell == state.board.cell((column, row)))


def kinds_of(state, side):
    return [unit.kind for unit in state.army.of_side(side)]


def all_reasons(reasons):
    for reason in reasons:
        yield reason
        yield from all_reasons(reason.children)
