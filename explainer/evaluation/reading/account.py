"""What a user may tell the reader, and what the reader tells the user."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from explainer.errors import InputError
from explainer.evaluation.table import PredictionTable, Scale


class Role(StrEnum):
    TRUE = "true"  # one column of labels, or one-hot columns
    SCORE = "score"
    PREDICTED = "predicted"
    CONFIDENCE = "confidence"
    WEIGHT = "weight"
    NAME = "name"
    IGNORE = "ignore"


ROLE_NAMES = {
    Role.TRUE: "True class",
    Role.SCORE: "Scores",
    Role.PREDICTED: "Predicted class",
    Role.CONFIDENCE: "Confidence",
    Role.WEIGHT: "Weights",
    Role.NAME: "Row names",
    Role.IGNORE: "Not used",
}
ONE_COLUMN_ROLES = (Role.PREDICTED, Role.CONFIDENCE, Role.WEIGHT, Role.NAME)

RoleTitles = Mapping[Role, tuple[str, ...]]


@dataclass(frozen=True)
class Choices:
    """Corrections to the reader's own reading. Whatever is left unset, it works out."""

    roles: RoleTitles = field(default_factory=dict)  # a role given here has exactly these columns
    classes: tuple[str, ...] = ()  # class names, in the order of their numbers
    scale: Scale | None = None
    first_class: int | None = None  # the number that the true labels count from
    swap: bool = False
    sheet: str | None = None


@dataclass(frozen=True)
class Remedy:
    """A correction that can be applied in one click."""

    action: str
    choices: Choices


@dataclass(frozen=True)
class Note:
    """One sentence on how the input was read."""

    text: str
    doubtful: bool = False  # another reading is plausible and would change the result
    remedy: Remedy | None = None


@dataclass(frozen=True)
class Layout:
    """The columns that were found, by title, and the role that each was given."""

    titles: tuple[str, ...] = ()
    roles: RoleTitles = field(default_factory=dict)
    sheets: tuple[str, ...] = ()

    def with_role(self, title: str, role: Role) -> RoleTitles:
        """These roles with one column's changed. A role that has room for one column changes hands."""
        role_of = {each: held for held, titles in self.roles.items() for each in titles}
        if role in ONE_COLUMN_ROLES:
            role_of |= dict.fromkeys(self.roles.get(role, ()), Role.IGNORE)
        role_of[title] = role
        roles = {held: tuple(each for each in self.titles if role_of.get(each) == held) for held in Role}
        # Until the truth is known, nothing else has been settled.
        return roles if self.roles.get(Role.TRUE) else {role: (title,)}


@dataclass(frozen=True)
class Reading:
    table: PredictionTable
    layout: Layout
    notes: tuple[Note, ...]
    weighted_accuracy: float | None = None


class ReadingError(InputError):
    """A refusal, with whatever would help to put it right."""

    def __init__(self, message: str, *remedies: Remedy, layout: Layout | None = None) -> None:
        super().__init__(message)
        self.remedies = remedies
        self.layout = layout or Layout()


def quoted(text: str) -> str:
    """A user's text, made fit for a one-line message."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[:41])
    return f"“{line[:40]}…”" if len(line) > 40 else f"“{line}”"


def listed(texts: list[str] | tuple[str, ...]) -> str:
    shown = ", ".join(quoted(text) for text in texts[:6])
    return shown if len(texts) <= 6 else f"{shown} and {len(texts) - 6:,} more"


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
