"""A step together with its view's states and numbers."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from explainer.errors import InputError
from explainer.links import Link
from explainer.views.lesson.goals import all_hold
from explainer.views.lesson.lesson import Step
from explainer.views.lesson.quantities import Quantities, named, prefixed
from explainer.views.lesson.stages import STAGES, Stage

PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Problem:
    step: Step

    @property
    def stage(self) -> Stage:
        return STAGES[self.step.view]

    @cached_property
    def before(self) -> Any:
        """The view's state while the question is open."""
        return self.view_state(self.step.state)

    @cached_property
    def after(self) -> Any:
        return self.before if self.step.then is None else self.view_state(self.step.then)

    def view_state(self, address: str) -> Any:
        """A state is written as in its page's address, so one can be pasted whole."""
        link = Link.parse(address.rpartition("?")[2])
        state = self.stage.read(link)
        if unknown := sorted(link.unread - {"present"}):
            raise InputError(f"the {self.step.view} view has no setting “{unknown[0]}”.")
        return state

    @cached_property
    def quantities(self) -> Quantities:
        """All that this step's texts may name."""
        of = self.stage.quantities
        return {**of(self.after), **prefixed("before_", of(self.before))}

    def comparable(self, state: Any) -> Quantities:
        """All that its goal may name, when a learner has brought the view to `state`."""
        of = self.stage.quantities
        return {**of(state), **prefixed("start_", of(self.after))}

    def is_solved_by(self, state: Any) -> bool:
        return self.step.challenge is not None and all_hold(self.step.challenge.goal, self.comparable(state))

    def fill(self, text: str) -> str:
        return PLACEHOLDER.sub(lambda match: named(match[1], self.quantities).written(), text)


problem_of = cache(Problem)
