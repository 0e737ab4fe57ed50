"""Adding up the evidence for one picture."""

from dataclasses import dataclass

from explainer.decision import Floats, binary_winner, sigmoid
from explainer.models.model import Floats32, Model
from explainer.pictures.preparing import Picture, prepare


@dataclass(frozen=True)
class Weighing:
    """evidence + bias = logit. Above 0 is human; 0 and below is horse."""

    evidence: float
    bias: float
    logit: float
    human_share: float
    label: str

    @property
    def share(self) -> float:
        """The share of the label that won."""
        return max(self.human_share, 1 - self.human_share)


def weigh(model: Model, evidence: Floats) -> Weighing:
    """`evidence` holds the terms of a single unit's sum, in any shape."""
    total, bias = float(evidence.sum()), float(model.bias[0])
    logit = total + bias
    return Weighing(total, bias, logit, float(sigmoid(logit)), model.labels[int(binary_winner(logit))])


def weigh_pixels(model: Model, picture: Picture) -> Weighing:
    return weigh(model, model.evidence(pixel_inputs(model, picture)))


def pixel_inputs(model: Model, picture: Picture) -> Floats32:
    if model.downscale is None:
        raise TypeError("This model takes features, not pixels.")
    return prepare(picture[None], model.downscale)[0]
