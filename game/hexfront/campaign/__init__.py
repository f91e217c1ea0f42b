"""Tutorials, missions and campaigns: their order, their medals, and what they carry over."""
