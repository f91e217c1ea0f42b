"""A game between two bots, in which a side concedes when it would offer to in the window."""

from hexfront.players.chronicle import Chronicle
from hexfront.players.judge import make_judge
from hexfront.players.protocol import prepare
from hexfront.session.client import Forfeit
from hexfront.session.conceding import is_hopeless, who_could_concede
from hexfront.session.match import Match
from hexfront.session.session import Session

ROUNDS = 30


def play_out(match: Match) -> Chronicle:
    """For at most ROUNDS rounds."""
    for bot in match.bots.values():
        prepare(bot)
    chronicle, session, judge = Chronicle(), Session(match), make_judge()
    for before, answer in session.run_bots(before_round=ROUNDS + 1):
        if isinstance(answer, Forfeit):
            raise RuntimeError(f"a player forfeited: {answer.reason}")
        chronicle.note(match.now.events, state := match.state)
        foes = who_could_concede(state, [state.to_move])
        if before.state.to_move in foes and is_hopeless(judge, state):
            session.surrender(before.state.to_move)
            chronicle.note(match.now.events, match.state)
    return chronicle
