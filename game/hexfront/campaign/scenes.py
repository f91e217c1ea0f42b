"""The story before and after a battle, and the campaign's picture."""

from collections.abc import Iterator

from msgspec.structs import replace
from PIL import Image

from hexfront.campaign.reading import Campaign
from hexfront.campaign.stages import flags_at, is_met
from hexfront.errors import BadFile
from hexfront.files.reading import read_bytes
from hexfront.rules.script import Effect, Portrait, name_key
from hexfront.rules.state import State
from hexfront.script_parser.effects import parse_effect, pictures_named
from hexfront.script_parser.story import split_story
from hexfront.script_parser.words import BadScript, Vocabulary
from hexfront.storage.journeys import Stage
from hexfront.storage.pictures import as_picture, decode_png

_MOST_BYTES = 32 * 1024 * 1024
_LARGEST_PICTURE = 1600, 1000


def scene_at(campaign: Campaign, stage: Stage, difficulty: str, battle: State) -> list[Effect]:
    """What is said at this stage. A speaker looks like the unit of that name. Raises BadFile."""
    mission, flags = campaign.missions[stage.mission], flags_at(stage, difficulty)
    units = (*battle.army, *(each.unit for each in battle.reserves))
    faces = {name_key(unit.name): Portrait(unit.kind, unit.side) for unit in units}
    known = (v for v in (*stage.fallen, *stage.veterans) if v.kind in battle.rules.units)
    faces |= {name_key(each.name): Portrait(each.kind, campaign.side) for each in known}
    story = split_story(mission.before if stage.phase == "before" else mission.after)
    lines = (read_line(campaign, line, battle) for when, line in story if is_met(when, flags))
    return [
        replace(line, portrait=line.portrait or faces.get(name_key(line.name)))
        if line.name
        else line
        for line in lines
    ]


def read_line(campaign: Campaign, line: str, battle: State) -> Effect:
    """It may show the units and officers of that battle's rules. Raises BadFile."""
    try:
        pictures = {
            name: as_picture(read_bytes(campaign.file(name), _MOST_BYTES))
            for name in pictures_named(line)
        }
        return parse_effect(line, Vocabulary(battle.rules, battle.board, pictures=pictures), 0)
    except (BadFile, BadScript) as error:
        words = line.removeprefix("say ")[:60]
        raise BadFile(f'The line "{words}" cannot be shown. {error}') from error


def story_pictures(campaign: Campaign) -> Iterator[str]:
    for mission in campaign.missions.values():
        for _, line in split_story(f"{mission.before}\n{mission.after}"):
            yield from pictures_named(line)


def campaign_picture(campaign: Campaign) -> Image.Image | None:
    """Raises BadFile."""
    if not campaign.picture:
        return None
    try:
        image = decode_png(read_bytes(campaign.file(campaign.picture), _MOST_BYTES))
    except BadFile as error:
        raise BadFile(f'The picture "{campaign.picture}" cannot be used. {error}') from error
    image.thumbnail(_LARGEST_PICTURE, Image.Resampling.LANCZOS)
    return image
