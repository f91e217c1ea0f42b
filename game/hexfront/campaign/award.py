"""What a finished game earns: its medal, kept if it is a tutorial's or a mission's."""

from dataclasses import dataclass

from hexfront.authoring.library import MapEntry
from hexfront.campaign import course
from hexfront.errors import HexfrontError
from hexfront.session.record import Record
from hexfront.storage.progress import Win, record_win


@dataclass(frozen=True)
class Award:
    entry: MapEntry | None = None
    """None for a map outside the course."""
    win: Win | None = None
    former_best: Win | None = None
    altered: bool = False
    """Whether it earns nothing because its position, rules or players were not the map's own."""
    problem: HexfrontError | None = None
    """Why the medal could not be kept."""


def award(finished: Record) -> Award:
    """Writes the progress file."""
    entry, win = course.entry_of(finished), course.human_win(finished)
    if entry and not course.played_as_written(finished, entry):
        return Award(entry, altered=True)
    if not (entry and win):
        return Award(entry, win if finished.present.scenario.story.par else None)
    try:
        return Award(entry, win, record_win(entry.name, win))
    except HexfrontError as error:
        return Award(entry, win, problem=error)
