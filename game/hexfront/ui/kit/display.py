"""Settling where to draw and play sound. It must happen before arcade is first imported."""

import os
import sys
from pathlib import Path

from hexfront.errors import HexfrontError
from hexfront.ui.kit import macos, win32

_WITHOUT_A_WINDOW = "`hexfront explain`, `arena`, `check`, `new` and `list` need none"
# By name, since importing them needs the library that may be missing.
_LACK_OF_OPENGL = {
    *("NoOpenGLException", "NoSuchConfigException", "ConfigException", "ContextException"),
    *("MissingFunctionException", "GLXInfoException", "WGLInfoException", "ShaderException"),
}


class NoDisplay(HexfrontError):
    """There is nothing to open a window or draw a picture on."""


def use_display() -> None:
    """Get ready to open a window. Raises NoDisplay if none can be opened."""
    if _on_linux() and not os.environ.get("DISPLAY"):
        raise NoDisplay(f"There is no display to open a window on, but {_WITHOUT_A_WINDOW}.")
    _set_options()
    import pyglet

    try:
        pyglet.display.get_display()
    except Exception as error:  # each platform and missing library raises its own kind
        words = f"There is no display to open a window on ({error}), but {_WITHOUT_A_WINDOW}."
        raise NoDisplay(words) from error


def use_display_or_egl() -> None:
    """Get ready to draw pictures: on the display if there is one, else through EGL."""
    if "arcade" not in sys.modules:
        if _on_linux() and not os.environ.get("DISPLAY"):
            os.environ["ARCADE_HEADLESS"] = "1"
        _set_options()


def mend_pyglet(window: object = None) -> None:
    """Before a window opens. Give the window if it takes keys."""
    import pyglet

    if _on_linux() and not pyglet.options.headless:
        from hexfront.ui.kit import x11

        x11.mend_dpi()
        if window is not None:
            x11.mend_keys(window)
            x11.mend_drops(window)
    elif sys.platform == "darwin" and window is not None:
        macos.mend_keys()


def cannot_open(cause: Exception) -> NoDisplay:
    reason = " ".join(str(cause).split()).rstrip(".")
    if type(cause).__name__ in _LACK_OF_OPENGL or 'Library "GL' in reason:
        reason = reason or type(cause).__name__
        return NoDisplay(
            f"There is no display with OpenGL 3.3 ({reason}). A newer graphics driver may have it, "
            f"and {_WITHOUT_A_WINDOW}."
        )
    return NoDisplay(f"The window cannot be opened: {type(cause).__name__}: {reason}.")


def _on_linux() -> bool:
    return sys.platform.startswith("linux")


def _set_options() -> None:
    import pyglet

    pyglet.options.debug_gl = False  # it would check for an error after every GL call
    # As arcade will set them. The splash opens before it is imported.
    pyglet.options.shadow_window, pyglet.options.dpi_scaling = False, "stretch"
    if sys.platform == "win32" and not win32.has_whole_xinput():
        pyglet.options.win32_disable_xinput = True
    if _on_linux() and not _has_sound_device():
        os.environ.setdefault("ARCADE_SOUND_BACKENDS", "silent")  # or ALSA prints complaints


def _has_sound_device() -> bool:
    runtime = Path(os.environ.get("XDG_RUNTIME_DIR", "/run"))
    places = (Path("/dev/snd"), runtime / "pulse", runtime / "pipewire-0")
    return "PULSE_SERVER" in os.environ or any(map(os.path.exists, places))
