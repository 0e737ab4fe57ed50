"""What a lesson shows of this page: a model of the sample sketches, tried on one test sketch at a time."""

from collections.abc import Collection
from functools import cache

from explainer.links import Link
from explainer.views.classes import editing, trial
from explainer.views.classes.state import ClassesState
from explainer.views.common.page import Data, Message, unknown_message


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
