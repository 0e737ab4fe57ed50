"""A problem is a step with its numbers chosen. A step that varies has many."""

import itertools
import random
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from explainer.errors import InputError
from explainer.links import Link, number_text
from explainer.views.common.blocks import Block, tag
from explainer.views.common.quantities import Kind, Quantities, Quantity, named, prefixed
from explainer.views.common.view import View
from explainer.views.lesson.arithmetic import calculation
from explainer.views.lesson.goals import all_hold
from explainer.views.lesson.lesson import Step
from explainer.views.lesson.markup import PLACEHOLDER, paragraphs
from explainer.views.pages import view_named

MOST_COMBINATIONS = 20_000
_ABOUT_THE_PAGE = {"present", "embed", "tab", "stage", "open"}  # in a pasted address, and not for its view


@dataclass(frozen=True, eq=False)
class Problem:
    step: Step
    chosen: Mapping[str, float | str]  # one value for each name under `vary`

    @property
    def view(self) -> View[Any]:
        return view_named(self.step.view)

    @cached_property
    def before(self) -> Any:
        """The view's state while the question is open."""
        return self.view_state(self.step.state)

    @cached_property
    def after(self) -> Any:
        return self.before if self.step.then is None else self.view_state(self.step.then)

    def view_state(self, address: str) -> Any:
        """A state is written as in its page's address, so one can be pasted whole."""
        query = PLACEHOLDER.sub(lambda match: self._in_a_link(match[1]), _query_in(address))
        link = Link.parse(query)
        state = self.view.read(link)
        self.view.quantities(state)  # refuses a state that has none
        if unknown := sorted(link.unread - _ABOUT_THE_PAGE):
            raise InputError(
                f"the {self.step.view} view has no setting “{unknown[0]}”. Mend it, or take it out."
            )
        return state

    def _in_a_link(self, name: str) -> str:
        value = named(name, self._given).value()
        return value if isinstance(value, str) else number_text(round(value, 9))

    @cached_property
    def _given(self) -> Quantities:
        """What a state may name: the chosen values, and whatever `work` makes of those alone."""
        given = {name: _constant(value) for name, value in self.chosen.items()}
        for name, text in self.step.work.items():
            with suppress(InputError):
                given[name] = Quantity(Kind.GIVEN, calculation(text, given))
        return given

    @cached_property
    def quantities(self) -> Quantities:
        """All that its texts may name. Every learner reads the same, so each is worked out once."""
        known = dict(self._given)
        if self.step.view:
            of = self.view.quantities
            known = {**of(self.after), **prefixed("before_", of(self.before)), **known}
        for name, text in self.step.work.items():
            known[name] = Quantity(Kind.GIVEN, calculation(text, known))
        return {name: Quantity(each.kind, cache(each.value), each.possible) for name, each in known.items()}

    def comparable(self, state: Any) -> Quantities:
        """All that its goal may name, when a learner has brought the view to `state`."""
        of = self.view.quantities
        return {**of(state), **prefixed("start_", of(self.after))}

    def is_solved_by(self, state: Any) -> bool:
        return self.step.challenge is not None and all_hold(self.step.challenge.goal, self.comparable(state))

    def fill(self, text: str) -> str:
        return PLACEHOLDER.sub(lambda match: named(match[1], self.quantities).written(match[2] or ""), text)

    def prose(self, *texts: str) -> list[Block]:
        """Some of the step's texts, with their numbers filled in."""
        if self.step.formulas is None:
            return [tag("p", self.fill(text)) for text in texts]
        return [block for text in texts for block in paragraphs(text, self.fill, self.step.formulas)]

    def number(self, text: str) -> float:
        return calculation(text, self.quantities)()


def _query_in(address: str) -> str:
    """The app keeps a link after the ?, and the static site after the #."""
    if address.strip().startswith(("http://", "https://", "/", "./")):
        before, _, after = address.strip().partition("#")
        return after or before.partition("?")[2]
    return re.sub(r"^[^=]*[?#]", "", address)


def _constant(value: float | str) -> Quantity:
    return Quantity(Kind.TEXT if isinstance(value, str) else Kind.GIVEN, lambda: value)


@lru_cache(maxsize=256)
def first_problem(step: Step) -> Problem:
    """With the first value of each list."""
    return Problem(step, {name: values[0] for name, values in step.vary.items()})


def other_problems(step: Step, seed: int = 0) -> Iterator[Problem]:
    """The other combinations that meet `only_if`, in an order that the seed fixes."""
    _, *combinations = itertools.product(*step.vary.values())
    # Links name problems by their place here. Python keeps `random()` the same, but not `shuffle()`.
    chance = random.Random(f"{step.id} {seed}")
    for values in sorted(combinations, key=lambda _: chance.random()):
        problem = Problem(step, dict(zip(step.vary, values, strict=True)))
        if all_hold(step.only_if, problem.quantities):
            yield problem
