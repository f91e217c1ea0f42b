"""Drawing into an image."""

from collections.abc import Callable

import arcade
from PIL import Image

from hexfront.ui.kit import theme


def render(size: tuple[int, int], draw: Callable[[], object]) -> Image.Image:
    context = arcade.get_window().ctx
    target = context.framebuffer(color_attachments=[context.texture(size)])
    with target.activate():
        target.clear(color=theme.TABLE)
        draw()
        image = Image.frombytes("RGBA", size, target.read(components=4))
    return image.convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)
