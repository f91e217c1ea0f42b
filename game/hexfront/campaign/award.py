"""What a finished game earns: its medal, and in a campaign the way on."""

from dataclasses import dataclass
from pathlib import Path

from hexfront.authoring.library import MapEntry
from hexfront.campaign import course
from hexfront.campaign.journey import record_victory
from hexfront.campaign.reading import read_campaign
from hexfront.errors import HexfrontError
from hexfront.session.record import CampaignBattle, MatchRecord
from hexfront.storage.progress import Win, record_win


@dataclass(frozen=True)
class Award:
    """What a finished game has earned."""

    entry: MapEntry | None = None
    """None for a map outside the course."""
    win: Win | None = None
    former_best: Win | None = None
    altered: bool = False
    """Whether it earns nothing because its position, rules or players were not the map's own."""
    debugged: bool = False
    """Whether it earns nothing because a debugger changed its course."""
    problem: HexfrontError | None = None
    """Why the medal could not be kept."""
    campaign: Path | None = None
    goes_on: bool = False
    """Whether that campaign goes on from this battle."""


def award(finished: MatchRecord) -> Award:
    """Writes the progress file."""
    if finished.debugged:
        battle = finished.campaign
        entry, campaign = (None, Path(battle.file)) if battle else (course.entry_of(finished), None)
        return Award(entry, debugged=True, campaign=campaign)
    if finished.campaign:
        return _in_campaign(finished, finished.campaign)
    entry, win = course.entry_of(finished), course.human_win(finished)
    if entry and not course.played_as_written(finished, entry):
        return Award(entry, altered=True)
    if not (entry and win):
        return Award(entry, win if finished.present.scenario.story.par else None)
    try:
        return Award(entry, win, record_win(entry.name, win))
    except HexfrontError as error:
        return Award(entry, win, problem=error)


def _in_campaign(finished: MatchRecord, battle: CampaignBattle) -> Award:
    """The map is not compared, so that an update of the campaign costs no battle under way."""
    path, win = Path(battle.file), course.human_win(finished)
    if tuple(seat.name for seat in finished.seats.values()) != battle.players:
        return Award(altered=True, campaign=path)
    if not win:
        return Award(campaign=path)
    try:
        former, goes_on = record_victory(read_campaign(path), finished, win)
    except HexfrontError as error:
        return Award(win=win, problem=error, campaign=path)
    return Award(win=win, former_best=former, campaign=path, goes_on=goes_on)
