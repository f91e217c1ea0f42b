"""The AI inspector: why a unit went where it did."""

from hexfront.ui.inspector.addon import Inspector

__all__ = ["Inspector"]
