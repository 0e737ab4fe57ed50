"""The words beside a step's view: its idea, question, reply and challenge, and the closing summary."""

from dataclasses import replace
from typing import Any

from explainer.lesson.progress import SHOWN, Progress
from explainer.lesson.steps import Lesson, Step
from explainer.ui.live import live
from explainer.ui.state import Held


def guide_view(state: Held[Progress], lesson: Lesson) -> None:
    progress = state.value
    step = progress.current(lesson)
    data = {
        "words": lesson.words,
        "place": {"step": progress.step, "answers": progress.answers, "unsolve": []},
        "outline": [_outline(each, progress) for each in lesson.steps],
        "step": step and _step(step, progress),
    }

    def on_edit(place: dict[str, Any]) -> None:
        before = state.value
        after = replace(
            before,
            step=min(max(int(place["step"]), 1), len(lesson.steps) + 1),
            answers=place["answers"],
            solved=before.solved.difference(place["unsolve"]),
        ).within(lesson)
        # Every move, answer and reset puts the view where the lesson file has it.
        state.set(replace(after, view=""))

    live("guide", data, key="lesson.guide", on_edit=on_edit)


def _outline(step: Step, progress: Progress) -> dict[str, Any]:
    return {
        "id": step.id,
        "title": step.fill(step.title),
        "asks": bool(step.answers),
        "right": progress.was_right(step),
        "solved": step.id in progress.solved if step.challenge else None,
    }


def _step(step: Step, progress: Progress) -> dict[str, Any]:
    """The reply and the challenge reach the browser only once the question is answered."""
    shown: dict[str, Any] = {"text": step.fill(step.text), "question": step.fill(step.question)}
    if progress.is_open(step):
        return shown | {"choices": [step.fill(answer.text) for answer in step.answers]}
    if step.answers:
        number = progress.answers[step.id]
        right = next(answer for answer in step.answers if answer.right)
        chosen = right if number == SHOWN else step.answers[number - 1]
        shown["reply"] = {"chosen": step.fill(chosen.text), "text": step.fill(chosen.reply)}
    if step.challenge:
        shown["challenge"] = {"task": step.fill(step.challenge.task), "hint": step.fill(step.challenge.hint)}
    return shown
