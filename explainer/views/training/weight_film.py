"""A run's weight pictures, small enough to send to a browser.

Two hundred pictures of 10,000 numbers would be 8 MB. But the weights move along a smooth path, so each
picture is very nearly a mix of the same few layers, and only the layers and the amounts need to travel.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from explainer.models.model import Floats32, Model
from explainer.models.runs import Run, tables
from explainer.views.common.files import File
from explainer.views.common.page import Data
from explainer.views.training.shared_runs import RUNS_KEPT

MOST_LAYERS = 24
_TOLERANCE = 0.01  # of the size of the weights at their largest


@dataclass(frozen=True, eq=False)
class WeightFilm:
    """The weight picture at an epoch is amounts[epoch] @ layers. It is for looking at, not for numbers."""

    layers: NDArray[np.int8]  # [layers, side * side]
    amounts: Floats32  # [epochs + 1, layers]

    @classmethod
    def of(cls, weights: Floats32, amounts: Floats32) -> Self:
        """From layers of weights [layers, inputs]. Each pixel's red, green and blue weights are added."""
        layers = weights.reshape(len(weights), -1, 3).sum(axis=2)
        scales = np.maximum(np.abs(layers).max(axis=1) / 127, np.finfo(np.float32).tiny)
        return cls(np.rint(layers / scales[:, np.newaxis]).astype(np.int8), amounts * scales)

    def to_data(self) -> Data:
        return {
            "layers": File.of_array(self.layers),
            "amounts": File.of_array(self.amounts),
            "side": math.isqrt(self.layers.shape[1]),
            # A few extreme pixels should not make the rest pale.
            "fullColour": np.quantile(np.abs(self.amounts[-1] @ self.layers), 0.995),
        }


def show_model_weights(model: Model) -> Data:
    """A film of one picture."""
    return WeightFilm.of(model.weights.T, np.ones((1, 1), dtype=np.float32)).to_data()


@lru_cache(maxsize=RUNS_KEPT)
def show_run_weights(run: Run) -> Data:
    inputs = run.pictures.train.inputs(run.recipe.downscale)
    amounts = _main_directions(run)
    layers = (amounts.T @ run.coefficients) @ inputs
    if run.recipe.start == "random":
        layers = np.vstack([layers, run.recipe.start_weights(inputs.shape[1]).T])
        amounts = np.column_stack([amounts, np.ones(len(amounts), dtype=np.float32)])
    return WeightFilm.of(layers, amounts).to_data()


def _main_directions(run: Run) -> Floats32:
    """[epochs + 1, layers]: the principal components of what is learned, as few as the tolerance allows."""
    table, _ = tables(run.pictures, run.recipe.downscale)
    # Every epoch's learned weights dotted with every other's, found without forming the weights.
    products = (run.coefficients @ table @ run.coefficients.T).astype(np.float64)
    strengths, directions = np.linalg.eigh(products)
    strengths, directions = strengths[::-1][:MOST_LAYERS], directions[:, ::-1][:, :MOST_LAYERS]
    left_over = products.diagonal()[:, np.newaxis] - np.cumsum(strengths * directions**2, axis=1)
    too_few = left_over.max(axis=0) > _TOLERANCE**2 * products.diagonal().max()
    return directions[:, : too_few.sum() + 1].astype(np.float32)
