"""Looking at some of a table's rows: filters, and the way to the Scores page."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from explainer.evaluation.checks import SUM_TOLERANCE
from explainer.evaluation.reading.limits import MAX_ROWS
from explainer.evaluation.table import PredictionTable, Scale, as_logits
from explainer.links import Link, Parameters, href, without_empty
from explainer.views.scores.state import LONGEST_LABEL, MOST_LABELS, ScoresState

_OTHERS = "all others"
# Shares are written to 0.1%, so a smaller change cannot be seen.
_UNSEEN = 0.0005


class Only(StrEnum):
    ALL = "all"
    MISTAKES = "mistakes"
    TIES = "ties"


@dataclass(frozen=True)
class RowFilter:
    only: Only = Only.ALL
    cell: tuple[int, int] | None = None  # of the confusion matrix: the true class, then the predicted one
    page: int = 1

    @classmethod
    def from_link(cls, link: Link) -> "RowFilter":
        cell = re.fullmatch(r"([0-9]{1,4}),([0-9]{1,4})", link.text("cell"))
        if link.text("cell") and not cell:
            raise link.refusal("cell", "a true and a predicted class number, as in 1,0")
        return cls(
            Only(link.choice("only", list(Only), Only.ALL)),
            (int(cell[1]), int(cell[2])) if cell else None,
            link.integer("page", 1, 1, MAX_ROWS),
        )

    def to_link(self) -> Parameters:
        cell = ",".join(map(str, self.cell or ()))
        return without_empty(
            only=self.only != Only.ALL and self.only.value, cell=cell, page=self.page > 1 and self.page
        )

    def cell_title(self, classes: tuple[str, ...]) -> str | None:
        """None unless a cell is chosen, and these classes have it."""
        if self.cell is None or max(self.cell) >= len(classes):
            return None
        return f"{classes[self.cell[0]]} taken for {classes[self.cell[1]]}"

    def rows(self, table: PredictionTable) -> NDArray[np.intp]:
        if self.cell and self.cell_title(table.classes):
            return np.flatnonzero((table.truth == self.cell[0]) & (table.predicted == self.cell[1]))
        if self.only == Only.ALL:
            return np.arange(len(table))
        return np.flatnonzero(table.tied if self.only == Only.TIES else ~table.right)


def tied_classes(table: PredictionTable, row: int) -> list[int]:
    """Every class with the row's largest score. The first is the predicted class."""
    if table.scores is None:
        return [int(table.predicted[row])]
    return np.flatnonzero(table.scores[row] == table.scores[row].max()).tolist()


def leading_classes(scores: NDArray, truth: int, most: int) -> list[int]:
    """A row's true class and its highest scoring others, in class order, so that ties fall the same way."""
    ranked = np.argsort(-scores.astype(np.float64), kind="stable")[:most].tolist()
    return sorted(ranked if truth in ranked else [*ranked[:-1], truth])


def board_of(table: PredictionTable, row: int) -> ScoresState | None:
    """The row on Scores, with its own shares. None if softmax could not have made it."""
    if table.scores is None or _gap_from_one(table, row) > SUM_TOLERANCE:
        return None
    logits, truth = as_logits(table.scores[row], table.scale), int(table.truth[row])
    has_others = len(logits) > MOST_LABELS
    kept = leading_classes(table.scores[row], truth, MOST_LABELS - has_others)
    names = [table.classes[index] for index in kept]
    if not all(name.strip() and len(name) <= LONGEST_LABEL and name != _OTHERS for name in names):
        names = [f"class {index}" for index in kept]
    entries = dict(zip(names, logits[kept].tolist(), strict=True))
    if has_others:  # this one logit has the same exponential as the rest together
        entries[_OTHERS] = float(np.logaddexp.reduce(np.delete(logits, kept)))
    return ScoresState(tuple(entries.values()), tuple(entries), names[kept.index(truth)], others=has_others)


def scores_link(table: PredictionTable, row: int) -> str | None:
    board = board_of(table, row)
    return href("", board.to_link()) if board else None


def remark_on_sums(table: PredictionTable, rows: Iterable[int]) -> str:
    """What to say when some of these rows are probabilities that do not sum to 1."""
    gap = max((_gap_from_one(table, row) for row in rows), default=0.0)
    if gap > SUM_TOLERANCE:
        return "Probabilities that do not sum to 1 are not shares, so their rows do not open on Scores."
    return "A row that misses 1 by rounding is divided by its sum on Scores." if gap > _UNSEEN else ""


def _gap_from_one(table: PredictionTable, row: int) -> float:
    if table.scores is None or table.scale != Scale.PROBABILITIES:
        return 0.0
    return abs(float(table.scores[row].sum(dtype=np.float64)) - 1)
