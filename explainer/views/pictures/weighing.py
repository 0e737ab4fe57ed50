"""Adding up the evidence for one picture."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from explainer.decision import binary_winner, sigmoid
from explainer.models.explaining import Explanation
from explainer.views.common.sums import as_written

PLACES = 4  # decimals in a written sum


@dataclass(frozen=True)
class Weighing:
    """evidence + bias = logit. The first two are rounded so that they add up to the rounded logit."""

    evidence: float
    bias: float
    logit: float
    human_share: float
    predicted: str


def weigh(explanation: Explanation, threshold: float = 0.0) -> Weighing:
    logit = float(explanation.logits[0])
    bias, evidence = written_terms([explanation.bias[0], logit])
    predicted = explanation.model.labels[int(binary_winner(logit, threshold))]
    return Weighing(evidence, bias, logit, float(sigmoid(logit)), predicted)


def written_terms(running_totals: Iterable[float], places: int = PLACES) -> list[float]:
    """Terms that add up as written: round each running total, and take the steps between them.

    Rounding the terms themselves would write 0.0000 + 0.0000 = 0.0001 here:

    >>> written_terms([0.00004, 0.00008])
    [0.0, 0.0001]
    """
    rounded = [as_written(float(total), places) for total in running_totals]
    return np.diff(rounded, prepend=0).round(places).tolist()
