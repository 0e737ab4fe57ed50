"""From logits to a label: softmax, argmax, ties, the comparison with the true class, and the loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainer.errors import InputError

Floats = NDArray[np.float64]

# A wrong winner that holds more than this share is called "confidently wrong".
CONFIDENT_SHARE = 0.7


class Verdict(StrEnum):
    """The kinds of outcome that the pages tell apart."""

    UNJUDGED = "unjudged"
    RIGHT = "right"
    RIGHT_UNDER_HALF = "right-under-half"
    RIGHT_BY_TIE = "right-by-tie"
    WRONG_BY_TIE = "wrong-by-tie"
    WRONG = "wrong"
    CONFIDENTLY_WRONG = "confidently-wrong"


@dataclass(frozen=True)
class Decision:
    """What one row of logits comes to."""

    index: int
    label: str
    share: float
    shares: tuple[float, ...]
    tied: tuple[int, ...]  # every index at the maximum, so just (index,) when there is no tie
    correct: bool | None  # None when no reference was supplied

    @property
    def verdict(self) -> Verdict:
        if self.correct is None:
            return Verdict.UNJUDGED
        if len(self.tied) > 1:
            return Verdict.RIGHT_BY_TIE if self.correct else Verdict.WRONG_BY_TIE
        if self.correct:
            return Verdict.RIGHT_UNDER_HALF if self.share < 0.5 else Verdict.RIGHT
        return Verdict.CONFIDENTLY_WRONG if self.share > CONFIDENT_SHARE else Verdict.WRONG


@dataclass(frozen=True)
class CrossEntropy:
    log_shares: Floats  # [..., classes]
    one_hot_rows: NDArray[np.bool_]  # [..., classes]

    @property
    def loss(self) -> Floats:
        """[...]: minus the logarithm of the true class's share."""
        return 0.0 - np.where(self.one_hot_rows, self.log_shares, 0.0).sum(axis=-1)  # -x could be -0.0

    @property
    def gradient(self) -> Floats:
        """[..., classes]: the shares minus the one-hot row."""
        return np.exp(self.log_shares) - self.one_hot_rows


def softmax(logits: ArrayLike, temperature: float = 1.0) -> Floats:
    """Turn logits [..., classes] into shares of the same shape, which sum to 1 over the last axis.

    >>> softmax([0.0, 0.0, 0.0, 0.0]).tolist()
    [0.25, 0.25, 0.25, 0.25]
    """
    exponentials = np.exp(below_maximum(logits, temperature))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def log_softmax(logits: ArrayLike, temperature: float = 1.0) -> Floats:
    """The logarithm of each share, exact even where the share itself is too small to store."""
    shifted = below_maximum(logits, temperature)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def cross_entropy(logits: ArrayLike, true_class: ArrayLike) -> CrossEntropy:
    """The loss of logits [..., classes] against true classes [...], and its gradient.

    >>> result = cross_entropy([0.0, 0.0], true_class=1)
    >>> round(float(result.loss), 4), result.gradient.tolist()
    (0.6931, [0.5, -0.5])
    """
    log_shares = log_softmax(logits)
    true_class, classes = np.asarray(true_class), log_shares.shape[-1]
    if true_class.shape != log_shares.shape[:-1]:
        raise InputError(
            f"Give one true class for each row of logits: shape {log_shares.shape[:-1]}, "
            f"not {true_class.shape}."
        )
    # With the same order in memory as the logits, each step below is several times faster.
    one_hot_rows = np.empty_like(log_shares, dtype=bool)
    one_hot_rows[...] = true_class[..., np.newaxis] == np.arange(classes)
    if np.count_nonzero(one_hot_rows) != true_class.size:
        raise InputError(f"A true class must be a whole number from 0 to {classes - 1}.")
    return CrossEntropy(log_shares, one_hot_rows)


def sigmoid(logit: ArrayLike) -> Floats:
    """The share of class 1 in a two-class softmax of [0, logit], element by element."""
    logit = np.asarray(logit, dtype=np.float64)
    return softmax(np.stack([np.zeros_like(logit), logit], axis=-1))[..., 1]


def winner(scores: ArrayLike) -> NDArray[np.intp]:
    """The index of the largest score along the last axis. This is the tie rule: the first one wins."""
    return np.asarray(np.argmax(np.asarray(scores), axis=-1))


def binary_winner(logit: ArrayLike, threshold: float = 0.0) -> NDArray[np.intp]:
    """Class 1 above the threshold, else class 0. A logit of 0 is a share of 0.5: a tie, so class 0."""
    return np.asarray(np.asarray(logit) > threshold, dtype=np.intp)


def decide(
    logits: ArrayLike, labels: Sequence[str], reference: str | None = None, temperature: float = 1.0
) -> Decision:
    """Choose a label from one row of logits, and only then compare it with the reference label.

    >>> decision = decide([1.1, -0.2, 1.1], ["melon", "egg", "mug"], reference="mug")
    >>> decision.label, decision.tied, decision.correct
    ('melon', (0, 2), False)
    """
    row = _checked_logits(logits)
    labels = list(labels)
    _check_labels(row, labels, reference)
    shares = softmax(row, temperature)
    # Judge on the logits: rounding can make the shares of unequal logits equal.
    index = int(winner(row))
    return Decision(
        index=index,
        label=labels[index],
        share=float(shares[index]),
        shares=tuple(shares.tolist()),
        tied=tuple(np.flatnonzero(row == row[index]).tolist()),
        correct=None if reference is None else labels[index] == reference,
    )


def below_maximum(logits: ArrayLike, temperature: float = 1.0) -> Floats:
    """(logits - their maximum) / temperature: never above 0, so its exponential cannot overflow."""
    values = _checked_logits(logits)
    if not isinstance(temperature, int | float | np.integer | np.floating) or not 0 < temperature < np.inf:
        raise InputError(f"The temperature must be a finite number above 0, not {temperature!r}.")
    # A gap too wide for a float becomes -inf, whose exponential is the right answer, 0.
    with np.errstate(over="ignore"):
        return (values - values.max(axis=-1, keepdims=True)) / temperature


def _checked_logits(logits: ArrayLike) -> Floats:
    try:
        values = np.asarray(logits, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputError("Logits must be numbers, in rows of equal length.") from None
    if values.ndim == 0 or values.shape[-1] == 0:
        raise InputError("Give the logits as a list, with one number for each class.")
    undefined = np.isnan(values) | np.isposinf(values)
    if undefined.any():
        position = np.argwhere(undefined)[0]
        raise InputError(
            f"The logit at {position.tolist()} is {values[tuple(position)]}, which has no share. "
            "Use a finite number, or -inf to rule a class out."
        )
    if np.isneginf(values).all(axis=-1).any():
        raise InputError("Every logit in a row is -inf, so no class is left. Give one a finite logit.")
    return values


def _check_labels(row: Floats, labels: list[str], reference: str | None) -> None:
    if row.ndim != 1:
        raise InputError(f"Give one row of logits, not an array of shape {row.shape}.")
    if len(labels) != len(row):
        raise InputError(f"There are {len(row)} logits but {len(labels)} labels. Give one label a logit.")
    if len(set(labels)) != len(labels):
        repeated = next(label for label in labels if labels.count(label) > 1)
        raise InputError(f"The label {repeated!r} is used twice. Give each label its own name.")
    if reference is not None and reference not in labels:
        choices = ", ".join(map(str, labels))
        raise InputError(f"The true class “{reference}” is not among the classes. Choose from {choices}.")
