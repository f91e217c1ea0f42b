"""The three forms of the environment, and a policy as a bot."""

import json
import subprocess
import sys
import threading
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from hexfront import HexfrontError, View, legal_commands, load, play, player, view_of
from hexfront.env import PolicyBot, batch, env, solo
from hexfront.rules.state import state_hash
from hexfront.session.match import Match
from hexfront.storage.saves.files import read_save
from tests.env.support import any_legal
from tests.support import hexfront, position, unit_at

DUEL = "....\n....\nred tank 0,0\nblue infantry 3,1 hp=2"


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("map", "fog"),
    [("ash-ford", None), ("gull-islands", True), ("three-crowns", None), ("four-winds", True)],
)
def test_it_passes_pettingzoos_own_tests(map, fog):
    api_test(env(map, fog=fog, rounds=4), num_cycles=150)
    seed_test(lambda: env(map, fog=fog, rounds=4), num_cycles=50)


def finish(game, dice):
    returns = dict.fromkeys(game.possible_agents, 0.0)
    for agent in game.agent_iter():
        seen, reward, terminated, truncated, _ = game.last()
        returns[agent] += reward
        game.step(None if terminated or truncated else any_legal(seen["action_mask"], dice))
    return returns


def test_an_episode_ends_with_its_result_and_saves_as_a_replay(tmp_path):
    game = env("ash-ford", fog=True)
    returns = finish(game, Random(1))
    assert returns == {"red": 1, "blue": -1} or returns == {"red": -1, "blue": 1}
    assert game.game.outcome.winners == (int(returns["blue"] > 0),)
    game.save(path := tmp_path / "episode.hexsave")
    replayed = Match.from_record(read_save(path))
    assert state_hash(replayed.state) == state_hash(game.game) and not replayed.notice


def test_shaping_pays_for_the_change_in_lead():
    game = env(position(DUEL + "\nblue lifter 0,1"), shaping=0.5)
    for name in ("hex 0,0", "hex 3,0", "hex 3,1"):
        game.step(game.action_names.index(name))
    assert game.rewards == pytest.approx({"red": 0.4, "blue": -0.4})


def test_a_side_observes_nothing_of_what_its_fog_hides():
    def observed(enemy):
        game = env(position(f"{'.' * 12}\nred tank 0,0\nblue {enemy}\nset fog=true"))
        game.step(game.action_names.index("end turn"))
        return game.observe("red"), game.observe("blue")

    (red, blue), (other_red, other_blue) = observed("tank 11,0"), observed("flak 9,0")
    assert np.array_equal(red["observation"], other_red["observation"])
    assert not np.array_equal(blue["observation"], other_blue["observation"])
    assert not red["action_mask"].any() and blue["action_mask"].any()


def test_it_renders_as_an_array_and_as_text():
    picture = env(render_mode="rgb_array").render()
    assert picture.dtype == np.uint8 and picture.shape[2] == 3 and picture.std() > 20
    assert "Red to move" in env(render_mode="ansi").render()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: env("ash-fjord"), 'Did you mean "ash-ford"'),
        (lambda: env().step(0), r"action 0 \(hex 0,0\) is not legal in the phase 'who'"),
        (lambda: env().step(9999), "action 9999 is not a whole number from 0 to"),
        (lambda: env().step(None), "action None is not"),
        (lambda: env().observe("green"), "no agent is called 'green'"),
        (lambda: env(render_mode="human"), "render_mode 'human'"),
        (lambda: env(position(DUEL, economy={"draw": 2})), "economy.draw"),
        (lambda: solo(opponent="vetran"), "no player is called 'vetran'"),
        (lambda: solo(opponent="human"), "'human' needs a window"),
        (lambda: solo(side="green"), "no side is called 'green'"),
        (lambda: solo(opponent="idle").step(0), "call reset"),
        (lambda: batch(games=2).step([117, 1]), r"action 1 \(hex 1,0\) .* of game 1"),
        (lambda: batch(games=2).step([117]), "needs 2 whole numbers"),
        (lambda: batch(games=10**9), "games must be from 1 to"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(HexfrontError, match=words):
        mistake()


@pytest.mark.parametrize("side", ["red", "blue"])
def test_one_side_plays_a_bundled_player_to_the_end(side, tmp_path):
    game, dice, done = solo("training-ground", "wedge", side, shaping=0.01), Random(0), False
    (planes, info), total = game.reset(seed=0), 0
    while not done:
        assert game.game.to_move == game.side and planes in game.observation_space
        planes, reward, done, truncated, info = game.step(any_legal(info["action_mask"], dice))
        total += reward
        assert not truncated
    assert game.game.outcome.winners == (1 - game.side,) and total < -1
    game.save(tmp_path / "lost.hexsave")
    assert json.loads(hexfront("explain", tmp_path / "lost.hexsave", "--json").stdout)["round"] > 1


def test_a_batch_on_two_threads_plays_as_single_games_do_and_begins_again(tmp_path):
    games, dice = (
        batch("training-ground", 128, rounds=2, threads=2, shaping=0.1),
        np.random.default_rng(0),
    )
    singles = {number: env("training-ground", rounds=2, shaping=0.1) for number in (0, 127)}
    steps, finished = games.reset(), {}
    for _ in range(300):
        actions = (dice.random(steps.masks.shape) + steps.masks).argmax(axis=1)
        steps = games.step(actions)
        for number, single in singles.items():
            single.step(actions[number])
            assert steps.rewards[number].tolist() == pytest.approx(list(single.rewards.values()))
            assert steps.truncated[number] == single.truncations["red"]
            if steps.truncated[number] or steps.terminated[number]:
                finished[number] = state_hash(single.game)
                single.reset()
            assert np.array_equal(steps.observations[number], single.last()[0]["observation"])
    games.save(127, tmp_path / "last.hexsave")
    assert state_hash(read_save(tmp_path / "last.hexsave").present) == finished[127]


def test_a_policy_is_a_bot_whose_preferences_are_its_ratings():
    damage = env(position(DUEL)).plane_names.index("damage")

    def policy(planes, mask):
        scores = np.full(len(mask), -1.0)
        scores[: planes[damage].size] = planes[damage].ravel()
        return scores

    state = position(DUEL)
    decision = PolicyBot(policy).decide(View(view_of(state, 0)))
    assert decision.commands[0].action == "attack"
    assert max(decision.ratings.T) == 2 and min(decision.ratings.T) == 0
    assert play(state, [PolicyBot(policy), player("idle")]).outcome.winners == (0,)


def test_a_policy_plays_only_legal_commands_under_fog_and_a_draw():
    dice = np.random.default_rng(0)
    bot = PolicyBot(lambda _, mask: dice.random(len(mask)))
    drawn = position(
        "......\n......\nred factory 0,0\nblue factory 5,1\nset funds=30", economy={"draw": 2}
    )
    assert len(list(play(drawn, [bot], rounds=6).army)) > 2
    assert play(load("ash-ford", fog=True), [bot], rounds=4).round == 5


def test_a_policy_knows_of_an_enemy_that_a_trigger_has_revealed():
    state = position(
        f"{'=' * 9}\nred tank 0,0\nblue infantry 5,0\nregion 5,0 name=camp\nset fog=true\n"
        'trigger 0,0 when="round 2" then="reveal camp to red"'
    )
    state, seen = play(state, ["idle"], rounds=1), []
    enemies = env(position(DUEL)).plane_names.index("enemy hp")

    def policy(planes, mask):
        seen.append(planes[enemies, 0, 5])
        return np.arange(len(mask)) == 5

    view = view_of(state, 0)
    assert len(list(view.army)) == 2
    (order,) = PolicyBot(policy).decide(View(view, unit=unit_at(view, 0, 0).id)).commands
    assert seen[0] == 10 and order in legal_commands(view)


def test_ground_that_exposes_a_unit_is_not_shown_as_cover():
    game = env(position("rr\nred tank 0,0\nblue tank 1,0"))
    assert not game.observe("red")["observation"][game.plane_names.index("cover")].any()


def test_a_batch_ends_its_threads_when_it_is_closed():
    before, games = set(threading.enumerate()), batch("training-ground", 128, threads=2)
    games.step(games.reset().masks.argmax(axis=1))
    assert set(threading.enumerate()) - before
    games.close()
    assert not set(threading.enumerate()) - before


@pytest.mark.slow
def test_the_game_starts_without_the_extra_and_the_environment_names_it():
    code = (
        "import sys; sys.modules['gymnasium'] = sys.modules['pettingzoo'] = None\n"
        "import hexfront, hexfront.cli.play; print(hexfront.load('ash-ford').round)\n"
        "import hexfront.env"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "1\n" and 'pip install "hexfront[learn]"' in done.stderr
