"""Positions written as text, for tests and for sketching maps.

    ..f~~
    ==#==
    red tank 1,0 hp=3 stance=hold vip
    neutral town 3,1 key
    message 4,1 text="The bridge is ours."
    region 2,1 name=bridge area="3,1 4,1"
    set fog=true funds_red=10

The board comes first: a character for each hex and a line for each row, flat-topped, with odd
columns half a hex lower. Pieces and `set` take the properties of a Tiled map. `name` is
an object's Name there, and `area` lists the other hexes under its shape.
"""

import re
import shlex
from pathlib import Path

from hexfront.authoring.battlefield.assemble import assemble
from hexfront.authoring.battlefield.draft import Draft, Piece
from hexfront.authoring.battlefield.map_properties import MAP_PROPERTIES
from hexfront.authoring.battlefield.pieces import PIECE_PROPERTIES
from hexfront.authoring.battlefield.problems import Problem, Problems, refusal
from hexfront.authoring.tiled.writer import write_map
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State
from hexfront.spelling import fold
from hexfront.storage.rulesets import load_rules

TERRAIN_SIGNS = {
    ".": "plain",
    "=": "road",
    "#": "bridge",
    "f": "forest",
    "h": "hill",
    "m": "mountain",
    "W": "wall",
    "G": "gate",
    "r": "river",
    "b": "beach",
    "~": "sea",
    "x": None,
}

_SOURCE = "The text position"
_HEX = re.compile(r"(-?[0-9]{1,9}),(-?[0-9]{1,9})")
_KNOWN = {*MAP_PROPERTIES, *(name for names in PIECE_PROPERTIES.values() for name in names)}


def read_position(text: str, rules: RuleSet, seed: int = 0) -> State:
    """Raises BadFile, also for what a map would only be warned of.

    If fewer than two sides have pieces, red and blue make up the number.
    """
    draft, problems = read_draft(text), Problems()
    named = {piece.properties.get("side") for piece in draft.pieces}
    sides = [side for side, name in enumerate(SIDE_NAMES) if name in named]
    if len(sides) <= 2:
        draft.sides = tuple(dict.fromkeys([*sides, 0, 1]))[:2]
    state = assemble(draft, rules, seed, problems).state
    if state is None or problems.listed():
        raise refusal(_SOURCE, (Problem("error", each.message) for each in problems.listed()))
    return state


def write_as_map(path: Path, text: str, *, overwrite: bool = False) -> None:
    """Check a text position, and write it as a Tiled map made from the kit. Raises BadFile."""
    draft = read_draft(text)
    named = draft.properties.get("rules") or "standard"
    rules = load_rules(path.parent / named if named.endswith(".toml") else named)
    read_position(text, rules)
    write_map(path, draft, rules, overwrite=overwrite)


def read_draft(text: str) -> Draft:
    """The battlefield as written, checked only for its notation. Raises BadFile."""
    draft, problems, row = Draft(), Problems(), 0
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        signs = line.replace(" ", "")
        if signs and set(signs) <= TERRAIN_SIGNS.keys():
            names = enumerate(TERRAIN_SIGNS[sign] for sign in signs)
            draft.terrain.update({(column, row): name for column, name in names if name})
            row += 1
        elif signs:
            try:
                _read_line(shlex.split(line), f"line {number}", draft)
            except ValueError as error:
                problems.error(f'Line {number}, "{line}": {error}.')
    if problems.failed:
        raise refusal(_SOURCE, problems.listed())
    return draft


def _read_line(words: list[str], source: str, draft: Draft) -> None:
    if words[0] == "set":
        draft.properties.update(_properties(words[1:]))
        return
    for place, word in enumerate(words[1:3], 1):
        if at := _HEX.fullmatch(word):
            side = {"side": words[0].casefold()} if place == 2 else {}
            properties = side | _properties(words[place + 1 :])
            kind = fold(words[place - 1])
            name, hexes = properties.pop("name", ""), _HEX.findall(properties.pop("area", ""))
            here, area = (int(at[1]), int(at[2])), {(int(c), int(r)) for c, r in hexes}
            covered = frozenset(area and area | {here})
            draft.pieces.append(Piece(kind, here, properties, source, name=name, area=covered))
            return
    raise ValueError(
        f'expected a row of {"".join(TERRAIN_SIGNS)}, a piece such as "red tank 1,2", or "set"'
    )


def _properties(words: list[str]) -> dict[str, str]:
    properties = {}
    for word in words:
        name, equals, value = word.partition("=")
        if fold(name) not in (*_KNOWN, "name", "area"):
            raise ValueError(f'there is no property "{name}"')
        properties[fold(name)] = value.replace("\\n", "\n") if equals else "true"
    return properties
