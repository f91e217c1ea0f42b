"""Photographs solids as painted miniatures: one light, soft shadows, inked creases."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from hexfront.ui.kit.palette import Colour

from .colours import INK, WHITE, mix
from .pen import SUPERSAMPLE
from .solids import Array, Livery, Paint, Solid, Vector

FRAME = 128
FAR = 1000.0
SUN_YAW, SUN_PITCH = -40, 48
SHADE = np.array([0.60, 0.61, 0.71])
SUNLIGHT = np.array([0.56, 0.54, 0.41])


@dataclass(frozen=True)
class View:
    """An orthographic view. Angles are in degrees; `origin` is the pixel of the model's zero."""

    yaw: float
    pitch: float
    origin: tuple[float, float]
    zoom: float = 1
    frame: int = FRAME

    @property
    def axes(self) -> Array:
        """Rows: right, down and into the picture."""
        yaw, pitch = np.radians([self.yaw, self.pitch])
        right = np.array([np.cos(yaw), np.sin(yaw), 0])
        into = np.array([-np.sin(yaw) * np.cos(pitch), np.cos(yaw) * np.cos(pitch), -np.sin(pitch)])
        return np.array([right, np.cross(into, right), into])

    def pixel(self, point: Vector) -> tuple[float, float]:
        x, y = (self.axes @ point)[:2] * self.zoom + self.origin
        return float(x), float(y)

    def samples(self, points: Array) -> Array:
        """Supersampled column, row and depth of points."""
        seen = points @ self.axes.T
        seen[..., :2] = (seen[..., :2] * self.zoom + self.origin) * SUPERSAMPLE
        return seen

    def screen(self) -> Array:
        """The point at depth zero behind every sample."""
        ticks = (np.arange(self.frame * SUPERSAMPLE) + 0.5) / SUPERSAMPLE
        across, down = np.meshgrid(ticks - self.origin[0], ticks - self.origin[1])
        return np.asarray(np.dstack([across, down]) @ self.axes[:2] / self.zoom)


class Photo:
    """A lit model, which can be painted for any side without tracing it again."""

    def __init__(
        self, solids: Sequence[Solid], view: View, ink: float = 0.55, shadow_pitch: float = 68
    ) -> None:
        self._paints = [solid.paint for solid in solids]
        depth, self._part = _trace(solids, view)
        sun = View(view.yaw + SUN_YAW, SUN_PITCH, (80, 90), 0.9, 160)
        sun_depth, _ = _trace(solids, sun)
        screen, into = view.screen(), view.axes[2]

        seen = self._part >= 0
        points = screen[seen] + depth[seen][:, None] * into
        normals = _normals(solids, points, self._part[seen])
        lit = 1 - 0.75 * _shadowed(points + normals * 1.2, sun, sun_depth)
        facing = np.clip(normals @ -sun.axes[2] * 0.85 + 0.15, 0, 1)
        self._light = np.zeros((*seen.shape, 3))
        self._light[seen] = SHADE + SUNLIGHT * (facing * lit)[:, None]
        self._light[seen] *= _openness(solids, points, normals)[:, None]
        self._light *= 1 - ink * _creases(depth)[..., None]

        # Shadows on the ground come from higher up, so that they stay on the hex.
        noon = replace(sun, pitch=shadow_pitch)
        ground = screen - (screen[..., 2] / into[2])[..., None] * into
        self._cast = _as_mask(_shadowed(ground, noon, _trace(solids, noon)[0]))

    def painted(self, livery: Colour = WHITE) -> Image.Image:
        """The supersampled model on a clear background."""
        paints = np.array([_colour(paint, livery) for paint in self._paints])
        image = Image.fromarray(np.clip(paints[self._part] * self._light, 0, 255).astype(np.uint8))
        image.putalpha(_as_mask(self._part >= 0))
        return image

    def shadow(self, opacity: float, blur: float = 1.6) -> Image.Image:
        """What the model casts on the ground."""
        soft = self._cast.filter(ImageFilter.GaussianBlur(blur * SUPERSAMPLE))
        image = Image.new("RGBA", soft.size, (22, 40, 52))
        image.putalpha(soft.point(lambda value: round(value * opacity)))
        return image


def _as_mask(values: Array | NDArray[np.bool_]) -> Image.Image:
    return Image.fromarray((values * 255).astype(np.uint8))


def _colour(paint: Paint, livery: Colour) -> Colour:
    if isinstance(paint, Livery):
        return mix(livery, WHITE if paint.value > 0 else INK, abs(paint.value))
    return paint


def _trace(solids: Sequence[Solid], view: View) -> tuple[Array, NDArray[np.int64]]:
    """The depth and the index of the nearest solid at each sample. The ground hides the rest."""
    screen, into = view.screen(), view.axes[2]
    depth = np.full(screen.shape[:2], FAR)
    part = np.full(screen.shape[:2], -1)
    for index, solid in enumerate(solids):
        bounds = view.samples(solid.bounds)
        (left, top, near), (right, bottom, far) = bounds.min(axis=0), bounds.max(axis=0)
        window = np.s_[max(0, int(top)) : int(bottom) + 2, max(0, int(left)) : int(right) + 2]
        ground = -screen[window][..., 2] / into[2]
        limit = np.minimum(np.minimum(depth[window], ground), far)
        found = _march(solid, screen[window].reshape(-1, 3), into, near, limit.ravel())
        hit = found.reshape(limit.shape) < limit
        depth[window][hit] = found[hit.ravel()]
        part[window][hit] = index
    return depth, part


def _march(solid: Solid, starts: Array, into: Array, near: float, limit: Array) -> Array:
    depth = np.full(len(starts), near)
    active = np.flatnonzero(depth < limit)
    for _ in range(80):
        gap = solid.distance(starts[active] + depth[active, None] * into)
        depth[active] += gap
        active = active[(gap > 0.03) & (depth[active] < limit[active])]
        if not len(active):
            break
    depth[active] = FAR
    return depth


def _normals(solids: Sequence[Solid], points: Array, parts: NDArray[np.int64]) -> Array:
    normals = np.zeros_like(points)
    for index, solid in enumerate(solids):
        own = points[parts == index]
        slopes = [solid.distance(own + d) - solid.distance(own - d) for d in np.eye(3) * 0.05]
        normals[parts == index] = np.stack(slopes, axis=1)
    return np.asarray(normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-9))


def _shadowed(points: Array, sun: View, sun_depth: Array) -> Array:
    seen = sun.samples(points)
    where = np.clip(seen[..., :2], 0, len(sun_depth) - 1).astype(int)
    return np.asarray(sun_depth[where[..., 1], where[..., 0]] < seen[..., 2] - 0.3, dtype=float)


def _openness(solids: Sequence[Solid], points: Array, normals: Array) -> Array:
    """Darkens nooks, where another surface is close by."""
    reach = 3.0
    probes = points + normals * reach
    room = np.full(len(points), reach)
    for solid in solids:
        low, high = solid.bounds.min(axis=0) - reach, solid.bounds.max(axis=0) + reach
        close = ((probes > low) & (probes < high)).all(axis=1)
        room[close] = np.minimum(room[close], solid.distance(probes[close]))
    return np.asarray(0.82 + 0.18 * np.clip(room / reach, 0, 1))


def _creases(depth: Array) -> Array:
    """Marks what lies just behind the edge of a nearer part."""
    shifts = [(step, axis) for step in (-SUPERSAMPLE, SUPERSAMPLE) for axis in (0, 1)]
    nearest = np.min([np.roll(depth, step, axis) for step, axis in shifts], axis=0)
    return np.asarray(np.clip((depth - nearest - 3.5) / 2, 0, 1))
