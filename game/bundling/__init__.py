"""Building the downloads, each a folder with a real Python. `game/bundle.py` runs this."""
