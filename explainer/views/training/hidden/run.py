"""A network at every step of its training, for the browser to play."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explainer.decision import Floats
from explainer.models.hidden_layer import Network, backpropagate
from explainer.models.line import Points
from explainer.views.common.files import File

RATE = 3  # at 5, some steps overshoot, and the pictures shiver on their way
STEPS_A_ROUND, MOST_STEPS = 200, 1000
# A network is stuck if it still makes mistakes, and its last hundred steps took less than this off its loss.
_LEAST_GAIN = 0.05


@dataclass(frozen=True, eq=False)
class HiddenRun:
    rows: Floats  # [steps + 1, numbers], as in Network.to_row
    file: File  # the same
    ends_wrong: bool

    @property
    def last_step(self) -> int:
        return len(self.rows) - 1

    def network(self, step: int) -> Network:
        return Network.from_row(self.rows[step])


@lru_cache(maxsize=64)
def train(start: tuple[float, ...], points: Points, rounds: int) -> HiddenRun:
    """At least this many rounds, and then more for as long as it is mending mistakes."""
    networks = [Network.from_row(start)]
    while len(networks) <= rounds * STEPS_A_ROUND or _is_mending(networks, points):
        for _ in range(STEPS_A_ROUND):
            networks.append(backpropagate(networks[-1], points, RATE).after)
    rows = np.array([network.to_row() for network in networks])
    return HiddenRun(rows, File.of_array(rows), points.mistakes(networks[-1].logits(points.inputs)) > 0)


def _is_mending(networks: list[Network], points: Points) -> bool:
    earlier, latest = (network.logits(points.inputs) for network in (networks[-101], networks[-1]))
    is_gaining = points.loss(latest) < (1 - _LEAST_GAIN) * points.loss(earlier)
    return bool(len(networks) <= MOST_STEPS and points.mistakes(latest) and is_gaining)
