"""The intermediate numbers of softmax, and two tempting shortcuts that go wrong."""

import numpy as np

from explainer.decision import Floats, below_maximum, log_softmax
from explainer.views.scores.state import Board

# Outside this range of (largest logit / temperature), plain exponentials are too long or small to read.
READABLE_EXPONENTS = (-3.0, 13.5)


def readable_exponentials(board: Board) -> tuple[Floats, bool]:
    """The exponentials that the board shows, and whether the maximum had to be subtracted first."""
    low, high = READABLE_EXPONENTS
    if low <= max(board.logits) / board.temperature <= high:
        return _plain_exponentials(board), False
    return np.exp(below_maximum(board.logits, board.temperature)), True


def loss(board: Board) -> float | None:
    """Cross-entropy: minus the logarithm of the reference's share."""
    if board.reference is None:
        return None
    return 0.0 - float(log_softmax(board.logits, board.temperature)[board.labels.index(board.reference)])


def naive_softmax(board: Board) -> tuple[Floats, Floats]:
    """Exponentials and shares without subtracting the maximum. They overflow above a logit of 709."""
    exponentials = _plain_exponentials(board)
    with np.errstate(all="ignore"):
        return exponentials, exponentials / exponentials.sum()


def divided_by_sum(board: Board) -> Floats:
    """Each logit over the sum of the logits: it can be negative, above 1 or undefined."""
    with np.errstate(all="ignore"):
        return np.array(board.logits) / np.sum(board.logits)


def _plain_exponentials(board: Board) -> Floats:
    with np.errstate(over="ignore"):
        return np.exp(np.array(board.logits) / board.temperature)
