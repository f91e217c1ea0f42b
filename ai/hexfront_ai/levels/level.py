"""A player that is a method under a profile."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from hexfront.players.decision import Decision
from hexfront.players.protocol import View
from hexfront_ai.analysis.battle_index import BattleIndex, BattleIndexes
from hexfront_ai.levels.squads import decide_by_squads
from hexfront_ai.levels.wedge import decide_by_wedge
from hexfront_ai.profile.loading import load_profile, profile_files
from hexfront_ai.profile.weights import Profile
from hexfront_ai.strategy.powers import power_decision

_METHODS: dict[str, Callable[[Profile, View, BattleIndex], Decision]] = {
    "wedge": decide_by_wedge,
    "squads": decide_by_squads,
}


class Level:
    def __init__(self, name: str, settings: Mapping[str, Any] | None = None, **preset: str) -> None:
        self.profile = load_profile(name, {**preset, **(settings or {})})
        self.files = profile_files(name)
        """Where the profile came from, so that the inspector can reload it."""
        self.settings: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self.profile))
        self._indexes = BattleIndexes(self.profile.goals)

    def decide(self, view: View) -> Decision:
        battle = self._indexes.at(view.state)
        return power_decision(view, battle) or _METHODS[self.profile.method](
            self.profile, view, battle
        )
