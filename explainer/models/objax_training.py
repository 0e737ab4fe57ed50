"""The definition of the model and of its training: one linear layer, cross-entropy and plain SGD, in Objax.

Importing this module imports JAX, which takes seconds.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import jax
import jax.numpy as jnp
import numpy as np
import objax
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.models.model import Floats32
from explainer.models.recipe import Recipe


@dataclass(frozen=True, eq=False)
class EpochWeights:
    """The model after some number of epochs."""

    epoch: int
    weights: Floats32  # [inputs, units]
    bias: Floats32  # [units]
    coefficients: Floats32  # [pictures, units]: weights = start + inputs.T @ coefficients


def train_by_epoch(
    inputs: Floats32, true_classes: NDArray[np.integer], recipe: Recipe, units: int = 1
) -> Iterator[EpochWeights]:
    """Train on inputs [pictures, inputs] and class numbers [pictures]. Yields the start, then every epoch.

    One unit learns a sigmoid between classes 0 and 1. More units learn a softmax, with a class each.
    """
    _check_examples(inputs, true_classes, units)
    # Every call has its own variables, and the recipe's seed stands in for Objax's global generator,
    # so that runs in different threads cannot affect each other.
    start = recipe.start_weights(inputs.shape[1], units)
    layer = objax.nn.Linear(inputs.shape[1], units, w_init=lambda shape: jnp.asarray(start))
    optimizer = objax.optimizer.SGD(layer.vars())

    def loss(x: jax.Array, y: jax.Array) -> tuple[jax.Array, jax.Array]:
        logits = layer(x)
        return mean_cross_entropy(logits, y), logits

    gradients_and_values = objax.GradValues(loss, layer.vars())

    @objax.Function.with_vars(layer.vars() + optimizer.vars())
    def step(x: jax.Array, y: jax.Array) -> jax.Array:
        gradients, (_, logits) = gradients_and_values(x, y)
        optimizer(recipe.rate, gradients)
        # Only for the record: the step has just added this much of each picture to the weights.
        return -recipe.rate * jax.grad(mean_cross_entropy)(logits, y)

    compiled_step = objax.Jit(step)
    coefficients = np.zeros((len(inputs), units), dtype=np.float32)

    def snapshot(epoch: int) -> EpochWeights:
        return EpochWeights(epoch, np.array(layer.w.value), np.array(layer.b.value), coefficients.copy())

    yield snapshot(0)
    for epoch, batches in enumerate(recipe.batches(recipe.chosen_pictures(true_classes)), start=1):
        for batch in batches:
            coefficients[batch] += np.asarray(compiled_step(inputs[batch], true_classes[batch]))
        yield snapshot(epoch)


def mean_cross_entropy(logits: jax.Array, true_classes: jax.Array) -> jax.Array:
    """The loss: -log(share of the true class), averaged over logits [pictures, units]."""
    if logits.shape[1] == 1:
        # A sigmoid is a softmax of [0, z]. Objax's sigmoid_cross_entropy_logits gives the same loss,
        # but a wrong gradient at exactly z = 0, which is where a zero start begins.
        logits = jnp.concatenate([jnp.zeros_like(logits), logits], axis=1)
    return objax.functional.loss.cross_entropy_logits_sparse(logits, true_classes).mean()


def _check_examples(inputs: Floats32, true_classes: NDArray[np.integer], units: int) -> None:
    if inputs.ndim != 2 or inputs.size == 0 or true_classes.shape != inputs.shape[:1]:
        raise InputError(
            f"Training needs inputs [pictures, inputs] and one label a picture, "
            f"not shapes {list(inputs.shape)} and {list(true_classes.shape)}."
        )
    classes = max(units, 2)
    if true_classes.dtype.kind not in "iu" or true_classes.min() < 0 or true_classes.max() >= classes:
        raise InputError(f"Every label must be a class number from 0 to {classes - 1}.")
    if not np.isfinite(inputs).all():
        raise InputError("The training inputs hold a NaN or an infinity. Give finite numbers.")
