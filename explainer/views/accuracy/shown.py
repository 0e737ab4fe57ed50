"""The table on screen, as the first screen and the tabs explain it."""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from explainer.evaluation import metrics
from explainer.evaluation.table import PredictionTable
from explainer.views.common.host import heavy_work

T = TypeVar("T")

# Tables with more scores than this wait their turn at the processor.
_LIGHT_SCORES = 2_000_000


@dataclass(frozen=True, eq=False)
class Shown:
    table: PredictionTable
    origin: str = ""  # a sentence on where it comes from
    warning: str = ""
    positions: tuple[int, ...] | None = None  # of its rows in the editor, which may hold unfinished ones too
    results: dict[Hashable, Any] = field(default_factory=dict)

    def once(self, work: Callable[..., T], *options: Hashable) -> T:
        """`work(table, *options)`, remembered so that a million rows are not gone through for each click."""
        if (work, options) not in self.results:
            is_heavy = self.table.scores is not None and self.table.scores.size > _LIGHT_SCORES
            with heavy_work("Working through the table") if is_heavy else nullcontext():
                self.results[work, options] = work(self.table, *options)
        return self.results[work, options]

    def number(self, row: int) -> int:
        """The number that the page prints beside this row."""
        return 1 + (row if self.positions is None else self.positions[row])

    def title(self, row: int) -> str:
        name = "" if self.table.names is None else self.table.names[row]
        return f"{self.number(row):,} · {name[:60]}" if name else f"{self.number(row):,}"


def fraction(table: PredictionTable | None) -> dict[str, Any]:
    if table is None:
        return {"correct": 0, "total": 0, "decimal": None, "untested": []}
    decimal = metrics.as_decimal(table.correct, len(table))
    rows = np.bincount(table.truth, minlength=len(table.classes))
    untested = [name for name, count in zip(table.classes, rows, strict=True) if not count]
    return {"correct": table.correct, "total": len(table), "decimal": decimal, "untested": untested}
