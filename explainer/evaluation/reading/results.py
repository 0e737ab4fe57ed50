"""What the reader gives back: a Reading, a Question or a refusal."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from explainer.errors import InputError
from explainer.evaluation.reading.choices import Choices, Role
from explainer.evaluation.table import PredictionTable

T = TypeVar("T")


class ScoreKind(StrEnum):
    LOGITS = "logits"
    PROBABILITIES = "probabilities"
    PERCENTAGES = "percentages"  # the table holds them divided by 100
    DISTANCES = "distances"  # the lowest wins, so the table holds them negated, as logits
    INDEPENDENT = "independent probabilities"  # each lies in 0 to 1, but a row does not sum to 1


@dataclass(frozen=True)
class LeftOut:
    what: str  # such as "2 rows" or "“fold”"
    reason: str
    rows: int = 0
    lines: tuple[str, ...] = ()  # their text, if they were taken for titles or remarks

    @classmethod
    def of_rows(cls, count: int, reason: str) -> "LeftOut":
        return cls(count_of(count, "row"), reason, count)

    @classmethod
    def of_lines(cls, lines: Sequence[str]) -> list["LeftOut"]:
        """Lines of a printout that hold no part of the table, if there are any."""
        texts = [line.strip() for line in lines if line.strip()]
        reason = f"outside the table: {listed(texts)}"
        return [cls(count_of(len(texts), "line"), reason, lines=tuple(texts))] if texts else []

    def __str__(self) -> str:
        return f"{self.what}: {self.reason}."


@dataclass(frozen=True)
class FirstCells:
    """The top of one column, for the user to look at and point to."""

    title: str
    cells: tuple[str, ...]
    rows: int  # in the whole column
    is_fractional: bool


Preview = tuple[FirstCells, ...]


@dataclass(frozen=True)
class Reading:
    """One way to read the input."""

    table: PredictionTable
    roles: Mapping[str, Role]  # every column, by title, in the input's order
    score_kind: ScoreKind | None  # None when there are only predicted classes
    left_out: tuple[LeftOut, ...] = ()
    notes: tuple[str, ...] = ()  # sentences on how it was read
    sheets: tuple[str, ...] = ()
    weighted_accuracy: float | None = None
    preview: Preview = ()


@dataclass(frozen=True)
class Answer:
    """One answer to a Question. Pass its choices to read_table, which may then ask the next one."""

    label: str
    choices: Choices

    @property
    def is_yes(self) -> bool:
        """Where this is the only answer, a no means that the input has no accuracy."""
        return self.label.startswith("Yes")

    @property
    def option(self) -> str:
        """What to pass to the command."""
        options = []
        for name, value in self.choices.to_json().items():
            option = "--class" if name == "classes" else f"--{name.replace('_', '-')}"
            values = value if isinstance(value, list) else [value]
            options += [option if each is True else f"{option}={each}" for each in values]
        return shlex.join(options)


class ReadingError(InputError):
    """A refusal. It lists the columns that were found, so that a page can offer to give them roles."""

    def __init__(
        self, text: str, roles: Mapping[str, Role], sheets: tuple[str, ...], preview: Preview
    ) -> None:
        super().__init__(text)
        self.roles, self.sheets, self.preview = roles, sheets, preview


class Question(ReadingError):
    """One thing that the input does not say. `about` and `is_choice` are as in Undecided."""

    def __init__(
        self,
        text: str,
        answers: Sequence[Answer],
        roles: Mapping[str, Role],
        sheets: tuple[str, ...],
        preview: Preview,
        about: str,
        is_choice: bool,
    ) -> None:
        super().__init__(text, roles, sheets, preview)
        self.answers, self.about, self.is_choice = tuple(answers), about, is_choice


Ways = Mapping[str, Mapping[str, Any]]  # for each answer, the fields of Choices that it sets; likeliest first


class Undecided(Exception):
    """Raised inside the reader where the input leaves something open. read_table makes it a Question.

    `is_choice` means that one of the ways is surely right, so nobody need be asked if they all agree.
    """

    def __init__(self, text: str, ways: Ways, is_choice: bool = False, about: str = "") -> None:
        super().__init__(text)
        self.ways, self.is_choice = ways, is_choice and len(ways) > 1
        self.about = about or next(iter(next(iter(ways.values()))))  # the field of Choices that is asked for


def abridged(columns: Sequence[T], most: int) -> list[T]:
    """Those at both ends, where the labels and ids of a wide table sit."""
    return [*columns] if len(columns) <= most else [*columns[: most // 2], *columns[-most // 2 :]]


def quoted(text: str) -> str:
    """A user's text, made fit for a one-line message."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[:41])
    return f"“{line[:40]}…”" if len(line) > 40 else f"“{line}”"


def listed(texts: Sequence[str]) -> str:
    shown = ", ".join(quoted(text) for text in texts[:6])
    return shown if len(texts) <= 6 else f"{shown} and {len(texts) - 6:,} more"


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
