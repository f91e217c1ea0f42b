"""A rival is a level under a profile, and is seated as any player is."""

from itertools import pairwise

import pytest

from hexfront.players.registry import make_player, parse_seat
from hexfront.players.rivals import rivals
from hexfront.players.seat import Seat


def settings_of(name, settings=None):
    return make_player(Seat(name, settings or {})).settings


def test_the_ladder_rises_to_marshal_and_no_two_share_a_style():
    assert len({settings_of(name)["personality"] for name in rivals()}) == len(rivals()) == 8
    assert all(low.rating < high.rating for low, high in pairwise(rivals().values()))
    assert settings_of([*rivals()][-1]) == settings_of("marshal")


@pytest.mark.parametrize("name", rivals())
def test_no_rival_leaves_more_to_chance_than_veteran(name):
    own, usual = settings_of(name), settings_of("veteran")
    assert all(own[table]["whim"] <= usual[table]["whim"] for table in ("place", "purchases"))


def test_a_users_settings_are_laid_over_a_rivals_own(tmp_path):
    (tmp_path / "mine.toml").write_text("[Risk]\nkill = 3.0\n")
    expected = settings_of("wren")
    expected["risk"]["kill"] = 3.0
    assert make_player(parse_seat(f" Wren={tmp_path / 'mine.toml'}")).settings == expected
