"""Tutorials, missions and medals, with no window."""
