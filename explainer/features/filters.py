"""A few of ResNet-18's first filters, with NumPy alone. They come with the app, and need no download.

A filter is a tiny pixel model: it multiplies a 7×7 patch by its weights, adds up, and adds a bias. The new
idea is that the same weights are used at every place in the picture.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from explainer.decision import Floats
from explainer.features import NETWORK_SIDE
from explainer.paths import ASSETS
from explainer.pictures.preparing import Picture
from explainer.pictures.resizing import resize

FILTERS_FILE = ASSETS / "models" / "first-filters.npz"
# Of the network's 64, four whose pattern is easy to see and whose map is dark on plain colour.
CHANNELS = (31, 63, 32, 45)
PATCH_SIDE = 7
STRIDE = 2  # a filter is put on every second pixel
MAP_SIDE = NETWORK_SIDE // STRIDE


@dataclass(frozen=True, eq=False)
class Filter:
    weights: NDArray[np.float32]  # [7, 7, 3]
    bias: float
    # The network's inputs are (colour ÷ 255 − mean) ÷ spread, for each of red, green and blue.
    mean: NDArray[np.float32]
    spread: NDArray[np.float32]

    def patches(self, picture: Picture) -> Floats:
        """The inputs around each place, [112, 112, 7, 7, 3]. Beyond the picture's edge they are 0."""
        inputs = (resize(picture, NETWORK_SIDE) / 255 - self.mean) / self.spread
        margin = PATCH_SIDE // 2
        padded = np.pad(inputs, ((margin, margin), (margin, margin), (0, 0)))
        return sliding_window_view(padded, self.weights.shape)[::STRIDE, ::STRIDE, 0]

    def sums(self, picture: Picture) -> Floats:
        """patch × weights + bias at each place, [112, 112]."""
        return np.einsum("rcyxk,yxk->rc", self.patches(picture), self.weights.astype(float)) + self.bias

    def map(self, picture: Picture) -> Floats:
        """The same, with 0 in place of whatever is below 0. Courses call that rule ReLU."""
        return np.maximum(self.sums(picture), 0)


@cache
def first_filters() -> tuple[Filter, ...]:
    """One for each of CHANNELS."""
    with np.load(FILTERS_FILE) as file:
        return tuple(
            Filter(weights, float(bias), file["mean"], file["spread"])
            for weights, bias in zip(file["weights"], file["biases"], strict=True)
        )
