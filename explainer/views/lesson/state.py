"""Where a learner is and what they have done. All of it is in the link."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self
from urllib.parse import urlencode

from explainer.links import Link, Parameters
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work
from explainer.views.lesson.lesson import Lesson, Step
from explainer.views.lesson.problems import problem_of
from explainer.views.lesson.source import current_lesson

SHOWN = 0  # in place of an answer's number: the result was revealed with no prediction made


@dataclass(frozen=True)
class Progress(PageState):
    lesson: Lesson = field(repr=False)
    number: int = 1  # one past the last step is the summary
    answers: Mapping[str, int] = field(default_factory=dict)  # by step id, counted from 1
    solved: frozenset[str] = frozenset()
    view: str = ""  # the query of this step's view, once the learner has changed it

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.number - 1] if self.number <= len(self.lesson.steps) else None

    def view_state(self, step: Step) -> Any:
        problem = problem_of(step)
        if self.view:
            return problem.stage.read(Link.parse(self.view))
        return problem.before if self.is_open(step) else problem.after

    def with_view(self, step: Step, state: Any) -> Self:
        """After the learner has brought the step's view to `state`, which may solve its challenge."""
        untouched = replace(self, view="")
        if state.to_link() == untouched.view_state(step).to_link():
            return untouched
        solves = not self.is_open(step) and problem_of(step).is_solved_by(state)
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

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        """Leaves out what this lesson does not have: a link may come from before its file was edited."""
        lesson = current_lesson()
        counts = {step.id: len(step.answers) for step in lesson.steps}
        pairs = [part.partition(".") for part in link.text("answers").split(",") if part]
        if not all(number.isdecimal() and len(number) < 3 for _, _, number in pairs):
            raise link.refusal("answers", "a list such as tie.2,half.1")
        progress = cls(
            lesson,
            number=link.integer("step", 1, 1, len(lesson.steps) + 1),
            answers={name: int(number) for name, _, number in pairs if int(number) <= counts.get(name, -1)},
            solved=frozenset(link.text("solved").split(",")).intersection(counts),
            view=link.text("view"),
        )
        if progress.step:
            progress.view_state(progress.step)  # refuses a damaged view
        return progress

    def to_link(self) -> Parameters:
        link = {
            "step": str(self.number),
            "answers": ",".join(f"{name}.{number}" for name, number in self.answers.items()),
            "solved": ",".join(sorted(self.solved)),
            "view": self.view,
        }
        return {name: text for name, text in link.items() if text}

    def place(self) -> str:
        return str(self.number)

    def arriving_after(self, earlier: Self) -> Self:
        """Back, and a lecturer's link, keep the learner's answers. Another record opens as it is."""
        given = {name: number for name, number in self.answers.items() if number != SHOWN}
        if given.items() <= earlier.answers.items():
            return replace(
                self, answers={**self.answers, **earlier.answers}, solved=self.solved | earlier.solved
            )
        return self

    def link_for_others(self) -> Parameters:
        """This step as it looks now, without the learner's answers. Only the summary's link carries those."""
        if not self.step:
            return self.to_link()
        shown = {self.step.id: SHOWN} if self.step.id in self.answers else {}
        return replace(self, answers=shown, solved=frozenset()).to_link()
