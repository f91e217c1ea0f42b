"""Tutorials, missions and medals. `course` and `lesson` know nothing of drawing."""
