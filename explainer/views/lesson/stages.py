"""The views that a step can show. All but two are another page's own."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from explainer.errors import InputError
from explainer.links import Link
from explainer.views.accuracy import view as accuracy
from explainer.views.accuracy.state import AccuracyState
from explainer.views.classes import sample
from explainer.views.common.page import Data, Message
from explainer.views.lesson import figures, readouts
from explainer.views.lesson.quantities import Quantities
from explainer.views.pictures import view as pictures
from explainer.views.pictures.names import UPLOAD
from explainer.views.pictures.state import PicturesState
from explainer.views.scores import view as scores
from explainer.views.scores.state import ScoresState
from explainer.views.training import run, shortcut
from explainer.views.training.plane import view as plane
from explainer.views.training.plane.state import PlaneState
from explainer.views.training.state import RunState
from explainer.views.training.step import view as one_step
from explainer.views.training.step.state import StepState

# What a step with `hide` keeps back. A name means the same kind of thing in every view that has it.
_RESULT_PARTS = {
    *("winner", "exponentials", "curve", "shares", "share", "verdict", "loss", "step", "mistakes", "formula"),
    *("train", "test", "dots", "matrix", "roc", "score", "predicted", "fraction", "by-class", "working"),
    *("diagram", "counted", "tested"),
}


@dataclass(frozen=True)
class Stage:
    script: str
    read: Callable[[Link], Any]
    quantities: Callable[[Any], Quantities]
    show: Callable[[Any, Collection[str]], Data]
    edit: Callable[[Any, Message], Any] = lambda state, _: state
    usual_parts: tuple[str, ...] = ()  # shown by a step that names none
    other_parts: tuple[str, ...] = ()
    trains: bool = False  # whether reading its quantities is slow

    @property
    def parts(self) -> tuple[str, ...]:
        return self.usual_parts + self.other_parts

    def without_results(self, parts: tuple[str, ...]) -> tuple[str, ...]:
        # Weights are a result only where they are learned on the spot.
        results = _RESULT_PARTS | ({"weights"} if self.trains else set())
        return tuple(part for part in parts if part not in results)


def _offline_picture(link: Link) -> PicturesState:
    link.parameters.setdefault("picture", ["sketches:test:2"])
    state = PicturesState.from_link(link)
    if state.picture == UPLOAD or state.picture.startswith("real:") or state.model != "pixels":
        raise InputError("a lesson needs no download, so use a sketch, mug or empty, and the pixel model.")
    return state


def _offline_experiment(link: Link) -> RunState:
    return replace(RunState.from_link(link), set_name="sketches")


_EPOCHS = Stage(
    "training/run",
    _offline_experiment,
    readouts.of_run,
    run.show,
    run.edit,
    usual_parts=("player", "train", "test", "weights"),
    other_parts=("samples", "verdict"),
    trains=True,
)
STAGES = {
    "scores": Stage(
        "scores/view",
        ScoresState.from_link,
        readouts.of_scores,
        scores.show,
        scores.edit,
        usual_parts=(
            "winner",
            "true-class",
            "exponentials",
            "shares",
            "verdict",
            "order",
            "temperature",
            "shift",
        ),
        other_parts=("curve", "loss", "step"),
    ),
    "pictures": Stage(
        "pictures/view",
        _offline_picture,
        readouts.of_pictures,
        pictures.show,
        pictures.edit,
        usual_parts=("sizes", "pixels", "weights", "share", "verdict", "alter"),
        other_parts=("trace", "tested"),
    ),
    "plane": Stage(
        "training/plane/view",
        PlaneState.from_link,
        readouts.of_plane,
        plane.show,
        plane.edit,
        usual_parts=("line", "formula", "mistakes", "loss", "step"),
    ),
    "one-step": Stage(
        "training/step/view",
        StepState.from_link,
        readouts.of_one_step,
        one_step.show,
        one_step.edit,
        usual_parts=("picker", "verdict"),
        other_parts=("trace",),
    ),
    "epochs": _EPOCHS,
    "threshold": replace(_EPOCHS, usual_parts=("dots", "matrix", "verdict"), other_parts=("roc",)),
    "shortcut": Stage(
        "training/shortcut",
        _offline_experiment,
        readouts.of_shortcut,
        shortcut.show,
        shortcut.edit,
        usual_parts=shortcut.PARTS,
        trains=True,
    ),
    "accuracy": Stage(
        "accuracy/view",
        AccuracyState.from_link,
        readouts.of_accuracy,
        accuracy.show,
        accuracy.edit,
        usual_parts=("one-hot", "predicted", "fraction", "loss", "by-class"),
        other_parts=("working",),
    ),
    "classes": Stage(
        "classes/sample",
        sample.from_link,
        readouts.of_classes,
        sample.show,
        sample.edit,
        usual_parts=("shares", "verdict"),
    ),
    "confidence": Stage(
        "lesson/figure",
        figures.Claims.from_link,
        readouts.of_confidence,
        figures.show_claims,
        usual_parts=("diagram",),
        other_parts=("claimed", "counted"),
    ),
    "results": Stage("lesson/figure", figures.Results.from_link, readouts.of_results, figures.show_results),
}
