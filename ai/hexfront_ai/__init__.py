"""Hexfront's own players. Reach them by name, as installed players; nothing here is public."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from hexfront_ai.pipeline import Pipeline
from hexfront_ai.profile import load_profile


def _level(name: str, settings: Mapping[str, Any] | None = None) -> Pipeline:
    return Pipeline(load_profile(name, settings))


wedge = partial(_level, "wedge")
recruit = partial(_level, "recruit")
veteran = partial(_level, "veteran")
commander = partial(_level, "commander")
spam = partial(_level, "spam")
