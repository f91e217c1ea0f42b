"""Fitting a player's weights to the results of its games."""
