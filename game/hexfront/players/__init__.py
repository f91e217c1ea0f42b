"""The protocol between the game and whatever plays it."""
