"""A model's answers for many pictures, as the table that Accuracy scores."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from explainer.decision import binary_winner, softmax
from explainer.evaluation.table import PredictionTable, Scale
from explainer.models.model import class_logits


def predictions(
    labels: Sequence[str],
    true_classes: ArrayLike,
    logits: ArrayLike,
    names: Sequence[str] | None = None,
    threshold: float = 0.0,
) -> PredictionTable:
    """Score logits [pictures, units], or one unit's [pictures], against true class numbers [pictures].

    A threshold changes which class wins, but no share. The largest logit then need not win, so the table
    holds the predicted classes and their shares in place of logits.

    >>> predictions(["horse", "human"], [0, 1, 1], [-2.0, 0.5, 3.0], threshold=1.0).right.tolist()
    [True, False, True]
    """
    rows = np.asarray(logits)
    scores = class_logits(rows[:, np.newaxis] if rows.ndim == 1 else rows)
    if not threshold:
        return PredictionTable.from_scores(labels, true_classes, scores, names, Scale.LOGITS)
    predicted = binary_winner(scores[:, 1], threshold)
    shares = softmax(scores)[np.arange(len(scores)), predicted]
    return PredictionTable.from_labels(labels, true_classes, predicted, names, shares)
