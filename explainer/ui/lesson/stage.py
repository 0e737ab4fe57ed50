"""A step's live view: the very one that its page shows."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from html import escape
from typing import Any

import streamlit as st

from explainer.lesson.progress import Progress
from explainer.lesson.reading import current_lesson
from explainer.lesson.steps import Lesson, Step
from explainer.ui.accuracy.confidence import reliability_view
from explainer.ui.accuracy.editor import editor_view
from explainer.ui.pictures.flow import flow_view
from explainer.ui.scores.board import board_view
from explainer.ui.state import Held
from explainer.ui.training.player import epochs_view, threshold_view
from explainer.ui.training.shortcut import shortcut_view

_HEAD_START_SECONDS = 2
_DRAW: dict[str, Callable[..., object]] = {
    "scores": partial(board_view, compact=True),
    "pictures": partial(flow_view, compact=True),
    "epochs": epochs_view,
    "threshold": threshold_view,
    "shortcut": shortcut_view,
    "accuracy": partial(editor_view, compact=True),
    "confidence": lambda state: reliability_view(state.value, large=True),
}


@dataclass(frozen=True)
class _HeldInProgress(Held[Any]):
    """A view's state kept inside the learner's progress, so that the address holds it too."""

    progress: Held[Progress]
    step: Step
    number: int

    @property
    def value(self) -> Any:
        here = self.progress.value
        return here.view_state(self.step) if here.step == self.number else self.default

    def set(self, value: Any) -> None:
        if self.progress.value.step == self.number:  # a late edit must not reach the next step
            self.progress.set(self.progress.value.with_view(self.step, value))


@cache
def prepare_ahead() -> None:
    """Draw the sketches and train the later steps' models while the first step is being read."""

    def prepare() -> None:
        time.sleep(_HEAD_START_SECONDS)
        for step in current_lesson().steps:
            for reading in step.quotable().values():
                reading.value()

    threading.Thread(target=prepare, daemon=True).start()


def stage_view(progress: Held[Progress], lesson: Lesson, step: Step) -> None:
    is_hidden = step.hide and progress.value.is_open(step)
    st.html(f'<p class="{"veil" if is_hidden else "no-veil"}">{escape(lesson.words["hidden"])}</p>')
    state: Held[Any] = _HeldInProgress(f"lesson.{step.id}", step.after, progress, step, progress.value.step)
    _DRAW[step.view](state)
