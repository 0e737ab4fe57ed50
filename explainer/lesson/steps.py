"""What a lesson is made of."""

import re
from dataclasses import dataclass, field
from typing import Any

from explainer.lesson.goals import Condition
from explainer.lesson.readings import VIEWS, Readings, prefixed

PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Answer:
    text: str
    reply: str
    right: bool


@dataclass(frozen=True)
class Challenge:
    task: str
    hint: str
    goal: tuple[Condition, ...]


@dataclass(frozen=True)
class Step:
    id: str
    title: str
    text: str
    view: str
    before: Any  # the view's state while the question is open
    after: Any  # and once it is answered
    hide: bool  # whether the view's results are hidden while the question is open
    question: str
    answers: tuple[Answer, ...]
    challenge: Challenge | None
    _quoted: dict[str, str] = field(default_factory=dict, init=False, repr=False, compare=False)

    def quotable(self) -> Readings:
        """The numbers that this step's texts may name."""
        read = VIEWS[self.view].readings
        return {**read(self.after), **prefixed("before_", read(self.before))}

    def comparable(self, state: Any) -> Readings:
        """The numbers that its goal may name, when a learner has brought the view to `state`."""
        read = VIEWS[self.view].readings
        return {**read(state), **prefixed("start_", read(self.after))}

    def fill(self, text: str) -> str:
        return PLACEHOLDER.sub(lambda match: self._quote(match[1]), text)

    def is_solved_by(self, state: Any) -> bool:
        readings = self.comparable(state)
        return self.challenge is not None and all(each.holds(readings) for each in self.challenge.goal)

    def _quote(self, name: str) -> str:
        if name not in self._quoted:  # every learner reads the same numbers
            self._quoted[name] = str(self.quotable()[name])
        return self._quoted[name]


@dataclass(frozen=True)
class Lesson:
    steps: tuple[Step, ...]
    words: dict[str, str]  # the buttons and headings around the steps
