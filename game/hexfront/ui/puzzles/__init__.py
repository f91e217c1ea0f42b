"""Puzzles in the window: their list, and what joins a battle that is one."""
