"""Many matches without a window, and their statistics."""
