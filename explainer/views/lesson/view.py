"""The Lesson page: a step's words and question, beside another page's view."""

from dataclasses import replace

from explainer.views.common.page import Data, Message, Page, unknown_message
from explainer.views.lesson.lesson import Step
from explainer.views.lesson.problems import problem_of
from explainer.views.lesson.state import SHOWN, Progress


def show(progress: Progress) -> Data:
    return {
        "words": progress.lesson.words,
        "number": progress.number,
        "outline": [_outline(step, progress) for step in progress.lesson.steps],
        "step": progress.step and _step(progress.step, progress),
        "stage": progress.step and _stage(progress.step, progress),
    }


def _outline(step: Step, progress: Progress) -> Data:
    return {
        "title": problem_of(step).fill(step.title),
        "asks": bool(step.answers),
        "done": step.id in progress.answers,
        "right": progress.was_right(step),
        "solved": step.id in progress.solved if step.challenge else None,
    }


def _step(step: Step, progress: Progress) -> Data:
    """The reply and the challenge reach the browser only once the question is answered."""
    fill = problem_of(step).fill
    shown: dict[str, object] = {"text": fill(step.text), "question": fill(step.question)}
    if progress.is_open(step):
        return shown | {"choices": [fill(answer.text) for answer in step.answers]}
    if step.answers:
        number = progress.answers[step.id]
        right = next(answer for answer in step.answers if answer.right)
        chosen = right if number == SHOWN else step.answers[number - 1]
        shown["reply"] = {"chosen": fill(chosen.text), "text": fill(chosen.reply)}
    if step.challenge:
        shown["challenge"] = {"task": fill(step.challenge.task), "hint": fill(step.challenge.hint)}
    return shown


def _stage(step: Step, progress: Progress) -> Data:
    stage, is_open = problem_of(step).stage, progress.is_open(step)
    data = stage.show(progress.view_state(step), stage.usual_parts)
    return {
        "script": stage.script,
        "data": data,
        "isVeiled": is_open and step.veils_results,
        "isLocked": is_open,
    }


def edit(progress: Progress, message: Message) -> Progress:
    step = progress.step
    match message:
        case {"do": "forward"} if step and progress.is_open(step):
            return replace(progress, answers={**progress.answers, step.id: SHOWN}, view="")
        case {"do": "forward" | "back" as move}:
            return _moved(progress, progress.number + (1 if move == "forward" else -1))
        case {"do": "go", "to": int(number)}:
            return _moved(progress, number)
        case {"do": "start-again"}:
            return Progress(progress.lesson)
        case {"do": "answer" | "reset" | "view", "at": at}:
            # A late message must not reach the next step.
            return _edit_step(step, progress, message) if step and at == progress.number else progress
    raise unknown_message(message)


def _moved(progress: Progress, number: int) -> Progress:
    return replace(progress, number=min(max(number, 1), len(progress.lesson.steps) + 1), view="")


def _edit_step(step: Step, progress: Progress, message: Message) -> Progress:
    match message:
        case {"do": "answer", "answer": int(number)} if progress.is_open(step) and 0 < number <= len(
            step.answers
        ):
            return replace(progress, answers={**progress.answers, step.id: number}, view="")
        case {"do": "reset"}:
            answers = {name: number for name, number in progress.answers.items() if name != step.id}
            return replace(progress, answers=answers, solved=progress.solved - {step.id}, view="")
        case {"do": "view", "message": inner}:
            return progress.with_view(step, problem_of(step).stage.edit(progress.view_state(step), inner))
    return progress


PAGE = Page(Progress, show, edit)
