"""A game on this machine: opened from a map or a save, with its art, its files and its saves."""
