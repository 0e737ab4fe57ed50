"""What a lesson is made of: the fields of its file, as plain values. docs/lesson-files.md describes them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Answer:
    text: str
    reply: str
    right: bool = False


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
    view: str
    state: str = ""
    then: str | None = None
    hide: bool | None = None
    question: str = ""
    answers: tuple[Answer, ...] = ()
    challenge: Challenge | None = None

    @property
    def veils_results(self) -> bool:
        return self.then is None if self.hide is None else self.hide


@dataclass(frozen=True, eq=False)
class Lesson:
    steps: tuple[Step, ...]
    format: int = 1
    words: dict[str, str] = field(default_factory=dict)  # the buttons and headings around the steps
