"""The stored run, what it unlocks, and the arena's expeditions."""

import json

import pytest
from msgspec.structs import replace

from hexfront.errors import BadFile
from hexfront.expedition import logbook
from hexfront.expedition.unlocks import open_tiers, open_variants, opened_by_last
from hexfront.players.seat import Seat
from hexfront.storage.expeditions import Entry, logbook_file
from tests.expedition.support import OUTSET, kept_battle, win_the_run
from tests.support import DATA, hexfront


def test_a_win_is_entered_once_and_opens_a_tier_and_a_variant():
    assert (open_tiers(()), open_variants((), "wardens")) == (["outing", "march"], ["line"])
    (entry,) = entries = win_the_run().entries
    assert (entry.won, entry.victories, entry.aided) == (True, 6, False)
    assert opened_by_last(entries) == (["hard_going"], ["siege"])
    assert open_variants(entries, "lancers") == ["spear"]
    assert logbook.begin(OUTSET).entries == entries


def test_a_loss_opens_nothing_and_a_gentle_win_no_tier():
    lost, gentle = Entry(OUTSET, False, 5, 9), Entry(replace(OUTSET, tier="outing"), True, 6, 9)
    assert opened_by_last([lost]) == ([], [])
    assert opened_by_last([lost, gentle]) == ([], ["siege"])


def test_only_the_first_ending_of_this_runs_own_battle_counts():
    logbook.begin(OUTSET)
    earlier = kept_battle()
    logbook.begin(OUTSET)
    battle = kept_battle()
    assert not logbook.record_battle(earlier)
    assert logbook.record_battle(battle) and not logbook.record_battle(battle)
    book = logbook.read_logbook()
    assert (len(book.run.battles), book.run.aided, len(book.entries)) == (1, False, 1)


@pytest.mark.parametrize(
    ("change", "counts"),
    [
        ({"aids": ("hint",)}, True),
        ({"debugged": True}, False),
        ({"seats": {0: Seat("marshal"), 1: Seat("idle")}}, False),
    ],
)
def test_help_marks_the_run_and_tampering_leaves_the_battle_due(change, counts):
    logbook.begin(OUTSET)
    assert logbook.record_battle(replace(kept_battle(), **change)) == counts
    assert logbook.read_logbook().run.aided


def test_a_window_that_is_behind_changes_nothing():
    stale = logbook.begin(OUTSET).run
    logbook.record_battle(kept_battle())
    richer = replace(stale, stage=replace(stale.stage, funds=99))
    assert len(logbook.keep(stale, richer).run.battles) == 1


def test_a_damaged_file_is_left_alone_and_mended_from_its_spare():
    book, file = logbook.begin(OUTSET), logbook_file()
    file.path.write_bytes(cut := file.path.read_bytes()[:200])
    with pytest.raises(BadFile, match="cut off or damaged"):
        logbook.begin(OUTSET)
    assert file.path.read_bytes() == cut
    file.mend()
    assert logbook.read_logbook() == book


def test_an_edit_that_names_what_there_is_not_is_refused():
    logbook.begin(OUTSET)
    data = json.loads(logbook_file().path.read_text())
    del data["checksum"]
    data["run"]["routes"][0]["ground"] = "moon"
    logbook_file().path.write_text(json.dumps(data))
    with pytest.raises(BadFile, match="no ground 'moon'"):
        logbook.read_logbook()


def test_a_run_that_was_stored_in_format_1_goes_on():
    logbook_file().path.parent.mkdir()
    logbook_file().path.write_bytes((DATA / "expeditions-format-1.json").read_bytes())
    assert logbook.record_battle(kept_battle())
    book = logbook.read_logbook()
    assert (len(book.run.battles), [each.won for each in book.entries]) == (3, [True])


@pytest.mark.slow
def test_the_arena_reports_as_for_a_campaign_and_idle_wins_no_battle():
    options = "--players", "idle", "--games", 2, "--jobs", 1, "--armies", "Menders", "--json"
    report = json.loads(hexfront("arena", "expedition", *options).stdout)["campaign"]
    assert (report["difficulty"], report["completed"]["count"]) == ("march", 0)
    assert [(row["mission"], row["wins"]["count"]) for row in report["missions"]] == [("day 1", 0)]
    assert "battery" in {each["kind"] for each in report["runs"][0]["battles"][0]["deployed"]}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--difficulty", "mrach"], "did you mean 'march'"),
        (["--armies", "lancer"], "did you mean 'lancers'"),
        (["--rules", "standard"], "an expedition runs alone"),
    ],
)
def test_the_arena_names_a_mistake(options, words):
    assert words in hexfront("arena", "expedition", "--players", "idle", *options).stderr
