"""Scratch positions and reloaded profiles; and that no inspecting changes the game."""

import random
import shutil
from pathlib import Path

import pytest

import hexfront_ai.profile
import hexfront_ai.profile.loading
from hexfront.local.game import Game
from hexfront.players.registry import parse_seat
from hexfront.players.seat import Seat
from hexfront.rules.fog.vision import sightings, view_of
from hexfront.rules.state import state_hash
from hexfront.session.match import Match
from tests.support import position, unit_at
from tests.ui.inspector.bench import FOGGY, SKIRMISH, TWO_TARGETS


def peak(bench):
    return max(bench.drawn("G").values())


def lowest_risk(bench):
    return min(bench.drawn("R").values())


def test_with_the_other_target_dragged_away_the_whole_threat_falls_on_one(bench):
    bench.watch(TWO_TARGETS)
    bench.press("w")
    bench.drag_unit((1, 5), (12, 7))
    assert lowest_risk(bench) == -7
    assert unit_at(bench.screen.scene.view, 12, 7) and unit_at(bench.state, 1, 5)
    bench.press("w")
    assert lowest_risk(bench) == -3.5
    assert unit_at(bench.screen.scene.view, 1, 5)


def test_ratings_follow_during_a_drag_and_one_undo_takes_it_all_back(bench):
    bench.watch(TWO_TARGETS)
    bench.press("w")
    screen = bench.screen
    screen.mouse_pressed(bench.pixel(1, 5), True)
    for at, risk in (((12, 7), -7), ((2, 6), -3.5), ((12, 0), -7)):
        screen.mouse_dragged(bench.pixel(*at))
        bench.calm()
        assert lowest_risk(bench) == risk
    screen.mouse_released(bench.pixel(12, 0))
    bench.press("z")
    assert unit_at(screen.scene.view, 1, 5) and lowest_risk(bench) == -3.5


def test_hp_can_be_changed_and_a_unit_removed(bench):
    bench.watch(TWO_TARGETS)
    bench.press("w", *["bracketright"] * 9)
    assert "Flak at 7,3, 10 hp" in bench.lines and "kills" not in bench.text
    bench.click(3, 3)
    bench.click("Remove")
    assert lowest_risk(bench) == 0 and not unit_at(bench.screen.scene.view, 3, 3)


def test_a_unit_cannot_be_put_where_it_could_not_stand(bench):
    bench.watch("..~..\n.....\nred tank 0,0\nblue tank 4,1")
    bench.press("w")
    for at, refusal in (((2, 0), "The unit cannot stand"), ((4, 1), "Another unit stands")):
        bench.drag_unit((0, 0), at)
        assert f"{refusal} there." in bench.lines and unit_at(bench.screen.scene.view, 0, 0)
    bench.cursor_to(1, 1)
    bench.press("m")
    assert unit_at(bench.screen.scene.view, 1, 1)


def test_under_fog_an_edit_changes_what_the_side_sees(bench):
    bench.watch(FOGGY, "veteran,veteran")
    bench.press("w")
    assert (9, 4) in bench.written("unseen")
    bench.drag_unit((9, 4), (4, 4))
    assert unit_at(bench.finding.view, 4, 4).kind == "chopper"
    bench.drag_unit((4, 4), (11, 5))
    view = view_of(bench.inspector.inspection.moment.state, 0)
    assert not unit_at(view, 11, 5) and not sightings(view)


def test_the_games_own_keys_do_nothing_to_it_during_a_what_if(bench):
    bench.battle(SKIRMISH, "human,wedge")
    bench.press("i", "w", "e", "n", "z")
    assert bench.screen.viewpoint.debug.step == 0 and not bench.screen.selected
    assert "This is not the game's position. Esc goes back to it." in bench.lines


@pytest.mark.parametrize(
    ("scene", "level"), [(SKIRMISH, "commander"), (FOGGY, "veteran")], ids=["clear", "fog"]
)
@pytest.mark.slow
def test_no_inspecting_changes_the_game_or_how_it_goes_on(bench, scene, level):
    keys = ["w", "w", "m", "m", "j", "j", "q", "5", "bracketleft", "delete", "z", "c", "1"]
    chance = random.Random(1)
    bench.watch(scene, f"{level},{level}")
    unwatched = Match(position(scene), {0: Seat(level), 1: Seat(level)})
    board, edits = bench.state.board, 0
    for _ in range(9):
        for _ in range(12):
            units = [unit.cell for unit in bench.screen.scene.view.army]
            bench.hover(*board.at(chance.choice(chance.choice([units, board.cells]))))
            bench.press(chance.choice(keys))
            assert state_hash(bench.state) == state_hash(unwatched.state)
            assert "raised" not in bench.text
        if scratch := bench.inspector.inspection.scratch:
            edits += scratch.edits
            bench.press("w")
        bench.press("period")
        unwatched.play(unwatched.ask())
    assert bench.screen.game.match.steps == unwatched.steps and edits


COUNTING_BOT = """
from hexfront import Decision, EndTurn

class Bot:
    asked = 0

    def decide(self, view):
        self.asked += 1
        if view.unit is not None and view.unit > 0:
            raise ValueError("not that one")
        return Decision([EndTurn()], memory=self.asked)
"""


def watch_seat(bench, text):
    seats = {0: parse_seat(text), 1: Seat("wedge")}
    bench.start(Game(Match(position(TWO_TARGETS), seats), watching=True))
    bench.calm()


def saved(bench, path: Path, text):
    path.write_text(text)
    bench.tick(12)
    bench.calm()


def test_a_bot_with_state_of_its_own_is_not_disturbed_and_its_faults_are_shown(bench, tmp_path):
    (tmp_path / "bot.py").write_text(COUNTING_BOT)
    watch_seat(bench, str(tmp_path / "bot.py"))
    bench.click(7, 3)
    assert "This bot does not answer for a chosen unit. This is its next decision." in bench.lines
    bench.click(1, 5)
    assert "The bot bot.py raised ValueError: not that one (bot.py, line 10)" in bench.lines
    bench.press("pagedown", "pagedown", "period")
    assert bench.screen.game.match.steps[-1].memory == 2


def test_a_term_of_your_own_is_reloaded_and_its_fault_waits_to_be_mended(bench, tmp_path):
    code = 'import hexfront\nBot = hexfront.extend("wedge", {"stay": lambda state, unit, cell: %s})'
    (bot := tmp_path / "bot.py").write_text(code % "0")
    watch_seat(bench, str(bot))
    assert "stay" not in bench.lines
    saved(bench, bot, code % "unit.health")
    assert "has a term 'stay' that, for the flak at 7,3" in bench.text
    assert "(bot.py, line 2)" in bench.text and not bench.screen.game.match.steps
    saved(bench, bot, code % "50 * (cell == unit.cell)")
    assert bench.after("stay", 1) == ["50"]
    bench.press("period")
    assert unit_at(bench.state, 7, 3).acted
    saved(bench, bot, code % "None")
    bench.press("period")
    assert bench.screen.game.match.steps[-1].forfeit


def test_saving_a_profile_changes_the_ratings_and_the_move(bench, tmp_path):
    profile = tmp_path / "mine.toml"
    profile.write_text("[geography]\npeak = 6.0")
    watch_seat(bench, f"wedge={profile}")
    saved(bench, profile, '[geography]\npeak = 2.0\n[risk]\nsaturation = "none"')
    assert (peak(bench), lowest_risk(bench)) == (2, -7)
    assert "Reloaded. They differ in" in bench.text
    bench.click("Before and after")
    assert bench.after("geography peak", 2) == ["2.0", "6.0"]
    bench.press("escape", "period")
    assert not unit_at(bench.state, 4, 4)


def test_a_profile_with_a_mistake_is_named_and_the_old_one_stays(bench, tmp_path):
    profile = tmp_path / "mine.toml"
    profile.write_text("[geography]\npeak = 5.0")
    watch_seat(bench, f"wedge={profile}")
    saved(bench, profile, "[geography]\npeek = 20.0")
    assert "peek" in bench.text and peak(bench) == 5
    saved(bench, profile, "")
    assert "peek" not in bench.text and peak(bench) == 6


def test_saving_a_bundled_profile_reloads_it_too(bench, tmp_path, monkeypatch):
    folder = shutil.copytree(hexfront_ai.profile.loading._FOLDER, tmp_path / "profiles")
    monkeypatch.setattr(hexfront_ai.profile.loading, "_FOLDER", folder)
    bench.watch(TWO_TARGETS)
    text = (folder / "wedge.toml").read_text()
    saved(bench, folder / "wedge.toml", text.replace("peak = 6.0", "peak = 11.0"))
    assert peak(bench) == 11
