"""Pictures reduced to two numbers that anyone can point at: how wide and how tall the figure is."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainer.decision import Floats
from explainer.pictures.preparing import FULL_SIDE, Picture
from explainer.pictures.sets import picture_set

# The first ten training sketches of each class that have a plain white background, which makes a figure
# easy to measure. One is passed over if its thumbnail would hide an earlier one on the plane.
SKETCHES = (4, 5, 6, 9, 12, 13, 15, 25, 28, 33, 34, 37, 41, 49, 59, 62, 78, 84, 92, 128)
LIGHTEST_FIGURE = 210  # a figure's shadow is lighter than this, so it is not measured
# An input is 0 for a length of 200 pixels, and 1 for 100 more. Gradient descent is quickest around 0.
MIDDLE, UNIT = 200, 100


@dataclass(frozen=True, eq=False)
class Figure:
    picture: Picture
    true_class: int
    # The smallest box around the figure, in pixels.
    left: int
    top: int
    width: int
    height: int

    def centred(self) -> Picture:
        """The picture with its figure in the middle. Only white is rolled round the edges."""
        down, right = (FULL_SIDE - self.height) // 2 - self.top, (FULL_SIDE - self.width) // 2 - self.left
        return np.roll(self.picture, (down, right), axis=(0, 1))


def twenty_points() -> tuple[Floats, NDArray[np.intp]]:
    """The width and height of 20 sketches as inputs [20, 2], and their true classes [20].

    >>> inputs, true_classes = twenty_points()
    >>> inputs[0].tolist(), int(true_classes[0])  # a horse
    ([0.3, 0.36], 0)
    """
    figures = [sketched_figure(sketch) for sketch in SKETCHES]
    sizes = [(figure.width, figure.height) for figure in figures]
    return as_inputs(sizes), np.array([figure.true_class for figure in figures])


def as_inputs(lengths: ArrayLike) -> Floats:
    """Lengths in pixels, as numbers near 0."""
    return (np.asarray(lengths, dtype=np.float64) - MIDDLE) / UNIT


@cache
def sketched_figure(sketch: int, is_lying: bool = False) -> Figure:
    sketches = picture_set("sketches").train
    picture = sketches.picture(sketch)
    return measure(np.rot90(picture) if is_lying else picture, int(sketches.labels[sketch]))


def measure(picture: Picture, true_class: int) -> Figure:
    is_figure = picture.min(axis=2) < LIGHTEST_FIGURE
    rows, columns = (np.flatnonzero(is_figure.any(axis=axis)).tolist() for axis in (1, 0))
    return Figure(
        picture, true_class, columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1
    )
