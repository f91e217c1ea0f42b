"""Decisions as a PNG, with or without a display. Importing this does not import arcade."""

import io
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from hexfront.formats.atomic import write_atomically
from hexfront.formats.maps import MapArt
from hexfront.players.decision import Decision
from hexfront.rules.state import State
from hexfront.ui.display import NoDisplay, use_any_surface

_ZOOM = 0.6
_LONGEST_SIDE = 2400
_MARGIN = 24


def draw_decisions(
    out: Path, state: State, decisions: Sequence[Decision], art: MapArt | None = None
) -> None:
    """The first decision that has ratings in full, and the path of each other one."""
    use_any_surface()
    try:
        import arcade

        try:
            arcade.get_window().switch_to()
        except RuntimeError:  # there is none yet
            arcade.Window(64, 64, visible=False, antialiasing=False)
    except Exception as error:  # each platform and missing library raises its own kind
        raise NoDisplay(f"A picture needs a display or EGL, and neither works: {error}") from error
    data = io.BytesIO()
    _render(state, decisions, art).save(data, "PNG")
    write_atomically(out, data.getvalue())


def _render(state: State, decisions: Sequence[Decision], art: MapArt | None) -> Image.Image:
    from hexfront.ui import theme
    from hexfront.ui.board.marks import path_arrow
    from hexfront.ui.board.scene import Scene
    from hexfront.ui.drawing.offscreen import render
    from hexfront.ui.drawing.sheet import Box
    from hexfront.ui.inspector.overlay import decision_over, decision_under

    scene = Scene(state, art)
    grid, camera, bounds = scene.grid, scene.camera, scene.grid.bounds.inset(-_MARGIN)
    width, height = (min(_LONGEST_SIDE, round(side * _ZOOM)) for side in bounds[2:])
    box = Box(0, 0, width, height)
    camera.area, camera.zoom = box, _ZOOM
    first = next((each for each in decisions if each.ratings), None)
    others = [
        s for d in decisions if d is not first for s in path_arrow(grid, d.path, theme.GOLD, 5)
    ]
    scene.under.show([*(decision_under(grid, first) if first else ()), *others])
    if first:
        scene.over.show(decision_over(grid, first))
        if first.unit and _LONGEST_SIDE in (width, height):
            camera.look_at(grid.centre(first.unit.cell))
    return render((width, height), lambda: scene.draw(box))
