"""The smallest model: two weights and a bias, which are a line on the plane of two inputs."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainer.decision import Floats, binary_winner, cross_entropy
from explainer.models.model import class_logits
from explainer.models.step import step_downhill

Line = tuple[float, ...]  # the two weights, then the bias


@dataclass(frozen=True, eq=False)
class Points:
    inputs: Floats  # [pictures, 2]
    true_classes: NDArray[np.intp]  # [pictures], each 0 or 1

    def loss(self, logits: Floats) -> Floats:
        """The mean loss of logits [..., pictures]."""
        true_classes = np.broadcast_to(self.true_classes, logits.shape)
        return cross_entropy(class_logits(logits[..., np.newaxis]), true_classes).loss.mean(axis=-1)

    def are_right(self, logits: Floats) -> NDArray[np.bool_]:
        # Rounding takes away a float's noise, so that a picture exactly on the line is a tie.
        return np.asarray(binary_winner(logits.round(9)) == self.true_classes)

    def mistakes(self, logits: Floats) -> int:
        return int(np.count_nonzero(~self.are_right(logits)))


def line_logits(lines: ArrayLike, points: Points) -> Floats:
    """Lines [..., 3] -> logits [..., pictures]."""
    lines = np.asarray(lines, dtype=np.float64)
    return lines[..., :2] @ points.inputs.T + lines[..., 2:]


def descend(line: Line, points: Points, rate: float, steps: int) -> Floats:
    """[steps + 1, 3]: the line at first, and after each step on all the points."""
    lines = [line]
    for _ in range(steps):
        weights, bias = step_downhill(lines[-1][:2], lines[-1][2], points.inputs, points.true_classes, rate)
        lines.append((*weights, bias))
    return np.array(lines)


def slopes(line: Line, points: Points) -> Floats:
    """How fast the loss grows with each of the three numbers. A step of rate 1 takes just that off them."""
    before, after = descend(line, points, rate=1, steps=1)
    return np.asarray(before - after)


def best_line(points: Points) -> Line:
    """A line with the fewest mistakes that any can make. Of those, it keeps well clear of the points."""
    # As a line turns, the order of the points across it changes only when it is parallel to a pair of them.
    # So one direction between each two such angles, with a cut in each gap, tries every possible parting.
    places = points.inputs @ [1, 1j]
    turns = np.unique((np.angle(places[:, np.newaxis] - places) + np.pi / 2).round(9) % (2 * np.pi))
    angles = (turns + np.diff(turns, append=turns[0] + 2 * np.pi) / 2)[:, np.newaxis]
    directions = np.hstack([np.cos(angles), np.sin(angles)])
    across = directions @ points.inputs.T  # [directions, pictures]
    ordered = np.sort(across)
    cuts = np.hstack([ordered[:, :1] - 1e-3, (ordered[:, :-1] + ordered[:, 1:]) / 2])
    logits = across[:, np.newaxis] - cuts[..., np.newaxis]  # [directions, cuts, pictures]
    mistakes, clearance = (~points.are_right(logits)).sum(axis=-1), np.abs(logits).min(axis=-1)
    direction, cut = np.unravel_index(np.lexsort((-clearance.ravel(), mistakes.ravel()))[0], cuts.shape)
    return (*directions[direction].tolist(), -float(cuts[direction, cut]))
