import shutil

import pytest

from hexfront.errors import BadFile
from hexfront.storage.progress import (
    Feat,
    MedalTable,
    Win,
    progress_path,
    read_progress,
    record_offer,
    record_win,
)
from tests.support import DATA


def test_a_new_player_has_no_progress_and_reading_writes_nothing(home):
    assert read_progress() == MedalTable()
    assert not list(home.iterdir())


def test_format_1_stays_readable():
    shutil.copy(DATA / "progress-format-1.toml", progress_path())
    best = {"1-move-and-fight": Win("gold", 2), "1-harvest-road": Win("silver", 10)}
    assert read_progress() == MedalTable(tutorials_offered=True, best=best)


def test_only_a_better_win_replaces_the_best():
    assert record_win("raid", Win("silver", 12)) is None
    assert record_win("raid", Win("bronze", 20)) == Win("silver", 12)
    assert record_win("raid", Win("gold", 8)) == Win("silver", 12)
    assert read_progress().best == {"raid": Win("gold", 8)}


def test_a_tighter_par_takes_no_medal_away():
    record_win("raid", Win("gold", 8))
    record_win("raid", Win("silver", 7))
    assert read_progress().best["raid"] == Win("gold", 7)


def test_each_record_keeps_the_others():
    record_win("Old map, no. 2", Win("gold", 8))
    record_offer()
    record_win("raid", Win("bronze", 30))
    assert read_progress().tutorials_offered
    assert list(read_progress().best) == ["Old map, no. 2", "raid"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"version = 1\n[best.raid\n", "line 2"),
        (b"[best.raid]\nmedal = 'glod'\nrounds = 3\n", "gold"),
        (b"[best.raid]\nmedal = 'gold'\n", "rounds"),
        (b"version = 2\ntrophies = 3\n", "a newer Hexfront"),
        (b"\x00\xff\xfe\x00", "progress.toml"),
    ],
)
def test_a_damaged_file_is_reported_and_never_overwritten(content, cause):
    progress_path().write_bytes(content)
    for use in (read_progress, record_offer, lambda: record_win("raid", Win("gold", 1))):
        with pytest.raises(BadFile, match=cause):
            use()
    assert progress_path().read_bytes() == content


def test_wins_with_aids_are_kept_apart_and_never_hide_one_without():
    record_win("ford", Win("gold", 5, aided=True))
    assert read_progress().best["ford"].feat(aided=False) is None
    record_win("ford", Win("bronze", 12))
    record_win("ford", Win("silver", 8, aided=True))
    record_win("ford", Win("silver", 9))
    assert read_progress().best["ford"] == Win("silver", 9, with_aids=Feat("gold", 5))
