"""A position that a level once played wrongly, and generated variations of it.

A fault is a text position in which `{tank|flak}` stands for either word. Variation 0 is the text
with its first words. The others draw their words and their seed, and turn or mirror the board.

    @every_variation
    def test_a_tank_takes_its_kill(level, number):
        game = play("....\\nred {tank|flak} 0,0\\nblue infantry 3,0 hp=1", number, level, "idle")
        assert game.winners == (0,)
"""

import re
from random import Random
from typing import NamedTuple

import pytest

from hexfront.authoring.text_positions import TERRAIN_SIGNS
from hexfront.session.match import Match
from tests.ai.support import match_of, play_rounds
from tests.ai.terms.situation import PLAYING_TO_WIN
from tests.support import position

VARIATIONS = 8
_CHOICE = re.compile(r"\{([^{}]*)\}")
_HEX = re.compile(r"\b(\d+),(\d+)\b")


def every_variation(test):
    """Run a test of (level, number) for each level from `veteran` up, on each variation."""
    numbered = pytest.mark.parametrize("number", range(VARIATIONS))(test)
    return pytest.mark.parametrize("level", PLAYING_TO_WIN)(numbered)


class Game(NamedTuple):
    match: Match
    events: list
    places: dict
    """Where each (column, row) of the fault's text lies in this variation."""

    @property
    def winners(self):
        outcome = self.match.state.outcome
        return outcome.winners if outcome else ()

    def cell(self, column, row):
        return self.match.state.board.cell(self.places[column, row])

    def unit_at(self, column, row):
        """Who stands now on that hex of the fault's text."""
        return self.match.state.army.at(self.cell(column, row))

    def happened(self, sort):
        return [event for event in self.events if isinstance(event, sort)]


def play(text, number, *players, rounds=1, **rule_changes):
    """Play a variation for some rounds or to its end, with a player for each side."""
    varied, places = vary(text, number)
    print(varied)  # pytest shows it when the test fails
    match = match_of(position(varied, number, **rule_changes), *players)
    return Game(match, play_rounds(match, rounds), places)


def vary(text, number):
    """The variation as a text position, and where each hex has gone."""
    dice = Random(number)
    pick = dice.choice if number else lambda words: words[0]
    lines = _CHOICE.sub(lambda found: pick(found[1].split("|")), text).strip().splitlines()
    rows = [line.strip() for line in lines if set(line.strip()) <= TERRAIN_SIGNS.keys()]
    signs = {(c, r): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    places = _turned(signs, turns=number % 6, mirrored=number and dice.random() < 0.5)
    moved = {places[at]: sign for at, sign in signs.items()}
    width, height = (max(each) + 1 for each in zip(*moved, strict=True))
    board = ["".join(moved.get((c, r), "x") for c in range(width)) for r in range(height)]
    pieces = [
        _HEX.sub(lambda at: "{},{}".format(*places[int(at[1]), int(at[2])]), line.strip())
        for line in lines[len(rows) :]
    ]
    return "\n".join(board + pieces), places


def _turned(hexes, turns, mirrored):
    """By sixths of a circle, which keeps every distance, and then back into the first quadrant."""
    axial = {}
    for column, row in hexes:
        x, z = column, row - column // 2
        if mirrored:
            x, z = z, x
        for _ in range(turns):
            x, z = -z, x + z
        axial[column, row] = x, z
    left = min(x for x, _ in axial.values())
    offset = {at: (x - left, z + (x - left) // 2) for at, (x, z) in axial.items()}
    top = min(row for _, row in offset.values())
    return {at: (column, row - top) for at, (column, row) in offset.items()}
