"""One picture through any model, of pixels or of features, with every step of the arithmetic kept."""

from dataclasses import dataclass

import numpy as np

from explainer import features
from explainer.decision import Decision, Floats, decide
from explainer.models.model import Floats32, Model, class_logits
from explainer.pictures.preparing import Picture, prepare, side_after


@dataclass(frozen=True, eq=False)
class Explanation:
    """evidence + bias = logits."""

    model: Model
    inputs: Floats32  # [inputs]: the prepared pixels, or the pooled features
    maps: Floats  # [units, rows, columns]: what each place in the picture adds to each logit
    logits: Floats  # [units]

    @property
    def evidence(self) -> Floats:
        """[units]: the sum of each map."""
        return self.maps.sum(axis=(1, 2))

    @property
    def bias(self) -> Floats:
        return self.model.bias.astype(np.float64)

    @property
    def class_logits(self) -> Floats:
        """[classes]: the logits as softmax takes them."""
        return class_logits(self.logits)

    def decision(self, reference: str | None = None, threshold: float = 0.0) -> Decision:
        """The predicted class and the shares. A lone logit must pass `threshold` to choose class 1."""
        return decide(class_logits(self.logits, threshold), self.model.labels, reference)


def explain(model: Model, picture: Picture) -> Explanation:
    """Run a picture uint8[300, 300, 3] through the model. A model of pixels needs nothing but NumPy."""
    if model.downscale is None:
        return explain_features(model, features.feature_map(picture))
    inputs = prepare([picture], model.downscale)[0]
    side = side_after(model.downscale)
    maps = model.contributions(inputs).T.reshape(model.units, side, side, 3).sum(axis=-1)
    return Explanation(model, inputs, maps, model.logits([inputs])[0])


def explain_features(model: Model, feature_map: Floats32) -> Explanation:
    """The same, for a picture whose feature map [7, 7, 512] is already known."""
    inputs = features.pool(feature_map)
    logits = model.logits([inputs])[0]
    # Averaging and weighting are both sums, so they can swap: weight each place first, then average.
    maps = np.einsum("rcf,fu->urc", feature_map, model.weights, dtype=np.float64) / features.GRID_SIDE**2
    return Explanation(model, inputs, maps, logits)
