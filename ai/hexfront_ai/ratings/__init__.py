"""What each choice of one unit is worth: G, R, the named terms and T."""
