"""Labels become one-hot rows, and rows whose argmaxes match become a fraction."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainer.errors import InputError
from explainer.evaluation import checks


def one_hot(classes: ArrayLike, num_classes: int) -> NDArray[np.int64]:
    """Class numbers [...] to rows [..., num_classes] with a 1 at that position and 0 elsewhere.

    >>> one_hot([0, 1], 2).tolist()
    [[1, 0], [0, 1]]
    """
    if not isinstance(num_classes, int | np.integer) or num_classes < 1:
        raise InputError(f"num_classes must be a whole number above 0, not {num_classes!r}.")
    given = checks.numbers(classes, "classes")
    positions = checks.class_numbers(given.ravel(), num_classes, checks.Place("classes"))
    return (positions.reshape(*given.shape, 1) == np.arange(num_classes)).astype(np.int64)


def categorical_accuracy(
    y_true: ArrayLike, y_pred: ArrayLike, sample_weight: ArrayLike | None = None
) -> float:
    """The fraction of rows whose largest score is at the true class. In a tie the first class wins.

    y_true: one-hot rows [n, classes] or class numbers [n]. y_pred: logits or shares [n, classes].

    >>> categorical_accuracy([[0, 1], [1, 0]], [[0.2, 1.5], [-1.0, 0.3]])
    0.5
    """
    labels, scores = checks.numbers(y_true, "y_true"), checks.numbers(y_pred, "y_pred")
    checks.same_rows(len(np.atleast_1d(labels)), len(np.atleast_1d(scores)))
    checks.not_swapped(labels, scores)
    predicted = checks.winners(scores)
    truth = checks.true_classes(labels, num_classes=scores.shape[1])
    weights = None if sample_weight is None else checks.weights(sample_weight, len(truth))
    return float(np.average(predicted == truth, weights=weights))
