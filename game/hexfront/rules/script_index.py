"""A script's triggers by what they ask, so that a change leads straight to those it concerns."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from math import inf
from typing import assert_never

from hexfront.rules.script import Fact, Trigger

Topic = tuple[str, object]
"""Such as ("flag", "alarm"), ("funds", side), ("name", "holt") or ("hex", cell)."""
ANYWHERE: Topic = ("hex", None)
_MOST_HEXES_LISTED = 64


class ScriptIndex:
    """Triggers by their numbers, looked up by what their conditions ask and their effects do."""

    def __init__(self, triggers: Sequence[Trigger]) -> None:
        facts = [(number, fact) for number, each in enumerate(triggers) for fact in each.when.facts]
        effects = [(number, effect) for number, each in enumerate(triggers) for effect in each.then]
        self.entrances = [(number, fact) for number, fact in facts if fact.what == "enters"]
        """Each fact of entering, with its trigger."""
        self.attacks = [(number, fact) for number, fact in facts if fact.what == "attacked"]
        self.use_it = {number for number, each in enumerate(triggers) if each.uses_it}
        self.movers = {n for n, effect in effects if effect.what in ("drop", "push", "pull")}
        self.wins = {number for number, effect in effects if effect.what == "win"}
        self.failures = [n for n, each in effects if (each.what, each.name) == ("lose", "failed")]
        """The triggers that put a side out for a failed objective."""
        self._askers: dict[Topic, list[tuple[int, int]]] = {}
        for number, fact in sorted(facts, key=lambda each: each[1].least):
            for topic in _topics(fact):
                self._askers.setdefault(topic, []).append((fact.least, number))

    def askers(self, topic: Topic, was: float = -inf, now: float = inf) -> Iterable[int]:
        """The triggers that ask about the topic. Given two values, those that tell them apart."""
        askers = self._askers.get(topic, [])
        first, last = sorted(bisect_right(askers, (value, inf)) for value in (was, now))
        return (number for _, number in askers[first:last])


def _topics(fact: Fact) -> Iterable[Topic]:
    """What an effect must change for the fact to change."""
    subject = fact.subject
    match fact.what:
        case "round" | "turn" | "begins" | "attacked":
            return []
        case "flag" | "since":
            return [("flag", fact.flag)]
        case "funds" | "points":
            return [(fact.what, fact.side)]
        case "count" | "left" | "enters":
            if "safe" in subject.traits or subject.near:
                return [ANYWHERE]
            if subject.name:
                return [("name", subject.name)]
            if subject.cells is None or len(subject.cells) > _MOST_HEXES_LISTED:
                return [ANYWHERE]
            return [("hex", cell) for cell in subject.cells]
        case _:
            assert_never(fact.what)
