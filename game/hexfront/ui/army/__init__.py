"""Commanding many units at once."""
