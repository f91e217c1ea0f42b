"""A finished campaign offers the missions that are added to it, and stays finished otherwise."""

import pytest
from msgspec.structs import replace

from hexfront.campaign import journey, stages
from hexfront.campaign.reading import read_campaign
from hexfront.storage.journeys import Journey, Veteran, change_journey

CHOICES = '{ map = "a", choices = [{ text = "Home", next = "%s" }, { text = "On", next = "%s" }] }'
BRANCH = '{ map = "a", branches = [{ when = "flag %s", next = "%s" }], next = "%s" }'
HOLT = (Veteran("Holt", "tank", 1),)


@pytest.fixture
def written(home):
    def write(*missions, more=""):
        listed = ", ".join(each if "{" in each else f'"{each}"' for each in missions)
        levels = "[difficulties.normal]\n[difficulties.hard]"
        (file := home / "c.toml").write_text(
            f'title = "T"\nmissions = [{listed}]\n{levels}\n{more}'
        )
        return read_campaign(file)

    return write


def play_out(campaign, *, in_release=False):
    """Returns the missions played. Each leaves a veteran and the flag `alarm`."""
    played = []
    while (stage := journey.journey_of(campaign).stages[-1]).phase != "ended":
        played.append(stage.mission)
        won = replace(stages.passed(stage), veterans=HOLT, battle_flags={"alarm": 1})
        choice = next(iter(stages.choices_at(campaign, won, "normal")), None)
        stage = stages.onward(campaign, won, "normal", choice)
        if in_release:
            stage = replace(stage, finish=None, battle_flags={})
        change_journey(campaign.path, lambda _, stage=stage: Journey("normal", (stage,)))
    return "".join(played)


@pytest.mark.parametrize("in_release", [False, True])
@pytest.mark.parametrize(
    ("before", "after", "added"),
    [
        ("ab", "abcd", "cd"),
        ("ac", "abc", "b"),
        ("bd", "abcde", "eac"),
        ([CHOICES % ("", "")], [CHOICES % ("", ""), "b"], "b"),
        ("a", [BRANCH % ("alarm", "b", "end"), "b"], "b"),
        ("a", [BRANCH % ("calm", "b", "end"), "b"], ""),
    ],
)
def test_added_missions_are_offered(written, before, after, added, in_release):
    play_out(written(*before), in_release=in_release)
    assert journey.journey_of(campaign := written(*after)).stages[-1].veterans == HOLT
    assert play_out(campaign) == added


def test_a_mission_follows_only_the_ending_that_was_chosen(written):
    play_out(written(CHOICES % ("end", "end")))
    assert play_out(written(CHOICES % ("end", "b"), "b")) == ""
    assert play_out(written(CHOICES % ("b", "end"), "b")) == "b"


def test_a_question_that_is_added_is_asked(written):
    play_out(written("a"))
    assert journey.journey_of(written(CHOICES % ("b", "c"), "b", "c")).stages[-1].phase == "after"


@pytest.mark.parametrize("in_release", [False, True])
@pytest.mark.parametrize("more", ["", "[carry]\nflags = false"])
@pytest.mark.parametrize(
    "missions",
    [
        [CHOICES % ("end", ""), "b"],
        [BRANCH % ("alarm", "end", "b"), "b"],
        [BRANCH % ("hard", "b", "end"), "b"],
        [BRANCH % ("alarm", "c", "b"), "b", '{ map = "c", next = "a" }'],
    ],
)
def test_missions_that_were_passed_by_do_not_reopen_it(written, missions, more, in_release):
    assert "b" not in play_out(campaign := written(*missions, more=more), in_release=in_release)
    assert journey.set_difficulty(campaign, "hard").stages[-1].phase == "ended"
