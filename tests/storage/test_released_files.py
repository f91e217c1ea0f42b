"""Files that release 0.1 wrote or read, and what it made of them. They are never made again."""

import json
import shutil

import pytest

from hexfront.files.checked import overlay, read_toml
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.commands import Order
from hexfront.session.match import Match
from hexfront.storage.progress import Win, read_progress
from hexfront.storage.rulesets import load_rules
from hexfront.storage.saves.files import read_save
from hexfront.storage.settings import read_settings
from hexfront.storage.skirmishes import Score, read_skirmishes, record_skirmish
from tests.support import DATA, hexfront, units_of

RELEASE = DATA / "release-0.1"
EXPECTED = json.loads((RELEASE / "expected.json").read_text())


def opened(name):
    return Match.from_record(read_save(RELEASE / f"{name}.hexsave"))


@pytest.mark.parametrize("name", EXPECTED["saves"])
def test_a_save_opens_with_its_history_its_players_and_their_settings(name):
    match, expected = opened(name), EXPECTED["saves"][name]
    assert not match.notice and not match.missing
    assert [seat.name for seat in match.seats.values()] == expected["players"]
    assert (match.state.round, len(match.steps)) == (expected["round"], expected["steps"])
    assert units_of(match.state) == expected["units"]


def two_rounds_later(name):
    """The match refuses any illegal command."""
    match, last = opened(name), EXPECTED["saves"][name]["round"] + 2
    while match.state.round < last and not match.state.outcome:
        match.play(match.ask())
    return match


@pytest.mark.parametrize("name", EXPECTED["saves"])
def test_a_save_plays_on_from_mid_turn(name):
    """The levels may play better than they did, so their moves are not compared."""
    steps = two_rounds_later(name).steps[EXPECTED["saves"][name]["steps"] :]
    assert any(isinstance(command, Order) for step in steps for command in step.commands)


def test_wedge_and_the_sparring_partners_play_on_as_pinned():
    """Not as in the release, whose R missed an attacker behind its own friend."""
    assert (
        units_of(two_rounds_later("three-sides").state) == EXPECTED["three-sides two rounds later"]
    )


@pytest.mark.parametrize("options", EXPECTED["games"])
@pytest.mark.slow
def test_a_bot_a_profile_and_a_rule_set_still_play(options, monkeypatch, tmp_path):
    monkeypatch.chdir(RELEASE)
    one_game = ["--games", 1, "--rounds", 8, "--jobs", 1, "--json", "--save", tmp_path]
    run = hexfront("arena", DATA / "maps" / "duel-2.tmx", *options.split(), *one_game)
    (game,) = json.loads(run.stdout)["games"]
    assert not game["forfeits"]
    if "veteran" not in options:
        assert units_of(read_save(next(tmp_path.iterdir())).present) == EXPECTED["games"][options]


@pytest.mark.parametrize("name", ["profile.toml", "short-profile.toml"])
def test_every_value_of_a_profile_is_kept(name):
    written = read_toml(RELEASE / name)
    settings = make_player(Seat("veteran", written)).settings
    assert overlay(settings, written) == settings


def test_a_rule_set_keeps_its_own_numbers():
    rules = load_rules(RELEASE / "house-rules.toml")
    assert (rules.units["mammoth"].cost, rules.units["mammoth"].power["air"]) == (24, 3)
    assert (rules.economy.draw, rules.buildings["town"].capture) == (4, 12)


def test_every_setting_is_kept(home):
    shutil.copy(RELEASE / "settings.toml", home)
    settings = read_settings()
    assert (settings.volume, settings.interface_scale, settings.animation) == (35, 125, "fast")
    assert (settings.window_width, settings.window_height) == (1600, 900)
    assert settings.full_screen and not settings.danger_overlay and not settings.warn_of_idle_units


def test_every_medal_is_kept(home):
    shutil.copy(RELEASE / "progress.toml", home)
    progress = read_progress()
    assert progress.tutorials_offered
    assert progress.best == {"1-move-and-fight": Win("gold", 2), "3-long-meg": Win("bronze", 19)}


def test_scores_stay_as_they_were_beside_a_win_with_aids(home):
    shutil.copy(RELEASE / "skirmishes.toml", home)
    record_skirmish("Ash Ford", "veteran", "won", 3, aided=True)
    assert read_skirmishes().maps == {
        "Ash Ford": {"veteran": Score(won=2, lost=1, fastest=11, won_aided=1)},
        "Random maps": {"recruit and veteran-aggressive": Score(drawn=1)},
    }
