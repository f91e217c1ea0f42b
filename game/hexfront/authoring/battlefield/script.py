"""Reading a map's regions, triggers and objectives, and the orders of its units."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace as changed
from typing import TypeVar

from msgspec.structs import replace

from hexfront.authoring.battlefield import limits
from hexfront.authoring.battlefield.draft import Draft, Piece
from hexfront.authoring.battlefield.pieces import Posting, Roles, cells_under
from hexfront.authoring.battlefield.problems import Problems, showable
from hexfront.authoring.battlefield.values import LARGEST, Values, whole_number
from hexfront.rules.board import Board, Cell
from hexfront.rules.map_script import Script
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.script import Condition, Region, ScriptGoal, Trigger, name_key
from hexfront.script_parser.conditions import parse_condition, resembles_condition
from hexfront.script_parser.duties import parse_duty
from hexfront.script_parser.effects import (
    groups_made,
    parse_effect,
    resembles_effect,
    split_effects,
)
from hexfront.script_parser.words import BadScript, Vocabulary, hint

T = TypeVar("T")


class ScriptReader:
    """The reader of a map's regions, triggers, objectives and orders.

    Older maps may use these classes for ends of their own. So a mistake is an error only in a map
    that shows some sign of the language. In any other it is a warning, and the object is ignored.
    """

    def __init__(
        self,
        draft: Draft,
        roles: Roles,
        postings: Sequence[Posting],
        board: Board,
        rules: RuleSet,
        sides: Sequence[int],
        problems: Problems,
    ) -> None:
        self._roles, self._postings, self._sides = roles, postings, sides
        self._problems, self._size = problems, 0
        names = {name_key(name) for each in postings for name in (each.unit.name, each.unit.group)}
        self._drawn = _regions(roles, board, problems)
        regions = _named_buildings(roles, board) | self._drawn
        for _, values in roles["trigger"]:
            names.update(groups_made(values.text("then"), regions))
        self.known = Vocabulary(
            rules,
            board,
            regions,
            None if draft.under_way else names - {""},
            sides or None,
            draft.portraits,
            (names | draft.former_names) - {""},
        )
        self._awaited = {
            name_key(each.arrives) for each in postings if isinstance(each.arrives, str)
        }
        self.in_use = any(self._signs())
        self.sources: dict[Trigger | ScriptGoal, Piece] = {}

    def script(self) -> Script:
        triggers = [each for piece in self._roles["trigger"] for each in self._trigger(*piece)]
        goals = [
            each
            for number, piece in enumerate(self._roles["objective"], 1)
            for each in self._goal(number, *piece)
        ]
        self._require_distinct(goals)
        used, pictures = {*self._drawn, *self.known.places_named}, self.known.pictures.items()
        regions = (each for key, each in self.known.regions.items() if key in used)
        return Script(tuple(regions), tuple(triggers), tuple(goals), tuple(pictures))

    def postings(self) -> Iterator[Posting]:
        """With their orders."""
        names = sorted({name_key(piece.name) for piece, _ in self._roles["trigger"]} - {""})
        for posting in self._postings:
            piece, awaits = posting.piece, posting.arrives
            if isinstance(awaits, str) and name_key(awaits) not in names:
                remedy = hint(name_key(awaits), names, "Write a round, or a trigger's Name.")
                self._problems.error(
                    f'The property "arrives" of the {piece} is "{awaits[:60]}", and no trigger has '
                    f"that name. {remedy}"
                )
            if posting.orders:
                duty = self._parsed(parse_duty, posting.orders, piece, "orders")
                posting = changed(posting, unit=replace(posting.unit, duty=duty))
            yield posting

    def flags(self, values: Values) -> dict[str, int]:
        """The map's property: `alarm, waves=3`. One that is 0 is only made known."""
        flags = {}
        for item in values.items("flags") if self.in_use else ():
            name, number = re.split(r"\s*[=:]\s*|\s+(?=[0-9]+$)|$", item, maxsplit=1)
            count = whole_number(number or "1")
            if name and count is not None and 0 <= count <= LARGEST:
                flags[name_key(name)] = count
            else:
                values.refuse("flags", 'List them as in "alarm, waves=3".')
        return flags

    def _signs(self) -> Iterator[object]:
        for piece, values in self._roles["trigger"]:
            when, then, here = values.text("when"), values.text("then"), self._cell(piece)
            yield name_key(piece.name) in self._awaited
            effects = split_effects(then)
            yield any(map(resembles_effect, effects)) and resembles_condition(when, self.known)
            yield any(_attempt(parse_effect, each, self.known, here) for each in effects)
            if condition := _attempt(parse_condition, when, self.known, here):
                yield any(fact.subject.region or fact.flag for fact in condition.facts)
        for piece, values in self._roles["objective"]:
            for text in map(values.text, (_when(values), "fails")):
                yield text and _attempt(parse_condition, text, self.known, self._cell(piece))
            yield values.text("text") and resembles_condition(values.text("when"), self.known)

    def _trigger(self, piece: Piece, values: Values) -> Iterator[Trigger]:
        when, then = values.text("when"), split_effects(values.text("then"))
        if not (when or then or name_key(piece.name) in self._awaited):
            self._problems.warning(f'The {piece} is ignored: it has no "when" and no "then".')
            return
        if not when:
            self._fault(f'The {piece} never fires. Give it a "when", such as "round 3".')
        condition = self._parsed(parse_condition, when, piece, "when")
        effects = [self._parsed(parse_effect, each, piece, "then") for each in then]
        if not then and name_key(piece.name) not in self._awaited:
            self._problems.warning(
                f'The {piece} does nothing. Give it a "then", or put its Name in the "arrives" of '
                "a unit."
            )
        if self.in_use:
            trigger = Trigger(
                showable(piece.name).strip(),
                condition or Condition(),
                tuple(filter(None, effects)),
                self._cell(piece) or self.known.board.cells[0],
                values.flag("repeat"),
                values.flag("secret"),
                known=values.flag("known"),
            )
            if trigger.secret and trigger.known:
                values.refuse("known", 'It is also "secret". Clear one of the two.')
            found = (any(f.finds_units for f in each) for each in trigger.when.alternatives)
            if trigger.uses_it and not all(found):
                self._problems.error(
                    f'The {piece} acts on "it", but its "when" can hold with no unit to stand for. '
                    'Add a fact such as "red unit enters ford", or say which units are meant.'
                )
            self._count(Script(triggers=(trigger,)))
            self.sources[trigger] = piece
            yield trigger

    def _goal(self, number: int, piece: Piece, values: Values) -> Iterator[ScriptGoal]:
        if not (values.text(_when(values)) or values.text("fails")):
            self._problems.warning(f'The {piece} is ignored: it has no "when" and no "fails".')
            return
        when, fails, appears = (
            self._parsed(parse_condition, values.text(name), piece, name) or Condition()
            for name in (_when(values), "fails", "appears")
        )
        if not (self.in_use and self._sides):
            return
        if not (text := " ".join(values.text("text").split())):
            self._problems.error(f'The {piece} says nothing to the player. Give it a "text".')
        side = values.side("side")
        if side is not None and side not in self._sides:
            values.refuse("side", "Name a side that is on the map.")
        goal = ScriptGoal(
            showable(piece.name).strip() if name_key(piece.name) else f"objective #{number}",
            text,
            side if side is not None and side in self._sides else self._sides[0],
            when,
            fails,
            values.flag("bonus"),
            self._cell(piece) or self.known.board.cells[0],
            appears,
        )
        self._count(Script(goals=(goal,)))
        self.sources[goal] = piece
        yield goal

    def _count(self, part: Script) -> None:
        self._size += part.size
        limits.require(self._size, Script.LARGEST, "facts and effects in triggers and objectives")

    def _require_distinct(self, goals: Sequence[ScriptGoal]) -> None:
        first: dict[str, ScriptGoal] = {}
        for goal in goals:
            for flag in (goal.flag, goal.failure_flag):
                if (other := first.setdefault(flag, goal)) is not goal:
                    self._problems.error(
                        f"The {self.sources[other]} and the {self.sources[goal]} would set the "
                        "same flag. Give each a Name of its own."
                    )

    def _cell(self, piece: Piece) -> Cell:
        """0, which is never on the board, for one that is off it."""
        return self.known.board.find(piece.at) or 0

    def _parsed(
        self, parse: Callable[[str, Vocabulary, Cell], T], text: str, piece: Piece, name: str
    ) -> T | None:
        try:
            return parse(text, self.known, self._cell(piece))
        except BadScript as error:
            self._fault(f'The property "{name}" of the {piece} has "{text[:80]}". {error}')
            return None

    def _fault(self, message: str) -> None:
        if self.in_use:
            self._problems.error(message)
        else:
            self._problems.warning(f"{message} Until then it is ignored.")


def _when(values: Values) -> str:
    """An objective's condition may go by either name."""
    return "when" if values.text("when") else "condition"


def _attempt(
    parse: Callable[[str, Vocabulary, Cell], T], text: str, known: Vocabulary, here: Cell
) -> T | None:
    try:
        return parse(text, known, here)
    except BadScript:
        return None


def _named_buildings(roles: Roles, board: Board) -> dict[str, Region]:
    """A building's Name is a place, and so is its group."""
    found: dict[str, tuple[str, set[Cell]]] = {}
    for piece, values in roles["building"]:
        for name in (showable(piece.name).strip(), values.text("group")):
            if name_key(name) and (cell := board.find(piece.at)):
                found.setdefault(name_key(name), (name, set()))[1].add(cell)
    return {key: Region(name, frozenset(cells)) for key, (name, cells) in found.items()}


def _regions(roles: Roles, board: Board, problems: Problems) -> dict[str, Region]:
    """Shapes that share a name make one region."""
    parts: dict[str, list[Piece]] = {}
    for piece, _ in roles["region"]:
        parts.setdefault(name_key(showable(piece.name)), []).append(piece)
    for piece in parts.pop("", ()):
        problems.warning(f"The {piece} is ignored. Give it a Name, for triggers to call it by.")
    return {
        key: Region(
            showable(pieces[0].name).strip(),
            frozenset(cell for piece in pieces for cell in cells_under(piece, board)),
        )
        for key, pieces in parts.items()
    }
