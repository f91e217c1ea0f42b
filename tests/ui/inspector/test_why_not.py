"""Why not there, what each piece is worth, and numbers that can be read."""

from itertools import combinations

import pytest

from hexfront.players.wording import figure
from hexfront.rules.commands import Order
from tests.ai.test_reasons import GUN_AND_BAIT, LANE
from tests.ui.inspector.bench import SKIRMISH

WIDE = "\n".join(["." * 26] * 18) + SKIRMISH[SKIRMISH.index("\n    red hq") :]


def test_a_click_draws_the_plan_that_goes_there_and_the_reply_that_refutes_it(bench):
    bench.watch(GUN_AND_BAIT.replace("red infantry 0,0", ""), "marshal,idle")
    bench.click(7, 1)
    answer = bench.inspector.inquiry.why_not.result.answer
    assert {"Why not 7,1?", answer.sentence, "the searched reply"} <= set(bench.lines)
    assert answer.lead < 0 and bench.after(answer.terms[0].label)
    assert "1. howitzer at 10,1: attack tank at 7,1 from 10,1" in bench.text.replace("2. ", "1. ")
    assert "lost" in bench.plates() and (3, 1) in bench.written("1")
    bench.press("escape")
    assert bench.drawn("T") and "lost" not in bench.plates()


@pytest.mark.parametrize("player", ["veteran", "marshal"])
def test_the_smallest_window_shows_t_the_largest_terms_and_their_basis(bench, player):
    bench.resize(800, 500)
    bench.watch(SKIRMISH, f"{player},idle")
    decision = bench.finding.decision
    row = next(row for row in decision.ratings.rows() if row.cell == bench.finding.chosen)
    terms = {name: value for name, value in row.terms.items() if name != "G and R set aside"}
    total = next(place for place, line in enumerate(bench.lines) if line.startswith("T  "))
    places = [bench.lines.index(name) for name in sorted(terms, key=lambda n: -abs(terms[n]))[:3]]
    assert bench.lines[total + 1] == figure(row.T) and [total, *places] == sorted([total, *places])
    assert all(words[1:] in bench.text for words in (decision.aim, "Goal: ", *decision.basis))


def test_r_that_rests_on_a_friend_says_so(bench):
    bench.watch(LANE % 1, "wedge,idle")
    bench.hover(4, 1)
    assert "R is 0 only while infantry at 5,1 survives." in bench.text
    bench.click(4, 1)
    assert "the attacks that follow if infantry at 5,1 falls" in bench.lines


def test_the_layer_of_worths_marks_each_piece_and_tells_why(bench):
    bench.watch(SKIRMISH, "veteran,idle")
    bench.click("Worth")
    worths = [piece for piece in bench.inspector.inquiry.worths.result if piece.hexes]
    assert len(worths) == 14 and len(bench.plates()) > 8
    bench.hover(7, 2)
    tank = next(piece for piece in worths if piece.label == "blue tank at 7,2")
    assert bench.after("Blue tank at 7,2", 2) == [figure(tank.value), tank.children[0].label]


def test_a_humans_move_is_one_click_from_its_refutation(bench):
    bench.battle(GUN_AND_BAIT, "human,idle")
    bench.screen.give(Order(0, bench.state.board.cell((7, 1))))
    bench.calm()
    bench.window.replay(bench.screen.game)
    bench.screen.go_to(0)
    bench.click("Menu")
    bench.click("Inspect")
    bench.click("Weigh the move played")
    assert "Why not 7,1?" in bench.lines and "lost" in bench.plates()


@pytest.mark.parametrize("size", [(800, 500), (1280, 720)])
def test_the_reach_is_framed_and_all_its_numbers_stand_clear(bench, size):
    from hexfront.ui.inspector.clutter import ink_of

    bench.resize(*size)
    bench.watch(WIDE, "veteran,idle")
    bench.press("g", "r", "c", "c")
    bench.tick(20)
    scene, cells = bench.screen.scene, bench.finding.places
    assert all(scene.camera.area.holds(scene.pixel_of(cell)) for cell in cells)
    written = [sprite for sprite in bench.sprites() if sprite.picture in bench.words]
    on_reach = [sprite for sprite in written if scene.grid.cell_at((sprite.x, sprite.y)) in cells]
    assert len(on_reach) >= 0.95 * 4 * len(cells)
    overlaps = (ink_of(one).overlap(ink_of(other)) for one, other in combinations(on_reach, 2))
    assert not any(box.width and box.height for box in overlaps)


def test_framing_gives_way_to_the_users_zoom_and_gives_the_board_back(bench):
    bench.watch(WIDE, "veteran,idle")
    assert bench.sprites()  # which lays the panels out
    bench.calm()
    camera = bench.screen.scene.camera
    assert not camera.fitted
    bench.press("f", "period")
    assert camera.fitted
    bench.click("Frame")
    assert not camera.fitted
    bench.driver.patient = False
    bench.driver.press("i")
    bench.tick()
    assert camera.fitted
