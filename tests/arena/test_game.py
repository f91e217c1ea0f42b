import pytest

from hexfront.arena.game import run_game
from hexfront.arena.ledger import Account, Ledger
from hexfront.authoring.text_positions import write_as_map
from hexfront.cli.opening import is_save, open_match
from hexfront.players.registry import parse_seat
from hexfront.players.seat import Seat
from hexfront.rules.state import Outcome
from hexfront.session.match import Match
from tests.rules.battle import Battle
from tests.support import hexfront, position

STAND_OFF = "......\nred tank 0,0\nred lifter 1,0\nred infantry 1,0 aboard\nblue tank 5,0\n"


@pytest.fixture
def against_idle(tmp_path):
    def match(body, text=STAND_OFF):
        source = f"from hexfront import *\nclass Bot:\n  def decide(self, view):\n    {body}\n"
        (tmp_path / "bot.py").write_text(source)
        seats = {0: parse_seat(str(tmp_path / "bot.py")), 1: Seat("idle"), 2: Seat("idle")}
        return Match(position(text), seats)

    return match


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return 1 / 0", "raised ZeroDivisionError: division by zero (bot.py, line 4)"),
        ("raise SystemExit", "raised SystemExit (bot.py, line 4)"),
        ("return self.decide(view)", "raised RecursionError"),
        ("pass", "returned None instead of a Decision"),
        ("return EndTurn()", "returned EndTurn() instead of a Decision"),
        ("return Decision(EndTurn())", "instead of a list of commands"),
        ("return Decision([EndTurn])", "instead of an Order, Build, UsePower, Answer or EndTurn"),
        ("return Decision([])", "gave no command, so its turn would never end"),
        ("return Decision([Order(0, (1, 0))])", "gave a malformed Order"),
        ("return Decision([Order(0, 4, 'dance')])", "gave a malformed Order"),
        ("return Decision([EndTurn()], {1, 2})", "gave a memory that is not plain JSON data"),
        ("return Decision([EndTurn()], float('nan'))", "not plain JSON data"),
        ("return Decision([Order(0, 999)])", "move to cell 999 (off the board) and wait): OUT_OF"),
        ("return Decision([Order(0, view.state.army.get(0).cell)])", "ALREADY_ACTED"),
    ],
)
def test_a_bot_that_breaks_the_protocol_forfeits_with_the_reason(against_idle, body, reason):
    played = run_game(against_idle(body))
    assert played.outcome == Outcome((1,), "forfeit")
    assert reason in played.forfeits[0]


def test_the_other_sides_play_on_after_a_forfeit(against_idle):
    played = run_game(against_idle("pass", STAND_OFF + "green tank 3,0"), rounds=3)
    assert (played.outcome, list(played.forfeits), played.unit_turns) == (None, [0], [3, 3, 3])


def test_a_stopped_game_counts_each_sides_units_and_thinking_for_its_own_turns(against_idle):
    burn = "from time import thread_time as now; end = now() + 0.01\n    while now() < end: pass"
    played = run_game(against_idle(f"{burn}\n    return Decision([EndTurn()])"), rounds=4)
    assert (played.outcome, played.rounds, played.unit_turns) == (None, 4, [12, 4])
    assert played.think_s[0] >= 0.04


def test_the_ledger_values_purchases_repairs_captures_and_drowned_passengers(against_idle):
    text = """
        ......
        red flak 0,0
        blue lifter 1,0 hp=5
        blue infantry 1,0 aboard
        blue jet 5,0
        red infantry 2,0 hp=7 capture_progress=10
        neutral town 2,0
        red factory 3,0
        set funds=20
    """
    script = """if view.state.round > 1: return Decision([EndTurn()])
    at = lambda column: view.state.board.cell((column, 0))
    flak, infantry = ready_units(view.state)
    orders = Order(flak.id, at(0), "attack", at(1)), Order(infantry.id, at(2), "capture")
    return Decision([*orders, Build(at(3), "tank", at(3)), EndTurn()])"""
    assert run_game(against_idle(script, text), rounds=2).kinds == {
        "flak": Account(fielded=1, cost=9, earned=3.5 + 4),
        "lifter": Account(fielded=1, cost=3.5, lost=3.5),
        "infantry": Account(fielded=2, cost=4 + 2.8 + 2, lost=4, captures=1),
        "jet": Account(fielded=1, cost=16),
        "tank": Account(fielded=1, bought=1, cost=12),
    }


def test_the_ledger_credits_what_abilities_and_mines_take():
    abilities = {
        "sow": {"target": "hex", "then": "mine 5"},
        "blast": {"target": "enemy", "then": "destroy"},
    }
    pieces = "red infantry 0,0\nred infantry 3,0\nblue flak 4,0\nblue tank 2,1\n"
    game = Battle("......\n......\n" + pieces, units={"infantry": {"abilities": abilities}})
    ledger = Ledger(game.state)
    for act in (
        lambda: game.use((0, 0), (0, 1), name="sow"),
        lambda: game.use((3, 0), (4, 0), name="blast"),
        game.end_turn,
        lambda: game.order((2, 1), (1, 1)).end_turn(2).order((1, 1), (0, 1)),
    ):
        ledger.enter(act().events, game.state)
    assert ledger.accounts["infantry"].earned == 9 + 6
    assert (ledger.accounts["flak"].lost, ledger.accounts["tank"].lost) == (9, 6)


@pytest.mark.parametrize("command", ["arena", "play"])
def test_an_army_that_an_option_chooses_has_its_passives_in_the_first_turn(tmp_path, command):
    rules = tmp_path / "rich.toml"
    rules.write_text(
        '[armies.rich]\ntitle = "Rich"\nabilities = { tax = { when = "turn", then = "funds 7" } }'
    )
    write_as_map(path := tmp_path / "a.tmx", "....\nred tank 0,0\nblue tank 3,0\nset funds=0")
    if command == "arena":
        options = "--players", "idle,idle", "--games", 1, "--rounds", 1, "--jobs", 1
        hexfront("arena", path, "--rules", rules, "--armies", "rich", "--save", tmp_path, *options)
        (save,) = (each for each in tmp_path.iterdir() if is_save(each))
        start = open_match(save).match.record().start
    else:
        start = open_match(path, rules=str(rules), armies="rich").match.state
    assert start.sides[0].funds == 7
