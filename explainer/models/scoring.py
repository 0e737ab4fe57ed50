"""What is measured after each epoch, for a single sigmoid unit. Both engines are measured by this code."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainer.decision import binary_winner
from explainer.models.model import Floats32


@dataclass(frozen=True)
class Score:
    """How the model stands at the end of one epoch. Epoch 0 is the start."""

    epoch: int
    loss: float  # the mean over every picture trained on, with this epoch's final weights
    test_loss: float
    train_correct: int
    train_count: int
    test_correct: int
    test_count: int

    @property
    def train_accuracy(self) -> float:
        return self.train_correct / self.train_count

    @property
    def test_accuracy(self) -> float:
        return self.test_correct / self.test_count

    def to_json(self) -> dict[str, Any]:
        names = ("loss", "train_accuracy", "test_accuracy", "test_correct", "test_count", "train_count")
        return {name: getattr(self, name) for name in names}


def score_epochs(
    train_logits: Floats32,
    train_labels: NDArray[np.integer],
    test_logits: Floats32,
    test_labels: NDArray[np.integer],
    first_epoch: int = 0,
) -> tuple[Score, ...]:
    """One score for each row of the logits [epochs, pictures]."""
    rows = zip(
        mean_loss(train_logits, train_labels).tolist(),
        mean_loss(test_logits, test_labels).tolist(),
        (binary_winner(train_logits) == train_labels).sum(axis=-1).tolist(),
        (binary_winner(test_logits) == test_labels).sum(axis=-1).tolist(),
        strict=True,
    )
    return tuple(
        Score(epoch, loss, test_loss, train_correct, len(train_labels), test_correct, len(test_labels))
        for epoch, (loss, test_loss, train_correct, test_correct) in enumerate(rows, start=first_epoch)
    )


def mean_loss(logits: Floats32, labels: NDArray[np.integer]) -> NDArray[np.float64]:
    """The mean over the last axis of -log(share of the true label). Finite however wrong a logit is."""
    against_truth = logits * (1 - 2 * labels).astype(np.float32)
    losses = np.maximum(against_truth, 0) + np.log1p(np.exp(-np.abs(against_truth)))
    return losses.mean(axis=-1, dtype=np.float64)


def blow_up(scores: Sequence[Score]) -> Score | None:
    """The epoch with the highest loss, if steps overshot so far that it is more than twice the start's."""
    worst = max(scores, key=lambda score: score.loss)
    return worst if worst.loss > 2 * scores[0].loss else None
