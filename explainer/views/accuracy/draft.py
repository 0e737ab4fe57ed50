"""A small table as someone is typing it: rows may be unfinished, and only finished ones count."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote

import numpy as np

from explainer.errors import InputError
from explainer.evaluation import metrics
from explainer.evaluation.table import PredictionTable, Scale, can_be_probabilities
from explainer.links import Link, Parameters

MIN_CLASSES, MAX_CLASSES = 2, 20
MAX_ROWS = 100
MAX_TEXT = 60  # letters in a name or a score

_NUMBER = re.compile(r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf)")
# 1,000 is a thousand in some countries and one in others.
_AMBIGUOUS = re.compile(r"[-+−]?[1-9][0-9]{0,2},[0-9]{3}")
# In a link, commas and colons separate a row's parts.
_LINK_ESCAPES = str.maketrans({",": "%2C", ":": "%3A", "%": "%25"})


def typed_number(text: str) -> float | None:
    """The number in a cell, or None while it is not one yet. A decimal comma will do."""
    plain = text.strip().lower().replace("−", "-").replace(",", ".")
    return float(plain) if _NUMBER.fullmatch(plain) and not _AMBIGUOUS.fullmatch(text.strip()) else None


@dataclass(frozen=True)
class DraftRow:
    truth: int | None
    scores: tuple[str, ...]  # as typed
    name: str = ""

    @cached_property
    def numbers(self) -> tuple[float | None, ...]:
        return tuple(map(typed_number, self.scores))

    @property
    def lacks(self) -> str | None:
        """Why the row is left out of the count, or None if it counts."""
        if self.truth is None:
            return "needs a true class"
        if None in self.numbers:
            text = self.scores[self.numbers.index(None)].strip()
            if _AMBIGUOUS.fullmatch(text):
                return f"write {text.replace(',', '')} or {text.replace(',', '.')}"
            return "not a number" if text else "needs a score"
        return "every score is −inf" if set(self.numbers) == {-math.inf} else None

    @classmethod
    def from_text(cls, text: str, number: int) -> "DraftRow":
        truth, colon, rest = text.partition(":")
        if not colon or (truth and not (truth.isdecimal() and len(truth) < 4)):
            raise InputError(f"“row” {number} should be a class number, a colon and scores, as in 1:0.2,0.8.")
        scores, _, name = rest.partition(":")
        return cls(int(truth) if truth else None, tuple(map(unquote, scores.split(","))), name)

    def to_text(self) -> str:
        scores = ",".join(score.translate(_LINK_ESCAPES) for score in self.scores)
        return f"{'' if self.truth is None else self.truth}:{scores}" + (f":{self.name}" if self.name else "")


@dataclass(frozen=True)
class Draft:
    """
    >>> draft = Draft(("cat", "dog"), (DraftRow(0, ("2", "1")), DraftRow(1, ("2", "1e"))))
    >>> draft.accuracy, draft.accuracy_by_class, draft.rows[1].lacks
    (1.0, {'cat': 1.0, 'dog': None}, 'not a number')
    """

    classes: tuple[str, ...]
    rows: tuple[DraftRow, ...]
    scale: Scale = Scale.LOGITS

    def __post_init__(self) -> None:
        count = len(self.classes)
        if not MIN_CLASSES <= count <= MAX_CLASSES:
            raise InputError(f"An editable table has {MIN_CLASSES} to {MAX_CLASSES} classes, not {count}.")
        if len(set(self.classes)) < count or not all(name.strip() for name in self.classes):
            raise InputError("Each class needs a name of its own.")
        if len(self.rows) > MAX_ROWS:
            raise InputError(f"An editable table has at most {MAX_ROWS} rows, not {len(self.rows)}.")
        for number, row in enumerate(self.rows, 1):
            if len(row.scores) != count:
                raise InputError(f"Row {number} has {len(row.scores)} scores for {count} classes.")
            if row.truth is not None and not 0 <= row.truth < count:
                raise InputError(f"Row {number} has class {row.truth}, but they run from 0 to {count - 1}.")
        texts = (*self.classes, *(text for row in self.rows for text in (row.name, *row.scores)))
        if max(map(len, texts)) > MAX_TEXT:
            raise InputError(f"A name or a score has at most {MAX_TEXT} characters.")

    @classmethod
    def of(cls, table: PredictionTable) -> "Draft":
        """The same table, editable. Predicted labels become one-hot scores."""
        scores = np.eye(len(table.classes))[table.predicted] if table.scores is None else table.scores
        names = [""] * len(table) if table.names is None else table.names
        rows = (
            DraftRow(truth, tuple(str(score).removesuffix(".0") for score in row), name)
            for truth, row, name in zip(table.truth.tolist(), scores, names, strict=True)
        )
        return cls(table.classes, tuple(rows), table.scale or Scale.PROBABILITIES)

    @classmethod
    def from_link(cls, link: Link) -> "Draft":
        rows = tuple(DraftRow.from_text(text, number) for number, text in enumerate(link.texts("row"), 1))
        numbered = [str(index) for index in range(len(rows[0].scores))] if rows else []
        scale = Scale(link.choice("scale", list(Scale), Scale.LOGITS))
        return cls(tuple(link.texts("class") or numbered), rows, scale)

    def to_link(self) -> Parameters:
        link = {
            "class": self.classes,
            "row": tuple(row.to_text() for row in self.rows),
            "scale": "" if self.scale == Scale.LOGITS else self.scale.value,
        }
        return {name: value for name, value in link.items() if value}

    @cached_property
    def counted(self) -> tuple[int, ...]:
        """The positions of the finished rows, which are the rows of `table`."""
        return tuple(index for index, row in enumerate(self.rows) if row.lacks is None)

    @cached_property
    def table(self) -> PredictionTable | None:
        """None while no row is finished. Scores that cannot be probabilities are taken as logits."""
        rows = [self.rows[index] for index in self.counted]
        if not rows:
            return None
        scores = np.array([row.numbers for row in rows], dtype=np.float64)
        names = [row.name for row in rows] if any(row.name for row in rows) else None
        truth = np.array([row.truth for row in rows])
        return PredictionTable.from_scores(
            self.classes, truth, scores, names, self.scale if can_be_probabilities(scores) else Scale.LOGITS
        )

    @property
    def accuracy(self) -> float | None:
        return None if self.table is None else self.table.accuracy

    @property
    def mean_loss(self) -> float | None:
        return None if self.table is None else metrics.mean_loss(self.table)

    @property
    def accuracy_by_class(self) -> dict[str, float | None]:
        """None for a class that no finished row belongs to."""
        if self.table is None:
            return dict.fromkeys(self.classes)
        return {each.name: each.accuracy for each in metrics.by_class(self.table)}


def is_editable(table: PredictionTable) -> bool:
    if len(table) > MAX_ROWS or not MIN_CLASSES <= len(table.classes) <= MAX_CLASSES:
        return False
    return all(len(text) <= MAX_TEXT for text in (*table.classes, *(table.names or ())))
