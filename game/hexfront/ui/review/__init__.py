"""A game's review on the result screen, in the replay, and as a picture."""
