"""A game's saves, among other windows and in awkward folders."""

import json
import os
import shutil
import sys
from threading import Event

import pytest

from hexfront.authoring.library import find_map
from hexfront.authoring.text_positions import write_as_map
from hexfront.cli.opening import find_file
from hexfront.local.game import Game
from hexfront.local.save_names import save_path
from hexfront.paths import MAPS
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn
from hexfront.storage.map_paths import unpack_path
from hexfront.storage.saves.files import list_saves, read_save, saves_folder
from hexfront.storage.settings import read_settings, store_settings
from hexfront.storage.writing_thread import finish_writing, write_later
from tests.support import hexfront

DUEL = ".....\nred tank 0,0\nblue tank 4,0"
HUMANS = {0: Seat("human"), 1: Seat("human")}


def duel(folder, name="Duel.tmx"):
    folder.mkdir(exist_ok=True, parents=True)
    write_as_map(folder / name, DUEL)
    return Game.from_map(folder / name, HUMANS)


def play_rounds(client, rounds):
    for _ in range(2 * rounds):
        client.send(EndTurn())


def rounds_saved():
    return {save.path.stem: save.round for save in list_saves()}


def test_two_windows_that_continue_one_autosave_keep_both_games(tmp_path):
    play_rounds(duel(tmp_path).join(), 1)
    first, second = (Game.from_save(save_path("Autosave - Duel")).join() for _ in "ab")
    play_rounds(first, 5)
    play_rounds(second, 1)
    assert rounds_saved() == {"Autosave - Duel": 7, "Autosave - Duel (2)": 3}
    play_rounds(first, 1)
    play_rounds(second, 1)
    assert rounds_saved() == {"Autosave - Duel": 8, "Autosave - Duel (2)": 4}


def test_a_window_that_was_open_first_leaves_a_later_ones_progress_alone(tmp_path):
    play_rounds(first := duel(tmp_path).join(), 1)
    play_rounds(Game.from_save(save_path("Autosave - Duel")).join(), 5)
    play_rounds(first, 1)
    assert rounds_saved() == {"Autosave - Duel": 7, "Autosave - Duel (2)": 3}


def test_each_window_stores_only_the_settings_that_it_changed():
    store_settings(volume=10)
    store_settings(animation="fast")
    assert (read_settings().volume, read_settings().animation) == (10, "fast")


def test_play_goes_on_while_the_disk_is_slow_and_the_last_turn_is_saved(tmp_path):
    client, disk = duel(tmp_path).join(), Event()
    write_later(disk.wait)
    try:
        play_rounds(client, 3)
        assert not saves_folder().exists()
    finally:
        disk.set()
    assert rounds_saved() == {"Autosave - Duel": 4}


def test_an_autosave_that_failed_meanwhile_is_told_and_tried_again(tmp_path):
    saves_folder().write_text("a file where the folder should be")
    client = duel(tmp_path).join()
    client.send(EndTurn())
    finish_writing()
    client.send(EndTurn())
    told = [update.autosave_problem for update in iter(client.next_update, None)]
    assert "cannot be written" in "".join(told) and "cannot be written" in client.autosave()
    saves_folder().unlink()
    assert (client.autosave(), rounds_saved()) == ("", {"Autosave - Duel": 2})


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux takes any bytes for a name")
def test_a_map_whose_path_is_not_utf_8_is_saved_rescued_and_found_again(tmp_path):
    folder, name = tmp_path / os.fsdecode(b"Jos\xe9 100%41"), os.fsdecode(b"gu\xe9.tmx")
    game = duel(folder, name)
    play_rounds(client := game.join(), 1)
    assert client.autosave() == ""
    for path in (game.save("Mine"), game.rescue()):
        assert read_save(path).map_file == str(folder / name)
        assert Game.from_save(path).match.state == game.match.state
    assert hexfront("list").exit_code == 0


def test_a_save_names_no_folder_of_its_user(home, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    games = {
        "bundled:skirmish/ash-ford.tmx": Game.from_map(find_map("ash-ford")),
        "yours:pack/Duel.tmx": duel(home / "maps" / "pack"),
        "home:Desktop/Duel.tmx": duel(tmp_path / "Desktop"),
    }
    for written, game in games.items():
        path = game.save("Mine")
        assert json.loads(text := path.read_text())["map_file"] == written
        assert not any(str(folder) in text for folder in (home, tmp_path, MAPS.parent))
        assert read_save(path).map_file == game.match.map_file


def test_a_bundled_map_of_another_install_is_found_in_this_one(tmp_path):
    ours = MAPS / "skirmish" / "ash-ford.tmx"
    assert unpack_path(r"C:\Users\Me\hexfront\maps\skirmish\ash-ford.tmx") == str(ours)
    (folder := tmp_path / "maps" / "skirmish").mkdir(parents=True)
    copy = shutil.copy(ours, folder)
    assert unpack_path(copy) == str(ours)
    (folder / ours.name).write_text("changed")
    assert unpack_path(copy) == copy


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("किला", "किला"),
        ("น้ำ", "น้ำ"),
        ("می\u200cروم", "می\u200cروم"),
        ("e\u0301te\u0301", "été"),
        ("NUL", "NUL game"),
        ("a\udc80b", "a b"),
    ],
)
def test_a_name_keeps_its_letters_in_any_script(tmp_path, typed, kept):
    path = duel(tmp_path).save(typed)
    assert path.stem == kept and find_file(kept) == path


def test_a_save_is_listed_and_found_whatever_its_case_or_its_order_of_keys(tmp_path):
    data = json.loads(duel(tmp_path).save("plain").read_bytes())
    (saves_folder() / "sorted.hexsave").write_text(json.dumps(data, sort_keys=True, indent=1))
    (upper := saves_folder() / "UP.HEXSAVE").write_text(json.dumps(data))
    (saves_folder() / "._plain.hexsave").write_bytes(b"\0\5\x16\7")
    listed = json.loads(hexfront("list", "--json").stdout)["saves"]
    assert {(each["name"], each["title"], each["round"]) for each in listed} == {
        (name, "Duel", 1) for name in ("plain", "sorted", "UP")
    }
    assert {find_file(name) for name in ("UP", "up", "UP.HEXSAVE", "up.hexsave")} == {upper}
