"""The tutorials and missions in their order, and what a win on one is worth."""

from contextlib import suppress
from pathlib import PureWindowsPath

from msgspec.structs import replace

from hexfront.authoring.library import MapEntry, list_maps
from hexfront.authoring.maps import read_map
from hexfront.errors import HexfrontError
from hexfront.paths import MAPS
from hexfront.rules.scenario import Scenario
from hexfront.rules.state import state_hash
from hexfront.rules.victory import victors
from hexfront.session.record import MatchRecord
from hexfront.storage.progress import Medal, MedalTable, Win, read_progress, record_offer
from hexfront.storage.skirmishes import Ending

TUTORIALS, MISSIONS = "tutorials", "missions"
COURSE_FILE = MAPS / MISSIONS / "campaign.toml"
"""The missions as a campaign, for the commands. The window lists them with none locked."""


def course() -> list[MapEntry]:
    return list_maps(TUTORIALS, MISSIONS)


def entry_of(record: MatchRecord) -> MapEntry | None:
    """By name, not by folder: a save outlives the install that made it."""
    name = PureWindowsPath(record.map_file).stem  # it splits at either kind of slash
    return next((entry for entry in course() if entry.name == name), None)


def entry_after(entry: MapEntry) -> MapEntry | None:
    entries = course()
    return next(iter(entries[entries.index(entry) + 1 :]), None)


def suggested(entries: list[MapEntry], progress: MedalTable) -> MapEntry:
    """The map after the furthest that was won. Once the last is won, the first that was not."""
    won = [place for place, entry in enumerate(entries) if entry.name in progress.best]
    onward = entries[max(won, default=-1) + 1 :] or entries
    return next((entry for entry in onward if entry.name not in progress.best), entries[0])


def claim_tutorial_offer() -> bool:
    """True for a new player, and only once. Raises BadFile if the progress cannot be read."""
    progress = read_progress()
    if progress.tutorials_offered or progress.best:
        return False
    with suppress(HexfrontError):  # a folder that cannot be written only means being asked again
        record_offer()
    return True


def silver_rounds(par: int) -> int:
    """Half as long again as the par."""
    return par + (par + 1) // 2


def medal_for(rounds: int, par: int | None) -> Medal:
    if par is None or rounds <= par:
        return "gold"
    return "silver" if rounds <= silver_rounds(par) else "bronze"


def medal_deadlines(scenario: Scenario) -> dict[Medal, int | None]:
    """The last round for each medal that the battle can give, best first. None is any round."""
    par = scenario.story.par
    if par is None:
        return {}
    ends = [last for _, last in scenario.objectives.survive] + [scenario.round_limit]
    if any(last is not None and last <= silver_rounds(par) for last in ends):
        return {"gold": par, "silver": None}
    return {"gold": par, "silver": silver_rounds(par), "bronze": None}


def human_win(record: MatchRecord) -> Win | None:
    """None unless the battle is over and every human in it has won, and is still in."""
    state = record.present
    humans = {side for side, seat in record.seats.items() if seat.is_human}
    if not (humans and humans <= set(victors(state))):
        return None
    story = state.scenario.story
    aided = bool(record.aids) and not story.steps  # a lesson may ask for them
    return Win(medal_for(state.round, story.par), state.round, aided)


def ending_of(finished: MatchRecord) -> Ending:
    """For the people in it, who are on one team."""
    winners = victors(finished.present)
    won = any(finished.seats[side].is_human for side in winners)
    return "won" if won else "lost" if winners else "drawn"


def played_as_written(record: MatchRecord, entry: MapEntry) -> bool:
    """Whether it has the map's own position, rules and players. Any seed will do."""
    start = record.start
    written = read_map(entry.path, seed=start.scenario.seed).state
    if written is None:
        return False
    # A save from before a terrain or building was added to the rules is none the worse for it.
    now, then = written.rules, start.rules
    terrain = {name: each for name, each in now.terrain.items() if name in then.terrain}
    buildings = {name: each for name, each in now.buildings.items() if name in then.buildings}
    rules = replace(now, terrain=terrain, buildings=buildings)
    return (
        replace(written.scenario, story=start.scenario.story, rules=rules) == start.scenario
        and state_hash(written) == state_hash(start)
        and written.scenario.story.players == tuple(s.name for s in record.seats.values())
    )
