"""Convex solids as distance functions. x is forward, y away from the viewer, z up; in pixels."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from hexfront.ui.kit.palette import Colour

Array = NDArray[np.float64]
Vector = tuple[float, float, float]
Range = tuple[float, float]


class Livery(Enum):
    """Paints that follow the owner; the value is how far to lighten or darken its colour."""

    MAIN = 0.0
    LIGHT = 0.3
    DARK = -0.3


Paint = Colour | Livery


@dataclass(frozen=True)
class Solid:
    distance: Callable[[Array], Array]
    bounds: Array
    """Points whose hull holds the solid."""
    paint: Paint


def box(x: Range, y: Range, z: Range, paint: Paint, rounding: float = 1) -> Solid:
    corners = np.array(list(product(x, y, z)), dtype=float)
    centre, half = corners.mean(axis=0), np.ptp(corners, axis=0) / 2
    radius = min(rounding, half.min())

    def distance(points: Array) -> Array:
        beyond = np.abs(points - centre) - half + radius
        inside = np.minimum(beyond.max(axis=1), 0)
        return np.asarray(_length(np.maximum(beyond, 0)) + inside - radius)

    return Solid(distance, corners, paint)


def ball(centre: Vector, radii: Vector | float, paint: Paint) -> Solid:
    scale = np.ones(3) * radii

    def distance(points: Array) -> Array:
        return np.asarray((_length((points - centre) / scale) - 1) * scale.min())

    return Solid(distance, _cube(centre, scale), paint)


def rod(
    start: Vector, end: Vector, radius: float, paint: Paint, tip: float = -1, rounding: float = 1
) -> Solid:
    """A cylinder, or a cone if `tip` gives another radius for its end."""
    tip = radius if tip < 0 else tip
    axis = np.subtract(end, start)
    length = float(np.linalg.norm(axis))
    axis, slope = axis / length, (tip - radius) / length

    def distance(points: Array) -> Array:
        along = (points - start) @ axis
        across = _length(points - start - along[:, None] * axis)
        side = (across - radius - slope * along) / np.hypot(1, slope) + rounding
        cap = np.abs(along - length / 2) - length / 2 + rounding
        outside = np.hypot(np.maximum(side, 0), np.maximum(cap, 0))
        return np.asarray(outside + np.minimum(np.maximum(side, cap), 0) - rounding)

    return Solid(distance, np.vstack([_cube(start, radius), _cube(end, tip)]), paint)


def hull(corners: Iterable[Vector], paint: Paint, rounding: float = 0.6) -> Solid:
    """The smallest convex solid around some points, with softened edges."""
    bounds = np.array(list(corners), dtype=float)
    faces = _faces(bounds)

    def distance(points: Array) -> Array:
        heights = points @ faces[:, :3].T - faces[:, 3]
        top = heights.max(axis=1)
        spread = np.exp((heights - top[:, None]) / rounding).sum(axis=1)
        return np.asarray(top + rounding * np.log(spread))

    return Solid(distance, bounds, paint)


def profile(outline: Sequence[Range], y: Range, paint: Paint, rounding: float = 0.8) -> Solid:
    """A side view in (x, z), stretched across `y`."""
    return hull([(x, side, z) for x, z in outline for side in y], paint, rounding)


def plate(outline: Sequence[Range], z: Range, paint: Paint) -> Solid:
    """A plan view in (x, y), stretched across `z`."""
    return hull([(x, y, level) for x, y in outline for level in z], paint, 0.4)


def moved(solids: Iterable[Solid], by: Vector, turn: float = 0, scale: float = 1) -> list[Solid]:
    """Solids scaled, turned anticlockwise by degrees about the z axis, then shifted."""
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    rotation = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])

    def move(solid: Solid) -> Solid:
        def distance(points: Array) -> Array:
            return solid.distance((points - by) @ rotation.T / scale) * scale

        return replace(solid, distance=distance, bounds=solid.bounds @ rotation * scale + by)

    return [move(solid) for solid in solids]


def _length(vectors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))


def _cube(centre: Vector, half: Array | float) -> Array:
    return np.asarray(np.array(list(product((-1.0, 1.0), repeat=3))) * half + centre)


def _faces(corners: Array) -> Array:
    """The planes of a convex hull, as rows of outward normal and offset."""
    faces: list[Array] = []
    for a, b, c in combinations(corners, 3):
        normal = np.cross(b - a, c - a)
        size = np.linalg.norm(normal)
        if size < 1e-6:
            continue
        for outward in (normal / size, -normal / size):
            face = np.append(outward, a @ outward)
            outermost = (corners @ outward).max() < face[3] + 1e-6
            if outermost and not any(np.allclose(face, known, atol=1e-4) for known in faces):
                faces.append(face)
    return np.array(faces)
