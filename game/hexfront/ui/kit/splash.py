"""The logo, in a small window of its own, while the game's libraries load."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from PIL import Image

from hexfront.ui.kit import theme
from hexfront.ui.kit.assets import icon_image
from hexfront.ui.kit.display import mend_pyglet

_SIZE, _LOGO_SIZE = (680, 230), (600, 150)


@contextmanager
def splash() -> Iterator[Callable[[], None]]:
    """macOS has none, since its Dock shows that a program is starting.

    Call what it gives just before the game's window appears. On X11 that closes the splash, for
    while pyglet maps or unmaps one window it takes every event for that window's own.
    """
    if sys.platform == "darwin":
        yield lambda: None
        return
    import pyglet

    mend_pyglet()
    style = pyglet.window.Window.WINDOW_STYLE_BORDERLESS
    window = pyglet.window.Window(*_SIZE, "Starting", style=style, visible=False)
    with closing(window):
        card, logo = Image.new("RGBA", _SIZE, theme.TABLE), icon_image("logo").resize(_LOGO_SIZE)
        card.alpha_composite(
            logo, ((card.width - logo.width) // 2, (card.height - logo.height) // 2)
        )
        picture = pyglet.image.ImageData(*_SIZE, "RGBA", card.tobytes(), -4 * card.width)
        screen, (width, height) = window.screen, window.get_framebuffer_size()
        window.set_visible(True)
        window.set_location(
            screen.x + (screen.width - width) // 2, screen.y + (screen.height - height) // 2
        )
        window.dispatch_events()
        picture.blit(0, 0)
        window.flip()

        def make_way() -> None:
            if sys.platform.startswith("linux"):
                from hexfront.ui.kit import x11

                x11.close_and_drop_events(window)

        yield make_way
