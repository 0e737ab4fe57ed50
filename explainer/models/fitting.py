"""From examples to a finished model: for pixels or features, and for two classes or more."""

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainer.jax_support import has_jax, require_jax
from explainer.models.model import Floats32, Model
from explainer.models.recipe import Recipe
from explainer.models.scoring import EpochResult, score_epochs
from explainer.models.step import take_step
from explainer.progress import Progress, no_progress

CLASSES_BATCH_SIZE = 32
CLASSES_STEPS = 600  # the same for few pictures as for many, so that training always takes about as long

_first_warm_up = threading.Lock()


class Examples(NamedTuple):
    inputs: Floats32  # [pictures, inputs]
    classes: NDArray[np.integer]  # [pictures]: each one's true class, as a number


def fit(
    labels: Sequence[str],
    downscale: int | None,
    train: Examples,
    test: Examples,
    recipe: Recipe,
    *,
    trained_on: str,
    units: int = 1,
    report: Callable[[EpochResult], None] = lambda score: None,
) -> Model:
    """Train a model of pixels at a downscale, or of features at None. Reports the start, then each epoch.

    The test examples are only scored: they decide nothing.
    """
    require_jax("Training with Objax", "The Training page and `explainer train --engine fast` do without.")
    from explainer.models.objax_training import train_by_epoch

    for trained in train_by_epoch(train.inputs, train.classes, recipe, units):
        score = _score(trained.weights, trained.bias, train, test, recipe, trained.epoch)
        report(score)
    about = describe_training(recipe, downscale, "objax", trained_on, score)
    if downscale is None:
        return Model(tuple(labels), "features", None, trained.weights, trained.bias, about)
    return Model(
        tuple(labels), "pixels", downscale, trained.weights, trained.bias, about, trained.coefficients
    )


def fit_classes(
    labels: Sequence[str],
    downscale: int | None,
    train: Examples,
    test: Examples,
    progress: Progress = no_progress,
) -> Model:
    """Train a softmax with a unit for each label, by a recipe that is worked out from the training inputs.

    Objax takes the steps. Where there is no JAX, as in a browser, NumPy takes the same ones.
    """
    progress(0.0, "Starting to train")
    # What all the pictures have in common says nothing of their class, and would force tiny steps.
    average = train.inputs.mean(axis=0)
    train, test = (Examples(inputs - average, classes) for inputs, classes in (train, test))
    epochs = math.ceil(CLASSES_STEPS / max(len(train.inputs) // CLASSES_BATCH_SIZE, 1))
    recipe = Recipe(safe_rate(train.inputs, len(labels)), epochs, CLASSES_BATCH_SIZE)

    def report(epoch: int) -> None:
        progress(epoch / epochs, f"Training: epoch {epoch} of {epochs}")

    inputs = train.inputs.shape[1]
    kind: Literal["pixels", "features"] = "pixels" if downscale else "features"
    start = Model(
        tuple(labels),
        kind,
        downscale,
        recipe.start_weights(inputs, len(labels)),
        np.zeros(len(labels), np.float32),
    )
    engine, steps = ("objax", _objax_steps) if has_jax() else ("numpy", _numpy_steps)
    model = steps(start, train, recipe, report)
    score = _score(model.weights, model.bias, train, test, recipe, epochs)
    about = describe_training(recipe, downscale, engine, "own classes", score)
    # (x - average) · w + b = x · w + (b - average · w), so the finished model takes its inputs as they are.
    return replace(model, bias=model.bias - average @ model.weights, about=about)


def warm_up() -> None:
    """Train once on next to nothing, so that the first visitor to train need not wait for imports."""
    if _first_warm_up.acquire(blocking=False):
        examples = Examples(np.eye(2, dtype=np.float32), np.arange(2))
        training = threading.Thread(target=fit_classes, args=["ab", None, examples, examples])
        # JAX takes seconds to start. NumPy is quick, and a browser has no threads.
        if has_jax():
            training.start()
        else:
            training.run()


def _objax_steps(start: Model, train: Examples, recipe: Recipe, report: Callable[[int], None]) -> Model:
    from explainer.models.objax_training import train_by_epoch

    for trained in train_by_epoch(train.inputs, train.classes, recipe, start.units):
        report(trained.epoch)
    return replace(start, weights=trained.weights, bias=trained.bias)


def _numpy_steps(model: Model, train: Examples, recipe: Recipe, report: Callable[[int], None]) -> Model:
    for epoch, batches in enumerate(recipe.batches(recipe.chosen_pictures(train.classes)), start=1):
        for batch in batches:
            model = take_step(model, train.inputs[batch], train.classes[batch], recipe.rate).after
        report(epoch)
    return model


def _score(
    weights: Floats32, bias: Floats32, train: Examples, test: Examples, recipe: Recipe, epoch: int
) -> EpochResult:
    chosen = recipe.chosen_pictures(train.classes)
    train_logits = (train.inputs @ weights + bias)[np.newaxis, chosen]
    test_logits = (test.inputs @ weights + bias)[np.newaxis]
    return score_epochs(train_logits, train.classes[chosen], test_logits, test.classes, epoch)[0]


def safe_rate(inputs: Floats32, units: int) -> float:
    """A learning rate that cannot overshoot on inputs [pictures, inputs]: 1 / the loss's greatest curvature.

    That curvature is at most a row's mean squared length (with 1 for the bias), times 1/4 for a sigmoid and
    1/2 for a softmax.
    """
    squared_length = float(np.einsum("nd,nd->", inputs, inputs, dtype=np.float64)) / len(inputs) + 1
    return float(f"{(4 if units == 1 else 2) / squared_length:.2g}")


def describe_training(
    recipe: Recipe, downscale: int | None, engine: str, trained_on: str, score: EpochResult
) -> dict[str, Any]:
    """A model's `about`: how it was trained, and how well it did."""
    # A shorter run follows the same shuffles, so this recipe gives this epoch's model.
    settings = recipe.to_json() | {"epochs": score.epoch, "downscale": downscale}
    if downscale is None:
        del settings["downscale"]
    return {"recipe": settings, "engine": engine, "trained_on": trained_on, **score.to_json()}
