"""From examples to a finished model, with Objax: for pixels or features, and for two classes or more."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainer.jax_support import require_jax
from explainer.models.model import Floats32, Model
from explainer.models.recipe import Recipe
from explainer.models.scoring import EpochResult, score_epochs
from explainer.progress import Progress, no_progress

CLASSES_BATCH_SIZE = 32
CLASSES_STEPS = 600  # the same for few pictures as for many, so that training always takes about as long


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

    chosen = recipe.chosen_pictures(train.classes)
    for trained in train_by_epoch(train.inputs, train.classes, recipe, units):
        train_logits = (train.inputs @ trained.weights + trained.bias)[np.newaxis, chosen]
        test_logits = (test.inputs @ trained.weights + trained.bias)[np.newaxis]
        (score,) = score_epochs(train_logits, train.classes[chosen], test_logits, test.classes, trained.epoch)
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
    """Train a softmax with a unit for each label, by a recipe that is worked out from the training inputs."""
    progress(0.0, "Starting Objax")
    # What all the pictures have in common says nothing of their class, and would force tiny steps.
    average = train.inputs.mean(axis=0)
    train, test = (Examples(inputs - average, classes) for inputs, classes in (train, test))
    epochs = math.ceil(CLASSES_STEPS / max(len(train.inputs) // CLASSES_BATCH_SIZE, 1))
    recipe = Recipe(safe_rate(train.inputs, len(labels)), epochs, CLASSES_BATCH_SIZE)

    def report(score: EpochResult) -> None:
        progress(score.epoch / epochs, f"Training: epoch {score.epoch} of {epochs}")

    model = fit(
        labels, downscale, train, test, recipe, trained_on="own classes", units=len(labels), report=report
    )
    # (x - average) · w + b = x · w + (b - average · w), so the finished model takes its inputs as they are.
    return replace(model, bias=model.bias - average @ model.weights, coefficients=None)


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
