"""The ROC curve: the matrix's "predicted human" column at every threshold. roc.js previews it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from explainer.models.model import Floats32


@dataclass(frozen=True, eq=False)
class RocCurve:
    counts: NDArray[np.intp]  # [points, 2]: the horses and the humans above each threshold, from the highest
    area: float


def roc_curve(true_classes: NDArray[np.integer], logits: Floats32) -> RocCurve:
    """
    >>> curve = roc_curve(np.array([0, 1, 0, 1]), np.array([-2.0, -1.0, 1.0, 2.0]))
    >>> curve.counts.tolist(), curve.area
    ([[0, 0], [0, 1], [1, 1], [1, 2], [2, 2]], 0.75)
    """
    # Equal logits pass a threshold together, so they make one point.
    distinct, ranks = np.unique(-logits, return_inverse=True)
    passing = np.zeros((len(distinct) + 1, 2), dtype=np.intp)
    np.add.at(passing, (ranks + 1, true_classes), 1)
    counts = passing.cumsum(axis=0)
    horses, humans = counts.T
    return RocCurve(counts, float(np.trapezoid(humans, horses) / (horses[-1] * humans[-1])))
