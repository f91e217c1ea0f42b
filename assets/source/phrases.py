"""The templates for translators: the phrases in the code, and the text in the bundled data."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any, get_args

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po
from msgspec.structs import replace

from hexfront.authoring.library import list_maps
from hexfront.authoring.maps import load_map
from hexfront.campaign.battles import load_battle
from hexfront.campaign.nicknames import NICKNAMES
from hexfront.campaign.reading import read_campaign
from hexfront.campaign.scenes import read_line
from hexfront.expedition.field import CHAMPION
from hexfront.expedition.tables import tables
from hexfront.local.duels import BRIEFING
from hexfront.paths import MAPS
from hexfront.players.registry import installed_players
from hexfront.players.rivals import rivals
from hexfront.rules.implied_triggers import NEW_OBJECTIVE
from hexfront.rules.repertoire import MERGE
from hexfront.rules.ruleset import Domain, Movement, RuleSet, UnitClass
from hexfront.rules.scenario import SIDE_NAMES, Climate
from hexfront.rules.script import name_key
from hexfront.rules.state import State
from hexfront.rules.vocabulary import CLEAR
from hexfront.script_parser.story import split_story
from hexfront.storage.catalogues import LANGUAGES
from hexfront.storage.journeys import Stage
from hexfront.storage.progress import Medal
from hexfront.storage.rulesets import list_rules, load_rules
from hexfront.storage.settings import Speed
from hexfront.text.names import capital, english
from hexfront.ui.kit.keys import BINDINGS

_CODE = Path(__file__).parents[2] / "game"
_MARKS = {"tr": None, "tr_noop": None, "trn": (1, 2)}
_WORD = re.compile(r"\w{3}")
_OTHER_NAMES = ("neutral", "human", "player", "unit", "building", "exit", "enemy")

Found = Iterator[tuple[str, str]]
"""Each text, with where it is from."""


def game_template() -> Catalog:
    template = Catalog(project="Hexfront")
    for file, _, phrase, *_ in extract_from_dir(_CODE, keywords=_MARKS):
        template.add(phrase, locations=[(file, 0)])
    for binding in BINDINGS.values():
        for phrase in filter(_WORD.search, (binding.label, binding.help)):
            template.add(phrase, locations=[("hexfront/ui/kit/keys.py", 0)])
    return template


def story_template() -> Catalog:
    template = Catalog(project="Hexfront")
    for text, source in (*_names(), *_maps(), *_campaigns(), *_expedition()):
        if text:
            template.add(text, locations=[(source, 0)])
    return template


def write_phrases() -> None:
    """Each language gains the new phrases, and loses those that are gone."""
    for name, template in (("game", game_template()), ("story", story_template())):
        files = LANGUAGES.glob(f"*/{name}.po")
        catalogues = {file: read_po(BytesIO(file.read_bytes())) for file in files}
        for each in catalogues.values():
            each.update(template, no_fuzzy_matching=True, update_creation_date=False)
        for file, each in (catalogues | {LANGUAGES / f"{name}.pot": template}).items():
            with file.open("wb") as out:
                write_po(out, each, 100, file.suffix == ".po", ignore_obsolete=True)


def _names() -> Found:
    listed = (Domain, Movement, UnitClass, Climate, Medal, Speed)
    names = (*SIDE_NAMES, *_OTHER_NAMES, *(name for each in listed for name in get_args(each)))
    yield from ((english(name), "names") for name in (*names, *installed_players()))
    yield NEW_OBJECTIVE, "names"
    yield BRIEFING, "rivals"
    for rival in rivals().values():
        texts = rival.title, rival.style, rival.greeting, rival.on_losing, rival.on_winning
        yield from ((text, "rivals") for text in (*texts, rival.commission))
    yield from ((name, "nicknames of units") for name in NICKNAMES)
    yield from ((english(action), "actions") for action in BINDINGS)
    for name in list_rules():
        yield from _rules(load_rules(name))


def _rules(rules: RuleSet) -> Found:
    texts = [*map(english, (rules.name, *rules.units, *rules.terrain, *rules.buildings))]
    texts += [rules.description, *(rank.title for rank in rules.ranks)]
    for officer in rules.officers.values():
        texts += [officer.title, officer.character, officer.power.title]
    for army in rules.armies.values():
        texts += [army.title, army.description]
    abilities = ((key.rpartition(".")[2], each) for key, each in rules.written_abilities())
    named: tuple[tuple[str, Any], ...] = (
        *abilities,
        *rules.statuses.items(),
        *rules.perks.items(),
        *rules.weather.items(),
    )
    texts += [entry.title or english(name) for name, entry in named] + [CLEAR, MERGE]
    return ((text, "rules") for text in texts)


def _maps() -> Found:
    for entry in list_maps():
        if entry.group in ("tutorials", "missions", "skirmish"):
            yield from _battle(load_map(entry.path).state, entry.name)
        if entry.group == "skirmish":
            yield " ".join(map(capital, entry.name.split("-"))), entry.name


def _battle(state: State, source: str) -> Found:
    story, script = state.scenario.story, state.scenario.script
    units = (*state.army, *(each.unit for each in state.reserves))
    told = tuple(t for t in script.triggers if t.known or not any(e.eases for e in t.then))
    texts = [story.title, story.briefing, *(step.text for step in story.steps)]
    texts += [message.text for message in story.messages]
    texts += [*(goal.text for goal in script.goals), *(unit.name for unit in units)]
    texts += [english(region.name) for region in replace(script, triggers=told).public.regions]
    failing = {
        fact.subject.name for goal in script.goals if not goal.bonus for fact in goal.fails.facts
    }
    texts += [unit.group for unit in units if name_key(unit.group) in failing]
    speeches = (each for trigger in script.triggers for each in trigger.then if each.speech)
    texts += [text for each in speeches for text in (each.name, each.speech)]
    yield from ((text, source) for text in texts)
    yield from _rules(state.rules)


def _expedition() -> Found:
    all_of, texts = tables(), [CHAMPION]
    texts += [text for each in all_of.tiers.values() for text in (each.title, each.description)]
    texts += [each.title for army in all_of.armies.values() for each in army.variants.values()]
    texts += [each.title for each in all_of.doctrines.values()]
    texts += [text for each in all_of.grounds.values() for text in (each.title, *each.places)]
    texts += [text for each in all_of.objectives.values() for text in (each.title, each.briefing)]
    pieces = (*(each.pieces for each in all_of.objectives.values()), *all_of.bonuses.values())
    texts += [str(p.get(key, "")) for some in pieces for p in some for key in ("name", "text")]
    return ((text, "expedition") for text in texts)


def _campaigns() -> Found:
    for file in sorted(MAPS.glob("campaigns/*/campaign.toml")):
        campaign, folder = read_campaign(file), file.parent.name
        levels = [text for n, d in campaign.difficulties.items() for text in (n, d.description)]
        yield from ((each.text, folder) for each in campaign.labels)
        yield from ((text, folder) for text in (campaign.title, campaign.description, *levels))
        for name, mission in campaign.missions.items():
            loaded, source = load_battle(campaign, Stage(name), ""), f"{folder}/{name}"
            state, places = loaded.state, loaded.art.names if loaded.art else ()
            told = split_story(f"{mission.before}\n{mission.after}")
            lines = (read_line(campaign, line, state) for _, line in told)
            texts = [text for each in lines for text in (each.name, each.speech)]
            texts += [each.text for each in places]
            for gift in (*mission.rewards, *mission.choices):
                texts += [gift.text, *(unit.name for unit in gift.units)]
            yield from _battle(state, source)
            yield from ((text, source) for text in (*texts, mission.question))
