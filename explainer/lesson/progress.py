"""Where a learner is and what they have done. It lives in the address, and nowhere else."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self
from urllib.parse import urlencode

from explainer.lesson.readings import VIEWS
from explainer.lesson.steps import Lesson, Step
from explainer.links import Link, Parameters

SHOWN = 0  # in place of an answer's number: the result was revealed with no prediction made


@dataclass(frozen=True)
class Progress:
    step: int = 1  # one past the last step is the summary
    answers: Mapping[str, int] = field(default_factory=dict)  # by step id, counted from 1
    solved: frozenset[str] = frozenset()
    view: str = ""  # the query of this step's view, once the learner has changed it

    def current(self, lesson: Lesson) -> Step | None:
        return lesson.steps[self.step - 1] if self.step <= len(lesson.steps) else None

    def view_state(self, step: Step) -> Any:
        if self.view:
            return VIEWS[step.view].read(Link.parse(self.view))
        return step.before if self.is_open(step) else step.after

    def with_view(self, step: Step, state: Any) -> Self:
        """After the learner has brought the step's view to `state`, which may solve its challenge."""
        untouched = replace(self, view="")
        if state == untouched.view_state(step):
            return untouched
        solves = not self.is_open(step) and step.is_solved_by(state)
        # A view at its page's default has an empty query, and "?" tells that from an untouched one.
        view = "?" + urlencode(state.to_link(), doseq=True, safe=",:")
        return replace(self, view=view, solved=self.solved | {step.id} if solves else self.solved)

    def is_open(self, step: Step) -> bool:
        """Whether the step is still waiting for a prediction."""
        return bool(step.answers) and step.id not in self.answers

    def was_right(self, step: Step) -> bool | None:
        """None if no prediction was made."""
        number = self.answers.get(step.id, SHOWN)
        return None if number == SHOWN else step.answers[number - 1].right

    def within(self, lesson: Lesson) -> Self:
        """Without what this lesson does not have: a link may come from before the file was edited."""
        counts = {step.id: len(step.answers) for step in lesson.steps}
        answers = {
            name: number for name, number in self.answers.items() if 0 <= number <= counts.get(name, -1)
        }
        return replace(self, answers=answers, solved=self.solved.intersection(counts))

    @classmethod
    def from_link(cls, link: Link, lesson: Lesson) -> Self:
        pairs = [part.partition(".") for part in link.text("answers").split(",") if part]
        if not all(number.isdecimal() and len(number) < 3 for _, _, number in pairs):
            raise link.refusal("answers", "a list such as tie.2,half.1")
        progress = cls(
            step=link.integer("step", 1, 1, len(lesson.steps) + 1),
            answers={name: int(number) for name, _, number in pairs},
            solved=frozenset(link.text("solved").split(",")),
            view=link.text("view"),
        ).within(lesson)
        if step := progress.current(lesson):
            progress.view_state(step)  # refuses a damaged view
        return progress

    def for_others(self, lesson: Lesson) -> Self:
        """This step as it looks now, without the learner's record."""
        step = self.current(lesson)
        shown = {step.id: SHOWN} if step and step.id in self.answers else {}
        return replace(self, answers=shown, solved=frozenset())

    def to_link(self) -> Parameters:
        link = {
            "step": str(self.step),
            "answers": ",".join(f"{name}.{number}" for name, number in self.answers.items()),
            "solved": ",".join(sorted(self.solved)),
            "view": self.view,
        }
        return {name: text for name, text in link.items() if text}
