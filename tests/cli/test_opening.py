import shutil

import pytest
from msgspec.structs import replace

from hexfront.cli.opening import open_match
from hexfront.errors import BadFile, WrongUsage
from hexfront.players.seat import Seat
from hexfront.storage.saves.files import saves_folder, write_save
from tests.support import DATA

DUEL = DATA / "maps" / "duel-1.tmx"


def names(opened):
    return [seat.name for seat in opened.match.seats.values()]


def map_suggesting(players, folder):
    shutil.copytree(DATA / "maps" / "tiles", folder / "tiles")
    head, tileset, rest = DUEL.read_text().partition("<tileset")
    properties = f'<properties><property name="players" value="{players}"/></properties>'
    (folder / "duel.tmx").write_text(head.partition("<properties")[0] + properties + tileset + rest)
    return folder / "duel.tmx"


def test_typed_players_come_before_the_maps_and_the_maps_before_the_defaults(tmp_path):
    path = map_suggesting("recruit,human", tmp_path)
    assert names(open_match(path, "idle", default_players="human,veteran")) == ["idle", "idle"]
    assert names(open_match(path, default_players="human,veteran")) == ["recruit", "human"]
    assert names(open_match(DUEL, default_players="human,veteran")) == ["human", "veteran"]
    assert names(open_match(path, default_players="wedge")) == ["wedge", "wedge"]


def test_a_map_never_loads_a_bot_from_a_file(tmp_path, monkeypatch):
    (tmp_path / "bot.py").write_text("open('loaded', 'w').close()")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadFile, match=r"bot\.py"):
        open_match(map_suggesting("human,bot.py", tmp_path))
    assert not (tmp_path / "loaded").exists()


def test_a_save_opens_by_name_with_its_own_players_and_rules_after_its_map_is_gone(tmp_path):
    (tmp_path / "cheap.toml").write_text("[units.tank]\ncost = 1")
    path = map_suggesting("human,greedy", tmp_path)
    match = open_match(path, rules=str(tmp_path / "cheap.toml")).match
    write_save(saves_folder() / "evening.hexsave", match.record())
    shutil.rmtree(tmp_path)
    opened = open_match("evening", default_players="human,veteran")
    assert (names(opened), opened.match.state) == (["human", "greedy"], match.state)
    assert opened.match.state.rules.units["tank"].cost == 1
    assert names(open_match("evening", default_players="wedge")) == ["wedge", "greedy"]
    with pytest.raises(WrongUsage, match="holds its own rules"):
        open_match("evening", rules="basic")


def test_a_save_with_a_bot_from_a_file_needs_players_only_to_play_on(tmp_path):
    seats = {0: Seat("human"), 1: Seat("bot.py", from_file=True)}
    write_save(tmp_path / "game.hexsave", replace(open_match(DUEL).match.record(), seats=seats))
    with pytest.raises(BadFile, match=r"blue: bot\.py: .*name it again"):
        open_match(tmp_path / "game.hexsave")
    assert names(open_match(tmp_path / "game.hexsave", "human,idle")) == ["human", "idle"]
    assert names(open_match(tmp_path / "game.hexsave", need_players=False)) == ["human", "bot.py"]
