"""`hexfront list`: the names that other commands take."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hexfront.authoring.library import list_maps
from hexfront.campaign.library import CampaignEntry, list_campaigns
from hexfront.campaign.reading import read_campaign
from hexfront.cli import options
from hexfront.cli.terminal import complain, say, say_json, say_table
from hexfront.errors import BadFile
from hexfront.paths import user_data, why_unreadable
from hexfront.players.registry import HUMAN, installed_players
from hexfront.storage.rulesets import list_rules, load_rules
from hexfront.storage.saves.files import list_saves


def command(as_json: options.Json = False) -> None:
    """List the maps, campaigns, rule sets, players and saves that can be given by name."""
    maps = [{"name": m.name, "group": m.group, "path": str(m.path)} for m in list_maps()]
    called = {os.path.normpath(Path(each["path"]).absolute()): each["name"] for each in maps}
    campaigns = [_campaign(entry, called) for entry in list_campaigns()]
    rules = [_rule_set(name) for name in list_rules()]
    saves = [
        {"name": save.path.stem, "title": save.title, "round": save.round, "path": str(save.path)}
        for save in list_saves()
    ]
    players, folder = installed_players(), str(user_data())
    if problem := why_unreadable(user_data()):
        complain(problem)
    if as_json:
        listed = {"maps": maps, "rules": rules, "players": players, "saves": saves}
        say_json(listed | {"home": folder, "campaigns": campaigns})
        return
    say_table("", ("Map", "Group"), ((each["name"], each["group"]) for each in maps))
    say_table(
        "",
        ("Campaign", "Title", ">Missions"),
        ((c["name"], c["title"], len(c["missions"]) or "unreadable") for c in campaigns),
    )
    say_table(
        "",
        ("Rule set", "Description", "Officers", "Armies"),
        (
            (r["name"], r["description"], ", ".join(r["officers"]), ", ".join(r["armies"]))
            for r in rules
        ),
    )
    say_table("", ("Player",), ((name,) for name in (HUMAN, *players)))
    if saves:
        rows = ((each["name"], each["title"], each["round"] or "unreadable") for each in saves)
        say_table("", ("Save", "Map", ">Round"), rows)
    say(f"Your own files go in the folders maps, rules and saves of {folder}")


def _campaign(entry: CampaignEntry, called: Mapping[str, str]) -> dict[str, Any]:
    """Its missions go by the names of their maps, which the other commands take."""
    row = {"name": entry.name, "title": "", "missions": [], "path": str(entry.path)}
    try:
        campaign = read_campaign(entry.path)
    except BadFile as error:
        return row | {"difficulties": [], "problem": str(error)}
    files = (str(campaign.file(each.map)) for each in campaign.missions.values())
    return row | {
        "title": campaign.title,
        "missions": [called.get(file, file) for file in files],
        "difficulties": list(campaign.difficulties),
    }


def _rule_set(name: str) -> dict[str, Any]:
    try:
        rules = load_rules(name)
    except BadFile as error:
        problem = f"Cannot be used: {error}"
        return {"name": name, "description": problem, "officers": [], "armies": []}
    named = {"officers": list(rules.officers), "armies": list(rules.armies)}
    return {"name": name, "description": rules.description} | named
