"""One step of gradient descent in NumPy, with every number on the way kept, so that a page can show it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from explainer.decision import Floats, cross_entropy, softmax
from explainer.models.model import Model, class_logits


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
