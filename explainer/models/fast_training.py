"""The fast engine: the same SGD as objax_training, run on one coefficient for each training picture.

A step adds a little of each picture in its batch to the weights, and the same amounts to the bias. So always

    weights = start + inputs.T @ coefficients        bias = sum(coefficients)

and a picture's logit is its logit at the start plus (its dot product with each training picture + 1) times
that picture's coefficient. With those dot products in a table, a step reads 1,027 numbers a picture instead
of 30,000. The table is as good when there are fewer inputs than pictures; it just saves less.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from explainer.models.model import Floats32
from explainer.models.recipe import Recipe

_ROWS_IN_CACHE = 64


def dot_products(inputs: Floats32, training_inputs: Floats32) -> Floats32:
    """[pictures, training pictures]: each pair's dot product, plus 1 for the bias. Read-only."""
    table = inputs @ training_inputs.T
    table += 1
    table.flags.writeable = False
    return table


def coefficients_by_epoch(
    table: Floats32, start_logits: Floats32, true_classes: NDArray[np.integer], recipe: Recipe
) -> Iterator[Floats32]:
    """Train a sigmoid unit. Yields the coefficients [pictures] at the start, then after every epoch.

    `table` is the training pictures' dot_products with themselves, and `start_logits` is inputs @ start.
    """
    rate = recipe.rate
    signs = (2 * true_classes - 1).astype(np.float32)
    coefficients = np.zeros(len(true_classes), dtype=np.float32)
    yield coefficients.copy()
    for batches in recipe.batches(recipe.chosen_pictures(true_classes)):
        for batch in batches:
            logits = start_logits[batch] + _rows_times(table, batch, coefficients)
            # This is label - sigmoid(logit). Through tanh it cannot overflow and needs no checks.
            errors = (signs[batch] - np.tanh(logits / 2)) / 2
            coefficients[batch] += rate / len(batch) * errors
        yield coefficients.copy()


def _rows_times(table: Floats32, rows: NDArray[np.integer], vector: Floats32) -> Floats32:
    """table[rows] @ vector, copying no more rows at a time than the processor's cache holds."""
    if len(rows) <= _ROWS_IN_CACHE:
        return np.vecdot(table.take(rows, axis=0), vector)
    starts = range(0, len(rows), _ROWS_IN_CACHE)
    return np.concatenate([_rows_times(table, rows[at : at + _ROWS_IN_CACHE], vector) for at in starts])
