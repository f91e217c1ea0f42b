"""The rules' events, refusals and objectives in the words that a player reads."""
