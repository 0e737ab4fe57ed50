"""The plane's pictures, and what its line makes of them."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache

from explainer.pictures.encoding import encode, thumbnail
from explainer.pictures.preparing import FULL_SIDE
from explainer.pictures.sets import LABELS
from explainer.views.common.files import File
from explainer.views.common.page import Data, Message, unknown_message
from explainer.views.common.sums import places_that_add_up
from explainer.views.common.view import Part, View
from explainer.views.training.plane.figures import MIDDLE, UNIT, figures
from explainer.views.training.plane.quantities import quantities
from explainer.views.training.plane.state import RATE, PlaneState, step_from

PARTS = {
    "introduction": Part.PAGE_ONLY,
    "line": Part.USUAL,
    "formula": Part.USUAL | Part.RESULT,
    "mistakes": Part.USUAL | Part.RESULT,
    "loss": Part.USUAL | Part.RESULT,
    "step": Part.USUAL | Part.RESULT,
}


def show(plane: PlaneState, parts: Collection[str] = PARTS) -> Data:
    has_model = not {"line", "formula", "mistakes", "loss", "step"}.isdisjoint(parts)
    return {
        "parts": list(parts),
        "figures": _figures(),
        "point": plane.point,
        "closeUp": _close_up(plane.point),
        "scale": {"middle": MIDDLE, "unit": UNIT, "side": FULL_SIDE},
        "rate": RATE,
        "line": plane.line if has_model else None,
        "answer": _answer(plane) if has_model else None,
    }


def edit(plane: PlaneState, message: Message) -> PlaneState:
    match message:
        case {"do": "step"}:
            return plane.stepped()
        case {"do": "line", "line": list(line)} if all(isinstance(value, int | float) for value in line):
            return replace(plane, line=tuple(map(float, line)))
        case {"do": "pick", "index": int(point)}:
            return replace(plane, point=point)
        case {"do": "restart"}:
            return PlaneState(point=plane.point)
    raise unknown_message(message)


def _answer(plane: PlaneState) -> Data:
    """preview.js works out the same during a drag."""
    step = plane.upcoming()
    logits = step.logits[:, 0].round(6)
    width, height = figures()[plane.point].inputs
    return {
        "logits": logits,
        "shares": step.shares[:, 0],
        "areRight": plane.are_right(),
        "loss": plane.loss(),
        "changes": [*step.weight_changes[:, 0], *step.bias_change],
        "lossAfter": step_from(step.after).losses.mean(),
        "places": places_that_add_up(
            lambda first, second, bias: first * width + second * height + bias,
            plane.line,
            logits[plane.point],
            fewest=2,
            result_places=2,
        ),
    }


@cache
def _figures() -> list[Data]:
    return [
        {
            "file": File(encode(thumbnail(figure.centred())), "image/png"),
            "name": LABELS[figure.true_class],
            "trueClass": figure.true_class,
            "inputs": figure.inputs,
            "box": {"left": figure.left, "top": figure.top, "width": figure.width, "height": figure.height},
        }
        for figure in figures()
    ]


@cache
def _close_up(point: int) -> File:
    return File(encode(figures()[point].picture), "image/png")


VIEW = View(
    "training/plane/view", PlaneState.from_link, show, quantities, edit, PARTS, main_action="Take a step"
)
