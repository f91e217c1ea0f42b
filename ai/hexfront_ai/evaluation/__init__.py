"""What a whole position is worth, as named terms, and the chance of winning that follows."""
