"""The intermediate numbers of softmax, and two tempting shortcuts that go wrong."""

import math
import sys

import numpy as np

from explainer.decision import Floats, below_maximum
from explainer.views.common.sums import MOST_PLACES, as_written, rounds_to
from explainer.views.scores.state import ScoresState

# Outside this range of (largest logit / temperature), plain exponentials are too long or small to read.
READABLE_EXPONENTS = (-3.0, 13.5)


def readable_exponentials(board: ScoresState) -> tuple[Floats, bool]:
    """The exponentials that the board shows, and whether the maximum had to be subtracted first."""
    low, high = READABLE_EXPONENTS
    if low <= max(board.logits) / board.temperature <= high:
        return _plain_exponentials(board), False
    return np.exp(below_maximum(board.logits, board.temperature)), True


def exponential_places(board: ScoresState) -> tuple[int, int]:
    """Decimals for each exponential and for their sum: the fewest with which adding and dividing hold."""
    exponentials, _ = readable_exponentials(board)
    total = float(exponentials.sum())
    for total_places in range(2 if total < 1000 else 0, MOST_PLACES):
        for places in (total_places, total_places + 1):
            terms = [as_written(value, places) for value in exponentials]
            divisions_hold = all(
                rounds_to(100 * term / as_written(total, total_places), 100 * value / total, 1)
                for term, value in zip(terms, exponentials, strict=True)
            )
            if divisions_hold and rounds_to(sum(terms), total, total_places):
                return places, total_places
    return MOST_PLACES, MOST_PLACES


def loss(board: ScoresState) -> float | None:
    """Cross-entropy: minus the logarithm of the true class's share."""
    entropy = board.cross_entropy()
    return None if entropy is None else float(entropy.loss)


def difference_places(board: ScoresState) -> int:
    """Decimals for share − one-hot, so that dividing it by the temperature gives each move as written."""
    moves = board.moves()
    for places in range(3, MOST_PLACES):
        differences = (as_written(move * board.temperature, places) for move in moves)
        if all(
            rounds_to(each / board.temperature, move, 3)
            for each, move in zip(differences, moves, strict=True)
        ):
            return places
    return MOST_PLACES


def true_share_text(board: ScoresState) -> str:
    """The true class's share, with enough digits that −ln of it is the loss to three decimals."""
    exact_loss = loss(board) or 0.0
    share = math.exp(-exact_loss)
    if share < sys.float_info.min:
        return "0" if math.isinf(exact_loss) else "almost 0"
    texts = (f"{share:#.{digits}g}" for digits in range(3, 18))
    return next(text for text in texts if rounds_to(-math.log(float(text)), exact_loss, 3)).replace("-", "−")


def naive_softmax(board: ScoresState) -> tuple[Floats, Floats]:
    """Exponentials and shares without subtracting the maximum. They overflow above a logit of 709."""
    exponentials = _plain_exponentials(board)
    with np.errstate(all="ignore"):
        return exponentials, exponentials / exponentials.sum()


def divided_by_sum(board: ScoresState) -> Floats:
    """Each logit over the sum of the logits: it can be negative, above 1 or undefined."""
    with np.errstate(all="ignore"):
        return np.array(board.logits) / np.sum(board.logits)


def _plain_exponentials(board: ScoresState) -> Floats:
    with np.errstate(over="ignore"):
        return np.exp(np.array(board.logits) / board.temperature)
