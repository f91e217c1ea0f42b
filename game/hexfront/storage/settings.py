"""The player's settings, kept as TOML in the platform's user folder."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexfront.paths import user_config
from hexfront.storage.toml_file import change_kept, read_kept

Speed = Literal["slow", "normal", "fast", "instant"]
SMALLEST_WINDOW = 800, 500


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """What the player has chosen in Settings, and the window's size."""

    version: Literal[1] = 1
    language: str = ""
    """A code such as `de`. Empty for the system's."""
    volume: Annotated[int, Meta(ge=0, le=100)] = 60
    music: Annotated[int, Meta(ge=0, le=100)] = 30
    reduced_motion: bool = False
    interface_scale: Annotated[int, Meta(ge=50, le=200)] = 100
    animation: Speed = "normal"
    full_screen: bool = False
    window_width: Annotated[int, Meta(ge=SMALLEST_WINDOW[0], le=16384)] = 1280
    window_height: Annotated[int, Meta(ge=SMALLEST_WINDOW[1], le=16384)] = 720
    danger_overlay: bool = True
    enemy_plan: bool = False
    warn_of_idle_units: bool = True
    name: str = ""
    """What the others in a network game see."""
    keys: dict[str, tuple[str, ...]] = {}
    """By action, in place of its usual keys and buttons."""


def settings_path() -> Path:
    return user_config() / "settings.toml"


def read_settings() -> Settings:
    """The defaults if there is no file. Raises BadFile for a damaged one."""
    return read_kept(settings_path(), Settings)


def store_settings(**changes: Any) -> None:
    """The rest stay as they are in the file, which another window may have changed.

    Raises BadFile, and writes nothing, if the file is damaged: it is the player's to mend.
    """
    change_kept(settings_path(), Settings, lambda settings: replace(settings, **changes))
