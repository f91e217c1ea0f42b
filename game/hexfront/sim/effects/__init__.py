"""What the shared effects do, as `rules/effects/` has it."""
