"""Opening the window and running it. Importing this does not import arcade."""

import gc
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from hexfront.ui.kit.display import cannot_open, use_display
from hexfront.ui.kit.macos import ask_before_quitting

if TYPE_CHECKING:
    from hexfront.ui.app import App

_SWITCH_SECONDS = 0.0001


def run(first_screen: Callable[["App"], object]) -> None:
    """Returns when the window closes. Raises NoDisplay if it cannot open."""
    use_display()
    try:
        import_module("arcade")
    except Exception as error:  # each missing library raises its own kind
        raise cannot_open(error) from error
    from hexfront.ui.app import App

    try:
        window = App()
    except Exception as error:  # as does each platform's lack of OpenGL
        raise cannot_open(error) from error
    favour_frames()
    save_when_told_to_quit(window)
    try:
        run_window(window, first_screen)
    finally:
        window.close()


def favour_frames() -> None:
    """Set the interpreter up for a steady frame rate, once the window is open."""
    # Each GL call hands the interpreter to a thinking bot, which by default keeps it for 5 ms.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # A full collection would otherwise stop a frame to walk every library that is loaded.
    gc.freeze()


def save_when_told_to_quit(window: "App") -> None:
    """The system has ways to end a program that do not close its window."""

    def close() -> bool:
        window.on_close()
        return window.showing is None

    if sys.platform == "darwin":
        ask_before_quitting(close)
    else:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Its terminal is closed. Under nohup that is ignored, and stays so.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def run_window(window: "App", first_screen: Callable[["App"], object]) -> None:
    """An unexpected error saves the game, and then goes on its way with a note of where."""
    import arcade

    try:
        first_screen(window)
        window.report_settings_problem()
        arcade.run()
    except KeyboardInterrupt:
        window.quit()
    except Exception as error:
        error.add_note(_rescue(window))
        raise


def _rescue(window: "App") -> str:
    try:
        path = window.showing and window.showing.rescue()
    except Exception as error:  # the first error is the one to report
        return f"The game could not be saved: {error}"
    return f"The game was saved first, as {path}" if path else "No game was in progress."
