"""The plane's pictures, and what its line makes of them."""

from collections.abc import Collection
from dataclasses import replace
from operator import add

from explainer.views.common.page import Data, Message, unknown_message
from explainer.views.common.sums import places_that_add_up
from explainer.views.common.view import Part, View
from explainer.views.training.field.answer import answer_of_line
from explainer.views.training.field.weights import as_line
from explainer.views.training.plane.quantities import quantities
from explainer.views.training.plane.state import COUNT, FIELD, RATE, STEPS_A_PLAY, PlaneState

PARTS = {
    "introduction": Part.PAGE_ONLY,
    "line": Part.USUAL,
    "formula": Part.USUAL | Part.RESULT,
    "mistakes": Part.USUAL | Part.RESULT,
    "loss": Part.USUAL | Part.RESULT,
    "step": Part.USUAL | Part.RESULT,
    "move": Part.EXTRA,
}


def show(plane: PlaneState, parts: Collection[str] = PARTS) -> Data:
    has_model = not {"line", "formula", "mistakes", "loss", "step"}.isdisjoint(parts)
    return {
        **FIELD.show(plane.placed),
        "parts": list(parts),
        "point": plane.point,
        "closeUp": plane.placed[plane.point].sketch.close_up,
        "rate": RATE,
        "line": plane.line if has_model else None,
        "answer": _answer(plane) if has_model else None,
        "linesToCome": plane.lines_to_come(STEPS_A_PLAY) if "step" in parts else None,
    }


def edit(plane: PlaneState, message: Message) -> PlaneState:
    match message:
        case {"do": "step"}:
            return plane.stepped()
        case {"do": "play", "steps": int(steps)} if 0 <= steps <= STEPS_A_PLAY:
            return plane.stepped(steps)
        case {"do": "line", "line": list(line)}:
            return replace(plane, line=as_line(line))
        case {"do": "move", "index": int(point), "size": [int(width), int(height)]}:
            return replace(
                plane, moves=FIELD.with_move(plane.moves, point, width, height, COUNT), point=point
            )
        case {"do": "pick", "index": int(point)}:
            return replace(plane, point=point)
        case {"do": "restart"}:
            return PlaneState(point=plane.point)
    raise unknown_message(message)


def _answer(plane: PlaneState) -> Data:
    """With the decimals that make the logit add up, and each number plus what a step adds to it."""
    answer = answer_of_line(plane.line, plane.points, RATE)
    width, height = plane.points.inputs[plane.point]
    return {
        **answer,
        "places": places_that_add_up(
            lambda first, second, bias: first * width + second * height + bias,
            plane.line,
            answer["logits"][plane.point],
            fewest=2,
            result_places=2,
        ),
        "stepPlaces": [
            places_that_add_up(add, [value, change], value + change, fewest=2)
            for value, change in zip(plane.line, answer["changes"], strict=True)
        ],
    }


VIEW = View("training/plane/view", PlaneState.from_link, show, quantities, edit, PARTS, main_action="Play")
