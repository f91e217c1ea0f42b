"""`hexfront check` on what is not one battle: a campaign, a rule set, a pack or a translation."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hexfront.authoring.battlefield.problems import Problems
from hexfront.campaign.advice import examine
from hexfront.campaign.reading import read_campaign, ways_on
from hexfront.campaign.schema import CampaignFile
from hexfront.cli.opening import find_campaign, find_file
from hexfront.errors import BadFile
from hexfront.files.checked import read_toml
from hexfront.files.po import read_po
from hexfront.packs.unpacking import unpack
from hexfront.rules.ruleset import RuleSet
from hexfront.spelling import fold
from hexfront.storage.catalogues import catalogue_problems, folders_of
from hexfront.storage.rulesets import list_rules, load_rules

Facts = tuple[dict[str, Any], list[str]]
"""For the JSON, and as lines of text."""


def check_translations(files: list[Path], problems: Problems) -> None:
    """A faulty one is a warning, as the map still plays."""
    for problem in catalogue_problems(folders_of(*files)):
        problems.warning(problem)


def check_catalogue(path: Path) -> Facts:
    entries = [each for each in read_po(path) if not each.obsolete]
    done = {each.msgid: each.msgstr for each in entries if each.translated()}
    return {"translations": done}, [f"{len(done)} of {len(entries)} texts are translated"]


def check_campaign(path: Path, problems: Problems) -> Facts:
    campaign = read_campaign(path)
    problems.adopt(examine(campaign).problems.listed())
    missions = campaign.missions.values()
    check_translations([path, *(campaign.file(each.map) for each in missions)], problems)
    facts = {
        "title": campaign.title,
        "difficulties": list(campaign.difficulties),
        "missions": [{"name": m.name, "map": m.map, "next": ways_on(m)} for m in missions],
    }
    lines = [f'"{campaign.title}", a campaign: {", ".join(campaign.difficulties)}']
    lines += [f"{each.name}, then {' or '.join(ways_on(each))}" for each in missions]
    return {"campaign": facts}, lines


def is_rule_set(typed: str) -> bool:
    """A TOML file with more of a rule set's keys than a campaign's, or a name that only one has."""
    if typed.casefold().endswith(".toml"):
        keys = set(map(fold, read_toml(Path(typed)))) if Path(typed).is_file() else set()
        ours, theirs = {*RuleSet.__struct_fields__, "based_on"}, {*CampaignFile.__struct_fields__}
        return len(keys & ours) > len(keys & theirs) or keys == {"description"}
    with suppress(BadFile):
        return not find_file(typed)
    return fold(typed) in map(fold, list_rules()) and not find_campaign(typed)


def check_rule_set(typed: str) -> Facts:
    rules = load_rules(typed)
    facts: dict[str, Any] = {
        "units": list(rules.units),
        "abilities": [key for key, _ in rules.written_abilities()],
        **{
            key: list(getattr(rules, key))
            for key in ("statuses", "perks", "weather", "officers", "armies")
        },
    }
    counts = ", ".join(f"{key}: {len(names)}" for key, names in facts.items() if names)
    return {"rules": {"name": rules.name} | facts}, [f'"{rules.name}", a rule set; {counts}']


def check_pack(path: Path, problems: Problems) -> Facts:
    with TemporaryDirectory() as folder:
        found = unpack(path, Path(folder))
    problems.adopt(found.problems.listed())
    lines = [f'the pack "{found.name}": {", ".join(found.maps)}']
    lines += [f'"{title}", a campaign' for title in found.campaigns]
    return {"pack": {"name": found.name, "campaigns": found.campaigns, "maps": found.maps}}, lines
