"""One game between bots, played to its end and measured."""

from hashlib import sha256
from time import thread_time

import msgspec
from msgspec import Struct

from hexfront.arena.ledger import Account, Ledger
from hexfront.arena.time_limit import OutOfTime, time_limit
from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault, GuardedBot, describe_crash, describe_refusal
from hexfront.players.protocol import Player, View
from hexfront.rules.commands import IllegalCommand
from hexfront.rules.state import Outcome, state_hash
from hexfront.session.match import Match

ROUNDS = 60
SECONDS_A_DECISION = 10.0


class Played(Struct, frozen=True):
    """Lists follow the scenario's sides."""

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


def run_game(match: Match, rounds: int = ROUNDS, seconds: float = SECONDS_A_DECISION) -> Played:
    """Play on for at most `rounds` rounds. A stranger's bot gets `seconds` for each decision."""
    state = match.state
    first_round, sides = state.round, state.scenario.sides
    unit_turns, think_s = dict.fromkeys(sides, 0), dict.fromkeys(sides, 0.0)
    ledger, forfeits, turn = Ledger(state), {}, None
    while not state.outcome and state.round < first_round + rounds:
        side, player = state.to_move, match.players[state.to_move]
        assert player is not None, "a human is to move"
        if turn != (state.round, side):
            turn = state.round, side
            unit_turns[side] += state.army.counts[side]
        # This thread's time alone: a Dask worker plays several games in one process.
        view, began = match.view(match.now), thread_time()
        answer = _ask(player, view, seconds)
        think_s[side] += thread_time() - began
        if isinstance(answer, Decision):
            try:
                match.play(answer)
            except IllegalCommand as error:
                answer = describe_refusal(view.state, answer, error)
        if isinstance(answer, str):
            forfeits[side] = answer
            match.forfeit(answer)
        state = match.state
        ledger.enter(match.now.events, state)
    moves = msgspec.json.encode([command for step in match.steps for command in step.commands])
    return Played(
        outcome=state.outcome,
        rounds=min(state.round - first_round + 1, rounds),
        state_hash=state_hash(state),
        moves_hash=sha256(moves).hexdigest()[:16],
        unit_turns=list(unit_turns.values()),
        think_s=list(think_s.values()),
        forfeits=forfeits,
        kinds=dict(ledger.accounts),
    )


def _ask(player: Player, view: View, seconds: float) -> Decision | str:
    """The player's decision, or its fault in words."""
    try:
        if isinstance(player, GuardedBot):
            with time_limit(seconds):
                return player.decide(view)
        # Our own players count their work, so that no game of theirs depends on the clock.
        decision = player.decide(view)
    except OutOfTime:
        return f"took more than {seconds:g} seconds over one decision"
    except BotFault as fault:
        return str(fault)
    except Exception as error:
        return describe_crash(error)
    return decision if decision.commands else "gave no command"
