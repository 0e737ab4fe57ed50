"""What a user may tell the reader. Each field of Choices is also an option of `explainer accuracy`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any

from explainer.errors import InputError


class Role(StrEnum):
    TRUE = "true"  # one column of labels, or one-hot columns
    SCORE = "score"
    PREDICTED = "predicted"
    CONFIDENCE = "confidence"
    WEIGHT = "weight"
    COUNT = "count"  # how many examples the row stands for
    NAME = "name"
    IGNORE = "ignore"


ROLE_NAMES = {
    Role.TRUE: "True class",
    Role.SCORE: "Scores",
    Role.PREDICTED: "Predicted class",
    Role.CONFIDENCE: "Confidence",
    Role.WEIGHT: "Weights",
    Role.COUNT: "Counts",
    Role.NAME: "Row names",
    Role.IGNORE: "Not used",
}
ONE_COLUMN_ROLES = (Role.PREDICTED, Role.CONFIDENCE, Role.WEIGHT, Role.COUNT, Role.NAME)
ALLOWED: dict[str, tuple[Any, ...]] = {
    "scale": ("logits", "probabilities", "percentages", "distances"),
    "first_class": (0, 1),
    "swap": (False, True),
    "whole_test": (False, True),
    "header": ("yes", "no"),
    "unlabelled": ("skip", "count"),
    "layout": ("rows", "columns", "cells", "matrix", "matrix-by-column"),
}


@dataclass(frozen=True)
class Choices:
    """Whatever is left unset, the reader works out. A role that is set has exactly those columns."""

    true: tuple[str, ...] = ()
    score: tuple[str, ...] = ()
    predicted: tuple[str, ...] = ()
    confidence: tuple[str, ...] = ()
    weight: tuple[str, ...] = ()
    count: tuple[str, ...] = ()
    name: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()  # in the order of their numbers; a lone score is for the second
    scale: str | None = None
    first_class: int | None = None  # the number that the true labels count from
    swap: bool = False
    sheet: str | None = None
    header: tuple[str, ...] = ()  # for each file, or once for both
    pair_by: str | None = None  # a column of the truth, or "position"
    unlabelled: str | None = None  # what to do with true labels such as -100 or ?
    layout: str | None = None  # what one example is: a row, a column or a cell; or it is a confusion matrix
    whole_test: bool = False  # the rows are one whole test, whatever they look like
    rename: tuple[str, ...] = ()  # each a predicted label and the true one that it means, as in "cats=cat"

    def with_role(self, title: str, role: Role, current: Mapping[str, Role]) -> "Choices":
        """Give one column a role. `current` is the `roles` of the Reading or ReadingError on show."""
        chosen = {each.value: tuple(t for t in getattr(self, each) if t != title) for each in Role}
        holders = tuple(each for each, held in current.items() if held == role or each == title)
        is_shared = role == Role.SCORE or (role == Role.TRUE and len(holders) > 2)
        chosen[role] = (*chosen[role], title) if role == Role.IGNORE else holders if is_shared else (title,)
        # Either the scores or the predicted classes are counted, so choosing one lets go of the other.
        if role in (Role.SCORE, Role.PREDICTED):
            chosen[Role.PREDICTED if role == Role.SCORE else Role.SCORE] = ()
        return replace(self, **chosen)  # type: ignore[arg-type]

    def to_json(self) -> dict[str, Any]:
        """Only what is set, such as {"true": ["obs"], "scale": "logits"}. Users store this form."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        changed = {name: value for name, value in values.items() if value != getattr(Choices, name)}
        return {name: list(value) if isinstance(value, tuple) else value for name, value in changed.items()}

    @classmethod
    def from_json(cls, stored: Any) -> "Choices":
        if not isinstance(stored, dict) or not all(_is_valid(*entry) for entry in stored.items()):
            raise InputError("The saved choices for this table are damaged. Import the table again.")
        values: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in stored.items()}
        return cls(**values)


def _is_valid(name: str, value: Any) -> bool:
    is_list = isinstance(getattr(Choices, name, None), tuple)
    if name not in Choices.__dataclass_fields__ or is_list != isinstance(value, list):
        return False
    values = value if is_list else [value]
    return all(each in ALLOWED[name] if name in ALLOWED else isinstance(each, str) for each in values)
