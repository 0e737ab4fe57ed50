"""How to train: the settings, and everything that the seed decides. Both engines follow the same recipe."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.models.model import Floats32
from explainer.pictures.preparing import FULL_SIDE, side_after

Indices = NDArray[np.intp]

STARTS = ("zero", "random")
TUTORIAL_RATE = 0.0001
# A step changes a weight by at most rate × input, so within these limits no number can overflow.
MAX_RATE = 1000.0
MAX_EPOCHS = 10_000
MAX_COUNT = 1_000_000
MAX_SEED = 2**32 - 1


def steady_rate(downscale: int) -> float:
    """The tutorial's rate, scaled so that a step moves a logit about as far with fewer pixels."""
    return float(f"{TUTORIAL_RATE * (downscale / 3) ** 2:.6g}")


@dataclass(frozen=True)
class Recipe:
    """The settings of one run. The defaults settle on the same accuracy whatever the seed."""

    learning_rate: float | None = None  # None is steady_rate(downscale); read it as .rate
    epochs: int = 200
    batch_size: int = 256
    downscale: int = 3
    seed: int = 0
    start: Literal["zero", "random"] = "zero"
    keep_short_batch: bool = False
    pictures: int | None = None  # train on only this many; None is all of them

    def __post_init__(self) -> None:
        object.__setattr__(self, "downscale", FULL_SIDE // self.side)  # checked, and a plain int for JSON
        if not isinstance(self.rate, int | float) or not 0 < self.rate <= MAX_RATE:
            raise InputError(
                f"The learning rate must be above 0 and at most {MAX_RATE:g}, not {self.learning_rate!r}."
            )
        _check_whole("number of epochs", self.epochs, 1, MAX_EPOCHS)
        _check_whole("batch size", self.batch_size, 1, MAX_COUNT)
        _check_whole("seed", self.seed, 0, MAX_SEED)
        if self.pictures is not None:
            _check_whole("number of training pictures", self.pictures, 2, MAX_COUNT)
        if self.start not in STARTS:
            raise InputError(f"The start must be 'zero' or 'random', not {self.start!r}.")

    @property
    def rate(self) -> float:
        return steady_rate(self.downscale) if self.learning_rate is None else self.learning_rate

    @property
    def side(self) -> int:
        return side_after(self.downscale)

    def to_json(self) -> dict[str, Any]:
        """What a model file keeps; `Recipe(**that)` trains the same model."""
        return asdict(self) | {"learning_rate": self.rate}

    def start_weights(self, inputs: int, units: int = 1) -> Floats32:
        """[inputs, units]. A random start has the spread of Objax's own default, Xavier normal."""
        if self.start == "zero":
            return np.zeros((inputs, units), dtype=np.float32)
        spread = np.sqrt(2 / (inputs + units))
        return self._generator("start").normal(0, spread, (inputs, units)).astype(np.float32)

    def chosen_pictures(self, labels: NDArray[np.integer]) -> Indices:
        """The positions of the pictures to train on: all, or a draw that takes from each class in turn."""
        if self.pictures is None or self.pictures >= len(labels):
            return np.arange(len(labels))
        shuffled = self._generator("pictures").permutation(len(labels))
        place_in_class = np.empty(len(labels), dtype=np.intp)
        for label in np.unique(labels):
            members = labels[shuffled] == label
            place_in_class[members] = np.arange(members.sum())
        return np.sort(shuffled[np.argsort(place_in_class, kind="stable")[: self.pictures]])

    def batches(self, chosen: Indices) -> Iterator[list[Indices]]:
        """For each epoch, the chosen pictures shuffled afresh and cut into batches."""
        size = min(self.batch_size, len(chosen))
        used = len(chosen) if self.keep_short_batch else len(chosen) - len(chosen) % size
        generator = self._generator("shuffles")
        for _ in range(self.epochs):
            order = generator.permutation(chosen)
            yield [order[first : first + size] for first in range(0, used, size)]

    def _generator(self, purpose: str) -> np.random.Generator:
        # A stream for each purpose, so that changing the start leaves the shuffles as they were.
        return np.random.default_rng([self.seed, ("start", "pictures", "shuffles").index(purpose)])


def _check_whole(name: str, value: object, lowest: int, highest: int) -> None:
    if type(value) is not int or not lowest <= value <= highest:
        raise InputError(f"The {name} must be a whole number from {lowest} to {highest:,}, not {value!r}.")
