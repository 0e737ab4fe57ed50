"""The shortcut experiment: train where the ground gives the answer away, then swap the ground."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, partial

from explainer.evaluation.table import PredictionTable
from explainer.models.model import Model
from explainer.models.predictions import predictions
from explainer.models.recipe import Recipe
from explainer.pictures.sets import LABELS, Split, picture_set
from explainer.views.common.page import Data, Message, unknown_message
from explainer.views.common.quantities import Quantities, a_share
from explainer.views.common.view import Part, View
from explainer.views.training.run import run_on_sketches
from explainer.views.training.shared_runs import model_at, shared_run
from explainer.views.training.state import RunState
from explainer.views.training.thumbnails import thumbnail_grid
from explainer.views.training.weight_film import show_model_weights

PARTS = {
    "introduction": Part.PAGE_ONLY,
    "swap": Part.USUAL,
    "weights": Part.USUAL | Part.RESULT,
    "score": Part.USUAL | Part.RESULT,
}
_RECIPE = Recipe(downscale=6)
_SHOWN = range(6)


@dataclass(frozen=True, eq=False)
class ShortcutResult:
    """One model, tested on the usual backgrounds or on the swapped ones."""

    model: Model
    test: Split
    table: PredictionTable

    @property
    def accuracy(self) -> float:
        return self.table.accuracy


@cache
def shortcut_result(swapped: bool) -> ShortcutResult:
    model = model_at(shared_run(picture_set("shortcut"), _RECIPE), _RECIPE.epochs)
    test = picture_set("shortcut-swapped" if swapped else "shortcut").test
    logits = model.logits(test.inputs(_RECIPE.downscale))
    return ShortcutResult(model, test, predictions(LABELS, test.labels, logits))


def show(state: RunState, parts: Collection[str] = PARTS) -> Data:
    """The experiment has its own sketches and recipe, so only `swapped` matters."""
    result, train = shortcut_result(state.swapped), picture_set("shortcut").train
    table = result.table
    score = {"predicted": table.predicted[_SHOWN], "correct": table.correct, "count": len(table)}
    return {
        "swapped": state.swapped,
        "isIntroduced": "introduction" in parts,
        "canSwap": "swap" in parts,
        "train": _thumbnails(train),
        "trainCount": len(train),
        "trainAccuracy": result.model.about["train_accuracy"],
        "weights": show_model_weights(result.model) if "weights" in parts else None,
        "test": _thumbnails(result.test),
        "score": score if "score" in parts else None,
    }


@cache
def _thumbnails(split: Split) -> Data:
    """Only the few that are shown need to be prepared at this size."""
    return thumbnail_grid(Split(f"{split.name}-shown", split.labels[_SHOWN], split.picture), _SHOWN)


def edit(state: RunState, message: Message) -> RunState:
    match message:
        case {"do": "swap", "swapped": bool(swapped)}:
            return replace(state, swapped=swapped)
    raise unknown_message(message)


def quantities(experiment: RunState) -> Quantities:
    result = partial(shortcut_result, experiment.swapped)
    return {
        "train_accuracy": a_share(lambda: result().model.about["train_accuracy"]),
        "test_accuracy": a_share(lambda: result().accuracy),
    }


VIEW = View("training/shortcut", run_on_sketches, show, quantities, edit, PARTS, trains=True)
