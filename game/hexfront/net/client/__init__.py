"""A player's end. It checks whatever a server sends, as it would a file."""
