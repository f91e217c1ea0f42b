import json
import shutil
import tomllib

import numpy as np
import pytest

from hexfront.arena.tuning.optimiser import Optimiser
from hexfront.arena.tuning.weights import Weight, changes, choose_weights
from hexfront.players.registry import make_player, parse_seat
from hexfront.players.seat import Seat
from tests.support import DATA, hexfront

DUEL = DATA / "maps" / "duel-1.tmx"
BRIEFLY = ("--population", 4, "--games", 2, "--rounds", 2, "--jobs", 1)


def weights_of(level, *wanted, kept=()):
    player = make_player(Seat(level))
    return {w.name: w for w in choose_weights(player.settings, player.profile, wanted, kept)}


def tune(out, *arguments, player="wedge", generations=1):
    options = ("--weights", "geography,risk.kill", "--generations", generations, *BRIEFLY)
    return hexfront("tune", player, DUEL, "--out", out, *options, *arguments)


def test_a_table_stands_for_its_decimal_numbers_and_each_has_its_limits():
    weights = weights_of("veteran", "Tempo", "tempo.contact", kept=["tempo.press"])
    assert {"tempo.fade", "tempo.contact"} <= set(weights)
    assert not {"tempo.enabled", "tempo.patience", "tempo.press"} & set(weights)
    assert [weights["tempo.fade"].tidy(x) for x in (-3, 0.123456, 3)] == [0, 0.1235, 1]
    assert weights["tempo.contact"].tidy(2.6) == 3


def test_the_table_evaluation_is_tuned_unless_others_are_named():
    settings = {"evaluation": {"army": 1.0, "keys": [2.0, 3.0]}, "search": {"heat": 0.5}}
    weights = choose_weights(settings, None, [], ["evaluation.keys.0"])
    assert changes(settings, weights, [7.0, 8.0]) == {"evaluation": {"army": 7.0, "keys": [2, 8]}}
    assert settings["evaluation"]["keys"] == [2, 3]


@pytest.mark.parametrize("best", [[3.0], [3.0, -0.02, 1.0]])
def test_the_optimiser_finds_weights_of_any_size_through_noise_and_within_limits(best):
    weights = [Weight(("a",), 2.0), Weight(("b",), 0.04), Weight(("c",), 0.5, 0, 1)][: len(best)]
    optimiser, noise = Optimiser(weights, 16, 0.3, seed=1), np.random.default_rng(1)
    sizes = np.array([each.start for each in weights])
    for _ in range(40):
        candidates = np.array(optimiser.ask())
        assert (candidates[:, 2:] <= 1).all()
        optimiser.tell(-(((candidates - best) / sizes) ** 2).sum(1) + noise.normal(0, 0.03, 16))
    assert (abs(np.array(optimiser.centre) - best) < 0.2 * sizes).all()


def test_luck_alone_moves_the_weights_by_little():
    optimiser = Optimiser([Weight((n,), 1.0) for n in range(20)], 16, 0.3, seed=1)
    luck = np.random.default_rng(1)
    for _ in range(30):
        optimiser.tell(luck.random(len(optimiser.ask())))
    assert np.std(optimiser.centre) < 0.35


@pytest.mark.slow
def test_a_resumed_run_gives_the_weights_of_an_unbroken_one_and_another_seed_does_not(tmp_path):
    whole, broken, other = (tmp_path / f"{name}.toml" for name in ("whole", "broken", "other"))
    report = json.loads(tune(whole, "--json", generations=2).stdout)
    tune(broken)
    assert whole.read_text() != broken.read_text()
    assert "Resuming after generation 1." in tune(broken, generations=2).stderr
    tune(other, "--seed", 1, generations=2)
    assert whole.read_text() == broken.read_text() != other.read_text()
    peak = make_player(parse_seat(f"wedge={whole}")).profile.geography.peak
    assert peak == report["weights"]["geography.peak"] != report["start"]["geography.peak"]


def resume_the_releases_run(folder, monkeypatch, map_name="duel-1.tmx"):
    monkeypatch.chdir(DATA / "maps")
    options = "--weights", "geography,risk.kill", "--generations", 2, *BRIEFLY, "--json"
    return hexfront("tune", "wedge", map_name, "--out", folder / "tuned.toml", *options)


def test_a_run_of_release_0_1_resumes_on_its_own_map_alone(tmp_path, monkeypatch):
    shutil.copytree(DATA / "release-0.1" / "tuning", tmp_path, dirs_exist_ok=True)
    (kept,) = json.loads((tmp_path / "tuned.tuning.json").read_text())["generations"]
    assert "in the maps" in resume_the_releases_run(tmp_path, monkeypatch, "duel-2.tmx").stderr
    first, _ = json.loads(resume_the_releases_run(tmp_path, monkeypatch).stdout)["generations"]
    assert first == kept
    assert "after generation 2." in resume_the_releases_run(tmp_path, monkeypatch).stderr


def test_a_run_keeps_its_settings_when_a_release_changes_those_of_the_level(tmp_path, monkeypatch):
    shutil.copytree(DATA / "release-0.1" / "tuning", tmp_path, dirs_exist_ok=True)
    journal = json.loads((tmp_path / "tuned.tuning.json").read_text())
    journal["plan"]["the player's settings"]["risk"]["horizon"] = 7
    (tmp_path / "tuned.tuning.json").write_text(json.dumps(journal))
    assert "Generation 2 of 2" in resume_the_releases_run(tmp_path, monkeypatch).stderr
    assert tomllib.loads((tmp_path / "tuned.toml").read_text())["risk"]["horizon"] == 7


def test_the_profile_keeps_the_players_own_settings_but_not_those_of_set(tmp_path):
    (tmp_path / "own.toml").write_text("[Risk]\nhorizon = 3\n")
    tune(tmp_path / "out.toml", "--set", "place.whim=2", player=f"wedge={tmp_path / 'own.toml'}")
    written = tomllib.loads((tmp_path / "out.toml").read_text())
    assert (set(written), set(written["Risk"])) == ({"Risk", "geography"}, {"horizon", "kill"})


@pytest.mark.slow
def test_weights_that_change_no_move_are_pointed_out(tmp_path):
    unused = tune(tmp_path / "unused.toml", "--weights", "lookahead.weight")
    used = tune(tmp_path / "used.toml", "--step", 3, "--rounds", 4)
    assert "may not use these weights" in unused.stderr
    assert "Generation 1" in used.stderr and "may not use" not in used.stderr


def test_no_file_and_no_other_run_is_overwritten(tmp_path):
    out, journal = tmp_path / "out.toml", tmp_path / "out.tuning.json"
    out.write_text("# mine")
    assert "there is no run to resume" in tune(out).stderr
    assert out.read_text() == "# mine"
    out.unlink()
    tune(out)
    written, data = out.read_text(), json.loads(journal.read_text())
    assert "differs in --fog, --step" in tune(out, "--step", 1, "--fog").stderr.replace(
        "the maps, ", ""
    )
    data["generations"][0]["scores"].pop()
    journal.write_text(json.dumps(data))
    assert "its scores lead to other weights" in tune(out).stderr
    journal.write_text("{")
    assert "is damaged" in tune(out).stderr
    assert out.read_text() == written


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("wedge", "--weights", "risk.kil"), "did you mean 'risk.kill'"),
        (("wedge", "--weights", "risk.kill", "--keep", "risk"), "no weight is left"),
        (("wedge", "--weights", "risk", "--set", "budget"), "--set takes a line of TOML"),
        (("wedge", "--weights", "risk", "--set", "risk.kil=1"), "kil"),
        (("wedge", "--weights", "risk", "--against", "human"), "a human cannot play"),
        (("greedy",), "nothing to tune"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(tmp_path, arguments, message):
    run = hexfront("tune", *arguments, "--out", tmp_path / "out.toml")
    assert run.exit_code and message in run.stderr
    assert not list(tmp_path.glob("out*"))
