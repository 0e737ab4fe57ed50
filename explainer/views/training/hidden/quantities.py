"""The quantities that can be read off the hidden layer."""

from explainer.views.common.quantities import Quantities, a_count, a_number, a_text
from explainer.views.training.hidden.pictures import COUNT
from explainer.views.training.hidden.state import HiddenState


def quantities(state: HiddenState) -> Quantities:
    return {
        "units": a_count(lambda: state.units),
        "steps": a_count(lambda: state.steps),
        "weights": a_count(lambda: len(state.network().to_row() if state.units else state.line)),
        "count": a_count(lambda: COUNT),
        "mistakes": a_count(state.mistakes),
        "fewest_mistakes": a_count(state.fewest_mistakes),
        "loss": a_number(state.loss),
        "stuck": a_text(lambda: "yes" if state.is_stuck() else "no", ("yes", "no")),
    }
