"""Positions with a right answer: tests for players, and puzzles for people."""
