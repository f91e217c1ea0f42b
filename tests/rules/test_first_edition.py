"""Games that version 0.1 stored replay as they were played, and go on under today's rules.

That version made the files in `FOLDER`, from the battles in `endings.py`.
"""

import pytest
from msgspec.structs import replace

from hexfront.net.server.packing import pack_last_step, pack_present, unpack_match
from hexfront.net.server.store import StoredGame
from hexfront.review.turns import turns_of
from hexfront.rules.commands import Order
from hexfront.rules.state import EDITION, Outcome
from hexfront.session.match import Match
from hexfront.storage.saves.files import decode_save, encode_save, read_save
from tests.support import DATA, unit_at

FOLDER = DATA / "release-0.1" / "endings"


@pytest.mark.parametrize(
    ("name", "outcome", "flags"),
    [
        ("objective-undone", Outcome((0,), "round_limit"), {}),
        ("failed-on-the-way", Outcome((0,), "exit"), {"objective_#1_failed": 1}),
        ("both-drown", Outcome((1,), "rout"), {}),
        ("through-the-mines", None, {}),
        ("two-land", None, {"landed": 1}),
    ],
)
def test_a_save_that_would_now_play_otherwise_opens_whole_and_is_saved_whole(name, outcome, flags):
    record = read_save(FOLDER / f"{name}.hexsave")
    today = tuple(replace(step, edition=EDITION) for step in record.steps)
    assert Match.from_record(replace(record, steps=today)).notice
    for _ in range(2):
        match = Match.from_record(record)
        assert not match.notice and len(match.steps) == len(today)
        assert (match.state.outcome, match.state.flags) == (outcome, flags)
        assert match.state == record.present == list(turns_of(record))[-1].after
        record = decode_save(encode_save(match.record()).decode(), name)


def send_the_second_tank(match):
    match.command(Order(unit_at(match.state, 0, 0).id, match.state.board.cell((4, 0))))


def assert_only_the_first_tank_got_through(match):
    assert not match.notice and len(match.steps) == 4
    assert unit_at(match.moment(1).state, 4, 1).name == "Holt"
    assert [unit.name for unit in match.state.army.of_side(0)] == ["Holt"]


def test_an_unfinished_save_goes_on_under_todays_rules():
    match = Match.from_record(read_save(FOLDER / "through-the-mines.hexsave"))
    send_the_second_tank(match)
    saved = decode_save(encode_save(match.record()).decode(), "a save")
    assert_only_the_first_tank_got_through(Match.from_record(saved))


def test_a_hosted_game_goes_on_under_todays_rules():
    save, *steps, present = (FOLDER / "through-the-mines.hosted.jsonl").read_bytes().splitlines()
    match = unpack_match(StoredGame(save, b"", b"", present, steps, []))
    send_the_second_tank(match)
    steps.append(pack_last_step(match))
    stored = StoredGame(save, b"", b"", pack_present(match), steps, [])
    assert_only_the_first_tank_got_through(unpack_match(stored))
