"""`hexfront check` on what holds several maps: a campaign or a pack."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hexfront.authoring.battlefield.problems import Problems
from hexfront.campaign.advice import examine
from hexfront.campaign.reading import read_campaign, ways_on
from hexfront.packs.unpacking import unpack

Facts = tuple[dict[str, Any], list[str]]
"""For the JSON, and as lines of text."""


def check_campaign(path: Path, problems: Problems) -> Facts:
    campaign = read_campaign(path)
    problems.adopt(examine(campaign).problems.listed())
    missions = campaign.missions.values()
    facts = {
        "title": campaign.title,
        "difficulties": list(campaign.difficulties),
        "missions": [{"name": m.name, "map": m.map, "next": ways_on(m)} for m in missions],
    }
    lines = [f'"{campaign.title}", a campaign: {", ".join(campaign.difficulties)}']
    lines += [f"{each.name}, then {' or '.join(ways_on(each))}" for each in missions]
    return {"campaign": facts}, lines


def check_pack(path: Path, problems: Problems) -> Facts:
    with TemporaryDirectory() as folder:
        unpacked = unpack(path, Path(folder))
    found = unpacked.survey
    problems.adopt(found.problems.listed())
    lines = [f'the pack "{unpacked.name}": {", ".join(found.maps)}']
    lines += [f'"{title}", a campaign' for title in found.campaigns]
    return {
        "pack": {"name": unpacked.name, "campaigns": found.campaigns, "maps": found.maps}
    }, lines
