"""One step on show: the one just taken, or the one to come when a picture is waiting for it."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from explainer.decision import binary_winner, sigmoid
from explainer.models.step import Step
from explainer.number_format import fixed
from explainer.pictures.encoding import encode
from explainer.pictures.sets import LABELS
from explainer.views.common.files import File
from explainer.views.common.page import Data, Message, unknown_message
from explainer.views.common.sums import places_that_add_up
from explainer.views.common.view import Part, View
from explainer.views.training.step.quantities import quantities
from explainer.views.training.step.state import RATE, SIDE, StepState, inputs, true_classes
from explainer.views.training.step.verdict import verdict

PARTS = {
    "introduction": Part.PAGE_ONLY,
    "picker": Part.USUAL,
    "trace": Part.EXTRA,
    "verdict": Part.USUAL | Part.RESULT,
}


def show(steps: StepState, parts: Collection[str] = PARTS) -> Data:
    last = steps.last if steps.picked is None else None
    step, picture = (last, steps.taken[-1]) if last else (steps.upcoming(), steps.next_picture)
    true_class = true_classes()[picture]
    share_after = float(sigmoid(step.after.logits(inputs()[[picture]]).item())) if last else None
    # All three are drawn on one scale, so that a small change looks small.
    maps: dict[str, NDArray[np.floating]] = {
        "before": step.before.weights,
        "change": step.weight_changes,
        "after": step.after.weights,
    }
    limit = max(RATE / 2, *(float(np.abs(values).max()) for values in maps.values()))
    if not last:
        del maps["after"]
    trace = _trace(step, picture, steps.pixel, is_taken=last is not None) if "trace" in parts else None
    turned_wrong = _turned_wrong(step) if "picker" in parts else 0
    return {
        "parts": list(parts),
        "taken": len(steps.taken),
        "isTaken": last is not None,
        "picture": picture,
        "pictures": _pictures(steps, judged="picker" in parts),
        "trueClass": true_class,
        "logit": step.logits.item(),
        "share": step.shares.item(),
        "error": step.errors.item(),
        "errorPlaces": _error_places(step.errors.item()),
        "rate": RATE,
        "maps": {name: _as_picture(values / limit) for name, values in maps.items()},
        "limit": limit,
        "side": SIDE,
        "pixel": steps.pixel,
        "trace": trace,
        "verdict": verdict(step, true_class, share_after, turned_wrong) if "verdict" in parts else None,
    }


def edit(steps: StepState, message: Message) -> StepState:
    match message:
        case {"do": "step"}:
            return steps.stepped()
        case {"do": "pick", "index": int(picture)}:
            return replace(steps, picked=picture)
        case {"do": "trace", "pixel": [int(row), int(column)]}:
            return replace(steps, pixel=(row, column))
        case {"do": "restart"}:
            return StepState(pixel=steps.pixel)
    raise unknown_message(message)


def _pictures(steps: StepState, judged: bool) -> list[Data]:
    """Each picture, and what the newest weights make of it."""
    logits = steps.model.logits(inputs())[:, 0]
    tones = np.where(logits == 0, "tied", np.where(binary_winner(logits) == true_classes(), "right", "wrong"))
    return [
        {"file": file, "name": LABELS[true_class], "tone": tone if judged else None}
        for file, true_class, tone in zip(_picture_files(), true_classes(), tones.tolist(), strict=True)
    ]


def _turned_wrong(step: Step) -> int:
    """How many pictures were right before the step and are wrong after it."""
    was_right, is_right = (
        binary_winner(model.logits(inputs())[:, 0]) == true_classes() for model in (step.before, step.after)
    )
    return int((was_right & ~is_right).sum())


def _trace(step: Step, picture: int, pixel: tuple[int, int], is_taken: bool) -> Data:
    """weight + error × rate × input for one pixel's red, with enough decimals to check by hand."""
    red = np.ravel_multi_index((*pixel, 0), (SIDE, SIDE, 3))
    error, value = step.errors.item(), float(inputs()[picture, red])
    before, change = float(step.before.weights[red, 0]), float(step.weight_changes[red, 0])
    after = float(step.after.weights[red, 0])
    places = places_that_add_up(lambda before, change: before + change, [before, change], after, fewest=6)
    factor_places = places_that_add_up(
        lambda error, value: error * RATE * value,
        [error, value],
        change,
        fewest=_error_places(error),
        result_places=places,
    )
    return {
        "before": fixed(before, places),
        "error": fixed(error, factor_places),
        "input": fixed(value, factor_places),
        "change": fixed(change, places),
        "after": fixed(after, places) if is_taken else "?",
    }


def _error_places(error: float) -> int:
    """Three decimals, or up to six where a tiny error would read as none at all."""
    return next((places for places in range(3, 6) if round(error, places) != 0), 6)


@cache
def _picture_files() -> list[File]:
    return [_as_picture(row) for row in inputs()]


def _as_picture(values: NDArray[np.floating]) -> File:
    """Numbers from −1 to 1 as colours. This undoes preparing: −1 is black, 0 is grey and 1 is white."""
    pixels = np.rint((values.reshape(SIDE, SIDE, 3) + 1) * 127.5).astype(np.uint8)
    return File(encode(pixels), "image/png")


VIEW = View(
    "training/step/view", StepState.from_link, show, quantities, edit, PARTS, main_action="Take a step"
)
