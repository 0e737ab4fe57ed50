"""A lesson's numerical questions, and how they are written in GIFT, the text format that Moodle imports."""

import re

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
        by_wording.setdefault(problem.fill(wording_of(step)), problem)
        if len(by_wording) == count:
            break
    return list(by_wording.values()) or [first_problem(step)]


def wording_of(step: Step) -> str:
    return (step.guess and step.guess.quiz) or f"{step.text}\n\n{step.question}"


def gift(questions: list[list[Problem]]) -> str:
    """Each question's versions are one category, so that Moodle can draw one of them for each student."""
    entries = []
    for problems in questions:
        entries.append(f"$CATEGORY: lesson/{problems[0].step.id.replace('-', '_')}")
        for number, problem in enumerate(problems, start=1):
            entries.append(_question(numerical(problem), f"{problem.fill(problem.step.title)} {number}"))
    return "\n\n".join(entries) + "\n"


def numerical(problem: Problem) -> Number:
    question = question_of(problem)
    assert isinstance(question, Number)
    return question


def _question(question: Number, title: str) -> str:
    problem, guess = question.problem, question.guess

    def text(source: str) -> str:
        return _escaped(_on_one_line(problem.prose(source)))

    def near(value: float, within: float) -> str:
        return f"{decimal(value)}:{decimal(within)}"

    wording = text(wording_of(problem.step))
    lines = [
        f"::{_escaped(title)}::[plain]{wording} {{#",
        f"={near(question.truth, guess.within)}#[plain]{text(guess.reply)}",
    ]
    for value, within, reply in wrong_answers(question):
        lines.append(f"=%0%{near(value, within)}#[plain]{text(reply)}")
    return "\n".join([*lines, "}"])


def wrong_answers(question: Number) -> list[tuple[float, float, str]]:
    """Each belief's value, tolerance and reply. Of two that come to the same answer, the first is kept."""
    kept: list[tuple[float, float, str]] = []
    for belief in question.guess.beliefs:
        value, within = question.value(belief.value), belief.within or question.guess.within
        is_taken = any(abs(value - other) <= reach + 1e-9 and within <= reach for other, reach, _ in kept)
        if abs(value) < 1e15 and not is_taken:
            kept.append((value, within, belief.reply))
    return kept


def _on_one_line(paragraphs: list[Block]) -> str:
    """A formula that stood apart needs a full stop before the next sentence."""
    lines = "\n".join(markup.plain([each]) for each in paragraphs)
    return re.sub(r"(?<=[\d%)])\n(?=[A-Z])", ". ", lines)


def _escaped(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", " ".join(text.split()))
