"""The kinds of question: what each shows while it is open, and how it judges an answer.

An answer is a short text, so that a link can hold it.
"""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Any, ClassVar, Self

from explainer.errors import InputError
from explainer.evaluation.accuracy import one_hot
from explainer.number_format import fixed, percent
from explainer.views.accuracy.draft import typed_number
from explainer.views.common.page import Data
from explainer.views.common.quantities import named, trimmed
from explainer.views.lesson.lesson import Guess, Step
from explainer.views.lesson.problems import Problem, first_problem, other_problems

SHOWN = "-"  # in place of an answer: the result was revealed with no prediction made
_NUMBER = r"-?\d{1,9}(\.\d{1,9})?"


@dataclass(frozen=True)
class Outcome:
    right: bool | None  # None if no prediction was made
    said: str
    truth: str
    replies: Sequence[str]
    drawing: Data = field(default_factory=dict)  # the truth, to draw over the guess
    counts: str = ""  # which of the lesson's words follows the two numbers, such as "mistakes"

    def worded(self, words: Mapping[str, str]) -> Self:
        if not self.counts:
            return self
        word = words[self.counts]
        return replace(self, said=self.said and f"{self.said} {word}", truth=f"{self.truth} {word}")


class Question(ABC):
    kind: ClassVar[str]
    pattern: ClassVar[str]  # what its answers look like

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.guess = problem.step.guess or Guess("pick", "")

    @abstractmethod
    def controls(self) -> Data:
        """What the browser needs to ask it. Nothing here may depend on the answer."""

    @abstractmethod
    def judge(self, answer: str) -> Outcome: ...

    @abstractmethod
    def proposals(self) -> Sequence[str]:
        """Answers for a clicker to step through, in an order that does not tell which is right."""

    def accepts(self, answer: str) -> bool:
        return answer == SHOWN or bool(re.fullmatch(self.pattern, answer))

    def stored(self, given: str) -> str:
        """What the learner gave, as a link holds it."""
        return given

    def is_fair(self) -> bool:
        """False where a wrong belief happens to give the right answer."""
        return True


class Choice(Question):
    """Written answers, of which one is marked right. An answer is its number, counted from 1."""

    kind = "choice"
    pattern = r"\d"

    def options(self) -> Sequence[str]:
        return [self.problem.fill(answer.text) for answer in self.problem.step.answers]

    def right_one(self) -> int:
        return [answer.right for answer in self.problem.step.answers].index(True)

    def replies(self, chosen: int) -> Sequence[str]:
        return [self.problem.step.answers[chosen].reply]

    def controls(self) -> Data:
        return {"options": self.options()}

    def accepts(self, answer: str) -> bool:
        count = len(self.problem.step.answers or self.guess.options)
        return answer == SHOWN or (super().accepts(answer) and 1 <= int(answer) <= count)

    def judge(self, answer: str) -> Outcome:
        options, right = self.options(), self.right_one()
        if answer == SHOWN:
            return Outcome(None, "", options[right], self.replies(right))
        chosen = int(answer) - 1
        return Outcome(chosen == right, options[chosen], options[right], self.replies(chosen))

    def proposals(self) -> Sequence[str]:
        return [str(number + 1) for number in range(len(self.options()))]


class Pick(Choice):
    """The right option is the one that equals a value read off the view."""

    def options(self) -> Sequence[str]:
        return [self.problem.fill(option) for option in self.guess.options]

    def _value(self, name: str) -> str:
        return named(name, self.problem.quantities).written()

    def right_one(self) -> int:
        truth = self._value(self.guess.truth)
        if truth not in self.options():
            raise InputError(f"“options” should include the truth, “{truth}”.")
        return self.options().index(truth)

    def replies(self, chosen: int) -> Sequence[str]:
        matching = [
            each.reply for each in self.guess.beliefs if self._value(each.value) == self.options()[chosen]
        ]
        return [*matching[:1], self.guess.reply]

    def is_fair(self) -> bool:
        values = [self._value(belief.value) for belief in self.guess.beliefs]
        return self._value(self.guess.truth) in set(self.options()).difference(values)


class Number(Question):
    kind = "number"
    pattern = _NUMBER
    scale, unit = 1, ""

    def value(self, text: str) -> float:
        return self.scale * self.problem.number(text)

    @property
    def truth(self) -> float:
        return self.value(self.guess.truth)

    @property
    def places(self) -> int:
        return _places_for(self.guess.within)

    def written(self, value: float) -> str:
        return trimmed(round(value, self.places))

    def controls(self) -> Data:
        return {"unit": self.unit}

    def stored(self, given: str) -> str:
        number = typed_number(given.strip().removesuffix(self.unit))
        if number is None or not abs(number) < 1e9:
            raise InputError("Type one number, such as 0.25 or −3.")
        return decimal(number)

    def judge(self, answer: str) -> Outcome:
        truth = self.written(self.truth)
        if answer == SHOWN:
            return Outcome(None, "", truth, [self.guess.reply], {"truth": self.truth})
        said = float(answer)
        right = _is_near(said, self.truth, self.guess.within)
        matching = [
            belief.reply
            for belief in self.guess.beliefs
            if not right and _is_near(said, self.value(belief.value), belief.within or self.guess.within)
        ]
        replies = [*matching[:1], self.guess.reply]
        return Outcome(right, trimmed(said) + self.unit, truth, replies, {"truth": self.truth, "said": said})

    def proposals(self) -> Sequence[str]:
        values = {round(self.truth, self.places)}
        for belief in self.guess.beliefs:
            values.add(round(self.value(belief.value), _places_for(belief.within or self.guess.within)))
        return [decimal(value) for value in sorted(filter(math.isfinite, values))]

    def is_fair(self) -> bool:
        rivals = [self.value(belief.value) for belief in self.guess.beliefs]
        is_distinct = not any(_is_near(rival, self.truth, 1.5 * self.guess.within) for rival in rivals)
        return math.isfinite(self.truth) and is_distinct


class Percent(Number):
    scale, unit = 100, "%"

    def written(self, value: float) -> str:
        return percent(value / 100)

    def is_fair(self) -> bool:
        return 0 <= self.truth <= 100 and super().is_fair()

    def stored(self, given: str) -> str:
        """0.25 is as good an answer as 25%."""
        answer = super().stored(given)
        as_share = decimal(100 * float(answer))
        is_a_share = "%" not in given and 0 < float(answer) < 1 and not self.judge(answer).right
        return as_share if is_a_share else answer


class Bar(Percent):
    """A percentage that is estimated by dragging."""

    kind = "bar"

    def controls(self) -> Data:
        return {"mark": self.value(self.guess.mark) if self.guess.mark else None}

    def proposals(self) -> Sequence[str]:
        return [str(value) for value in range(0, 101, 5 if self.guess.within < 5 else 10)]


class OneHot(Question):
    """The one-hot rows of the view's table. An answer is their digits, as in 010-100."""

    kind = "one-hot"
    pattern = r"[01]{2,20}(-[01]{2,20}){0,99}"

    def _rows(self, shift: int = 0) -> list[str]:
        table = self.problem.before.draft.table
        rows = one_hot((table.truth + shift) % len(table.classes), len(table.classes))
        return ["".join(str(int(cell)) for cell in row) for row in rows]

    def controls(self) -> Data:
        table = self.problem.before.draft.table
        return {"classes": table.classes, "rows": [table.classes[index] for index in table.truth]}

    def judge(self, answer: str) -> Outcome:
        truth, said = self._rows(), [] if answer == SHOWN else answer.split("-")
        right = said == truth if said else None
        miscounted = any(row.count("1") != 1 for row in said)
        matching = {"count": miscounted, "place": right is False and not miscounted}
        replies = [belief.reply for belief in self.guess.beliefs if matching[belief.value]]
        drawing = {"truth": truth, "said": said}
        return Outcome(right, " ".join(said), " ".join(truth), [*replies, self.guess.reply], drawing)

    def proposals(self) -> Sequence[str]:
        return sorted("-".join(self._rows(shift)) for shift in range(len(self._rows()[0])))


class Line(Question):
    """A line placed on a plane, which should make few more mistakes than the line in `then`."""

    kind = "line"
    pattern = rf"{_NUMBER}_{_NUMBER}_{_NUMBER}"

    @staticmethod
    def answer_of(plane: Any) -> str:
        return "_".join(map(decimal, plane.line))

    def plane_of(self, answer: str) -> Any:
        line = [float(number) for number in answer.split("_")]
        return self.problem.view.edit(self.problem.before, {"do": "line", "line": line})

    def controls(self) -> Data:
        return {}

    def judge(self, answer: str) -> Outcome:
        def mistakes(plane: Any) -> int:
            return self.problem.view.quantities(plane)["mistakes"].value()

        fewest = mistakes(self.problem.after)
        if answer == SHOWN:
            return Outcome(None, "", str(fewest), [self.guess.reply], counts="mistakes")
        plane = self.plane_of(answer)
        made, swapped = mistakes(plane), self.problem.number("count") - mistakes(plane)
        right = made <= fewest + self.guess.within
        matching = {"sides": not right and swapped < made}
        replies = [belief.reply for belief in self.guess.beliefs if matching[belief.value]]
        drawing = {"said": plane.line}
        return Outcome(right, str(made), str(fewest), [*replies, self.guess.reply], drawing, "mistakes")

    def proposals(self) -> Sequence[str]:
        return [self.answer_of(self.problem.view_state(option)) for option in self.guess.options]


KINDS: dict[str, type[Question]] = {
    "pick": Pick,
    "number": Number,
    "percent": Percent,
    "bar": Bar,
    "one-hot": OneHot,
    "line": Line,
}


def question_of(problem: Problem) -> Question:
    """Only for a step that has a question."""
    return (KINDS[problem.step.guess.kind] if problem.step.guess else Choice)(problem)


def fresh_problems(step: Step, seed: int = 0) -> Iterator[Problem]:
    return (problem for problem in other_problems(step, seed) if question_of(problem).is_fair())


@lru_cache(maxsize=1024)
def problem_number(step: Step, version: int) -> Problem:
    """Version 0 has the numbers as written. Later ones are fresh, and start over when they run out."""
    if version == 0:
        return first_problem(step)
    fresh = list(islice(fresh_problems(step), version))
    return fresh[(version - 1) % len(fresh)]


def _places_for(within: float) -> int:
    """The decimals that an answer needs, to be that near."""
    return max(math.ceil(-math.log10(within)), 1)


def _is_near(said: float, truth: float, within: float) -> bool:
    return abs(said - truth) <= within + 1e-9


def decimal(number: float) -> str:
    """As a link or a quiz holds it: with a hyphen for a minus, and no exponent."""
    return fixed(number, 9).replace("−", "-").rstrip("0").removesuffix(".")
