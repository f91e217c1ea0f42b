import json
import os
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from hexfront.errors import BadFile
from hexfront.players.decision import Decision
from hexfront.players.seat import Seat
from hexfront.rules.commands import EndTurn
from hexfront.session.match import Match
from hexfront.storage.saves.encoding import SaveEncoder, checksum
from hexfront.storage.saves.files import (
    SUFFIX,
    decode_save,
    encode_save,
    is_save,
    list_saves,
    read_save,
    saves_folder,
    write_save,
)
from tests.random_games import random_command, random_match, seeds
from tests.support import hexfront, position

SCENE = """
    ......
    red tank 0,0
    red lifter 1,0
    red infantry 1,0 aboard
    blue flak 5,0
    blue town 4,0
    set fog=true title=Dawn
"""


@pytest.fixture
def record():
    match = Match(position(SCENE), {0: Seat("human"), 1: Seat("human")})
    match.command(EndTurn())
    return match.record()


@pytest.fixture
def path(tmp_path, record):
    path = tmp_path / f"dawn{SUFFIX}"
    write_save(path, record)
    return path


def put(data, key, value):
    *parents, last = (int(part) if part.isdigit() else part for part in key.split("."))
    for part in parents:
        data = data[part]
    data[last] = value


@given(seeds)
def test_a_save_gives_back_all_that_was_saved(seed):
    record = random_match(seed, steps=seed % 60).record()
    assert decode_save(encode_save(record).decode(), "a save") == record


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_laid_out_again_is_the_same_save(path, record, encoding):
    text = json.dumps(json.loads(path.read_bytes()), indent=2, sort_keys=True)
    path.write_text(text, encoding, newline="\r\n")
    assert read_save(path) == record


def test_a_save_cut_off_anywhere_says_so(record):
    text = encode_save(record).decode().rstrip()
    for length in (*range(20, 400), *range(400, len(text), 37), len(text) - 1):
        with pytest.raises(BadFile, match=r"^dawn: the save is cut off at line"):
            decode_save(text[:length], "dawn")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a Hexfront save"),
        (b"[1, 2]", "not a Hexfront save"),
        (b'{"hexfront_save": 1, "title": ?, "round": 1, "over": true}', "is damaged"),
        (b'{"hexfront_save": 1}', "lacks title, round, over, scenario"),
        (b'{"hexfront_save": 2, "shape": "new"}', "a newer Hexfront wrote it"),
        (b'{"hexfront_save": 1, "a": ' + b"[" * 99 + b"]" * 99 + b"}", "limit of 64 levels"),
        (b"[" * 100_000, "limit of 64 levels"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_what_is_not_a_save_of_ours_is_refused_and_left_alone(path, content, message):
    path.write_bytes(content)
    with pytest.raises(BadFile, match=f"dawn{SUFFIX}: .*{message}"):
        read_save(path)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("present.units.0.hp", 25, "present.units[0].hp must be a whole number from 1 to 10"),
        ("present.units.0.kind", "tnak", "present.units[0].kind: 'tnak' is not in the save's"),
        ("present.units.0.at", [9, 9], "present.units[0].at: 9,9 is off the board"),
        ("present.units.0.at", [5, 0], "another unit stands there"),
        ("present.units.0.id", 4, "4 cannot be its id"),
        ("present.units.0.side", "green", "that side is not in the game"),
        ("present.units.2.kind", "tank", "a tank cannot carry that much"),
        ("present.units.0.actde", True, "present.units[0].actde; did you mean 'acted'?"),
        (
            "present.sightings.0",
            [
                {
                    "round": 1,
                    "unit": {"id": 0, "kind": "tank", "side": "blue", "at": [4, 0], "hp": 9},
                }
            ],
            "present.sightings[0]: 0 cannot be the id of an enemy",
        ),
        ("present.to_move", "green", "present.to_move: that side is not in the game"),
        ("present.sides.red.buildings", [[2, 0]], "cannot hold a building at 2,0"),
        ("present.sides.red.out", True, "no opponent is left"),
        ("history.0.commands.0.do", "endturn", "did you mean 'end_turn'?"),
        ("scenario.board.rows", [[1, 1], [1]], "they differ in length"),
        ("scenario.rules.units.tank.range", [3, 1], "scenario.rules.units.tank.range"),
        ("players", {}, "players: there must be one for each side"),
        ("present.sides.red.funds", 999, "does not match its checksum"),
    ],
)
def test_a_damaged_value_is_named(path, key, value, message):
    data = json.loads(path.read_bytes())
    put(data, key, value)
    path.write_text(json.dumps(data))
    with pytest.raises(BadFile, match=f"dawn{SUFFIX}: ") as error:
        read_save(path)
    assert message in str(error.value)


def keys_of(data, prefix=""):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(min(len(data), 3)):
            yield f"{prefix}{key}"
            yield from keys_of(data[key], f"{prefix}{key}.")


@settings(max_examples=10)
@given(seeds)
@pytest.mark.slow
def test_a_save_edited_at_random_is_refused_or_plays_on(seed):
    dice, text = Random(seed), encode_save(random_match(seed, steps=12).record())
    keys = [key for key in keys_of(json.loads(text)) if ".rules." not in key or dice.random() < 0.1]
    values = [None, True, -1, 0, 1, 3, 10**30, 0.5, "", "blue", "tank", [], [0, 0], {}, {"a": 1}]
    refusals = 0
    for _ in range(40):
        data = json.loads(text)
        put(data, dice.choice(keys), dice.choice(values))
        del data["checksum"]
        try:
            match = Match.from_record(decode_save(json.dumps(data), "a save"))
        except BadFile:
            refusals += 1
            continue
        for _ in range(5):
            if not match.state.outcome:
                match.command(random_command(match.state, dice))
        assert decode_save(encode_save(match.record()).decode(), "again").present == match.state
    assert refusals


def test_a_save_is_known_by_its_suffix_or_its_first_words(path, tmp_path):
    assert is_save(tmp_path / f"MISSING{SUFFIX.upper()}")
    assert is_save(path.rename(tmp_path / "renamed.json"))
    (tmp_path / "map.tmj").write_text('{"orientation": "hexagonal"}')
    assert not any(is_save(each) for each in (tmp_path / "map.tmj", tmp_path, tmp_path / "none"))


def test_saves_are_listed_newest_first_damaged_ones_too(record):
    assert list_saves() == []
    for age, (name, round_) in enumerate([("new", 9), ("old", 4), ("bad", 1)]):
        path = saves_folder() / f"{name}{SUFFIX}"
        write_save(path, replace(record, present=replace(record.present, round=round_)))
        if name == "bad":
            path.write_bytes(b"\xff")
        os.utime(path, (10**9 - age, 10**9 - age))
    listed = [(each.path.stem, each.title, each.round) for each in list_saves()]
    assert listed == [("new", "Dawn", 9), ("old", "Dawn", 4), ("bad", "bad", 0)]


def test_a_listed_save_is_read_only_when_it_is_asked_about(record):
    write_save(path := saves_folder() / f"a{SUFFIX}", record)
    (entry,) = list_saves()
    path.write_text(path.read_text().replace("Dawn", "Dusk"), "utf-16")
    assert entry.title == "Dusk"


def test_a_lone_surrogate_anywhere_is_replaced_or_named(path):
    text = path.read_text()
    for key in keys_of(json.loads(text)):
        if key.count(".") > 3 or key.startswith(("scenario.rules.", "start.", "checksum")):
            continue
        data = json.loads(text)
        put(data, key, "a\ud800")
        del data["checksum"]
        with suppress(BadFile):
            assert "\\ud800" not in repr(decode_save(json.dumps(data), "a save"))
    data = json.loads(text.replace("Dawn", "Dawn \\udc80 \\ud83d\\ude00"))
    data["checksum"] = checksum({key: data[key] for key in data if key != "checksum"})
    saves_folder().mkdir()
    (saves_folder() / path.name).write_text(json.dumps(data))
    assert "Dawn \ufffd 😀" in hexfront("check", path.stem).stdout
    assert [each.title for each in list_saves()] == ["Dawn \ufffd 😀"]


def test_an_encoder_that_has_written_other_histories_gives_the_same_bytes():
    scene = position("....\n" * 4 + "red lifter 0,0\nblue lifter 3,3")
    seats = dict.fromkeys((0, 1), Seat("human"))
    match, dice, encoder = Match(scene, seats), Random(0), SaveEncoder()
    for keep in (0, 70, 20, 64):
        match.rewind(keep)
        while len(match.steps) < keep + 75:
            match.play(Decision([random_command(match.state, dice)], dice.choice([None, 1, 1])))
        record = match.record()
        assert encoder.encode(record) == encode_save(record)
        assert decode_save(encoder.encode(record).decode(), "a save") == record
