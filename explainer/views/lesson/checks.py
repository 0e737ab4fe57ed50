"""Finding the slips in a lesson before it is taught."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from explainer.errors import InputError
from explainer.views.lesson.goals import Condition
from explainer.views.lesson.lesson import Lesson, Step
from explainer.views.lesson.problems import PLACEHOLDER, Problem
from explainer.views.lesson.stages import STAGES

MOST_ANSWERS = 6


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def check_lesson(lesson: Lesson) -> None:
    if not lesson.steps:
        raise InputError("“step” is missing. Add it.")
    for number, step in enumerate(lesson.steps):
        with at(f"step {number + 1}"):
            _check_step(step, taken=[earlier.id for earlier in lesson.steps[:number]])


def _check_step(step: Step, taken: list[str]) -> None:
    if not re.fullmatch(r"[\w-]+", step.id) or step.id in taken:
        raise InputError(f"“id” should be a word that no other step uses, such as my-step, not “{step.id}”.")
    if step.view not in STAGES:
        raise InputError(f"“view” should be one of {', '.join(STAGES)}, not “{step.view}”.")
    problem = Problem(step)
    for field, address in (("“state”", step.state), ("“then”", step.then or step.state)):
        with at(field):
            problem.stage.quantities(problem.view_state(address))
    if step.answers and not step.question:
        raise InputError("“question” is missing. Add it.")
    is_a_choice = 2 <= len(step.answers) <= MOST_ANSWERS and sum(each.right for each in step.answers) == 1
    if step.question and not is_a_choice:
        raise InputError(f"“answer”: give 2 to {MOST_ANSWERS} answers, exactly one with right = true.")
    with at("challenge: “goal”"):
        for text in step.challenge.goal if step.challenge else ():
            Condition.parse(text).check(problem.comparable(problem.after))
    known = problem.quantities
    for field, text in _texts(step).items():
        for name in PLACEHOLDER.findall(text):
            if name not in known:
                raise InputError(f"{field}: {{{name}}} is not known here. Choose from {', '.join(known)}.")


def _texts(step: Step) -> dict[str, str]:
    texts = {"“title”": step.title, "“text”": step.text, "“question”": step.question}
    for number, answer in enumerate(step.answers, start=1):
        texts |= {f"answer {number}: “text”": answer.text, f"answer {number}: “reply”": answer.reply}
    if step.challenge:
        texts |= {"challenge: “task”": step.challenge.task, "challenge: “hint”": step.challenge.hint}
    return texts
