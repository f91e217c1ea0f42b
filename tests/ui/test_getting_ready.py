from threading import Event

import pytest

from hexfront import Decision, EndTurn
from hexfront.local.game import Game
from hexfront.players.guard import GuardedBot
from hexfront.players.seat import Seat
from hexfront.session.match import Match
from hexfront_ai.analysis.distances import FILL
from hexfront_ai.search.jobs import RUN, prepare_search
from tests.support import position

NOTE = "The AI is getting ready"


class Slow:
    def __init__(self, fault=None):
        self.may_finish, self.calls, self.fault = Event(), [], fault

    def prepare(self, progress):
        progress(1, 3)
        assert self.may_finish.wait(60)
        self.calls.append("prepare")
        if self.fault:
            raise self.fault

    def decide(self, view):
        self.calls.append("decide")
        return Decision([EndTurn()])


@pytest.fixture
def against(driver):
    def start(bot):
        match = Match(
            position("....\nred tank 0,0\nblue tank 3,0"), {0: Seat("human"), 1: Seat("idle")}
        )
        match.bots[1] = GuardedBot(bot)
        driver.start(Game(match))
        driver.until(lambda: NOTE in driver.text)
        driver.patient = False
        driver.screen.give(EndTurn())
        driver.tick(30)

    return start


def test_a_person_plays_on_while_the_ai_gets_ready_once_and_its_move_waits(driver, against):
    against(bot := Slow())
    assert (driver.state.to_move, bot.calls) == (1, [])
    assert driver.screen.client.debug.ask(driver.screen.game.match.start).result(60).commands
    bot.may_finish.set()
    driver.until(lambda: driver.state.round == 2 and NOTE not in driver.text)
    assert bot.calls == ["prepare", "decide"]


def test_a_bot_that_fails_to_get_ready_forfeits_with_the_reason(driver, against):
    against(bot := Slow(OSError("no model")))
    bot.may_finish.set()
    driver.until(lambda: "raised OSError: no model" in driver.text)
    assert driver.state.outcome.winners == (0,)


@pytest.mark.parametrize("level", ["recruit", "veteran"])
def test_recruit_plays_at_once_and_as_it_would_compiled_but_veteran_waits(
    driver, monkeypatch, level
):
    def turn():
        field = "......\n......\nred infantry 0,0\nred hq 0,1\nblue infantry 5,1\nblue hq 5,0"
        driver.battle(f"{field}\nneutral town 3,0 key\nset points_to_win=9", f"human,{level}")
        driver.patient = False
        driver.screen.give(EndTurn())

    def compile_slowly(progress):
        progress(1, 3)
        assert compiled.wait(60)

    compiled = Event()
    with monkeypatch.context() as patch:
        patch.setattr("hexfront_ai.levels.level.prepare_search", compile_slowly)
        for entry in (RUN, FILL):
            patch.setattr(entry, "_compiled", None)
        turn()
        driver.until(lambda: driver.state.round == 2 or NOTE in driver.text)
        assert (NOTE in driver.text) == (level == "veteran") and RUN._compiled is None
    prepare_search()
    compiled.set()
    driver.until(lambda: driver.state.round == 2)
    early = driver.screen.game.match.record().steps
    turn()
    driver.until(lambda: driver.state.round == 2)
    assert driver.screen.game.match.record().steps == early
