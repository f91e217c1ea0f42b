"""Decisions or a review as a PNG, with or without a display. Importing it needs no arcade."""

import io
from collections.abc import Sequence
from pathlib import Path

from PIL.Image import Image

from hexfront.authoring.maps import MapArt
from hexfront.files.atomic import write_atomically
from hexfront.players.decision import Decision
from hexfront.review.review import Review
from hexfront.rules.state import State
from hexfront.ui.kit.display import NoDisplay, mend_pyglet, use_display_or_egl


def draw_decisions(
    out: Path, state: State, decisions: Sequence[Decision], art: MapArt | None = None
) -> None:
    """The first decision that has ratings in full, and an arrow for each other move."""
    _open_a_context()
    from hexfront.ui.inspector.poster import poster

    _write(out, poster(state, decisions, art))


def draw_review(out: Path, review: Review, art: MapArt | None = None) -> None:
    _open_a_context()
    from hexfront.ui.review.poster import poster

    _write(out, poster(review, art))


def _open_a_context() -> None:
    use_display_or_egl()
    try:
        import arcade

        try:
            arcade.get_window().switch_to()
        except RuntimeError:  # there is none yet
            mend_pyglet()
            arcade.Window(64, 64, visible=False, antialiasing=False)
    except Exception as error:  # each platform and missing library raises its own kind
        raise NoDisplay(f"A picture needs a display or EGL, and neither works: {error}") from error


def _write(out: Path, image: Image) -> None:
    data = io.BytesIO()
    image.save(data, "PNG")
    write_atomically(out, data.getvalue())
