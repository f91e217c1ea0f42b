"""History pruning: what the search learns of each step, and what it then passes over."""

from msgspec.structs import replace

from hexfront.rules.commands import Order
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.planning.cache import SearchCache
from hexfront_ai.planning.planner import Planner
from hexfront_ai.profile.loading import load_profile
from hexfront_ai.search import history
from hexfront_ai.search.plans import Kept, copy_plan
from hexfront_ai.strategy.memory import Memory
from tests.support import position

FIELD = "........\n" * 3 + "red tank 0,0\nred flak 0,2\nblue tank 7,1\n"


def planner_for(state):
    profile = load_profile("marshal")
    profile = replace(profile, search=replace(profile.search, replies=0.0, phases=1, ease=1.0))
    battle, cache = BattleIndex(state, profile.goals), SearchCache(state.scenario, profile)
    return Planner(cache, battle, profile, Memory(), state.army.of_side(0))


class Trials:
    """Plans that send the two units to given columns, against the one in which they stay."""

    def __init__(self):
        self.state = position(FIELD)
        self.planner = planner_for(self.state)
        self.enter(0, 0, history.DRAFTED)
        copy_plan(self.planner.search, Kept.TRIAL, Kept.CURRENT)

    def enter(self, first, second, variance):
        units, cell = sorted(u.id for u in self.state.army.of_side(0)), self.state.board.cell
        self.planner.load((Order(units[0], cell((first, 0))), Order(units[1], cell((second, 2)))))
        history.look_up_steps(self.planner.pos, self.planner.search, variance)

    def tried(self, first, second, gain):
        self.enter(first, second, history.UNTRIED)
        if worth_it := history.may_gain(self.planner.search, Kept.CURRENT, 0.0):
            history.learn(self.planner.search, Kept.CURRENT, gain)
        return worth_it


def test_a_step_that_proved_bad_is_passed_over_but_not_beside_an_untried_one():
    trials = Trials()
    assert trials.tried(1, 0, -5) and not trials.tried(1, 0, -5)
    assert trials.tried(2, 0, -0.1) and trials.tried(2, 0, -0.1)
    assert trials.tried(1, 1, -5)


def test_what_is_known_of_two_steps_adds_up():
    trials = Trials()
    assert trials.tried(1, 0, -5) and trials.tried(0, 1, 6) and trials.tried(0, 2, 1)
    assert not trials.tried(1, 2, -4)
    assert trials.tried(1, 1, 1)


def test_a_bad_step_gets_another_try_in_the_end_and_sooner_after_new_replies():
    def waits(replies):
        trials = Trials()
        trials.tried(1, 0, -3)
        trials.planner.search.counters.replies_known = replies
        return next(count for count in range(200) if trials.tried(1, 0, -3))

    assert 0 < waits(5) < waits(0)


def test_a_new_search_knows_nothing_of_the_last():
    trials = Trials()
    trials.tried(1, 0, -5)
    trials.planner.search.counters.searches += 1
    assert trials.tried(1, 0, -5)
