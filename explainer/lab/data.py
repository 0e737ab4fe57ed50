"""The lab's pictures, shrunk but not yet prepared, since preparing them is an exercise."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from explainer.pictures.preparing import FULL_SIDE, Picture
from explainer.pictures.sets import Split, picture_set

SIDE = 30


@dataclass(frozen=True, eq=False)
class Pictures:
    pixels: NDArray[np.float64] = field(repr=False)  # [n, 30, 30, 3], from 0 to 255
    true_classes: NDArray[np.int64] = field(repr=False)  # [n]: 0 is horse and 1 is human
    picture: Callable[[int], Picture] = field(repr=False)  # one of them at full size, to look at


def pictures(name: str = "sketches") -> tuple[Pictures, Pictures]:
    """The training pictures and the test pictures. "real" is what `explainer dataset` fetches."""
    chosen = picture_set(name)
    return _shrunk(chosen.train), _shrunk(chosen.test)


def _shrunk(split: Split) -> Pictures:
    inputs = split.inputs(FULL_SIDE // SIDE).astype(np.float64)
    pixels = (inputs.reshape(-1, SIDE, SIDE, 3) + 1) * 127.5
    return Pictures(pixels, split.labels.copy(), split.picture)
