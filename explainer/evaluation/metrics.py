"""Accuracy's relatives: the other numbers that tools report for the same table."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation.table import PredictionTable

_Z_95 = NormalDist().inv_cdf(0.975)

# With fewer rows than this, a reliability diagram shows only noise.
RELIABILITY_MIN_ROWS = 50


@dataclass(frozen=True)
class ClassResult:
    name: str
    correct: int
    rows: int  # whose true class this is
    predicted: int  # rows that the model gave this class

    @property
    def accuracy(self) -> float | None:
        return self.correct / self.rows if self.rows else None


@dataclass(frozen=True)
class Ties:
    rows: int
    won: int  # the true class shared the maximum and came first
    lost: int  # it shared the maximum and did not


@dataclass(frozen=True)
class Confusion:
    """One cell of the confusion matrix."""

    true: int
    predicted: int
    rows: int


@dataclass(frozen=True)
class ConfidenceBin:
    """The rows whose confidence is above `low` and at most `high`."""

    low: float
    high: float
    rows: int
    correct: int
    confidence: float  # their mean

    @property
    def accuracy(self) -> float:
        return self.correct / self.rows


def wilson_interval(correct: int, total: int) -> tuple[float, float]:
    """A 95% interval for the accuracy on more rows of the same kind.

    >>> [round(end, 3) for end in wilson_interval(5, 8)]
    [0.306, 0.863]
    """
    if total < 1 or not 0 <= correct <= total:
        raise InputError(f"{correct} right out of {total} is not a possible count.")
    centre = correct + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(correct * (total - correct) / total + _Z_95**2 / 4)
    low, high = ((centre + side * spread) / (total + _Z_95**2) for side in (-1, 1))
    return 0.0 if correct == 0 else low, 1.0 if correct == total else high


def significant_digits(total: int) -> int:
    """Enough to tell apart any two accuracies over this many rows."""
    return max(4, len(str(total)))


def as_decimal(correct: int, total: int) -> str:
    return f"{correct / total:.{significant_digits(total)}g}"


def by_class(table: PredictionTable) -> tuple[ClassResult, ...]:
    counts = (
        np.bincount(classes, minlength=len(table.classes)).tolist()
        for classes in (table.truth[table.right], table.truth, table.predicted)
    )
    return tuple(ClassResult(*fields) for fields in zip(table.classes, *counts, strict=True))


def macro_accuracy(table: PredictionTable) -> float:
    """The mean accuracy by class as torchmetrics takes it: a class that is only predicted counts as 0."""
    return float(np.mean([each.accuracy or 0.0 for each in by_class(table) if each.rows or each.predicted]))


def balanced_accuracy(table: PredictionTable) -> float:
    """The mean accuracy by class as scikit-learn takes it: over the classes that have rows."""
    return float(np.mean([each.correct / each.rows for each in by_class(table) if each.rows]))


def matching_cells(table: PredictionTable) -> int:
    """How many one-hot cells equal `score > 0.5`. Keras's binary accuracy divides this by all cells."""
    cells = len(table) * len(table.classes)
    if table.scores is None:  # a wrong one-hot prediction differs from the truth in two cells
        return cells - 2 * (len(table) - table.correct)
    above = sum(int(np.count_nonzero(block > 0.5)) for _, block in table.blocks())
    above_at_truth = int(np.count_nonzero(table.scores[np.arange(len(table)), table.truth] > 0.5))
    return cells - (above - above_at_truth) - (len(table) - above_at_truth)


def commonest_class(table: PredictionTable) -> ClassResult:
    """Always guessing this class is the baseline to beat."""
    return max(by_class(table), key=lambda each: each.rows)


def ties(table: PredictionTable) -> Ties:
    if table.scores is None:
        return Ties(0, 0, 0)
    rows = np.flatnonzero(table.tied)
    truth_shared = table.scores[rows, table.truth[rows]] == table.scores[rows, table.predicted[rows]]
    won = int(table.right[rows].sum())
    return Ties(len(rows), won, int(truth_shared.sum()) - won)


def mean_loss(table: PredictionTable) -> float | None:
    """The mean cross-entropy, or None for a table with no scores."""
    losses = table.losses
    return None if losses is None else float((losses / len(table)).sum())


def confusion_matrix(table: PredictionTable) -> NDArray[np.intp]:
    """Counts of rows [true class, predicted class]."""
    matrix = np.zeros((len(table.classes),) * 2, np.intp)
    for cell in confusions(table):
        matrix[cell.true, cell.predicted] = cell.rows
    return matrix


def confusions(table: PredictionTable, most: int | None = None) -> tuple[Confusion, ...]:
    """The filled cells of the confusion matrix, or only the `most` largest mistakes among them."""
    count = len(table.classes)
    pairs = table.truth * count + table.predicted
    cells, rows = np.unique(pairs if most is None else pairs[~table.right], return_counts=True)
    order = np.argsort(-rows, kind="stable")[:most]
    return tuple(Confusion(*divmod(int(cells[index]), count), int(rows[index])) for index in order)


def reliability(table: PredictionTable, bins: int = 10) -> tuple[ConfidenceBin, ...]:
    """The rows grouped by confidence into equal ranges. Empty ranges are left out."""
    confidence = table.confidence
    if confidence is None:
        return ()
    # Rounding keeps a stated 0.9 in the same bin after its trip through log and exp.
    index = np.clip(np.ceil(np.round(confidence * bins, 9)).astype(np.intp) - 1, 0, bins - 1)
    rows, correct, summed = (np.bincount(index, values, bins) for values in (None, table.right, confidence))
    return tuple(
        ConfidenceBin(i / bins, (i + 1) / bins, int(rows[i]), int(correct[i]), float(summed[i] / rows[i]))
        for i in np.flatnonzero(rows).tolist()
    )


def calibration_error(bins: tuple[ConfidenceBin, ...]) -> float:
    """The gap between confidence and accuracy, averaged over the rows (the ECE)."""
    gaps = [abs(each.accuracy - each.confidence) for each in bins]
    return float(np.average(gaps, weights=[each.rows for each in bins]))
