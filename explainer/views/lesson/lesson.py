"""What a lesson is made of: the fields of its file, as plain values. docs/lesson-files.md describes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal


@dataclass(frozen=True)
class Answer:
    text: str
    reply: str
    right: bool = False


@dataclass(frozen=True)
class Belief:
    """A wrong answer that has a reason, and the reply to that reason."""

    value: str
    reply: str
    within: float | None = None


@dataclass(frozen=True)
class Guess:
    """A question whose answer is worked out from the step's numbers."""

    kind: Literal["pick", "number", "percent", "bar", "one-hot", "line"]
    reply: str
    truth: str = ""
    within: float = 0.0
    options: tuple[str, ...] = ()
    mark: str = ""  # a number to mark on the bar
    quiz: str = ""  # the question in words that need no view
    beliefs: tuple[Belief, ...] = ()


@dataclass(frozen=True)
class Challenge:
    task: str
    hint: str
    goal: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Step:
    id: str
    title: str
    text: str
    chapter: str = ""  # the title of the chapter that begins here
    recap: str = ""  # the words that it takes for granted
    minutes: float = 1.0
    short: bool = False  # whether it is on the short route
    idea: str = ""
    notes: str = ""

    view: str = ""
    state: str = ""
    then: str | None = None
    show: tuple[str, ...] | None = None
    reveal: tuple[str, ...] = ()
    hide: bool | None = None

    vary: dict[str, tuple[float | str, ...]] = field(default_factory=dict)
    work: dict[str, str] = field(default_factory=dict)
    only_if: tuple[str, ...] = ()

    question: str = ""
    answers: tuple[Answer, ...] = ()
    guess: Guess | None = None
    challenge: Challenge | None = None

    @property
    def hides_results(self) -> bool:
        """A step that names its parts, or jumps to another state, already keeps its answer back."""
        return self.then is None and self.show is None if self.hide is None else self.hide


@dataclass(frozen=True)
class FormerStep:
    """A step of an earlier edition, kept so that links into that edition still open with their answers."""

    id: str
    title: str
    now: str  # the id of the step that took its place
    choices: tuple[str, ...] = ()
    right: int = 0
    had_challenge: bool = False


@dataclass(frozen=True)
class Chapter:
    title: str
    steps: tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class Lesson:
    steps: tuple[Step, ...]
    format: int = 1
    title: str = ""
    words: dict[str, str] = field(default_factory=dict)  # the buttons and headings around the steps
    former: tuple[FormerStep, ...] = ()

    @cached_property
    def by_id(self) -> Mapping[str, Step]:
        return {step.id: step for step in self.steps}

    @cached_property
    def chapters(self) -> tuple[Chapter, ...]:
        starts = [at for at, step in enumerate(self.steps) if step.chapter or at == 0]
        spans = zip(starts, [*starts[1:], len(self.steps)], strict=True)
        return tuple(Chapter(self.steps[start].chapter, self.steps[start:end]) for start, end in spans)

    @property
    def has_short_route(self) -> bool:
        return any(step.short for step in self.steps)

    def chapter_of(self, step: Step) -> Chapter:
        return next(chapter for chapter in self.chapters if step in chapter.steps)
