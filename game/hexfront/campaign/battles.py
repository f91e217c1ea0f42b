"""A mission's battle: its map, with what the player brings and the difficulty's opponents."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from hexfront.authoring.battlefield.carried import Post
from hexfront.authoring.maps import Carried, LoadedMap, load_map
from hexfront.campaign.depot import Depot
from hexfront.campaign.muster import Muster
from hexfront.campaign.reading import Campaign
from hexfront.campaign.stages import flags_at
from hexfront.errors import BadFile
from hexfront.files.checked import read_toml
from hexfront.local.game import Game, suggested_players
from hexfront.players.registry import DEFAULT_OPPONENT, HUMAN, installed_seat
from hexfront.players.seat import Seat
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.session.match import Match
from hexfront.session.record import CampaignBattle
from hexfront.spelling import fold
from hexfront.storage.journeys import Stage
from hexfront.storage.saves.files import list_saves, read_save

_SAVES_TRIED = 5


def map_file(campaign: Campaign, mission: str) -> Path:
    """Raises BadFile."""
    if mission not in campaign.missions:
        raise BadFile(f"{campaign.title} has changed, and no longer has a mission {mission!r}.")
    return campaign.file(campaign.missions[mission].map)


def load_battle(
    campaign: Campaign,
    stage: Stage,
    difficulty: str,
    posts: Mapping[int, Post | None] = {},
    seed: int = 0,
) -> LoadedMap:
    """Raises BadFile."""
    side, path = campaign.side, map_file(campaign, stage.mission)
    funds = {} if campaign.army else {side: stage.funds}
    carried = Carried(flags_at(stage, difficulty), funds, posts)
    led = {f"officer_{SIDE_NAMES[side]}": stage.officer} if stage.officer else {}
    reading = load_map(path, None, seed, led, carried)
    if side not in reading.state.scenario.sides:
        raise BadFile(
            f"{path}: the campaign's side is {SIDE_NAMES[side]}, which is not on this map"
        )
    return reading


def muster_for(campaign: Campaign, stage: Stage, bare: LoadedMap) -> Muster:
    """`bare` is the stage's battle, as it is loaded with no posts."""
    army = campaign.army
    depot = (
        Depot([*dict.fromkeys(map(fold, army.kinds))], campaign.carry.veterans) if army else None
    )
    return Muster(stage, bare.contents, campaign.side, depot)


def seats_of(
    campaign: Campaign, mission: str, difficulty: str, reading: LoadedMap
) -> dict[int, Seat]:
    """The map's own, but for the player's and the difficulty's. Raises HexfrontError."""
    scenario = reading.state.scenario
    names = suggested_players(scenario.story.players, scenario.sides)
    opponent = campaign.missions[mission].opponents.get(difficulty, "").strip()
    opponent = opponent or campaign.difficulties[difficulty].opponent.strip()
    seats = {}
    for place, side in enumerate(scenario.sides):
        friend = scenario.allied(side, campaign.side)
        if side == campaign.side or (friend and names[side] == HUMAN):
            seats[side] = Seat(HUMAN)
        elif friend or not opponent:
            name = DEFAULT_OPPONENT if names[side] == HUMAN else names[side]
            seats[side] = reading.seat(place, name)
        elif "=" in opponent:
            name, _, profile = opponent.partition("=")
            file = campaign.file(profile)
            seats[side] = Seat(installed_seat(name).name, read_toml(file), str(file))
        else:
            seats[side] = reading.seat(place, opponent)
        if seats[side].is_human and not friend:
            raise BadFile(f"{campaign.path}: an opponent cannot be {HUMAN}")
    return seats


def open_battle(
    campaign: Campaign, stage: Stage, difficulty: str, posts: Mapping[int, Post | None]
) -> Game:
    """Its saves say which battle it is, so a win counts from any of them. Raises HexfrontError."""
    reading = load_battle(campaign, stage, difficulty, posts)
    seats = seats_of(campaign, stage.mission, difficulty, reading)
    match = Match(reading.state, seats, map_file=str(map_file(campaign, stage.mission)))
    players = tuple(seat.name for seat in seats.values())
    match.campaign = CampaignBattle(
        str(campaign.path), stage.mission, difficulty, stage.fingerprint, players
    )
    return Game.of(match, reading, lambda: open_battle(campaign, stage, difficulty, posts))


def unfinished_save(campaign: Path, stage: Stage, title: str) -> Path | None:
    """The latest of this stage's battle, whose map has that title."""
    alike = [save.path for save in list_saves() if save.title == title and not save.over]
    for path in alike[:_SAVES_TRIED]:
        with suppress(BadFile):
            battle = read_save(path).campaign
            if battle and (Path(battle.file), battle.stage) == (campaign, stage.fingerprint):
                return path
    return None
