"""What the reader gives back: a Reading, a Question or a refusal."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from explainer.errors import InputError
from explainer.evaluation.reading.choices import Choices, Role
from explainer.evaluation.table import PredictionTable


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

    @classmethod
    def of_rows(cls, count: int, reason: str) -> "LeftOut":
        return cls(count_of(count, "row"), reason, count)

    def __str__(self) -> str:
        return f"{self.what}: {self.reason}."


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


@dataclass(frozen=True)
class Answer:
    """One answer to a Question. read_table gives its reading when it is passed its choices."""

    label: str
    choices: Choices
    reading: Reading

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

    def __init__(self, text: str, roles: Mapping[str, Role], sheets: tuple[str, ...]) -> None:
        super().__init__(text)
        self.roles, self.sheets = roles, sheets


class Question(ReadingError):
    """The readings give different fractions, or the only one needs the user's word."""

    def __init__(self, text: str, answers: Sequence[Answer]) -> None:
        super().__init__(text, answers[0].reading.roles, answers[0].reading.sheets)
        self.answers = tuple(answers)


class Undecided(Exception):
    """Raised inside the reader where the input leaves something open. read_table tries each way."""

    def __init__(self, text: str, ways: Mapping[str, Mapping[str, Any]]) -> None:
        super().__init__(text)
        self.ways = ways  # for each label, the fields of Choices that would settle it; likeliest first


def quoted(text: str) -> str:
    """A user's text, made fit for a one-line message."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[:41])
    return f"“{line[:40]}…”" if len(line) > 40 else f"“{line}”"


def listed(texts: Sequence[str]) -> str:
    shown = ", ".join(quoted(text) for text in texts[:6])
    return shown if len(texts) <= 6 else f"{shown} and {len(texts) - 6:,} more"


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
