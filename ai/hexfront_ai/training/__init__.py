"""Fitting the value to self-play: the games, and the regression."""
