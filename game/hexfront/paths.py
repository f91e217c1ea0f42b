"""Where the bundled data and the player's own files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the data inside the package; a checkout holds it at the top level.
_DATA = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent.parent

ASSETS = _DATA / "assets"
MAPS = _DATA / "maps"


def user_data() -> Path:
    """The folder of the player's saves, maps, rule sets and progress. It may not exist yet."""
    return _home() or platformdirs.user_data_path("hexfront", appauthor=False)


def user_config() -> Path:
    """The folder of the player's settings. It may not exist yet."""
    return _home() or platformdirs.user_config_path("hexfront", appauthor=False)


def user_cache() -> Path:
    """The folder of what can be made again, such as compiled code. It may not exist yet."""
    chosen = os.environ.get("HEXFRONT_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("hexfront", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("HEXFRONT_HOME")
    return Path(home) if home else None
