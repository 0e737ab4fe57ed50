"""The shortcut experiment: train where the ground gives the answer away, then swap the ground."""

import threading
from dataclasses import dataclass

import numpy as np
from cachetools import cached

from explainer.decision import Floats, binary_winner
from explainer.models.model import Model
from explainer.models.recipe import Recipe
from explainer.models.runs import train_fast
from explainer.pictures.sets import Split, picture_set

RECIPE = Recipe(downscale=6)


@dataclass(frozen=True, eq=False)
class ShortcutResult:
    """One model, tested on the usual backgrounds or on the swapped ones."""

    model: Model
    test: Split
    logits: Floats  # [test pictures]

    @property
    def right(self) -> np.ndarray:
        return binary_winner(self.logits) == self.test.labels

    @property
    def accuracy(self) -> float:
        return float(self.right.mean())


def shortcut_result(swapped: bool) -> ShortcutResult:
    return _both_results()[swapped]


@cached({}, condition=threading.Condition())
def _both_results() -> tuple[ShortcutResult, ...]:
    model = train_fast(picture_set("shortcut"), RECIPE).model()
    tests = (picture_set(name).test for name in ("shortcut", "shortcut-swapped"))
    return tuple(
        ShortcutResult(model, test, model.logits(test.inputs(RECIPE.downscale))[:, 0]) for test in tests
    )
