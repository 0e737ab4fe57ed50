"""What a lesson is made of: the fields of its file, as plain values. docs/lesson-files.md describes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, Self

from explainer.paths import ASSETS
from explainer.views.lesson.formulas import Maths

BUILT_IN = ASSETS / "lesson.toml"
_TEXT_FIELDS = ("title", "text", "question", "recap", "idea", "notes")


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
    extra: bool = False  # whether it is on neither route
    idea: str = ""
    notes: str = ""

    view: str = ""
    state: str = ""
    then: str | None = None
    show: tuple[str, ...] | None = None
    reveal: tuple[str, ...] = ()
    hide: bool | None = None
    press: tuple[str, ...] | None = None  # the view's buttons that a clicker presses, in turn

    vary: dict[str, tuple[float | str, ...]] = field(default_factory=dict)
    work: dict[str, str] = field(default_factory=dict)
    only_if: tuple[str, ...] = ()

    question: str = ""
    answers: tuple[Answer, ...] = ()
    guess: Guess | None = None
    challenge: Challenge | None = None

    # Made from its texts when the file is read. None where they are plain, as in format 1.
    formulas: dict[str, Maths] | None = None

    @property
    def texts(self) -> dict[str, str]:
        """All its words, by the names that a report of a slip gives their fields."""
        texts = {f"“{name}”": getattr(self, name) for name in _TEXT_FIELDS}
        for number, answer in enumerate(self.answers, start=1):
            texts |= {f"answer {number}: “text”": answer.text, f"answer {number}: “reply”": answer.reply}
        if self.challenge:
            texts |= {"challenge: “task”": self.challenge.task, "challenge: “hint”": self.challenge.hint}
        if guess := self.guess:
            options = " ".join(guess.options)
            texts |= {"guess: “reply”": guess.reply, "guess: “quiz”": guess.quiz, "guess: “options”": options}
            for number, belief in enumerate(guess.beliefs, start=1):
                texts[f"guess: belief {number}: “reply”"] = belief.reply
        return texts

    @property
    def hides_results(self) -> bool:
        """A step that names its parts, or jumps to another state, already keeps its answer back."""
        return self.then is None and self.show is None if self.hide is None else self.hide


class Stop(NamedTuple):
    """A step, in one of its versions."""

    id: str
    version: int = 0

    def __str__(self) -> str:
        return f"{self.id}~{self.version}" if self.version else self.id

    @classmethod
    def parse(cls, text: str) -> Self:
        name, _, version = text.partition("~")
        return cls(name, int(version) if version.isdecimal() and len(version) <= 2 else 0)


@dataclass(frozen=True)
class FormerStep:
    """A step of an earlier edition, kept so that links into that edition still open with their answers."""

    id: str
    title: str
    now: str  # the id of the step that took its place, unless that has been cut
    choices: tuple[str, ...] = ()
    right: int = 0
    had_challenge: bool = False


@dataclass(frozen=True)
class Chapter:
    title: str
    steps: tuple[Step, ...]

    @property
    def is_extra(self) -> bool:
        return all(step.extra for step in self.steps)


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

    def has(self, stop: Stop) -> bool:
        return stop.id in self.by_id and (not stop.version or bool(self.by_id[stop.id].vary))

    def heading_of(self, chapter: Chapter) -> str:
        """Its title, if it has one, after its number or the word for an extra."""
        numbered = [each for each in self.chapters if not each.is_extra]
        before = f"{self.words['extra']}:" if chapter.is_extra else f"{numbered.index(chapter) + 1}."
        return chapter.title and f"{before} {chapter.title}"

    def chapter_of(self, step: Step) -> Chapter:
        return next(chapter for chapter in self.chapters if step in chapter.steps)
