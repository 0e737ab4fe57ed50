"""Smooth flat shapes, and painting them.

A point is the complex number x + yj, with y downwards, so turning and scaling are one multiplication.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainer.pictures.preparing import FULL_SIDE, Picture

_OVERSAMPLING = 3  # Pillow's polygons have hard edges, so they are painted large and then averaged down.
_STEPS = 6  # straight pieces between two points of a curve
_CIRCLE = np.exp(2j * np.pi * np.arange(72) / 72)
_ROUND_END = np.exp(-1j * np.pi * np.arange(1, 8) / 8)


class Shape(NamedTuple):
    outline: NDArray[np.complex128]
    colour: str  # #rrggbb, or #rrggbbaa to let what is behind show through


@dataclass
class Pen:
    """Adds shapes to a drawing, each over the last, in its own frame of reference."""

    shapes: list[Shape] = field(default_factory=list)
    origin: complex = 0
    unit: complex = 1

    def at(self, point: complex, turn: float = 0, scale: float = 1) -> "Pen":
        """A pen on the same drawing whose origin is `point`, turned clockwise by `turn` degrees."""
        return Pen(self.shapes, self.origin + self.unit * point, self.unit * heading(turn) * scale)

    def polygon(self, points: Sequence[complex] | np.ndarray, colour: str) -> None:
        self.shapes.append(Shape(self.origin + self.unit * np.asarray(points, dtype=complex), colour))

    def oval(self, x: float, y: float, across: float, down: float, colour: str) -> None:
        circle = _CIRCLE if max(across, down) > 12 else _CIRCLE[::3]
        self.polygon(x + across * circle.real + 1j * (y + down * circle.imag), colour)

    def blob(self, points: Sequence[complex], colour: str) -> None:
        """Fill a smooth loop through the points. A point given twice is a corner."""
        pieces = (_spline(len(points), closed=True)[:-1] @ points).reshape(len(points), _STEPS)
        # The piece from a corner to itself would be a small stray loop.
        self.polygon(pieces[np.not_equal(points, [*points[1:], points[0]])].ravel(), colour)

    def stroke(self, points: Sequence[complex], radii: Sequence[float] | float, colour: str) -> None:
        """A smooth line with round ends, whose half-width passes through `radii`: a limb, a tail, a smile."""
        weights = _spline(len(points), closed=False)
        middle = weights @ points
        along = _slopes(len(points)) @ points
        radius = weights @ radii if isinstance(radii, Sequence) else radii
        aside = 1j * along / abs(along) * radius
        far_end, near_end = middle[-1] + aside[-1] * _ROUND_END, middle[0] - aside[0] * _ROUND_END
        self.polygon(np.concatenate([middle + aside, far_end, (middle - aside)[::-1], near_end]), colour)


def heading(degrees: float) -> complex:
    """One step to the right, turned clockwise."""
    return cmath.rect(1, math.radians(degrees))


def swing(degrees: float) -> complex:
    """One step along a hanging limb: down at 0, forwards (right) at 90, up at 180."""
    return heading(90 - degrees)


def between(start: complex, end: complex, fraction: float) -> complex:
    return start + (end - start) * fraction


def mix(colour: str, other: str, fraction: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * fraction):02x}" for a, b in pairs)


def shade(colour: str, depth: float = 0.2) -> str:
    """The colour in shadow, which is a little cooler as well as darker."""
    return mix(colour, "#241a33", depth)


def render(shapes: Sequence[Shape]) -> Picture:
    """Paint shapes whose points are in pixels, on white."""
    from PIL import Image, ImageDraw

    canvas = Image.new("RGB", (FULL_SIDE * _OVERSAMPLING,) * 2, "white")
    opaque, blending = ImageDraw.Draw(canvas), ImageDraw.Draw(canvas, "RGBA")
    for outline, colour in shapes:
        brush = blending if len(colour) > len("#rrggbb") else opaque
        brush.polygon((outline * _OVERSAMPLING).view(np.float64).tolist(), colour)
    return np.array(canvas.reduce(_OVERSAMPLING))


@cache
def _spline(count: int, closed: bool) -> NDArray[np.float64]:
    """Weights [samples, count] that turn `count` points into a Catmull-Rom curve through them."""
    points = np.eye(count)
    if closed:
        padded = np.vstack([points[-1], points, points[:2]])
    else:
        padded = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
    powers = np.vander(np.arange(_STEPS) / _STEPS, 4, increasing=True)
    blend = powers @ np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
    return np.vstack([*(blend @ padded[i : i + 4] for i in range(len(padded) - 3)), padded[-2]])


@cache
def _slopes(count: int) -> NDArray[np.float64]:
    """Weights that give an open curve's direction at each sample."""
    return np.gradient(_spline(count, closed=False), axis=0)
