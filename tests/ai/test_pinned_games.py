"""Whole games of every level, as logs of moves on frozen maps under frozen rules.

A change that means to alter a level's play pins them afresh, and the diff shows where it differs:

    python -m tests.ai.test_pinned_games
"""

from typing import NamedTuple

import pytest

from hexfront.authoring.maps import load_map
from hexfront.players.wording import describe_command
from hexfront.rules.scenario import SIDE_NAMES
from tests.ai.support import match_of
from tests.support import DATA, OFFICERS, frozen_rules


class Game(NamedTuple):
    map: str
    players: str
    rounds: int = 30
    officers: str = ""

    @property
    def pin(self):
        name = f"{self.map.rpartition('/')[2]}.{self.players.replace(',', '.')}.log"
        return DATA / "pinned" / name


GAMES = [
    Game("maps/duel-1", "recruit,random"),
    Game("maps/duel-3", "veteran,camper"),
    Game("maps/duel-2", "commander,wedge"),
    Game("maps/duel-4", "spam,veteran-defensive"),
    Game("pinned/gull-islands", "veteran,veteran-aggressive", rounds=15),
    Game("pinned/ash-ford", "commander,recruit"),
    Game("pinned/three-crowns", "veteran,wedge,greedy", rounds=15),
    Game("pinned/long-meg", "veteran,recruit"),
    Game("pinned/smugglers-coast", "marshal,veteran", rounds=12),
    Game("pinned/blackwood", "commander,veteran"),
    Game("pinned/blackwood", "marshal,recruit", rounds=8),
    Game("pinned/long-meg", "marshal,marshal", rounds=6),
    Game("maps/duel-1", "marshal,veteran", rounds=8, officers="marcher,gunner"),
]


def log_of(game):
    rules = frozen_rules(**OFFICERS) if game.officers else frozen_rules()
    officers = zip(SIDE_NAMES[:2], filter(None, game.officers.split(",")), strict=False)
    overrides = {f"officer_{side}": name for side, name in officers}
    overrides |= {"charge_red": "99", "charge_blue": "99"} if game.officers else {}
    state = load_map(DATA / f"{game.map}.tmx", rules, 1, overrides).state
    match, lines = match_of(state, *game.players.split(",")), []
    while not (state := match.state).outcome and state.round <= game.rounds:
        decision = match.ask()
        turn = f"{state.round} {SIDE_NAMES[state.to_move]}"
        lines += [f"{turn}: {describe_command(state, each)}" for each in decision.commands]
        match.play(decision)
    if outcome := state.outcome:
        winners = " and ".join(SIDE_NAMES[side] for side in outcome.winners) or "nobody"
        lines.append(f"{winners} won by {outcome.reason}")
    return lines


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.pin.stem)
@pytest.mark.slow
def test_a_seeded_game_is_played_as_it_was_pinned(game):
    assert log_of(game) == game.pin.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    for each in GAMES:
        each.pin.write_text("\n".join(log_of(each)) + "\n", encoding="utf-8")
