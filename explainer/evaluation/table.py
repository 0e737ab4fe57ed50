"""A checked table of true classes and predictions, and what each of its rows comes to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainer.decision import Floats, cross_entropy, softmax
from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.checks import Classes, Place


class Scale(StrEnum):
    """What the scores are. With a column for each class this changes the loss but never the argmax."""

    LOGITS = "logits"
    PROBABILITIES = "probabilities"


@dataclass(frozen=True, eq=False)
class PredictionTable:
    """Make one with from_scores, from_binary or from_labels, which check what they are given.

    >>> table = PredictionTable.from_scores(["cat", "dog"], [0, 1], [[2.0, 1.0], [0.5, 0.5]])
    >>> table.correct, len(table), table.accuracy, table.tied.tolist()
    (1, 2, 0.5, [False, True])
    """

    classes: tuple[str, ...]
    truth: Classes  # [n]
    predicted: Classes  # [n]
    scores: NDArray | None = None  # [n, classes]; None when only predicted labels are known
    names: Sequence[str] | None = None
    stated_scale: Scale | None = None
    stated_confidence: Floats | None = None  # [n], beside predicted labels

    @classmethod
    def from_scores(
        cls,
        classes: Sequence[str],
        truth: ArrayLike,
        scores: ArrayLike,
        names: Sequence[str] | None = None,
        scale: Scale | None = None,
        place: Place = checks.Y_PRED,
    ) -> "PredictionTable":
        """From true class numbers [n] and scores [n, classes]. The scale is inferred unless given."""
        scores = checks.numbers(scores, place.name)
        true_numbers = _checked_truth(classes, truth, len(np.atleast_1d(scores)), names)
        predicted = checks.winners(scores, place)
        if scores.shape[1] != len(classes):
            raise InputError(
                f"There are {len(classes)} class names but {scores.shape[1]} score columns. Name each once."
            )
        if scale == Scale.PROBABILITIES:
            _check_probabilities(scores, place)
            if (all_zero := scores.max(axis=1) == 0).any():
                row = place.row(*checks.first(all_zero))
                raise InputError(f"{row} gives every class probability 0. Take the scores as logits.")
        return cls(tuple(classes), true_numbers, predicted, scores, names, scale)

    @classmethod
    def from_binary(
        cls,
        classes: Sequence[str],
        truth: ArrayLike,
        score: ArrayLike,
        names: Sequence[str] | None = None,
        scale: Scale = Scale.LOGITS,
        place: Place = checks.Y_PRED,
    ) -> "PredictionTable":
        """From one score [n] for class 1: a logit z becomes [0, z], a probability p becomes [1 - p, p]."""
        column = checks.numbers(score, place.name).astype(np.float64).reshape(-1, 1)
        other = np.zeros_like(column)
        if scale == Scale.PROBABILITIES:
            _check_probabilities(column, place)
            other = np.maximum(1 - column, 0)
            # 1 − 0.7 should read 0.3, but a tiny remainder needs all its digits for the loss.
            other = np.where(other > 0.001, other.round(15), other)
        both = Place(place.name, 2 * list(place.columns or [place.name]), place.rows)
        return cls.from_scores(classes, truth, np.hstack([other, column]), names, scale, both)

    @classmethod
    def from_labels(
        cls,
        classes: Sequence[str],
        truth: ArrayLike,
        predicted: ArrayLike,
        names: Sequence[str] | None = None,
        confidence: ArrayLike | None = None,
        place: Place = checks.Y_PRED,
    ) -> "PredictionTable":
        """From true and predicted class numbers [n], and perhaps the share that each winner held."""
        guesses = checks.class_numbers(checks.numbers(predicted, "y_pred").ravel(), len(classes), place)
        true_numbers = _checked_truth(classes, truth, len(guesses), names)
        shares = None
        if confidence is not None:
            shares = checks.numbers(confidence, "confidence").astype(np.float64).ravel()
            checks.same_rows(len(guesses), len(shares), ("y_pred", "confidence"))
            _check_probabilities(shares[:, None], place)
        return cls(tuple(classes), true_numbers, guesses, names=names, stated_confidence=shares)

    def __len__(self) -> int:
        return len(self.truth)

    @cached_property
    def right(self) -> NDArray[np.bool_]:
        return self.predicted == self.truth

    @cached_property
    def correct(self) -> int:
        return int(self.right.sum())

    @property
    def accuracy(self) -> float:
        return self.correct / len(self)

    @cached_property
    def scale(self) -> Scale | None:
        if self.scores is None or self.stated_scale:
            return self.stated_scale
        return Scale.PROBABILITIES if checks.are_shares(self.scores) else Scale.LOGITS

    @cached_property
    def tied(self) -> NDArray[np.bool_]:
        """[n]: whether more than one class has the row's largest score."""
        tied = np.zeros(len(self), dtype=bool)
        for rows, block in self.blocks():
            tied[rows] = (block == block.max(axis=1, keepdims=True)).sum(axis=1) > 1
        return tied

    @cached_property
    def losses(self) -> Floats | None:
        """[n]: the cross-entropy, which is minus the logarithm of the true class's share."""
        if self.scores is None:
            return None
        parts = (
            cross_entropy(as_logits(block, self.scale), self.truth[rows]) for rows, block in self.blocks()
        )
        return np.concatenate([part.loss for part in parts])

    @cached_property
    def confidence(self) -> Floats | None:
        """[n]: the share that the predicted class holds."""
        if self.scores is None:
            return self.stated_confidence
        return np.concatenate(
            [softmax(as_logits(block, self.scale)).max(axis=1) for _, block in self.blocks()]
        )

    def blocks(self) -> Iterator[tuple[slice, NDArray]]:
        """The scores, some rows at a time."""
        if self.scores is not None:
            for rows in checks.row_blocks(self.scores):
                yield rows, self.scores[rows]


def as_logits(scores: NDArray, scale: Scale | None) -> Floats:
    """Logits [..., classes] whose softmax gives the shares that these scores stand for."""
    values = np.asarray(scores, dtype=np.float64)
    if scale == Scale.PROBABILITIES:
        with np.errstate(divide="ignore"):
            return np.log(values)
    infinite = np.isposinf(values)
    if infinite.any():  # such logits split the whole share between them
        return np.where(infinite.any(axis=-1, keepdims=True), np.where(infinite, 0, -np.inf), values)
    return values


def between_0_and_1(values: NDArray) -> NDArray[np.bool_]:
    """Element by element. Saved probabilities can pass 1 by a rounding error."""
    return (values >= 0) & (values <= 1.001)


def can_be_probabilities(scores: NDArray) -> bool:
    """Whether rows [n, classes] could be probabilities, even if they do not quite sum to 1."""
    return bool(between_0_and_1(scores).all() and scores.max(axis=1).min() > 0)


def _check_probabilities(values: NDArray, place: Place) -> None:
    possible = between_0_and_1(values)
    if not possible.all():
        row, column = checks.first(~possible)
        raise InputError(
            f"{place.cell(row, column)} is {values[row, column]:g}, but a probability lies between 0 and 1. "
            "Fix it, or take the scores as logits."
        )


def _checked_truth(
    classes: Sequence[str], truth: ArrayLike, rows: int, names: Sequence[str] | None
) -> Classes:
    for name, uses in Counter(classes).items():
        if uses > 1:
            raise InputError(f"The class name {name!r} is used twice. Give each class its own name.")
    labels = np.atleast_1d(checks.numbers(truth, "y_true"))
    checks.same_rows(len(labels), rows)
    if names is not None and len(names) != rows:
        raise InputError(f"There are {rows} rows but {len(names)} row names. Give one name a row.")
    return checks.true_classes(labels, len(classes))
