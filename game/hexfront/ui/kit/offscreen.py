"""Drawing a scene and its panels into an image."""

from collections.abc import Callable, Sequence

import arcade
from PIL import Image

from hexfront.ui.kit import theme
from hexfront.ui.kit.drawing.geometry import Box
from hexfront.ui.kit.drawing.sprites import look_at
from hexfront.ui.kit.widgets.surface import Placed, Surface


def render(box: Box, draw_scene: Callable[[Box], object], panels: Sequence[Placed]) -> Image.Image:
    size, surface = (int(box.width), int(box.height)), Surface()
    surface.lay_out(panels, box, 1)
    context = arcade.get_window().ctx
    target = context.framebuffer(color_attachments=[context.texture(size)])
    with target.activate():
        target.clear(color=theme.TABLE)
        draw_scene(box)
        look_at(box)
        surface.draw()
        image = Image.frombytes("RGBA", size, target.read(components=4))
    return image.convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)
