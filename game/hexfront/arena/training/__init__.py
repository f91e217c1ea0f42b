"""Teaching a player what a position is worth, by self-play."""
