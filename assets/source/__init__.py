"""Draws every sprite, tileset and sound. Run `python -m assets.source` from the checkout."""
