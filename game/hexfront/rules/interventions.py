"""What a map's author may do to a game from outside its rules, to try a script out."""

from msgspec import Struct


class FireTrigger(Struct, frozen=True):
    """Fire a trigger, whether or not its condition holds."""

    number: int
    """Its place in `Script.with_goals`."""


class SetFlag(Struct, frozen=True):
    """Give a flag a count. 0 clears it."""

    name: str
    amount: int


Intervention = FireTrigger | SetFlag
