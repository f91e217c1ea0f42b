"""Campaigns under `list`, `check` and `arena`."""

import json

import pytest

from hexfront.campaign.library import list_campaigns
from tests.river import write_river
from tests.support import hexfront


@pytest.fixture
def file(home):
    return write_river(home / "maps" / "river")


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_list_gives_each_campaigns_name_and_missions(file):
    listed = {c["name"]: c for c in json.loads(hexfront("list", "--json").stdout)["campaigns"]}
    assert listed["river"]["missions"] == ["ford", "village", "keep"]
    assert listed["river"]["title"] == "Over the River"


@pytest.mark.slow
def test_the_manuals_campaign_and_the_bundled_ones_have_no_fault(file):
    names = [entry.name for entry in list_campaigns()]
    assert {"river", "salt-road"} <= set(names)
    for name in names:
        assert hexfront("check", name).stdout.startswith(f"{name}: ok\n")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('next = "keep"', 'next = "kepe"', "did you mean 'keep'"),
        ('when = "flag supplies"', 'when = "flag suplies"', 'Did you mean "supplies"?'),
        ('"howitzer"', '"howitser"', "did you mean 'howitzer'"),
        ('"recruit"', '"recruit."', "did you mean 'recruit'"),
        ("question", "qeustion", "did you mean 'question'"),
        ("village.tmx", "vilage.tmx", "There is no file"),
        ("(red tank)", "(holt.png)", "holt.png"),
        ('map = "village.tmx"', 'map = "village.tmx"\nname = "ford"', "two missions are called"),
    ],
)
def test_check_names_a_mistake(file, old, new, words):
    rewrite(file, old, new)
    assert words in hexfront("check", file).stdout


def test_check_warns_where_veterans_would_fight_without_their_ranks(file):
    rewrite(file.with_name("marsh.toml"), 'based_on = "frontline"', "")
    assert "warning: mission 'keep': its rules have no ranks" in hexfront("check", file).stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(file, encoding):
    text = file.read_text().replace("Over the River", "Über den Fluß")
    file.write_text(text.replace("keep.tmx", r".\\Keep.TMX"), encoding, newline="\r\n")
    assert hexfront("check", "river").stdout.startswith('river: ok\n  "Über den Fluß"')


@pytest.mark.parametrize(("choice", "way"), [(1, ["village", "keep"]), (2, ["keep"])])
def test_the_arena_plays_one_through(file, choice, way):
    options = "--players", "wedge", "--games", 1, "--jobs", 1, "--choices", choice, "--json"
    (run,) = json.loads(hexfront("arena", "river", *options).stdout)["campaign"]["runs"]
    assert run["completed"]
    assert [each["mission"] for each in run["battles"]] == ["ford", *way]
    assert [each["name"] for each in run["battles"][1]["deployed"]] == ["Holt"]
