"""One picture through any model, pixels or features, with every step of the arithmetic kept."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from explainer.decision import Decision, Floats, decide
from explainer.models import features
from explainer.models.model import PICTURE_SIDE, Model
from explainer.pictures.preparing import prepare


@dataclass(frozen=True, eq=False)
class Explanation:
    """maps.sum(axis=(1, 2)) + the model's bias = logits."""

    maps: Floats  # [units, rows, columns]: what each place in the picture adds to each logit
    logits: Floats  # [units]

    @property
    def evidence(self) -> Floats:
        return self.maps.sum(axis=(1, 2))


def explain(model: Model, picture: NDArray[np.uint8]) -> Explanation:
    """Run a picture uint8[300, 300, 3] through the model. A pixel model needs nothing but NumPy."""
    if model.downscale is None:
        grid = features.feature_map(picture)
        logits = model.logits(features.pool(grid)[np.newaxis])[0]
        return Explanation(
            np.stack([features.evidence_map(model, grid, u) for u in range(model.units)]), logits
        )
    inputs = prepare(picture[np.newaxis], model.downscale)
    side = PICTURE_SIDE // model.downscale
    maps = model.evidence(inputs[0]).T.reshape(model.units, side, side, 3).sum(axis=-1)
    return Explanation(maps, model.logits(inputs)[0])


def logit_for_each_label(logits: Floats) -> Floats:
    """One row of a model's logits, as softmax takes them. A lone sigmoid unit competes with a logit of 0."""
    return np.array([0.0, logits[0]]) if len(logits) == 1 else logits


def decision_of(model: Model, logits: Floats) -> Decision:
    return decide(logit_for_each_label(logits), model.labels)
