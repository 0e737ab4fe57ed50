"""Looking at some of a table's rows: filters, and the way to the Scores page."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from explainer.evaluation.table import PredictionTable, as_logits
from explainer.scores.board import LONGEST_LABEL, MOST_LABELS, Board


class Only(StrEnum):
    ALL = "all"
    MISTAKES = "mistakes"
    TIES = "ties"


@dataclass(frozen=True)
class RowFilter:
    only: Only = Only.ALL
    cell: tuple[int, int] | None = None  # of the confusion matrix: the true class, then the predicted one
    page: int = 0

    def rows(self, table: PredictionTable) -> NDArray[np.intp]:
        if self.cell is not None:
            return np.flatnonzero((table.truth == self.cell[0]) & (table.predicted == self.cell[1]))
        if self.only == Only.ALL:
            return np.arange(len(table))
        return np.flatnonzero(table.tied if self.only == Only.TIES else ~table.right)


def leading_classes(table: PredictionTable, row: int, most: int) -> list[int]:
    """The row's true class and its highest scoring others, in class order, so that ties fall the same way."""
    if table.scores is None:
        return []
    ranked = np.argsort(-table.scores[row].astype(np.float64), kind="stable")[:most].tolist()
    truth = int(table.truth[row])
    return sorted(ranked if truth in ranked else [*ranked[:-1], truth])


def board_of(table: PredictionTable, row: int) -> Board | None:
    """The row as the Scores page takes it, cut down to its leading classes if there are too many."""
    if table.scores is None:
        return None
    kept = leading_classes(table, row, MOST_LABELS)
    names = [table.classes[index] for index in kept]
    if not all(0 < len(name.strip()) <= len(name) <= LONGEST_LABEL for name in names):
        names = [f"class {index}" for index in kept]
    logits = as_logits(table.scores[row, kept], table.scale)
    return Board(tuple(logits.tolist()), tuple(names), names[kept.index(table.truth[row])])
