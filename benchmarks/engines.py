"""The fast engine against the tutorial's plain Objax loop: real pictures, 100×100, 200 epochs.

Run `explainer dataset` first, then `python -m benchmarks.engines`.
"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
import numpy as np
import objax

from explainer.errors import InputError
from explainer.models.recipe import Recipe
from explainer.models.runs import tables, train_fast, train_with_objax
from explainer.pictures.sets import PictureSet, picture_set

GOALS = "at least 50, target 150"


def plain_objax_loop(pictures: PictureSet, recipe: Recipe) -> None:
    """The tutorial's way: a compiled step on each shuffled batch, then the test accuracy, every epoch."""
    inputs, labels = pictures.train.inputs(recipe.downscale), pictures.train.labels
    test_inputs = pictures.test.inputs(recipe.downscale)
    layer = objax.nn.Linear(inputs.shape[1], 1, w_init=jnp.zeros)
    optimizer = objax.optimizer.SGD(layer.vars())

    def loss(x: Any, y: Any) -> Any:
        return objax.functional.loss.sigmoid_cross_entropy_logits(layer(x)[:, 0], y).mean()

    gradients_and_values = objax.GradValues(loss, layer.vars())

    def step(x: Any, y: Any) -> Any:
        gradients, values = gradients_and_values(x, y)
        optimizer(recipe.rate, gradients)
        return values

    compiled_step = objax.Jit(step, layer.vars() + optimizer.vars())
    for batches in recipe.batches(np.arange(len(labels))):
        for batch in batches:
            float(compiled_step(inputs[batch], labels[batch])[0])
        float((np.round(objax.functional.sigmoid(layer(test_inputs)))[:, 0] == pictures.test.labels).mean())


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def main() -> None:
    try:
        pictures, recipe = picture_set("real"), Recipe()
    except InputError as error:
        sys.exit(str(error))
    reading, _ = timed(lambda: (pictures.train.inputs(3), pictures.test.inputs(3)))
    preparing, _ = timed(lambda: tables(pictures, 3))
    repeats = [timed(lambda: train_fast(pictures, recipe).model()) for _ in range(9)]
    fast = statistics.median(seconds for seconds, _ in repeats)
    plain, _ = timed(lambda: plain_objax_loop(pictures, recipe))
    command, defined = timed(lambda: train_with_objax(pictures, recipe))
    gap = np.abs(repeats[0][1].weights - defined.weights).max()

    print(f"Reading the pictures (both engines)      {reading:8.3f} s")
    print(f"Plain Objax loop (baseline)              {plain:8.3f} s")
    print(f"Objax engine, scoring every epoch        {command:8.3f} s")
    print(f"Fast engine, one-off preparation         {preparing:8.3f} s")
    print(f"Fast engine, scoring every epoch         {fast:8.3f} s  (median of {len(repeats)})")
    print(f"Speed-up over the baseline               {plain / fast:8.0f} ×  ({GOALS})")
    print(f"The same, counting the preparation       {plain / (fast + preparing):8.0f} ×")
    print(f"Largest gap between the engines' weights {gap:8.1e}    (at most 1e-05)")


if __name__ == "__main__":
    main()
