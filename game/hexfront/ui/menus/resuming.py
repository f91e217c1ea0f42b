"""What the player was last doing: a battle, or a campaign or an expedition between two."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hexfront.campaign.course import COURSE_FILE
from hexfront.campaign.journey import journey_of
from hexfront.campaign.ladder import next_rival
from hexfront.campaign.library import find_campaigns
from hexfront.campaign.reading import read_campaign
from hexfront.errors import HexfrontError
from hexfront.expedition.logbook import read_logbook, under_way
from hexfront.players.rivals import rivals
from hexfront.storage.catalogues import folders_of, tr_data_in
from hexfront.storage.expeditions import logbook_file
from hexfront.storage.journeys import journey_path
from hexfront.storage.saves.files import SaveEntry, list_saves
from hexfront.storage.skirmishes import read_skirmishes
from hexfront.text.names import duel_title, map_title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback
from hexfront.ui.menus.saves import open_save


class Resumable(NamedTuple):
    """Something that the player has left unfinished."""

    when: float
    """When it was last played, as a file's time."""
    words: str
    go: Callback


def latest(screen: Screen) -> Resumable | None:
    saves = list_saves()
    found = [
        *_battle(screen, saves),
        *_next_duel(screen, saves),
        *campaigns_under_way(screen, saves),
        *_expedition(screen),
    ]
    return max(found, key=lambda each: each.when, default=None)


def campaigns_under_way(screen: Screen, saves: Sequence[SaveEntry]) -> Iterator[Resumable]:
    """One that cannot be read is left for the list of campaigns to explain."""
    for path in (each for each in find_campaigns() if each != COURSE_FILE):
        # A defeat leaves only its save.
        times = [save.modified for save in saves[:1] if save.over and path in save.sources]
        with suppress(OSError):
            times.append(journey_path(path).stat().st_mtime)
        with suppress(HexfrontError):
            if times and (words := _standing(path)):
                yield Resumable(max(times), words, partial(screen.navigator.show_campaign, path))


def _battle(screen: Screen, saves: Sequence[SaveEntry]) -> Iterator[Resumable]:
    if save := next((each for each in saves if each.round and not each.over), None):
        title = map_title(tr_data_in(folders_of(*save.sources), save.title))
        words = tr("{stem}, round {round}", stem=title or save.path.stem, round=save.round)
        yield Resumable(save.modified, words, partial(open_save, screen, save.path))


def _next_duel(screen: Screen, saves: Sequence[SaveEntry]) -> Iterator[Resumable]:
    """If the last battle was a duel, and is over."""
    for save in saves[:1]:
        with suppress(HexfrontError):
            if save.over and save.title in map(duel_title, rivals()):
                rival = tr_data(rivals()[next_rival(read_skirmishes())].title)
                words = tr("Next: {name}", name=rival)
                yield Resumable(save.modified, words, screen.navigator.show_rivals)


def _expedition(screen: Screen) -> Iterator[Resumable]:
    """A file that cannot be read is left for its own screen to explain."""
    with suppress(HexfrontError, OSError):
        if run := under_way(read_logbook()):
            words = tr("Expedition, day {day}", day=len(run.battles) + 1)
            when = logbook_file().path.stat().st_mtime
            yield Resumable(when, words, screen.navigator.show_expedition)


def _standing(path: Path) -> str:
    """Empty once it has ended."""
    campaign = read_campaign(path)
    stages = journey_of(campaign).stages
    if stages[-1].phase == "ended":
        return ""
    title = tr_data_in(folders_of(path), campaign.title)
    return tr("{campaign}, battle {battle}", campaign=title, battle=len(stages))
