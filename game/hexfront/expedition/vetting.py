"""Self-play that sees to it that no battle is hopeless or free.

A bot takes the player's army, with its funds spent, against the route's own commander. Only a
battle at either extreme is changed, so a strong army still has an easier time than a weak one.
"""

from typing import Literal

from msgspec.structs import replace

from hexfront.expedition.battles import managed, seats_for, start_of
from hexfront.expedition.routes import with_force, worth_of
from hexfront.expedition.tables import ENEMY, PLAYER, tables
from hexfront.players.decision import Decision
from hexfront.players.protocol import Player, View
from hexfront.players.registry import installed_seat
from hexfront.players.seat import Seat
from hexfront.rules.economy import army_value
from hexfront.rules.state import State
from hexfront.rules.victory import victors
from hexfront.session.bot_thread import Ask
from hexfront.session.match import Match, player_seed
from hexfront.session.session import Session
from hexfront.storage.expeditions import Route, Run

Verdict = Literal["hopeless", "fair", "free"]

_TRIES, _MOST_CHANGES = 3, 4
_FREE = 0.1
"""A win is free if it costs less than this share of the army's value, counting its wounds."""
_STEPS: dict[Verdict, float] = {"hopeless": 0.8, "free": 1.15}


def _directly(player: Player, view: View) -> Decision:
    return player.decide(view)


def vetted(run: Run, route: Route, ask: Ask = _directly) -> Route:
    """With a smaller enemy for as long as it is hopeless, or a larger while it is free.

    If one step leads from the one to the other, the easier of the two is kept.
    """
    former, first = route, None
    for _ in range(_MOST_CHANGES):
        found = verdict(run, route, ask)
        if found == "fair" or (first := first or found) != found:
            return replace(former if found == "hopeless" else route, vetted=True)
        former, route = route, with_force(route, round(worth_of(route.force) * _STEPS[found]))
    return replace(route, vetted=True)


def verdict(run: Run, route: Route, ask: Ask = _directly) -> Verdict:
    """It is fair as soon as a game is won at a cost, or one is won and another lost."""
    start = start_of(run, route, managed(run, route).deployment.posts)
    enemy, seen = seats_for(route)[ENEMY], list[Verdict]()
    stand_in = installed_seat(tables().tiers[run.outset.tier].stand_in)
    holds = tables().objectives[route.objective].holds
    if holds and PLAYER in victors(_played(start, Seat("idle"), enemy, 0, ask)):
        return "free"
    for game in range(_TRIES):
        end = _played(start, stand_in, enemy, game, ask)
        cheap = army_value(end, PLAYER) > (1 - _FREE) * army_value(start, PLAYER)
        seen.append("hopeless" if PLAYER not in victors(end) else "free" if cheap else "fair")
        if seen[-1] == "fair" or seen[-1] != seen[0]:
            return "fair"
        if seen.count("free") == 2:
            break
    return seen[0]


def _played(start: State, player: Seat, enemy: Seat, game: int, ask: Ask) -> State:
    """On seeds that the battle itself does not use. Every battle has a last round."""
    seeds = {side: player_seed(start.scenario.seed + 1 + game, side) for side in (PLAYER, ENEMY)}
    match = Match(start, {PLAYER: player, ENEMY: enemy}, seeds)
    for _ in Session(match).run_bots(ask):
        pass
    return match.state
