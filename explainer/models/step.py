"""One step of gradient descent in NumPy: at its plainest, and with every number kept for a page to show."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from explainer.decision import Floats, cross_entropy, sigmoid, softmax
from explainer.errors import InputError
from explainer.models.model import Model, class_logits


def step_downhill(
    weights: ArrayLike, bias: float, inputs: ArrayLike, true_classes: ArrayLike, rate: float
) -> tuple[Floats, float]:
    """The weights [inputs] and the bias after one step on inputs [pictures, inputs], of classes 0 and 1.

    >>> weights, bias = step_downhill([0, 0], 0, inputs=[[1.0, -0.5]], true_classes=[1], rate=1)
    >>> weights.tolist(), bias
    ([0.5, -0.25], 0.5)
    """
    weights, inputs, true_classes = _checked(weights, inputs, true_classes)
    errors = true_classes - sigmoid(inputs @ weights + bias)
    return weights + rate * (errors @ inputs) / len(errors), float(bias + rate * errors.mean())


def _checked(weights: ArrayLike, inputs: ArrayLike, true_classes: ArrayLike) -> tuple[Floats, Floats, Floats]:
    try:
        weights, inputs, classes = (np.asarray(each, np.float64) for each in (weights, inputs, true_classes))
    except (TypeError, ValueError):
        raise InputError(
            "Weights, inputs and true classes must be numbers, in rows of equal length."
        ) from None
    if (
        inputs.ndim != 2
        or not inputs.size
        or (*classes.shape, *weights.shape) != inputs.shape
        or weights.ndim != 1
    ):
        raise InputError(
            "Give inputs [pictures, inputs], a weight for each input and a true class for each picture. "
            f"These have the shapes {list(inputs.shape)}, {list(weights.shape)} and {list(classes.shape)}."
        )
    if not ((classes == 0) | (classes == 1)).all():
        raise InputError("Each true class must be 0 or 1.")
    return weights, inputs, classes


@dataclass(frozen=True, eq=False)
class Step:
    """With one unit, each array has only class 1's column."""

    before: Model
    after: Model
    logits: Floats  # [pictures, units]
    shares: Floats  # [pictures, units]
    errors: Floats  # [pictures, units]: one-hot minus share, which is the gradient with its sign turned
    losses: Floats  # [pictures]
    weight_changes: Floats  # [inputs, units]
    bias_change: Floats  # [units]


def take_step(model: Model, inputs: ArrayLike, true_classes: ArrayLike, rate: float) -> Step:
    """Add error × rate × input to each weight, averaged over inputs [pictures, inputs].

    >>> blank = Model(("horse", "human"), "features", None, weights=np.zeros((2, 1)), bias=np.zeros(1))
    >>> step = take_step(blank, [[1.0, -0.5]], true_classes=[1], rate=1.0)
    >>> step.errors.tolist(), step.after.weights.tolist(), step.after.bias.tolist()
    ([[0.5]], [[0.5], [-0.25]], [0.5])
    """
    logits = model.logits(inputs)
    of_each_class = class_logits(logits)
    entropy = cross_entropy(of_each_class, true_classes)
    kept = slice(-model.units, None)  # every class's column, or with one unit only class 1's
    errors = 0.0 - entropy.gradient[:, kept]  # -x could be -0.0
    weight_changes = rate * (np.asarray(inputs).T @ errors) / len(errors)
    # The bias is a weight whose input is always 1.
    bias_change = rate * errors.mean(axis=0)
    return Step(
        before=model,
        after=replace(
            model, weights=model.weights + weight_changes, bias=model.bias + bias_change, coefficients=None
        ),
        logits=logits,
        shares=softmax(of_each_class)[:, kept],
        errors=errors,
        losses=entropy.loss,
        weight_changes=weight_changes,
        bias_change=bias_change,
    )
