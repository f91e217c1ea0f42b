"""The battle in which a rival is challenged, and on which the rivals are measured."""

from hexfront.authoring.battlefield.assemble import assemble
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.generator import random_draft
from hexfront.local.game import Game
from hexfront.players.seat import HUMAN, Seat
from hexfront.rules.state import State
from hexfront.session.match import Match
from hexfront.storage.rulesets import load_rules
from hexfront.text.names import duel_title

BRIEFING = (
    "You move first, so your rival starts with more funds. If nobody has won after 20 rounds, "
    "the side with more buildings does, or else the one with the dearer army."
)
_SIZE = 14, 10
_TERMS = {"funds_blue": "16", "round_limit": "20"}
"""Blue's funds make up for moving second."""


def duel_start(seed: int, title: str = "Duel") -> State:
    """A small generated map with factories, for two sides under the standard rules."""
    draft = random_draft(_SIZE, seed)
    draft.properties |= _TERMS | {"title": title, "briefing": BRIEFING}
    state = assemble(draft, load_rules(), seed, Problems()).state
    assert state, "the generator makes only sound maps"
    return state


def duel_with(rival: str, seed: int) -> Game:
    """The person moves first."""
    start = duel_start(seed, duel_title(rival))
    seats = Seat(HUMAN), Seat(rival)
    return Game(Match(start, dict(zip(start.scenario.sides, seats, strict=True))))
