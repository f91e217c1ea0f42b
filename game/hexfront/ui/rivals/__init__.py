"""The rivals in the window: their screen, a duel, and what it has changed."""
