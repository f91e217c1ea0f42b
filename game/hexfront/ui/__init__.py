"""The window: the only user of arcade."""
