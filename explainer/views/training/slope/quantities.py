"""The quantities that can be read off the slope."""

from explainer.models.line import line_logits
from explainer.views.common.quantities import Kind, Quantities, Quantity, a_count, a_number, a_text
from explainer.views.training.slope.state import SlopeState, placed, points


def quantities(state: SlopeState) -> Quantities:
    return {
        "weight": a_number(lambda: state.line[state.which]),
        "slope": a_number(state.slope),
        "change": a_number(lambda: -state.rate * state.slope()),
        "direction": a_text(lambda: "left" if state.slope() > 0 else "right", ("left", "right")),
        "rate": Quantity(Kind.GIVEN, lambda: state.rate),
        "steps": a_count(lambda: state.steps),
        "first_loss": a_number(lambda: float(state.losses()[0])),
        "loss": a_number(lambda: float(state.losses()[state.steps])),
        "loss_after": a_number(lambda: float(state.losses()[state.steps + 1])),
        "rises": a_count(lambda: int(state.rises()[state.steps])),
        "mistakes": a_count(lambda: points().mistakes(line_logits(state.line, points()))),
        "count": a_count(lambda: len(placed())),
    }
