"""An opponent written to beat `marshal` by its one promise: that it will not wait for ever.

This bot has the same evaluation, but no urge to advance until it leads. For each of a few turns
that it could play, it lets a model of the impatient `marshal` reply, answers that, and keeps the
turn that ends best. So it lays whatever bait that model would take.
"""

from hexfront.players.decision import Decision
from hexfront.players.judge import log_odds, make_judge, prospects_in
from hexfront.players.protocol import Player, Progress, View, prepare
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.commands import Command
from hexfront.rules.events import Attacked, Captured
from hexfront.rules.state import State
from hexfront.session.foresight import play_turn
from hexfront_ai.profile.loading import load_profile

_CANDIDATES = 3
_LEADING = 1.0
"""The log-odds from which it goes for the win."""
_PATIENT = {"tempo": {"fade": 1.0, "late_fade": 1.0}, "evaluation": {"urge": 0, "approach": 0.02}}
_TEMPO = load_profile("marshal").tempo


def _marshal(budget: int, **settings: object) -> Player:
    return make_player(Seat("marshal", {"search": {"budget": budget}, **settings}))


def _turn(player: Player, state: State, seed: int) -> tuple[list[Command], State]:
    moves = list(play_turn(View(state, seed=seed), player.decide))
    return [move.command for move in moves], moves[-1].after if moves else state


class Bot:
    """For two sides without fog."""

    def __init__(self) -> None:
        self._patient, self._pressing = _marshal(150, **_PATIENT), _marshal(150)
        self._judge, self._models = make_judge(29), dict[float, Player]()

    def prepare(self, progress: Progress) -> None:
        prepare(self._judge, progress)

    def decide(self, view: View) -> Decision:
        state, team = view.state, view.state.scenario.teams[view.state.to_move]
        fought = any(isinstance(each, Attacked | Captured) for each in view.events)
        quiet = 0 if fought else (view.memory or 0) + 1
        caution = max(_TEMPO.least_caution, _TEMPO.fade ** max(0, quiet - _TEMPO.patience))
        if caution not in self._models:
            self._models[caution] = _marshal(29, tempo={"caution": caution})

        def odds(now: State) -> float:
            return log_odds(prospects_in(self._judge, now), team)

        def outlook(after: State) -> float:
            before = odds(after)
            for player in (self._models[caution], self._judge):
                after = _turn(player, after, view.seed)[1]
            return before + odds(after)

        army = self._pressing if odds(state) > _LEADING else self._patient
        turns = [_turn(army, state, view.seed + each) for each in range(_CANDIDATES)]
        return Decision(max(turns, key=lambda turn: outlook(turn[1]))[0], quiet)
