"""The manual's tables and examples are those of the product."""

import json
import re
from itertools import starmap
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from typer.main import get_command

import hexfront as public
from hexfront.cli import COMMANDS, app
from hexfront.rules.roster import roster_of
from hexfront.rules.ruleset import Movement, UnitClass
from hexfront.rules.vocabulary import FORMS
from hexfront.storage.rulesets import list_rules, load_rules
from hexfront.storage.saves.files import read_save
from hexfront.text.abilities import ability_text, army_text, perk_text, weather_text
from hexfront.text.bonuses import changes
from hexfront.text.officers import power_text, trait_text
from tests.own_content import write_rules
from tests.support import DATA, hexfront, position

DOCS = Path(__file__).parent.parent / "docs"
CLASSES, MOVEMENTS = get_args(UnitClass), get_args(Movement)


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def example(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def table(heading, rows):
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (heading, *rows)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]]) + "\n\n"


def unit_table(rules):
    def row(name, kind):
        span = "-".join(map(str, sorted(set(kind.range)))) if kind.armed else "-"
        notes = ["captures"] * kind.captures + ["moves or fires"] * kind.moves_or_fires
        notes += [f"carries {kind.capacity} {', '.join(kind.carries)}"] * bool(kind.capacity)
        basics = (name, kind.cost, kind.unit_class, f"{kind.move} {kind.movement}", kind.sight)
        return *basics, span, "; ".join(notes), *(kind.power.get(c) or "-" for c in CLASSES)

    heading = ("Kind", "Cost", "Class", "Move", "Sight", "Range", "Also", *CLASSES)
    return table(heading, (row(*each) for each in rules.units.items()))


def terrain_table(rules):
    def row(name, terrain):
        costs = (terrain.costs.get(movement) or "-" for movement in MOVEMENTS)
        sight = f"+{terrain.sight}" if terrain.sight else ""
        return name, *costs, terrain.cover, sight, "yes" if terrain.hides else ""

    heading = ("Terrain", *MOVEMENTS, "Cover", "Sight", "Hides")
    return table(heading, (row(*each) for each in rules.terrain.items()))


def building_table(rules):
    return table(
        ("Building", "Capture", "Income", "Cover for foot", "Other cover", "Builds", "Repairs"),
        (
            (name, b.capture, b.income, b.foot_cover, b.cover, b.builds or "-", b.repairs)
            for name, b in rules.buildings.items()
        ),
    )


def rule_set_table(_):
    rows = ((f"`{name}`", load_rules(name).description) for name in list_rules())
    return table(("Rule set", "What it is"), rows)


@pytest.mark.parametrize("make", [unit_table, terrain_table, building_table, rule_set_table])
def test_the_tables_of_the_rules_page_are_the_standard_rule_set(make):
    expected = make(load_rules())
    assert expected in page("rules.md"), f"docs/rules.md should hold:\n{expected}"


def rank_table(rules):
    rows = ((rank.title, rank.experience, changes(rank)) for rank in rules.ranks)
    return table(("Rank", "Points after the last", "Bonus"), rows)


def officer_table(rules):
    def row(name, officer):
        power = f"**{officer.power.title}.** {power_text(officer.power, rules)}"
        return f"{officer.title} (`{name}`)", trait_text(officer), power, officer.power.charge

    return table(("Officer", "Trait", "Power", "Charge"), starmap(row, rules.officers.items()))


@pytest.mark.parametrize("make", [rank_table, officer_table])
def test_the_tables_of_the_officers_page_are_those_of_frontline(make):
    expected = make(load_rules("frontline"))
    assert expected in page("officers.md"), f"docs/officers.md should hold:\n{expected}"


def army_sections(rules):
    def row(army, name):
        kind = roster_of(rules, "", army)[0][0][name]
        span = "-".join(map(str, sorted(set(kind.range)))) if kind.armed else "-"
        power = " / ".join(str(kind.power.get(each) or "-") for each in CLASSES)
        also = ["Captures."] * kind.captures + ["Moves or fires."] * kind.moves_or_fires
        also += ["Passes zones of control."] * kind.ignores_zones
        also += [f"Ammunition {kind.ammunition}."] * bool(kind.ammunition)
        also += [
            f"**{each.title}.** {ability_text(each, rules)}" for each in kind.abilities.values()
        ]
        cost = "-" if name in rules.army.excluded else kind.cost
        return (
            name,
            cost,
            kind.unit_class,
            f"{kind.move} {kind.movement}",
            span,
            power,
            " ".join(also),
        )

    heading = ("Kind", "Cost", "Class", "Move", "Range", f"Power ({' / '.join(CLASSES)})", "Also")
    return "".join(
        f"## {army.title}\n\n`{name}`. {army.description}\n\n"
        + "".join(f"- {line}\n" for line in army_text(army, rules))
        + f"\n{table(heading, (row(name, each) for each in army.units))}"
        for name, army in rules.armies.items()
    )


def perk_table(rules):
    def row(rank):
        perks = (f"**{each.title}.** {perk_text(each, rules)}" for each in rank.perks.values())
        return rank.title, rank.experience, *perks

    return table(("Rank", "Points after the last", "Either", "Or"), map(row, rules.ranks))


def weather_table(rules):
    def row(name, weather):
        rounds = (str(number) for number, each in enumerate(rules.schedule, 1) if each == name)
        return weather.title, ", ".join(rounds), weather_text(name, rules)

    heading = ("Weather", f"Rounds of every {len(rules.schedule)}", "For every side")
    return table(heading, starmap(row, rules.weather.items()))


@pytest.mark.parametrize("make", [army_sections, perk_table, weather_table])
def test_the_page_of_the_armies_has_the_numbers_of_theatre(make):
    expected = make(load_rules("theatre"))
    assert expected in page("theatre.md"), f"docs/theatre.md should hold:\n{expected}"


def test_the_examples_of_own_officers_and_own_content_load(tmp_path):
    rules = load_rules(write_rules(tmp_path, example("officers.md", "toml")))
    assert (len(rules.officers), rules.officers["pell"].power.charge) == (7, 40)
    rules = load_rules(write_rules(tmp_path, example("own-content.md", "toml")))
    assert rules.pictures.keys() == {"walker.png", "mine.png"}


def test_the_rules_page_gives_every_option_with_its_standard_value():
    listed = re.findall(r"^\| `(\w+)\.(\w+)` \| `(.*?)` \|", page("rules.md"), re.MULTILINE)
    assert set(listed) == {
        (name, key, json.dumps(value))
        for name, options in msgspec.to_builtins(load_rules()).items()
        if isinstance(options, dict) and name not in ("units", "terrain", "buildings")
        for key, value in options.items()
    }


def test_the_examples_of_abilities_load_and_the_page_has_every_effect(tmp_path):
    for text in re.findall("```toml\n(.*?)```", page("abilities.md"), re.DOTALL):
        rules = load_rules(write_rules(tmp_path, text))
        assert rules.has_abilities or rules.schedule
    assert [v for v in FORMS if f"`{v}" not in page("abilities.md")] == ["learn"]


def test_the_example_rule_set_loads(tmp_path):
    (tmp_path / "giant.toml").write_text(example("rules.md", "toml"))
    mammoth = load_rules(tmp_path / "giant.toml").units["mammoth"]
    assert (mammoth.sprite, mammoth.cost, mammoth.power["air"]) == ("tank", 24, 3)


def test_the_example_bot_beats_an_idle_player_and_gives_its_reasons(tmp_path):
    bot, duel = tmp_path / "mybot.py", DATA / "maps" / "duel-1.tmx"
    bot.write_text(example("bots.md", "python"))
    rules = ("--rules", DATA / "frozen-rules.toml")
    run = hexfront("arena", duel, "--players", f"{bot},idle", "--games", 1, "--json", *rules)
    assert [(g["winner"], g["reason"]) for g in json.loads(run.stdout)["games"]] == [
        ("red", "rout")
    ]
    assert "- worth: " in hexfront("explain", duel, "--ai", bot).stdout


def test_the_example_of_a_stored_test_passes(tmp_path):
    (tmp_path / "kill.toml").write_text(example("inspector.md", "toml"))
    assert "passed 1 of 1" in hexfront("test", tmp_path, "--ai", "wedge").stdout


@pytest.mark.parametrize(("name", "number"), [("bots.md", 1), ("learning.md", 0)])
def test_the_scripts_run_and_leave_a_replay(name, number, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(re.findall("```python\n(.*?)```", page(name), re.DOTALL)[number], {})
    assert read_save(next(tmp_path.glob("*.hexsave"))).steps


def test_the_bot_page_gives_the_fields_of_every_event_that_a_side_can_see():
    rows = re.findall(r"^\| (`[A-Z].*?) \| (.*?) \|$", page("bots.md").split("### Events")[1], re.M)
    listed = {
        name: re.findall(r"\w+", fields)
        for names, fields in rows
        for name in re.findall(r"\w+", names)
    }
    assert listed == {
        each.__name__: [name for name in each.__struct_fields__ if name != "portrait"]
        for each in get_args(public.events.Event)
        if each.__name__ != "Fired"
    }


def test_the_bot_page_names_all_of_the_public_api():
    assert [name for name in public.__all__ if not re.search(f"`{name}\\b", page("bots.md"))] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_the_commands_page_names_every_command_and_option(name):
    parameters = get_command(app).get_command(None, name).params
    flags = [flag for each in parameters for flag in each.opts if flag.startswith("--")]
    words = [f"hexfront {name}", *flags]
    pages = dict.fromkeys(("host", "join", "serve"), "network.md") | {"balance": "balance.md"}
    text = page(pages.get(name, "commands.md"))
    assert [word for word in words if word not in text] == []


def bot_from_the_page(calling, folder):
    (code,) = (c for c in re.findall("```python\n(.*?)```", page("bots.md"), re.S) if calling in c)
    (folder / "mine.py").write_text(code)
    return folder / "mine.py"


def test_the_example_of_a_term_and_a_goal_shows_both(tmp_path):
    bot = public.player(str(bot_from_the_page("extend(", tmp_path)))
    lines = "red hq 0,0", "red flak 2,0", "red howitzer 5,1", "blue tank 9,1"
    state = position("..........\n" * 3 + "\n".join(lines))
    flak, howitzer = public.ready_units(state)
    rated, cell = public.ratings(state, howitzer, bot), state.board.cell
    assert [rated[cell((c, 1))].terms.get("crowded") for c in (5, 6)] == [None, -1.5]
    view = public.View(public.view_of(state, 0), unit=flak.id, explain=True)
    assert bot.decide(view).goal.kind == "rear guard"


def test_the_example_of_a_search_takes_a_kill_and_rates_the_hexes(tmp_path):
    bot = bot_from_the_page("simulate(", tmp_path)
    (tmp_path / "kill.toml").write_text(example("inspector.md", "toml"))
    assert "passed 1 of 1" in hexfront("test", tmp_path, "--ai", bot).stdout
    shown = json.loads(hexfront("explain", "two-targets", "--ai", bot, "--json").stdout)
    for decision in shown["decisions"]:
        best = max(decision["ratings"], key=lambda rating: rating["T"])
        assert best["at"] == decision["move"]
        assert any(len(rating["terms"]) > 2 for rating in decision["ratings"])


@pytest.mark.slow
def test_the_example_of_a_search_plays_a_whole_game_and_beats_a_greedy_player(tmp_path):
    bot = str(bot_from_the_page("simulate(", tmp_path))
    assert public.play(public.load("ash-ford"), ["greedy", bot]).outcome.winners == (1,)
