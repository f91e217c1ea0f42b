"""No term of T is opaque: its parts name units and buildings, are true, and sum to the choice.

Nothing here depends on the fitted weights, beyond that a unit is worth something.
"""

import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import hexfront
from hexfront.players.decision import SET_ASIDE
from hexfront.players.explanation import explain_why_not
from hexfront.players.guard import _check_explanation
from hexfront.players.protocol import View
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.players.why_not import why_not
from hexfront.players.wording import describe_screen
from hexfront.rules.commands import Order
from hexfront.session.foresight import foresee
from hexfront.sim.position import StepAction
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.levels.meanings import MEANINGS
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.known_replies import recall_replies
from hexfront_ai.planning.layout import search_for
from hexfront_ai.planning.planner import Planner
from hexfront_ai.profile.features import FIRST_PRICE, FIRST_SIDE
from hexfront_ai.profile.loading import load_profile
from hexfront_ai.strategy.memory import Memory, recall, store
from tests.ai.support import all_reasons, decision_for, match_of, play_turn, rating_at
from tests.ai.test_marshal import SKIRMISH, reason
from tests.random_abilities import gifted_battle
from tests.random_games import random_battle
from tests.support import position, unit_at

QUICK = "marshal", {"search": {"budget": 80, "phases": 2}}
"""A small budget at which the enemy still searches its reply."""

GUN_AND_BAIT = """
    ...............
    ...............
    ...............
    red tank 3,1 hp=2
    red infantry 0,0
    blue howitzer 10,1 stance=hold
    blue infantry 14,2
"""
# The infantry is all that stands between the enemy's tanks and the lane behind it.
LANE = """
    xxxxxxxxxxxx
    ============
    xxxxxxxxxxxx
    red howitzer 1,1
    red infantry 5,1 hp=%d stance=hold
    blue tank 7,1 hp=5
    blue howitzer 8,1 hp=5
"""


def ask(match, **question):
    view = replace(match.view(match.now, explain=True), **question)
    return view.state, match.bots[view.state.to_move].decide(view)


def ask_why_not(text, player, unit, hex_):
    state = position(text)
    mover, cell = state.army.at(state.board.cell(unit)), state.board.cell(hex_)
    view, decision = ask(match_of(state, player, "idle"), unit=mover.id, why_not=cell)
    return view, decision, why_not(view, decision, decision.commands[0], cell)


def total(reasons):
    return sum(each.value or 0 for each in reasons)


def planner_for(state, player="marshal"):
    profile, squad = load_profile(player), state.army.of_side(state.to_move)
    battle = BattleIndex(state, profile.goals, profile.value)
    return Planner(SearchCache(state.scenario, profile), battle, profile, Memory(), squad)


@pytest.mark.parametrize("seed", range(8))
def test_a_ledger_sums_to_the_score_and_leaves_no_feature_of_a_piece_over(seed):
    planner = planner_for(random_battle(seed, fog=False))
    trace = planner.trace(planner.improve((), 2, seed, False))
    ledger = trace.ledger
    parts = ledger.units, ledger.bought, ledger.sites, ledger.rest
    assert sum(each.sum() for each in parts) == pytest.approx(trace.score)
    prices = ledger.rest[FIRST_PRICE : len(planner.ctx.fitted)]
    assert np.allclose(ledger.rest[:FIRST_SIDE], 0) and np.allclose(prices, 0)


def test_t_differs_between_hexes_as_the_plans_scores_do():
    match = match_of(position(SKIRMISH), QUICK, "idle")
    view, decision = ask(match)
    plan, memory = decision.plans[0].commands, recall(decision.memory)
    profile = match.bots[0].profile
    battle = BattleIndex(view, profile.goals, profile.value)
    squad = [view.army.get(each.unit) for each in plan if isinstance(each, Order)]
    cache = SearchCache(view.scenario, profile)
    planner = Planner(cache, battle, profile, memory, squad, memory.builders)
    gaps = [
        planner.trace_searched((row.order or Order(decision.unit.id, row.cell), *plan[1:])).score
        - row.T
        for row in decision.ratings.rows()
        if row.cell != plan[0].to
    ]
    assert len(gaps) > 3 and np.ptp(gaps) < 1e-6


@pytest.mark.parametrize("player", ["veteran", "commander", QUICK])
@pytest.mark.parametrize("seed", range(2))
def test_each_term_has_a_meaning_or_is_a_clause_that_names_its_own_hexes(player, seed):
    match = match_of(position(SKIRMISH + "set points_to_win=1", seed), player, "idle")
    name, clauses = match.state.board.name, 0
    for ratings in filter(None, (decision.ratings for decision in play_turn(match))):
        for term in ratings.terms:
            note = ratings.notes[term]
            assert note.meaning == MEANINGS[term] if term in MEANINGS else note.part_of
            assert all(name(cell) in term for cell in note.hexes)
            clauses += bool(note.hexes)
        for row in ratings.rows():
            sizes = {term: abs(value) for term, value in row.terms.items() if term != SET_ASIDE}
            sums = [sizes.pop(term) for term in [*sizes] if term.startswith("smaller changes")]
            assert max(sums, default=0) <= max([0.15, *sizes.values()])
    assert clauses or player == "veteran"


def test_a_hex_under_a_gun_says_that_the_unit_is_lost_there():
    state = position(GUN_AND_BAIT)
    terms = rating_at(state, decision_for(state, QUICK, 3, 1), 7, 1).terms
    assert "tank at 3,1 is lost in the greedy reply" in terms


def test_the_danger_to_a_crowned_unit_names_it():
    state = position(GUN_AND_BAIT.replace("hp=2", "vip"))
    terms = rating_at(state, decision_for(state, QUICK, 3, 1), 7, 1).terms
    assert terms["crowned tank at 3,1 is in more danger"] < 0


@pytest.mark.parametrize("seed", range(4))
def test_what_a_clause_says_of_hp_is_what_the_rules_give(seed):
    view, decision = ask(match_of(position(SKIRMISH, seed), QUICK, "idle"), unit=0)
    plan, checked = decision.plans[0].commands, 0
    for row in decision.ratings.rows():
        line = foresee(view, (row.order or Order(0, row.cell), *plan[1:]), ())
        for term in row.terms if len(line.moves) == len(plan) else ():
            if said := re.search(r"at (\d+),(\d+) is left with (\d+) hp", term):
                unit = view.army.at(view.board.cell((int(said[1]), int(said[2]))))
                assert line.moves[-1].after.army.get(unit.id).hp == int(said[3]), term
                checked += 1
    assert checked


def test_the_searched_reply_is_found_again_as_it_was_when_the_plan_was_chosen():
    planner = planner_for(position(SKIRMISH))
    plan = planner.improve((), 650, 1, False)
    chosen = planner.search.plans[planner.search.counters.chosen].copy()
    trace = planner.trace_searched(plan)
    assert trace.searched.correction == chosen["correction"] != 0
    assert trace.score == pytest.approx(chosen["score"] + chosen["correction"])


def test_each_later_order_is_explained_against_the_replies_that_chose_the_plan():
    state, marshal, memory, corrections = position(SKIRMISH), hexfront.player("marshal"), None, []
    for _ in state.army.of_side(0):
        decision = marshal.decide(hexfront.View(state, memory=memory, explain=True))
        corrections.append(decision.plans[0].terms["searched reply"])
        state, memory = hexfront.execute(state, decision.commands[0])[0], decision.memory
    assert len(corrections) > 2
    assert corrections == pytest.approx([corrections[0]] * len(corrections), abs=1e-6)


def test_known_replies_from_a_damaged_save_keep_only_steps_that_fit_the_position():
    planner, dice = planner_for(position(SKIRMISH)), np.random.default_rng(0)
    planner.improve((), 120, 1, False)
    stored, pos = np.frombuffer(planner.known_replies(), np.int64), planner.pos
    for _ in range(50):
        spoilt = np.where(dice.random(len(stored)) < 0.2, dice.choice([-7, 10**9]), stored)
        rival = search_for(pos, 0, True)
        recall_replies(pos, rival, spoilt.tobytes()[:-3])
        steps = np.asarray(rival.steps)
        assert ((steps["to"] >= 0) & (steps["to"] < len(pos.hexes))).all()
        assert ((steps["unit"] >= 0) & (steps["unit"] < len(pos.units))).all()
        assert np.isin(steps["action"], list(StepAction)).all()


def test_the_parts_of_the_searched_reply_and_of_a_rejected_plan_sum_to_them():
    _, decision = ask(match_of(position(SKIRMISH), "marshal", "idle"))
    searched = next(r for r in all_reasons(decision.reasons) if r.label == "searched reply")
    assert total(searched.children) == pytest.approx(searched.value, abs=1e-4)
    best, *others = decision.plans
    assert others
    for plan in others:
        assert total(plan.against) == pytest.approx(plan.score - best.score, abs=1e-4)
        for line in (line for line in plan.against if line.children):
            assert total(line.children) == pytest.approx(line.value, abs=1e-4)


@pytest.mark.parametrize("player", ["wedge", "veteran", "commander", QUICK])
def test_why_not_gives_a_plan_that_goes_there_and_the_reply_that_refutes_it(player):
    view, decision, answer = ask_why_not(GUN_AND_BAIT, player, (3, 1), (7, 1))
    tank, line = decision.unit, foresee(view, answer.plan, answer.reply)
    assert line.moves[-1].after.army.get(tank.id).cell == answer.cell
    assert line.reply[-1].after.army.get(tank.id) is None
    if answer.cell != decision.commands[0].to:
        assert answer.lead < 0 and answer.sentence.startswith("7,1 is ")
        assert re.search("tank at 3,1|howitzer at 10,1", answer.sentence)


def test_why_not_reaches_a_hex_that_a_friend_must_leave_first():
    text = GUN_AND_BAIT.replace("infantry 0,0", "infantry 2,1")
    _, decision, answer = ask_why_not(text, QUICK, (3, 1), (2, 1))
    assert answer.cell not in decision.ratings.cells
    assert (answer.plan[-1].unit, answer.plan[-1].to) == (decision.unit.id, answer.cell)


@pytest.mark.parametrize("player", ["veteran", QUICK])
def test_why_not_a_hex_out_of_reach_says_so(player):
    _, _, answer = ask_why_not(GUN_AND_BAIT, player, (3, 1), (13, 0))
    assert answer.sentence == "13,0 is not rated: the unit cannot reach that hex."
    assert not answer.plan


@pytest.mark.parametrize("player", ["wedge", "veteran", "commander", QUICK])
def test_a_question_does_not_change_the_decision(player):
    match = match_of(position(SKIRMISH), player, "idle")
    plain = match.ask()
    _, asked = ask(match, why_not=match.state.board.cell((2, 1)), appraise=True)
    assert (asked.commands, asked.memory) == (plain.commands, plain.memory)
    assert match.ask() == plain


def test_a_term_of_ones_own_is_a_line_of_why_not():
    bot = hexfront.extend("marshal", terms={"west": lambda state, unit, cell: -9.0 * cell})()
    match = match_of(position(GUN_AND_BAIT), "idle", "idle")
    view = replace(
        match.view(match.now, unit=0, explain=True), why_not=match.state.board.cell((5, 1))
    )
    answer = bot.decide(view).why_not
    assert answer.sentence.endswith("because your term west is lower.")


@pytest.mark.parametrize("player", ["veteran", QUICK])
def test_worths_name_every_piece_and_sum_to_the_evaluation(player):
    view, decision = ask(match_of(position(SKIRMISH), player, "idle"), appraise=True)
    cells = sorted(piece.hexes[0] for piece in decision.worths if piece.hexes)
    assert cells == sorted([*(unit.cell for unit in view.army), *view.board.sites])
    assert total(decision.worths) == pytest.approx(sum(decision.standing.values()))
    for piece in decision.worths:
        assert total(piece.children) == pytest.approx(piece.value, abs=1e-4)
    tanks = (reason(decision.worths, name).value for name in ("tank at 1,1", "blue tank at 6,1"))
    assert next(tanks) > 0 > next(tanks)


@pytest.mark.parametrize("player", ["wedge", "veteran", QUICK])
def test_r_that_rests_on_a_friend_who_can_be_destroyed_gives_both_numbers(player):
    def words(hp):
        state = position(LANE % hp)
        ratings = decision_for(state, player, 1, 1).ratings
        return describe_screen(state.board, ratings, ratings.cells.index(state.board.cell((4, 1))))

    said = "R is 0 only while infantry at 5,1 survives. If howitzer at 8,1 destroys it, R is -"
    assert words(1).startswith(said)
    assert not words(10)


@pytest.mark.parametrize("hp", [2, 4])
def test_veteran_sets_up_no_gun_where_it_would_fall_with_its_screen(hp):
    def column_chosen(screen_hp):
        state = position(f"""
            =============x.
            red howitzer 3,0 hp={hp}
            red infantry 7,0 hp={screen_hp} stance=hold
            red infantry 14,0
            blue tank 8,0
            blue howitzer 10,0 hp=3 stance=hold
        """)
        decision = decision_for(state, "veteran", 3, 0)
        return state.board.at(decision.commands[0].to)[0]

    assert column_chosen(10) >= 5 and column_chosen(1) <= 1, "the tank can reach column 2"


def test_why_not_names_a_unit_that_is_lost_whichever_hex_is_chosen():
    state = position("""
        ......x.....
        red tank 1,0
        red rockets 7,0 hp=4 acted
        blue tank 10,0
    """)
    view = View(state, unit=unit_at(state, 1, 0).id, explain=True, why_not=state.board.cell((0, 0)))
    sentence = make_player(Seat(*QUICK)).decide(view).why_not.sentence
    assert sentence.endswith("reply destroys rockets at 7,0.")


def test_the_caution_shown_is_the_factor_that_was_used():
    state = position(SKIRMISH)
    settings = {"roles": {"line": {"caution": 1.5}}, "tempo": {"enabled": False, "caution": 0.2}}
    decision = decision_for(state, ("veteran", settings), 1, 1)
    row = next(row for row in decision.ratings.rows() if row.cell == decision.commands[0].to)
    caution = next(r for r in all_reasons(decision.reasons) if r.label == "caution")
    assert row.R < 0 and row.R + row.terms["tempo"] == pytest.approx(caution.value * row.R)
    assert np.prod([each.value for each in caution.children]) == pytest.approx(caution.value)
    assert decision.basis[0] == f"caution {caution.value:.2g}"


def test_the_goal_shown_for_a_searched_move_is_the_one_that_the_search_was_given():
    match = match_of(position(SKIRMISH), QUICK, "idle")
    first, *later = play_turn(match)
    given = {each.unit: each.cell for each in recall(first.memory).destinations}
    moves = [each for each in later if each.unit and each.unit.id in given]
    assert moves and all(given[e.unit.id] in (e.goal.cell, e.path[-1]) for e in moves)


@pytest.mark.parametrize("player", ["commander", QUICK])
@pytest.mark.parametrize("seed", range(3))
def test_the_plan_shown_is_played_or_a_decision_says_that_it_changes(player, seed):
    match = match_of(position(SKIRMISH + "set fog=true", seed), player, "idle")
    planned = []
    for decision in play_turn(match):
        given = decision.commands[0]
        if planned and isinstance(planned[0], Order) and given != planned[0]:
            assert decision.change.label.startswith("The plan changes here")
        planned = [*next((plan.commands for plan in decision.plans if plan.chosen), planned)][1:]


def test_a_plan_that_a_stranger_upsets_names_it():
    text = "............\nred infantry 0,0\nred tank 1,0\nblue tank 3,0 hp=1\nset fog=true"
    match = match_of(position(text), QUICK, "idle")
    stays = tuple(Order(unit.id, unit.cell) for unit in match.state.army.of_side(0))
    squad = tuple(order.unit for order in stays)
    _, decision = ask(match, memory=store(Memory(round=1, squad=squad, plan=stays, searched=True)))
    assert "since it had not reckoned with tank at 3,0. It drops: " in decision.change.label


@pytest.mark.parametrize("player", ["wedge", "veteran", "commander", QUICK])
@pytest.mark.parametrize("seed", range(20, 24))
@pytest.mark.slow
def test_any_hex_can_be_asked_about_on_any_board(player, seed):
    state, chance = (gifted_battle if seed % 2 else random_battle)(seed), Random(seed)
    match = match_of(state, *[player] * len(state.scenario.sides))
    while not match.state.outcome and len(match.steps) < 12:
        plain = match.ask(explain=True)
        if plain.ratings:
            assert all(term in plain.ratings.notes for term in plain.ratings.terms)
            given, board = plain.commands[0], match.state.board
            cell = chance.choice([*plain.ratings.cells, *board.neighbours(plain.unit.cell)])
            view, decision = ask(match, why_not=cell, appraise=True)
            _check_explanation(decision, board)
            answer = why_not(view, decision, given, cell)
            assert decision.commands == plain.commands and board.name(cell) in answer.sentence
            if answer.plan:
                moves = foresee(view, answer.plan, answer.reply).moves
                orders = [move.command for move in moves if isinstance(move.command, Order)]
                assert (given.unit, cell) in [(order.unit, order.to) for order in orders]
            assert explain_why_not(view, answer)["at"] == board.at(cell)
        match.play(plain)
