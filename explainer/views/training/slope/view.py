"""The loss against one weight, the step that its slope gives, and the loss from step to step."""

import math
from collections.abc import Collection
from dataclasses import replace
from operator import add

import numpy as np

from explainer.decision import Floats
from explainer.models.line import line_logits
from explainer.views.common.page import Data, Message, unknown_message
from explainer.views.common.sums import places_that_add_up
from explainer.views.common.view import Part, View
from explainer.views.training.field.answer import answer_of_line
from explainer.views.training.field.weights import as_line
from explainer.views.training.plane.state import FIELD, RATE
from explainer.views.training.slope.quantities import quantities
from explainer.views.training.slope.state import RATES, WEIGHTS, SlopeState, placed, points

PARTS = {
    "introduction": Part.PAGE_ONLY,
    "plane": Part.USUAL,
    "valley": Part.USUAL,
    "weights": Part.USUAL,
    "tangent": Part.USUAL | Part.RESULT,
    "landing": Part.USUAL | Part.RESULT,
    "step": Part.USUAL,
    "rate": Part.USUAL,
    "history": Part.USUAL | Part.RESULT,
    "verdict": Part.USUAL | Part.RESULT,
}
# The axes are the same at every rate, until a step leaves them.
_USUAL_REACH = {"width": (-12, 4), "height": (-6, 10), "bias": (-8, 8)}
_USUAL_TOP, _HEADROOM = 1.5, 1.15


def show(state: SlopeState, parts: Collection[str] = PARTS) -> Data:
    return {
        **FIELD.show(placed()),
        "parts": list(parts),
        "which": state.which,
        "rate": state.rate,
        "rates": list(RATES.items()),
        "steps": state.steps,
        "lastStep": state.last_step,
        "line": state.line,
        "answer": _answer(state),
        "lines": state.lines(),
        "losses": state.losses(),
        "rises": state.rises(),
        "axes": _axes(state, slice(state.steps, state.steps + 1)),
        "axesForPlay": _axes(state, slice(None)),
        "highestLoss": _top(state.losses()[: state.steps + 1]),
        "medium": None
        if state.rate == RATE
        else {"rate": RATE, "losses": replace(state, rate=RATE).losses()},
    }


def edit(state: SlopeState, message: Message) -> SlopeState:
    match message:
        case {"do": "step"}:
            return replace(state, steps=state.steps + 1)
        case {"do": "play", "steps": int(steps)}:
            return replace(state, steps=steps)
        case {"do": "line", "line": list(line)}:
            return replace(state, start=as_line(line), steps=0)
        case {"do": "rate", "rate": int(rate) | float(rate)} if rate in RATES:
            # Every rate sets out from the same line, so that they can be compared.
            return replace(state, rate=float(rate), steps=0)
        case {"do": "pick", "index": int(which)} if which in range(len(WEIGHTS)):
            return replace(state, weight=WEIGHTS[which])
        case {"do": "restart"}:
            return SlopeState(rate=state.rate, weight=state.weight)
    raise unknown_message(message)


def _answer(state: SlopeState) -> Data:
    answer = answer_of_line(state.line, points(), state.rate)
    weight, change = state.line[state.which], answer["changes"][state.which]
    places = places_that_add_up(add, [weight, change], weight + change, fewest=2 if abs(change) > 0.1 else 3)
    slope_places = places_that_add_up(
        lambda slope: -state.rate * slope, [state.slope()], change, fewest=3, result_places=places
    )
    return {**answer, "places": places, "slopePlaces": slope_places}


def _axes(state: SlopeState, steps: slice) -> Data:
    """The weights and the losses that the valley must hold, for the point and its landing at these steps."""
    lines, (low, high) = state.lines(), _USUAL_REACH[state.weight]
    shown = np.vstack([lines[:-1][steps], lines[1:][steps]])
    weights = shown[:, state.which]
    return {
        "low": min(low, 4 * math.floor((weights.min() - 1) / 4)),
        "high": max(high, 4 * math.ceil((weights.max() + 1) / 4)),
        "top": _top(points().loss(line_logits(shown, points()))),
    }


def _top(losses: Floats) -> float:
    doublings = math.ceil(math.log2(max(_HEADROOM * losses.max() / _USUAL_TOP, 1)))
    return float(_USUAL_TOP * 2**doublings)


VIEW = View("training/slope/view", SlopeState.from_link, show, quantities, edit, PARTS, main_action="Play")
