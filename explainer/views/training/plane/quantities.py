"""The quantities that can be read off the plane."""

from explainer.views.common.quantities import Quantities, a_count, a_number
from explainer.views.training.plane.state import COUNT, PlaneState


def quantities(plane: PlaneState) -> Quantities:
    def humans() -> int:
        points = plane.points
        return int((points.are_right(plane.logits()) == (points.true_classes == 1)).sum())

    return {
        "width_weight": a_number(lambda: plane.weights[0]),
        "height_weight": a_number(lambda: plane.weights[1]),
        "bias": a_number(lambda: plane.bias),
        "count": a_count(lambda: COUNT),
        "humans": a_count(humans),
        "mistakes": a_count(plane.mistakes),
        "loss": a_number(plane.loss),
    }
