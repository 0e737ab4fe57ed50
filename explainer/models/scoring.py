"""What is measured after each epoch. Both engines are measured by this code."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainer.decision import binary_winner, cross_entropy, winner
from explainer.models.model import Floats32, class_logits


@dataclass(frozen=True)
class EpochResult:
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
        names = ("loss", "train_accuracy", "test_correct", "test_count", "train_count")
        test_accuracy = self.test_accuracy if self.test_count else None
        return {name: getattr(self, name) for name in names} | {"test_accuracy": test_accuracy}


def score_epochs(
    train_logits: Floats32,
    train_classes: NDArray[np.integer],
    test_logits: Floats32,
    test_classes: NDArray[np.integer],
    first_epoch: int = 0,
) -> tuple[EpochResult, ...]:
    """One score for each epoch of the logits [epochs, pictures, units]."""
    losses, train_correct = _loss_and_correct(train_logits, train_classes)
    test_losses, test_correct = _loss_and_correct(test_logits, test_classes)
    rows = zip(losses, test_losses, train_correct, test_correct, strict=True)
    return tuple(
        EpochResult(epoch, loss, test_loss, train_right, len(train_classes), test_right, len(test_classes))
        for epoch, (loss, test_loss, train_right, test_right) in enumerate(rows, start=first_epoch)
    )


def blow_up(scores: Sequence[EpochResult]) -> EpochResult | None:
    """The epoch with the highest loss, if steps overshot so far that it is more than twice the start's."""
    worst = max(scores, key=lambda score: score.loss)
    return worst if worst.loss > 2 * scores[0].loss else None


def _loss_and_correct(logits: Floats32, classes: NDArray[np.integer]) -> tuple[list[float], list[int]]:
    """For each epoch, the mean loss and the number of pictures that are right."""
    of_each_class = class_logits(logits)
    losses = cross_entropy(of_each_class, np.broadcast_to(classes, of_each_class.shape[:-1])).loss
    mean_losses = losses.sum(axis=1) / max(len(classes), 1)  # small classes may leave no test picture
    predicted = binary_winner(logits[..., 0]) if logits.shape[-1] == 1 else winner(logits)
    return mean_losses.tolist(), (predicted == classes).sum(axis=1).tolist()
