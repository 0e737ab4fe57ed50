"""A lesson's numerical questions in GIFT, the text format that Moodle imports."""

import re
from collections.abc import Iterator

from explainer.views.common.blocks import Block
from explainer.views.lesson import markup
from explainer.views.lesson.lesson import Lesson, Step
from explainer.views.lesson.problems import Problem, first_problem
from explainer.views.lesson.questions import Number, decimal, fresh_problems, question_of


def numerical_steps(lesson: Lesson) -> list[Step]:
    """Those with a typed answer. A quiz has no views, so a step with one needs its own `quiz` wording."""
    return [
        step
        for step in lesson.steps
        if step.guess and step.guess.kind in ("number", "percent") and (step.guess.quiz or not step.view)
    ]


def versions(step: Step, count: int, seed: int) -> list[Problem]:
    """Up to `count` problems, all different. Each differs from the lesson's own, if the step varies."""
    by_wording: dict[str, Problem] = {}
    for problem in fresh_problems(step, seed):
        by_wording.setdefault(problem.fill(_wording(step)), problem)
        if len(by_wording) == count:
            break
    return list(by_wording.values()) or [first_problem(step)]


def _wording(step: Step) -> str:
    return (step.guess and step.guess.quiz) or f"{step.text}\n\n{step.question}"


def gift(step: Step, problems: list[Problem]) -> Iterator[str]:
    """One category for the step, so that Moodle can draw one of its versions for each student."""
    yield f"$CATEGORY: lesson/{step.id.replace('-', '_')}"
    for number, problem in enumerate(problems, start=1):
        question = question_of(problem)
        assert isinstance(question, Number)
        yield _question(question, f"{problem.fill(step.title)} {number}")


def _question(question: Number, title: str) -> str:
    problem, guess = question.problem, question.guess

    def text(source: str) -> str:
        return _escaped(_on_one_line(markup.paragraphs(source, problem.fill)))

    def near(value: float) -> str:
        return f"{decimal(value)}:{decimal(guess.within)}"

    wording = text(_wording(problem.step))
    lines = [
        f"::{_escaped(title)}::[plain]{wording} {{#",
        f"={near(question.truth)}#[plain]{text(guess.reply)}",
    ]
    for belief in guess.beliefs:
        if abs(value := question.value(belief.value)) < 1e15:
            lines.append(f"=%0%{near(value)}#[plain]{text(belief.reply)}")
    return "\n".join([*lines, "}"])


def _on_one_line(paragraphs: list[Block]) -> str:
    """A formula that stood apart needs a full stop before the next sentence."""
    lines = "\n".join(markup.plain([each]) for each in paragraphs)
    return re.sub(r"(?<=[\d%)])\n(?=[A-Z])", ". ", lines)


def _escaped(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", " ".join(text.split()))
