"""Hexfront: a turn-based hex wargame."""
