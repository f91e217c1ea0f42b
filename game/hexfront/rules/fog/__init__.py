"""Fog of war: what each team sees, remembers and is told."""
