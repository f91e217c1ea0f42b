import pytest

from hexfront import View
from hexfront.errors import BadFile, WrongUsage
from hexfront.players.registry import make_player, parse_seat, read_again
from hexfront.players.seat import Seat
from hexfront.session.match import Match
from hexfront.storage.saves.files import read_save, write_save
from tests.support import position

COUNTER = """
from __future__ import annotations
from dataclasses import dataclass
from pathlib import Path
import numpy
from hexfront import Decision, EndTurn

Path(__file__).with_name("loaded").touch()

@dataclass
class Bot:
    step: int = 1

    def decide(self, view):
        memory = view.memory or {"turns": []}
        memory["turns"].append((numpy.int64(view.state.round), self.step))
        return Decision([EndTurn()], memory)
"""


@pytest.fixture
def counting(tmp_path):
    (tmp_path / "counter.py").write_text(COUNTER)
    seats = {0: parse_seat(str(tmp_path / "counter.py")), 1: Seat("idle")}
    match = Match(position("..\nred tank 0,0\nblue tank 1,0"), seats)
    for _ in range(4):
        match.play(match.ask())
    return match


def test_a_bots_memory_is_kept_as_a_save_would_keep_it_even_if_it_is_changed_in_place(counting):
    assert counting.moment(1).memories[0] == {"turns": [[1, 1]]}
    assert counting.now.memories[0] == {"turns": [[1, 1], [2, 1]]}


def test_a_save_never_loads_a_bot_from_a_file(counting, tmp_path, monkeypatch):
    write_save(tmp_path / "game", counting.record())
    (tmp_path / "loaded").unlink()
    monkeypatch.chdir(tmp_path)
    match = Match.from_record(read_save(tmp_path / "game"))
    assert not (tmp_path / "loaded").exists()
    assert "name it again with --players" in match.missing[0]
    match.seat(0, parse_seat("counter.py"))
    assert len(match.ask().memory["turns"]) == 3


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, "there is no such file"),
        ("class Bot(:", "raised SyntaxError.*line 1"),
        ("\nimport nothing_of_the_kind", r"raised ModuleNotFoundError.*\(bot.py, line 2\)"),
        ("class Robot: pass", "must define a class Bot"),
        ("class Bot: pass", "with a method decide"),
        ("class Bot:\n def __init__(self, x): pass", "raised TypeError"),
        ("raise SystemExit(3)", "raised SystemExit"),
    ],
)
def test_a_bot_file_that_cannot_play_says_why(tmp_path, source, message):
    if source:
        (tmp_path / "bot.py").write_text(source)
    with pytest.raises(BadFile, match=f"bot.py: .*{message}"):
        make_player(parse_seat(str(tmp_path / "bot.py")))


def test_names_ignore_case_and_a_wrong_one_gets_its_likely_meaning():
    assert parse_seat(" Wedge ") == Seat("wedge")
    with pytest.raises(WrongUsage, match="did you mean 'veteran'"):
        parse_seat("vetran")


@pytest.mark.parametrize(
    ("player", "message"),
    [("wedge", "geography.peek; did you mean 'peak'"), ("idle", "takes no settings")],
)
def test_wrong_settings_name_their_file(tmp_path, player, message):
    (tmp_path / "mine.toml").write_text("[geography]\npeek = 3")
    with pytest.raises(BadFile, match=f"mine.toml: .*{message}"):
        make_player(parse_seat(f"{player}={tmp_path / 'mine.toml'}"))


WITH_NEIGHBOURS = """
import helpers
from parts.deep import WORD
from hexfront import Decision, EndTurn

class Bot:
    def __init__(self, settings=None):
        self.settings = settings

    def decide(self, view):
        import later
        return Decision([EndTurn()], [helpers.WORD, WORD, later.WORD, self.settings])
"""


def bot_with_neighbours(folder, word):
    (folder / "parts").mkdir(parents=True, exist_ok=True)
    for name in ("helpers.py", "parts/deep.py", "later.py"):
        (folder / name).write_text(f"WORD = {word!r}")
    (folder / "bot.py").write_text(WITH_NEIGHBOURS)
    return folder / "bot.py"


def memory_of(bot):
    return bot.decide(View(position("..\nred tank 0,0\nblue tank 1,0"))).memory


def test_each_bot_gets_its_own_neighbours_as_they_are_now(tmp_path):
    old, new = (bot_with_neighbours(tmp_path / word, word) for word in ("old", "new"))
    first, second = (make_player(parse_seat(str(path))) for path in (old, new))
    assert (memory_of(first)[:2], memory_of(second)[:3]) == (["old"] * 2, ["new"] * 3)
    assert {path.name for path in first.files} == {"helpers.py", "deep.py"}
    bot_with_neighbours(old.parent, "edited")
    assert memory_of(make_player(parse_seat(str(old))))[:3] == ["edited"] * 3


def test_a_bot_file_takes_settings_and_can_read_them_again(tmp_path):
    path, settings = bot_with_neighbours(tmp_path / "a=b", ""), tmp_path / "s.toml"
    settings.write_text("depth = 2")
    seat = parse_seat(f"{path}={settings}")
    assert memory_of(make_player(seat))[3] == {"depth": 2}
    assert settings in make_player(seat).files
    settings.write_text("depth = 3")
    assert read_again(seat).settings == {"depth": 3}
    path.write_text("class Bot:\n def decide(self, view): pass")
    with pytest.raises(BadFile, match=r"bot\.py: this player takes no settings"):
        make_player(seat)
