"""The functions that exist only for the public API. `hexfront/__init__.py` lists all of that."""
