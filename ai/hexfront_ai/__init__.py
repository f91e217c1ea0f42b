"""Hexfront's own players. Reach them by name, as installed players; nothing here is public."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from hexfront_ai.pipeline import Pipeline
from hexfront_ai.profile import load_profile, profile_files


def _level(name: str, settings: Mapping[str, Any] | None = None, **preset: str) -> Pipeline:
    return Pipeline(load_profile(name, {**preset, **(settings or {})}), profile_files(name))


wedge = partial(_level, "wedge")
recruit = partial(_level, "recruit")
veteran = partial(_level, "veteran")
commander = partial(_level, "commander")
spam = partial(_level, "spam")
aggressive_veteran = partial(_level, "veteran", personality="aggressive")
defensive_veteran = partial(_level, "veteran", personality="defensive")
