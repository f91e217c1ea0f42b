"""Looking back over a game: each side's chances, and the turns that cost the most."""
