"""A game under way: its history, its seats, and what each side is told."""
