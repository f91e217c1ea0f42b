"""Opening the window and running it. Importing this does not import arcade."""

import gc
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from hexfront.players.protocol import prepare
from hexfront.players.registry import DEFAULT_OPPONENT, make_player
from hexfront.players.seat import Seat
from hexfront.session.bot_thread import in_background
from hexfront.storage.associations import associate
from hexfront.ui.kit import macos, win32
from hexfront.ui.kit.display import cannot_open, use_display
from hexfront.ui.kit.splash import splash

if TYPE_CHECKING:
    from hexfront.ui.app import App

_SWITCH_SECONDS = 0.0001


def run(first_screen: Callable[["App"], object]) -> None:
    """Returns when the window closes. Raises NoDisplay if it cannot open."""
    use_display()
    with ExitStack() as starting:
        try:
            make_way = starting.enter_context(splash())
            from hexfront.ui.app import App

            window = App(visible=False)
        except Exception as error:  # each platform and missing library raises its own kind
            raise cannot_open(error) from error

        def begin(window: "App") -> None:
            first_screen(window)
            window.on_draw()  # the first frame is slow, and the window would be black meanwhile
            make_way()
            window.switch_to()
            window.appear()
            starting.close()
            window.switch_to()
            in_background(associate)
            in_background(_prepare_the_ai)

        favour_frames()
        save_when_told_to_quit(window)
        if sys.platform == "darwin":
            macos.hear_of_files(window)
        with closing(window):
            run_window(window, begin)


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
        macos.ask_before_quitting(close)
    elif sys.platform == "win32":
        win32.quit_when_ended(window)
    else:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Its terminal is closed. Under nohup that is ignored, and stays so.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def run_window(window: "App", first_screen: Callable[["App"], object]) -> None:
    """An unexpected error saves the game, and then goes on its way with a note of where."""
    from hexfront.ui.kit.loop import run_loop

    try:
        first_screen(window)
        window.report_settings_problem()
        run_loop(window)
    except KeyboardInterrupt:
        window.quit()
    except Exception as error:
        error.add_note(_rescue(window))
        raise


def _prepare_the_ai() -> None:
    """While the player is in the menus. If it fails, the first battle that needs it says why."""
    prepare(make_player(Seat(DEFAULT_OPPONENT)))
    gc.freeze()


def _rescue(window: "App") -> str:
    try:
        path = window.showing and window.showing.rescue()
    except Exception as error:  # the first error is the one to report
        return f"The game could not be saved: {error}"
    return f"The game was saved first, as {path}" if path else "No game was in progress."
