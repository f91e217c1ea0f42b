"""Whether a map is fair, and how its games go, from many quick ones."""
