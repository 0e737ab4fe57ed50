"""The pictures on two planes: by width and height, and by what the hidden units say of them."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from explainer.decision import sigmoid
from explainer.models.hidden_layer import MOST_UNITS
from explainer.views.common.page import Data, Message, unknown_message
from explainer.views.common.sums import places_that_add_up
from explainer.views.common.view import Part, View
from explainer.views.training.field.weights import as_line
from explainer.views.training.hidden.pictures import EXAMPLES, FIELD
from explainer.views.training.hidden.quantities import quantities
from explainer.views.training.hidden.state import MOST_STARTS, HiddenState
from explainer.views.training.hidden.trace import show_trace

PARTS = {
    "introduction": Part.PAGE_ONLY,
    "boundary": Part.USUAL | Part.RESULT,
    "mistakes": Part.USUAL | Part.RESULT,
    "units": Part.USUAL,
    "step": Part.USUAL,
    "features": Part.USUAL | Part.RESULT,
    "network": Part.EXTRA,
    "trace": Part.RESULT,
    "why": Part.RESULT,
    "move": Part.EXTRA,
}


def show(state: HiddenState, parts: Collection[str] = PARTS) -> Data:
    data: dict[str, Any] = {
        **FIELD.show(state.placed),
        "parts": list(parts),
        "units": state.units,
        "mostUnits": MOST_UNITS,
        "point": state.point,
        "isMoved": bool(state.moves),
        "fewestMistakes": state.fewest_mistakes(),
        "answer": _answer(state),
    }
    if not state.units:
        examples = [state.placed[at].sketch.close_up for at in EXAMPLES] if "why" in parts else None
        return data | {"line": state.line, "isOwnLine": bool(state.own_line), "examples": examples}
    run = state.run()
    return data | {
        "start": state.start,
        "isResumed": bool(state.resumed),
        "steps": state.steps,
        "lastStep": run.last_step,
        "run": run.file,
        "isStuck": state.is_stuck(),
        "traced": state.traced,
        "trace": show_trace(state) if "trace" in parts else None,
    }


def edit(state: HiddenState, message: Message) -> HiddenState:
    match message:
        case {"do": "units", "units": int(units)}:
            return replace(state.untrained(), units=units, traced=0)
        case {"do": "step"} if state.units:
            return replace(state, steps=state.steps + 1)
        case {"do": "play", "steps": int(steps)} if state.units:
            return replace(state, steps=steps)
        case {"do": "another-start"}:
            return replace(state.untrained(), start=state.start % MOST_STARTS + 1)
        case {"do": "restart"}:
            return replace(state.untrained(), moves=())
        case {"do": "line", "line": list(line)}:
            return replace(state, own_line=as_line(line))
        case {"do": "move", "index": int(point), "size": [int(width), int(height)]}:
            return state.with_move(point, width, height)
        case {"do": "pick", "index": int(point)}:
            return replace(state, point=point)
        case {"do": "trace", "weight": int(weight)}:
            return replace(state, traced=weight)
    raise unknown_message(message)


def _answer(state: HiddenState) -> Data:
    """preview.js works out the same during a drag or Play."""
    logits = state.logits()
    answer = {
        "logits": logits,
        "shares": sigmoid(logits),
        "areRight": state.points.are_right(logits),
        "loss": state.loss(),
    }
    if not state.units:
        return answer
    network = state.network()
    features = network.features(state.points.inputs)
    places = places_that_add_up(
        lambda bias, *factors: bias + np.dot(factors[: state.units], factors[state.units :]),
        [network.bias_out, *network.weights_out, *features[state.point]],
        logits[state.point],
        fewest=2,
        result_places=2,
    )
    width, height = state.points.inputs[state.point]
    unit_places = [
        places_that_add_up(
            lambda first, second, bias: float(sigmoid(first * width + second * height + bias)),
            [*network.weights_in[:, unit], network.biases[unit]],
            features[state.point, unit],
            fewest=2,
            result_places=2,
        )
        for unit in range(state.units)
    ]
    return answer | {"features": features, "places": places, "unitPlaces": unit_places}


VIEW = View("training/hidden/view", HiddenState.from_link, show, quantities, edit, PARTS, main_action="Play")
