"""The exported position, `explain` and its picture tell the same as the window."""

import json

import pytest
from PIL import Image, ImageChops

from hexfront.paths import MAPS
from tests.support import hexfront, words_of
from tests.ui.inspector.bench import FOGGY, SKIRMISH, TWO_TARGETS


def exported_command(bench, home):
    bench.press("f12")
    assert "The position is exported" in bench.lines
    bench.press("enter")
    newest = max((home / "exports").iterdir(), key=lambda folder: int(folder.name.split("-")[-1]))
    return words_of((newest / "command.txt").read_text())[1:]


def assert_explain_agrees(bench, home):
    board, ratings = bench.state.board, bench.finding.decision.ratings
    result = hexfront(*exported_command(bench, home), "--json")
    assert result.exit_code == 0, result.stderr
    explained = json.loads(result.stdout)["decisions"][0]
    assert {tuple(r["at"]): (r["G"], r["R"], r["T"], r["terms"]) for r in explained["ratings"]} == {
        board.at(row.cell): (row.G, row.R, row.T, row.terms) for row in ratings.rows()
    }
    assert explained["text"].capitalize() in bench.lines


@pytest.mark.parametrize("level", ["wedge", "veteran", "commander"])
@pytest.mark.parametrize("scene", [SKIRMISH, FOGGY], ids=["clear", "fog"])
@pytest.mark.slow
def test_an_export_in_mid_turn_gives_the_same_ratings(bench, home, scene, level):
    bench.watch(scene, f"{level},{level}")
    bench.press("pagedown", "period")
    assert any(unit.acted for unit in bench.state.army)
    assert_explain_agrees(bench, home)


@pytest.mark.slow
def test_so_does_that_of_a_chosen_unit_and_of_a_what_if(bench, home):
    bench.watch(SKIRMISH, "veteran,commander")
    bench.click(9, 4)
    assert_explain_agrees(bench, home)
    bench.press("w")
    bench.drag_unit((3, 4), (7, 5))
    assert_explain_agrees(bench, home)
    assert len(list((home / "exports").iterdir())) == 2


def test_an_export_that_fails_says_why(bench, home):
    (home / "exports").write_text("in the way")
    bench.watch(TWO_TARGETS)
    bench.press("f12")
    assert "The position was not exported" in bench.lines and "exports" in bench.text


def test_explains_json_holds_the_windows_words(bench, home):
    bench.watch(TWO_TARGETS, "commander,commander")
    reasons = [name.split(" > ")[-1] for name in bench.buttons if "tried > " in name]
    threats = [line for line in bench.lines if "of its attack" in line or "shared among" in line]
    text = " ".join(hexfront(*exported_command(bench, home), "--json").stdout.split())
    assert reasons and threats
    assert [w for w in reasons + threats if w not in text and not w.endswith(" more")] == []


def test_explains_picture_shows_the_ratings_between_two_panels(bench, tmp_path):
    from hexfront.ui.inspector.palette import CHOSEN, THREAT, WEDGE

    scene, pictures = MAPS / "examples/two-targets.tmx", []
    for unit in ("7,3", "1,5"):
        assert (
            hexfront("explain", scene, "--unit", unit, "--png", tmp_path / "a.png").exit_code == 0
        )
        pictures.append(Image.open(tmp_path / "a.png").convert("RGB"))
    colours = {colour for _, colour in pictures[0].getcolors(1 << 24)}
    assert {CHOSEN[:3], WEDGE[:3], THREAT[:3]} <= colours
    left, _, right, _ = ImageChops.difference(*pictures).getbbox()
    assert left < 100 and right > pictures[0].width - 100
