"""The players that the entry points name."""
