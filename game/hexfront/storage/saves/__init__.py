"""Saved games: their format, and reading and writing it."""
