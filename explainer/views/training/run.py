"""A whole run: its curves, weights and test pictures, at any epoch and threshold.

The browser is sent every epoch at once, so that it can follow a drag by itself.
"""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

from explainer.evaluation.metrics import wilson_interval
from explainer.links import Link
from explainer.models.model import Floats32
from explainer.models.runs import Run
from explainer.models.scoring import blow_up
from explainer.number_format import fixed
from explainer.views.common import blocks
from explainer.views.common.downloads import offer_dataset
from explainer.views.common.files import File
from explainer.views.common.host import host
from explainer.views.common.page import Data, Message, unknown_message
from explainer.views.common.view import Part, View
from explainer.views.training.quantities import quantities
from explainer.views.training.roc import roc_curve
from explainer.views.training.samples import show_samples
from explainer.views.training.settings import describe, show_settings, with_setting
from explainer.views.training.shared_runs import RUNS_KEPT
from explainer.views.training.state import CELLS, MAX_THRESHOLD, RunState
from explainer.views.training.thumbnails import thumbnail_grid
from explainer.views.training.weight_film import show_model_weights, show_run_weights

_NEED_A_RUN = ("player", "train", "test", "samples", "settings")
_NEED_THE_TEST = ("dots", "matrix", "roc", "verdict", "pictures")
PARTS = (*_NEED_A_RUN, "weights", *_NEED_THE_TEST, "panels")
_PANELS = {"settings": {"settings"}, "threshold": {"dots", "matrix", "pictures"}, "roc": {"roc"}}


def parts_with(open_panels: Collection[str]) -> set[str]:
    """Those of the page. The ROC curve needs the matrix, and the samples make room for whatever is opened."""
    closed = {name for name in _PANELS if name not in open_panels}
    if "threshold" in closed:
        closed.add("roc")
    left_out = {part for name in closed for part in _PANELS[name]}
    return set(PARTS) - left_out - ({"samples"} if len(closed) < len(_PANELS) else set())


def show(state: RunState, parts: Collection[str] = PARTS) -> Data:
    """Whatever is not among `parts` is not sent."""
    file, pictures = state.chosen_file, state.pictures()
    shown = set(parts).difference(_NEED_A_RUN) if file else set(parts)
    data: dict[str, Any] = {
        "parts": sorted(shown),
        # A file is drawn as a run that has only an epoch 0.
        "place": {"epoch": 0 if file else state.epoch, "threshold": state.threshold, "cell": state.cell},
        "fileTitle": file and state.model_title,
        "pictureNoun": state.picture_noun,
        "notices": _notices(state),
        "curves": [_curve(state.run(), name) for name in ("train", "test") if name in shown],
    }
    if "player" in shown:
        data["player"] = {"epochs": state.recipe.epochs, "trainCount": state.score().train_count}
    if "weights" in shown:
        data["weights"] = show_model_weights(file.model) if file else show_run_weights(state.run())
    if shown.intersection(_NEED_THE_TEST):
        data["test"] = {
            **(_logits(state.test_logits()) if file else _run_logits(state.run())),
            "trueClasses": pictures.test.labels,
            "intervals": _intervals(len(pictures.test)),
        }
        data["counts"] = {"confusion": state.confusion(), "inCell": _pictures_in_cell(state)}
    if "roc" in shown:
        data["roc"] = roc_curve(pictures.test.labels, state.test_logits())
    if "samples" in shown:
        data["samples"] = show_samples(state)
    if "verdict" in shown and not file:
        data["blowUp"] = _blow_up_text(state.run())
    if "pictures" in shown:
        data["gallery"] = {
            "grid": thumbnail_grid(pictures.test, range(len(pictures.test))),
            "setName": pictures.name,
            "side": file.model.side if file else state.recipe.side,
            "modelLink": replace(state, chosen_epoch=None, threshold=0.0).model_link(),
            "lookedAt": state.looked_at,
        }
    if "panels" in shown and not file:
        data["recipe"] = describe(state.recipe)
    if "settings" in shown:
        data["settings"] = {
            **show_settings(state.recipe, len(pictures.train)),
            "setName": pictures.name if host().is_full_app else None,
        }
    return data


def edit(state: RunState, message: Message) -> RunState:
    match message:
        case {"do": "playing"}:
            return replace(state, is_playing=True)
        case {"do": "look", "index": int(index)} if index in range(len(state.pictures().test)):
            return replace(state, looked_at=index)
    state = replace(state, looked_at=None)
    # Saved work names the real pictures, so that a machine without them says that they are missing.
    if state.pictures().name == "real" and not state.chosen_file:
        state = replace(state, set_name="real")
    match message:
        case {"do": "epoch", "epoch": int(epoch)}:
            return replace(state, chosen_epoch=max(epoch, 0) if epoch < state.recipe.epochs else None)
        case {"do": "threshold", "threshold": int(threshold) | float(threshold)} if not math.isnan(threshold):
            return replace(state, threshold=min(max(float(threshold), -MAX_THRESHOLD), MAX_THRESHOLD))
        case {"do": "cell", "cell": str(cell)}:
            return replace(state, cell=cell if cell in CELLS else "mistakes")
        case {"do": "setting", "name": "set", "value": str(value)}:
            return _restarted(replace(state, set_name=RunState.from_link(Link({"set": value})).set_name))
        case {"do": "setting", "name": str(name), "value": str(value)}:
            return _restarted(replace(state, recipe=with_setting(state.recipe, name, value)))
    raise unknown_message(message)


def _restarted(state: RunState) -> RunState:
    return replace(state, chosen_epoch=None, threshold=0.0, wants_file=False)


def _notices(state: RunState) -> list[blocks.Block]:
    """What is on show, wherever that is not simply the run that the link asks for."""
    notices = []
    wanted = state.chosen_file.set_name if state.chosen_file else state.set_name
    if wanted == "real" and state.pictures().name != "real":
        missing = blocks.notice("The real pictures are not here, so these numbers are for sketches.")
        notices.append(blocks.row(missing, *offer_dataset()))
    if state.chosen_file:
        on_show = blocks.notice(f"This is {state.model_title}. A file holds weights, and no curves.")
        notices.append(blocks.row(on_show, blocks.button("Back to the run", {"do": "use", "file": False})))
    elif state.wants_file:
        notices.append(blocks.notice("A link cannot carry a model file, so this is the run."))
    return notices


def _pictures_in_cell(state: RunState) -> list[int]:
    """The test pictures in the chosen cell, or else all the mistakes. The most confident comes first."""
    results = state.results()
    members = ~results.right
    if state.cell in CELLS:
        truth, predicted = CELLS[state.cell]
        members = (results.truth == truth) & (results.predicted == predicted)
    distances = np.abs(state.test_logits().astype(np.float64) - state.threshold)
    return [int(index) for index in np.argsort(-distances, kind="stable") if members[index]]


@lru_cache(maxsize=2 * RUNS_KEPT)
def _curve(run: Run, name: str) -> Data:
    is_test = name == "test"
    losses = np.array([score.test_loss if is_test else score.loss for score in run.scores])
    accuracies = np.array([score.test_accuracy if is_test else score.train_accuracy for score in run.scores])
    return {
        "name": "test" if is_test else "training",
        "losses": File.of_array(losses),
        "accuracies": File.of_array(accuracies),
        "highestLoss": _round_up(losses.max()),
    }


def _logits(logits: Floats32) -> Data:
    # Every bit of each logit travels, so that the browser counts exactly what Python counts.
    return {"logits": File.of_array(logits), "reach": _round_up(float(np.abs(logits).max()))}


@lru_cache(maxsize=RUNS_KEPT)
def _run_logits(run: Run) -> Data:
    return _logits(run.test_logits)


@cache
def _intervals(count: int) -> File:
    """[count + 1, 2]: the 95% interval for each possible number of right answers."""
    return File.of_array(np.array([wilson_interval(correct, count) for correct in range(count + 1)]))


def _round_up(value: float) -> float:
    """The next round number, for the end of an axis."""
    value = max(value, 0.1)
    power = math.floor(math.log10(value))
    return next(end for step in (1, 2, 3, 4, 5, 6, 8, 10) if (end := float(f"{step}e{power}")) >= value)


def _blow_up_text(run: Run) -> str | None:
    worst, first, last = blow_up(run.scores), run.scores[0], run.scores[-1]
    if worst is None:
        return None
    ending = "Try a lower learning rate."
    if last.loss < first.loss:
        since = [score.test_accuracy for score in run.scores[worst.epoch :]]
        ending = f"Since then the test accuracy has swung between {min(since):.0%} and {max(since):.0%}."
    leap = f"from {fixed(first.loss)} to {fixed(worst.loss)} at epoch {worst.epoch}"
    return f"The training loss blew up {leap}, because its steps overshot. {ending}"


def run_on_sketches(link: Link) -> RunState:
    """A lesson needs no download."""
    return replace(RunState.from_link(link), set_name="sketches")


EPOCHS_VIEW = View(
    "training/run",
    run_on_sketches,
    show,
    quantities,
    edit,
    {
        "player": Part.USUAL,
        "train": Part.USUAL | Part.RESULT,
        "test": Part.USUAL | Part.RESULT,
        "weights": Part.USUAL | Part.RESULT,
        "samples": Part.EXTRA,
        "verdict": Part.RESULT,
    },
    main_action="Play",
    trains=True,
)
THRESHOLD_VIEW = replace(
    EPOCHS_VIEW,
    parts={
        "dots": Part.USUAL | Part.RESULT,
        "matrix": Part.USUAL | Part.RESULT,
        "verdict": Part.USUAL | Part.RESULT,
        "roc": Part.RESULT,
    },
    main_action="",
)
