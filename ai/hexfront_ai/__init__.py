"""Hexfront's own players. Reach them by name, as installed players; nothing here is public."""

from functools import partial

from hexfront_ai.levels.level import Level

wedge = partial(Level, "wedge")
recruit = partial(Level, "recruit")
veteran = partial(Level, "veteran")
commander = partial(Level, "commander")
marshal = partial(Level, "marshal")
spam = partial(Level, "spam")
aggressive_veteran = partial(Level, "veteran", personality="aggressive")
defensive_veteran = partial(Level, "veteran", personality="defensive")
