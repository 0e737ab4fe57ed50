"""One picture's error on its way back to one weight, with enough decimals to check by hand."""

import math
from operator import add

from explainer.models.hidden_layer import backpropagate
from explainer.number_format import fixed
from explainer.views.common.page import Data
from explainer.views.common.sums import places_that_add_up
from explainer.views.training.hidden.run import RATE
from explainer.views.training.hidden.state import HiddenState


def show_trace(state: HiddenState) -> Data:
    unit, which = divmod(state.traced, 2)
    network, inputs = state.network(), state.points.inputs[:, which]
    step = backpropagate(network, state.points, RATE)
    pulls = step.unit_errors[:, unit] * inputs
    pull, mean_pull = pulls[state.point], pulls.mean()
    factors = {
        "error": step.errors[state.point],
        "weightOut": network.weights_out[unit],
        "steepness": step.steepness[state.point, unit],
        "input": inputs[state.point],
    }
    before, after = network.weights_in[which, unit], step.after.weights_in[which, unit]
    change = after - before

    factor_places = places_that_add_up(
        lambda *each: math.prod(each), list(factors.values()), pull, fewest=3, result_places=_places(pull)
    )
    says = network.features(state.points.inputs)[state.point, unit]
    says_places = places_that_add_up(
        lambda each: each * (1 - each), [says], factors["steepness"], fewest=2, result_places=factor_places
    )
    places = places_that_add_up(add, [before, change], after, fewest=_places(change))
    mean_places = places_that_add_up(
        lambda mean: RATE * mean, [mean_pull], change, fewest=places, result_places=places
    )
    return {
        **{name: fixed(value, factor_places) for name, value in factors.items()},
        "input": fixed(factors["input"]),  # two decimals are the whole of it
        "pull": fixed(pull, _places(pull)),
        "meanPull": fixed(mean_pull, mean_places),
        "says": fixed(says, says_places),
        "rate": RATE,
        "before": fixed(before, places),
        "change": fixed(change, places),
        "after": fixed(after, places),
    }


def _places(value: float) -> int:
    """Three decimals, or up to six where a tiny number would read as none at all."""
    return next((places for places in range(3, 6) if abs(value) >= 10 ** (1 - places)), 6)
