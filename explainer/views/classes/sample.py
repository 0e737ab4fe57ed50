"""What a lesson shows of this page: a model of the sample sketches, tried on one test sketch at a time."""

from collections.abc import Collection
from functools import cache

from explainer.links import Link
from explainer.views.classes import editing, trial
from explainer.views.classes.state import ClassesState
from explainer.views.common.page import Data, Message, unknown_message
from explainer.views.common.quantities import Quantities, a_share
from explainer.views.common.view import Part, View
from explainer.views.scores.quantities import quantities as of_scores
from explainer.views.scores.state import ScoresState


@cache
def _trained() -> ClassesState:
    return editing.edit(ClassesState(), {"do": "train"})


def from_link(link: Link) -> ClassesState:
    count = len(trial.pictures_to_try(_trained()))
    return ClassesState(trained=_trained().trained, shown=link.integer("try", 0, 0, count - 1))


def show(state: ClassesState, parts: Collection[str]) -> Data:
    """The sketch always shows. "shares" adds each class's row, and "verdict" the sentence."""
    shown = dict(trial.show_trial(state) or {})
    if not {"shares", "verdict"} & set(parts):
        del shown["answer"]
    return {"parts": list(parts), **shown}


def edit(state: ClassesState, message: Message) -> ClassesState:
    if message.get("do") != "try-next":
        raise unknown_message(message)
    return editing.edit(state, message)


def quantities(state: ClassesState) -> Quantities:
    """Those of the shown sketch's logits, as on Scores."""
    shown, results = trial.shown_trial(state), state.its_results()
    assert state.model and shown and results
    logits = trial.explained(state.model, shown).class_logits.tolist()
    board = ScoresState(tuple(logits), state.model.labels, shown.true_class)
    return {**of_scores(board), "test_accuracy": a_share(lambda: results.table.accuracy)}


PARTS = {
    "shares": Part.USUAL | Part.RESULT,
    "verdict": Part.USUAL | Part.RESULT,
}
VIEW = View("classes/sample", from_link, show, quantities, edit, PARTS, main_action="Next picture")
