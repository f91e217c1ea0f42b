"""Reading the conditions, effects and orders of a map's script. Each is data, never code."""
