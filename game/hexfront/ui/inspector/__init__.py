"""The AI inspector: why a unit went where it did, and what its side plans."""

from hexfront.ui.inspector.addon import Inspector
from hexfront.ui.inspector.enemy_plan import EnemyPlan
from hexfront.ui.inspector.pages import Pages

__all__ = ["EnemyPlan", "Inspector", "Pages"]
