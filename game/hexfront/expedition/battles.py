"""A route's battle, with the run's army in it."""

from collections.abc import Mapping
from pathlib import Path

from hexfront.authoring.battlefield.assemble import Assembly, assemble
from hexfront.authoring.battlefield.carried import Carried, Post
from hexfront.authoring.battlefield.problems import Problems, refusal
from hexfront.campaign.depot import Depot
from hexfront.campaign.muster import Muster, manage
from hexfront.expedition.field import field_draft
from hexfront.expedition.routes import worth_of
from hexfront.expedition.tables import ENEMY, EXPEDITION_FILE, PLAYER, rules_for, tables
from hexfront.local.game import Game
from hexfront.local.open_game import OpenGame
from hexfront.players.registry import HUMAN, installed_seat
from hexfront.players.seat import Seat
from hexfront.rules.state import State
from hexfront.session.match import Match
from hexfront.session.record import CampaignBattle, MatchRecord
from hexfront.storage.expeditions import Route, Run

Posts = Mapping[int, Post | None]

_MAINSTAY = "tank"


def muster_for(run: Run, route: Route) -> Muster:
    rules = rules_for()
    own = (kind for kind in rules.armies[run.outset.army].units if kind not in rules.army.excluded)
    depot = Depot([*tables().for_sale, *own], tables().largest_army)
    return Muster(run.stage, _assembled(run, route, {}), PLAYER, depot)


def managed(run: Run, route: Route) -> Muster:
    """With the funds spent and the army deployed, as a bot does it."""
    manage(muster := muster_for(run, route))
    while _trade_up(muster):
        muster.deployment.suggest()
    return muster


def start_of(run: Run, route: Route, posts: Posts) -> State:
    state = _assembled(run, route, posts).state
    assert state
    return state


def seats_for(route: Route) -> dict[int, Seat]:
    return {PLAYER: Seat(HUMAN), ENEMY: installed_seat(route.opponent)}


def open_battle(run: Run, posts: Posts) -> Game:
    """That of the route that was taken. Raises HexfrontError."""
    assert run.taken is not None
    route = run.routes[run.taken]
    seats = seats_for(route)
    match, stage = Match(start_of(run, route, posts), seats), run.stage
    players = tuple(seat.name for seat in seats.values())
    match.campaign = CampaignBattle(
        str(EXPEDITION_FILE), stage.mission, run.outset.tier, stage.fingerprint, players
    )
    return Game(match)


def expedition_battle(game: OpenGame) -> MatchRecord | None:
    """The game's record, if it is a battle of any expedition."""
    if isinstance(game, Game) and (battle := game.match.campaign):
        return game.match.record() if Path(battle.file) == EXPEDITION_FILE else None
    return None


def _assembled(run: Run, route: Route, posts: Posts) -> Assembly:
    outset, problems = run.outset, Problems()
    draft = field_draft(route, _places(run, route))
    draft.properties |= {"army_red": outset.army, "officer_red": outset.officer}
    rules = rules_for(outset.army, run.doctrines)
    field = assemble(draft, rules, route.seed, problems, Carried(posts=posts))
    if field.state is None:
        raise refusal(route.place, problems.listed())
    return field


def _trade_up(muster: Muster) -> bool:
    """With funds to spare, the least unit makes way for a tank. Two that capture stay."""
    kinds, sent = rules_for().units, muster.deployment.sent
    few = sum(kinds[each.kind].captures for each in sent) <= 2
    spare = (each for each in sent if not (few and kinds[each.kind].captures))
    least = min(spare, key=lambda each: worth_of([each]), default=None)
    tank = next(each for each in muster.purchases() if each.after and each.after.kind == _MAINSTAY)
    if not least or tank.price > muster.stage.funds or worth_of([least]) > 0.7 * tank.price:
        return False
    for offer in (*muster.changes(least, "dismiss"), tank):
        muster.accept(offer)
    return True


def _places(run: Run, route: Route) -> list[str]:
    """The kinds that a bot is advised to have: the variant's, and an answer to this enemy."""
    kinds = rules_for().units
    flies = any(kinds[each.kind].domain == "air" for each in route.force)
    own = tables().armies[run.outset.army].variants[run.outset.variant].units
    return [*["flak"] * flies, *own, _MAINSTAY, "howitzer"][: tables().places]
