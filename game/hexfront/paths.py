"""Where the bundled data and the player's own files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the data inside the package; a checkout holds it at the top level.
_DATA = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent.parent

ASSETS = _DATA / "assets"
MAPS = _DATA / "maps"
SHIPPED_CODE = _PACKAGE / "compiled"
"""Machine code, which only a download has."""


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


def files_in(folder: Path, pattern: str = "*") -> list[Path]:
    """In order. A folder that is missing or may not be read has none, so play can go on."""
    try:
        return sorted(filter(os.path.isfile, folder.glob(pattern)))
    except OSError:
        return []


def why_unreadable(folder: Path) -> str:
    """Nothing if it can be read, or does not exist yet."""
    try:
        os.scandir(folder).close()
    except FileNotFoundError:
        pass
    except OSError as error:
        return (
            f"{folder} cannot be read: {error.strerror}. Set HEXFRONT_HOME to use another folder."
        )
    return ""


def _home() -> Path | None:
    home = os.environ.get("HEXFRONT_HOME")
    return Path(home) if home else None
