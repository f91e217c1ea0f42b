"""One game between bots, played to its end and measured."""

from hashlib import sha256
from time import thread_time

from msgspec import Struct

from hexfront.arena.isolated_bot import IsolatedBot
from hexfront.arena.ledger import Account, Ledger
from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault, crash_as_fault
from hexfront.players.protocol import Player, View, prepare
from hexfront.rules.economy import army_value
from hexfront.rules.scripting.facts import goal_status
from hexfront.rules.state import Outcome, state_hash
from hexfront.rules.victory import victors
from hexfront.session.client import Forfeit
from hexfront.session.match import Match
from hexfront.session.session import Session

ROUNDS = 60
SECONDS_A_DECISION = 10.0


class Played(Struct, frozen=True):
    """The outcome and the statistics of one game. Its lists follow the scenario's sides."""

    outcome: Outcome | None
    """None if the game was stopped."""
    rounds: int
    state_hash: str
    moves_hash: str
    """Two games are the same game if this is."""
    unit_turns: list[int]
    think_s: list[float]
    forfeits: dict[int, str]
    """Why, by side."""
    kinds: dict[str, Account]
    points: list[int]
    """As the game ended, like the next two."""
    buildings: list[int]
    army_value: list[float]
    last_round: int
    victors: tuple[int, ...]
    """The winners that were still in."""
    triggers: list[tuple[str, bool]]
    """Each of the map's by name or else by hex, and whether it fired."""
    objectives: list[tuple[str, bool]]
    """Each of the map's by its text, and whether it was done."""


def run_game(match: Match, rounds: int = ROUNDS) -> Played:
    """Play on for at most `rounds` rounds."""
    state = match.state
    first_round, sides = state.round, state.scenario.sides
    unit_turns, think_s = dict.fromkeys(sides, 0), dict.fromkeys(sides, 0.0)
    ledger, forfeits, turn = Ledger(state), {}, None

    for bot in match.bots.values():
        prepare(bot)

    def timed(player: Player, view: View) -> Decision:
        # This thread's time alone: a Dask worker plays several games in one process.
        clock = player.cpu_seconds if isinstance(player, IsolatedBot) else thread_time
        began = clock()
        try:
            with crash_as_fault():
                decision = player.decide(view)
        finally:
            think_s[view.state.to_move] += clock() - began
        if not decision.commands:
            raise BotFault("gave no command")
        return decision

    for _, answer in Session(match).run_bots(timed, before_round=first_round + rounds):
        side = state.to_move
        if turn != (state.round, side):
            turn = state.round, side
            unit_turns[side] += state.army.counts[side]
        if isinstance(answer, Forfeit):
            forfeits[side] = answer.reason
        state = match.state
        ledger.enter(match.now.events, state)
    moves = repr([command for step in match.steps for command in step.commands]).encode()
    script = state.scenario.script
    return Played(
        outcome=state.outcome,
        rounds=min(state.round - first_round + 1, rounds),
        state_hash=state_hash(state),
        moves_hash=sha256(moves).hexdigest()[:16],
        unit_turns=list(unit_turns.values()),
        think_s=list(think_s.values()),
        forfeits=forfeits,
        kinds=dict(ledger.accounts),
        points=[state.sides[side].points for side in sides],
        buildings=[len(state.buildings_of(side)) for side in sides],
        army_value=[army_value(state, side) for side in sides],
        last_round=state.round,
        victors=victors(state),
        triggers=[
            (each.name or state.board.name(each.cell), number in state.fired)
            for number, each in enumerate(script.triggers)
        ],
        objectives=[(each.text, goal_status(state, each) == "done") for each in script.goals],
    )
