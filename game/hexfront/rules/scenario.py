"""All about a battle that is settled before its first move."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hexfront.rules.board import Board, Cell
from hexfront.rules.ground import Ground
from hexfront.rules.map_script import Script
from hexfront.rules.repertoire import Repertoire, repertoire_of
from hexfront.rules.roster import Circumstances, Roster, roster_of
from hexfront.rules.ruleset import Domain, Officer, RuleSet, UnitKind
from hexfront.rules.script import Condition, Effect, Fact, Subject, Trigger
from hexfront.rules.script_index import ScriptIndex
from hexfront.rules.secrets import Role, Secrets, secrets_from

SIDE_NAMES = ("red", "blue", "green", "yellow")
"""A side is an index into this; sides move in this order."""

Climate = Literal["green", "snow", "desert", "autumn"]
"""Only a look."""
TerrainChanges = tuple[tuple[Cell, str], ...]
_RESHAPINGS_KEPT = 8


class MapMessage(Struct, frozen=True):
    """A note that is shown as `round` begins or, with no round, when `cell` is first entered."""

    text: str
    cell: Cell
    round: int | None = None
    side: int | None = None
    area: frozenset[Cell] = frozenset()
    """All the hexes that set it off, if it covers more than `cell`."""


class TutorialStep(Struct, frozen=True):
    """One instruction of a tutorial, shown until its condition holds."""

    text: str
    until: str
    cell: Cell


class VictoryTerms(Struct, frozen=True):
    """The ways to win that a map adds without a script."""

    points_to_win: int | None = None
    round_limit: int | None = None
    survive: tuple[tuple[int, int], ...] = ()
    """(side, round): that side wins if it is still in when that round ends."""
    exits: tuple[tuple[int, Cell], ...] = ()
    """(side, cell): a vip of that side wins by ending a move there."""
    crowned: tuple[tuple[int, str], ...] = ()
    """(side, kind): that side began with such a vip. Fog hides where it is, and not that it is."""


class Story(Struct, frozen=True):
    """What a map tells its players."""

    title: str = ""
    briefing: str = ""
    par: int | None = None
    players: tuple[str, ...] = ()
    """Who the map suggests for each side, in order."""
    messages: tuple[MapMessage, ...] = ()
    steps: tuple[TutorialStep, ...] = ()
    climate: Climate = "green"


class Scenario(Struct, frozen=True, dict=True):
    """The parts of a battle that no move changes: its board, rules, sides and script."""

    board: Board
    rules: RuleSet
    sides: tuple[int, ...]
    """The sides that take part, in order of play."""
    teams: tuple[int, ...] = (0, 1, 2, 3)
    """The team of each of the four sides, as a number from 0 to 3."""
    fog: bool = False
    seed: int = 0
    objectives: VictoryTerms = VictoryTerms()
    story: Story = Story()
    script: Script = Script()
    first_board: Board | None = None
    """The board as it was drawn, if its terrain has changed since."""
    officers: tuple[str, ...] = ("", "", "", "")
    """The name of each side's officer in the rules; empty for none."""
    cast: tuple[Role, ...] = ()
    """The named units with which a battle with a script began."""
    armies: tuple[str, ...] = ("", "", "", "")
    """The name of each side's army in the rules; empty for none."""

    @cached_property
    def triggers(self) -> tuple[Trigger, ...]:
        """The script's, then those that the messages come to."""
        return (*self.script.with_goals, *_message_triggers(self.story.messages, self.sides))

    @cached_property
    def script_index(self) -> ScriptIndex:
        return ScriptIndex(self.script.with_goals)

    @cached_property
    def secrets(self) -> list[Secrets]:
        """By team, what of the script's progress fog hides."""
        teams = ([side for side, its in enumerate(self.teams) if its == team] for team in range(4))
        return [
            secrets_from(sides, self.script, self.script_index, self.cast)
            if self.fog
            else Secrets()
            for sides in teams
        ]

    @cached_property
    def as_drawn(self) -> "Scenario":
        return replace(self, board=self.first_board, first_board=None) if self.first_board else self

    def reshaped(self, changes: TerrainChanges) -> "Scenario":
        """As drawn but for these changes. Recent ones give the same object, for caches' sake."""
        drawn = self.as_drawn
        if not changes:
            return drawn
        kept: dict[TerrainChanges, Scenario] = vars(drawn).get("reshapings", {})
        if changes not in kept:
            board = drawn.board.with_terrain(dict(changes))
            changed = replace(drawn, board=board, first_board=drawn.board)
            vars(changed).update(drawn._by_side, as_drawn=drawn, script_index=drawn.script_index)
            # Replaced whole, since a bot's thread may be reading it.
            kept = dict([*kept.items(), (changes, changed)][-_RESHAPINGS_KEPT:])
            vars(drawn)["reshapings"] = kept
        return kept[changes]

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.board, self.rules)

    @cached_property
    def rosters(self) -> list[Roster]:
        """By side."""
        return [
            roster_of(self.rules, *each) for each in zip(self.officers, self.armies, strict=True)
        ]

    @cached_property
    def repertoires(self) -> list[Repertoire]:
        """By side."""
        return [repertoire_of(self.rules, army) for army in self.armies]

    @cached_property
    def for_sale(self) -> list[list[str]]:
        """By side, the kinds that it may ever buy."""
        return [self.rules.for_sale(army) for army in self.armies]

    @cached_property
    def domains_for_sale(self) -> list[set[Domain]]:
        """By side, the domains in which it may ever buy a unit."""
        return [{self.rules.units[name].domain for name in names} for names in self.for_sale]

    @cached_property
    def variants(self) -> dict[tuple[int, str, Circumstances], UnitKind]:
        """The numbers that `State.kind` has worked out, by the `id` of a roster's kind."""
        return {}

    @property
    def _by_side(self) -> dict[str, object]:
        """The tables that a copy with the same rules, officers and armies can share."""
        return {name: getattr(self, name) for name in ("rosters", "repertoires", "variants")}

    @cached_property
    def every_kind(self) -> list[UnitKind]:
        """Each set of numbers in the rosters."""
        tables = (kinds for roster in self.rosters for by_rank in roster for kinds in by_rank)
        return list({id(kind): kind for kinds in tables for kind in kinds.values()}.values())

    @cached_property
    def longest_span(self) -> int:
        """The farthest that any unit of this battle could strike in one turn, by its roster."""
        return max(kind.span for kind in self.every_kind)

    @cached_property
    def longest_varied_span(self) -> int:
        """A bound on the same, with any perks, statuses and weather."""
        rules = self.rules
        aloft = (each for weather in rules.weather.values() for each in weather.bonuses)
        gains = [*rules.perks.values(), *rules.statuses.values(), *aloft]
        freed = any(each.moves_and_fires for each in gains)
        spans = (kind.move + kind.range[1] if freed else kind.span for kind in self.every_kind)
        return max(spans) + sum(max(0, each.move) + max(0, each.range) for each in gains)

    @cached_property
    def _without_secrets(self) -> "Scenario":
        story = replace(self.story, messages=())
        public = replace(self, seed=0, story=story, script=self.script.public, cast=())
        vars(public).update(self._by_side, ground=self.ground)
        return public

    @property
    def public(self) -> "Scenario":
        """Less the seed, messages and secret triggers. Always one object: caches go by identity."""
        secretive = self.seed or self.story.messages or self.cast
        return self._without_secrets if secretive or self._has_secret_script else self

    @cached_property
    def _has_secret_script(self) -> bool:
        return self.script != self.script.public

    @property
    def round_limit(self) -> int | None:
        return self.objectives.round_limit or self.rules.victory.round_limit or None

    def officer(self, side: int) -> Officer | None:
        return self.rules.officers.get(self.officers[side])

    def allied(self, a: int | None, b: int) -> bool:
        return a is not None and self.teams[a] == self.teams[b]


def _message_triggers(
    messages: tuple[MapMessage, ...], sides: tuple[int, ...]
) -> Iterator[Trigger]:
    def says(message: MapMessage, side: int | None) -> tuple[Effect]:
        place = Subject(cells=frozenset([message.cell]))
        return (Effect("say", side, subject=place, speech=message.text),)

    for number, message in enumerate(messages):
        if message.round is not None:
            begins = Fact("begins", message.round, side=message.side)
            yield Trigger("", Condition(((begins,),)), says(message, message.side))
            continue
        for side in sides if message.side is None else (message.side,):
            walker = Subject(side, cells=message.area or frozenset([message.cell]))
            when = Condition(((Fact("enters", subject=walker),),))
            yield Trigger("", when, says(message, side), told=(side, number))
