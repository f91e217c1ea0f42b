"""All about a battle that is settled before its first move."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from hexfront.rules.board import Board, Cell
from hexfront.rules.ground import Ground
from hexfront.rules.ruleset import RuleSet

SIDE_NAMES = ("red", "blue", "green", "yellow")
"""A side is an index into this; sides move in this order."""


class Message(Struct, frozen=True):
    """Shown as `round` begins or, with no round, when a unit (of `side`) first enters `cell`."""

    text: str
    cell: Cell
    round: int | None = None
    side: int | None = None


class TutorialStep(Struct, frozen=True):
    text: str
    until: str
    cell: Cell


class Objectives(Struct, frozen=True):
    points_to_win: int | None = None
    round_limit: int | None = None
    survive: tuple[tuple[int, int], ...] = ()
    """(side, round): that side wins if it is still in when that round ends."""
    exits: tuple[tuple[int, Cell], ...] = ()
    """(side, cell): a vip of that side wins by ending a move there."""


class Story(Struct, frozen=True):
    """What a map tells its players."""

    title: str = ""
    briefing: str = ""
    par: int | None = None
    players: tuple[str, ...] = ()
    """Who the map suggests for each side, in order."""
    messages: tuple[Message, ...] = ()
    steps: tuple[TutorialStep, ...] = ()


class Scenario(Struct, frozen=True, dict=True):
    board: Board
    rules: RuleSet
    sides: tuple[int, ...]
    """The sides that take part, in order of play."""
    teams: tuple[int, ...] = (0, 1, 2, 3)
    """The team of each of the four sides, as a number from 0 to 3."""
    fog: bool = False
    seed: int = 0
    objectives: Objectives = Objectives()
    story: Story = Story()

    @cached_property
    def ground(self) -> Ground:
        return Ground(self.board, self.rules)

    @cached_property
    def _without_secrets(self) -> "Scenario":
        public = replace(self, seed=0, story=replace(self.story, messages=()))
        vars(public)["ground"] = self.ground
        return public

    @property
    def public(self) -> "Scenario":
        """Less the seed and the messages. Always the same object, since caches go by identity."""
        return self._without_secrets if self.seed or self.story.messages else self

    @property
    def round_limit(self) -> int | None:
        return self.objectives.round_limit or self.rules.victory.round_limit or None

    def allied(self, a: int | None, b: int) -> bool:
        return a is not None and self.teams[a] == self.teams[b]
