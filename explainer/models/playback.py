"""A run's weight pictures, small enough to send to a browser.

Two hundred pictures of 10,000 numbers would be 8 MB. But the weights move along a smooth path, so each
picture is very nearly a mix of the same few layers, and only the layers and the amounts need to travel.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from explainer.models.model import Floats32
from explainer.models.runs import Run, tables

MOST_LAYERS = 24
_TOLERANCE = 0.01  # of the size of the weights at their largest


@dataclass(frozen=True, eq=False)
class WeightFilm:
    """The weight picture at an epoch is amounts[epoch] @ layers. It is for looking at, not for numbers."""

    layers: NDArray[np.int8]  # [layers, side * side]
    amounts: Floats32  # [epochs + 1, layers]


def weight_picture(weights: Floats32) -> Floats32:
    """[..., inputs] -> [..., pixels]: each pixel's red, green and blue weights, added."""
    return weights[..., 0::3] + weights[..., 1::3] + weights[..., 2::3]


def full_colour(picture: Floats32) -> float:
    """The weight to paint in full colour. A few extreme pixels should not make the rest pale."""
    return float(np.quantile(np.abs(picture), 0.995))


def weight_film(run: Run) -> WeightFilm:
    inputs = run.pictures.train.inputs(run.recipe.downscale)
    amounts = _main_directions(run)
    layers = (amounts.T @ run.coefficients) @ inputs
    if run.recipe.start == "random":
        layers = np.vstack([layers, run.recipe.start_weights(inputs.shape[1]).T])
        amounts = np.column_stack([amounts, np.ones(len(amounts), dtype=np.float32)])
    layers = weight_picture(layers)
    scales = np.maximum(np.abs(layers).max(axis=1) / 127, np.finfo(np.float32).tiny)
    return WeightFilm(np.rint(layers / scales[:, np.newaxis]).astype(np.int8), amounts * scales)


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
