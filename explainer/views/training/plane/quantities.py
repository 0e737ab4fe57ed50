"""The quantities that can be read off the plane."""

from explainer.decision import binary_winner
from explainer.views.common.quantities import Quantities, a_count, a_number
from explainer.views.training.plane.state import PlaneState


def quantities(plane: PlaneState) -> Quantities:
    return {
        "width_weight": a_number(lambda: plane.weights[0]),
        "height_weight": a_number(lambda: plane.weights[1]),
        "bias": a_number(lambda: plane.bias),
        "count": a_count(lambda: plane.count),
        "humans": a_count(lambda: int(binary_winner(plane.upcoming().logits.round(6)).sum())),
        "mistakes": a_count(plane.mistakes),
        "loss": a_number(plane.loss),
    }
