"""The player's army between battles, for a campaign or an expedition."""
