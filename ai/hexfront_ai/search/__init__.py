"""Trying plans out against the enemy's reply."""
