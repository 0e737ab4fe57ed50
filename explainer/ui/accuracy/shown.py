"""Which table the page shows, which of its rows, and what the components are told about them."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from explainer.evaluation import metrics
from explainer.evaluation.rows import RowFilter, board_of
from explainer.evaluation.sheet import Results, Sheet
from explainer.evaluation.table import PredictionTable
from explainer.links import href
from explainer.models import shipped
from explainer.pictures.sets import LABELS
from explainer.ui import visitor
from explainer.ui.state import Held


@dataclass(frozen=True)
class Shown:
    """The table on screen, as the tabs explain it."""

    table: PredictionTable
    positions: tuple[int, ...] | None = None  # of its rows in the editor, which may hold unfinished ones too

    def number(self, row: int) -> int:
        """The number that the page prints beside this row."""
        return 1 + (int(row) if self.positions is None else self.positions[row])

    def title(self, row: int) -> str:
        name = self.table.names and self.table.names[int(row)]
        return f"{self.number(row):,} · {name[:60]}" if name else f"{self.number(row):,}"


def listed_table(sheet: Sheet) -> PredictionTable | None:
    """The results shown in the editor's place. None also when a link names some that this visitor lacks."""
    match sheet.results:
        case Results.HORSES:
            return _horses()
        case Results.MINE:
            return visitor.trained_results.value
        case Results.OWN:
            return visitor.own_results.value
    return sheet.imported


def shown(sheet: Sheet) -> Shown | None:
    if table := listed_table(sheet):
        return Shown(table)
    return Shown(sheet.draft.table, sheet.draft.counted) if sheet.draft.table else None


def row_filter(state: Held[Sheet]) -> Held[RowFilter]:
    return Held(f"{state.key}.filter", RowFilter())


def cell_title(table: PredictionTable, cell: tuple[int, int] | None) -> str | None:
    if cell is None or max(cell) >= len(table.classes):
        return None
    return f"{table.classes[cell[0]]} taken for {table.classes[cell[1]]}"


def scores_link(table: PredictionTable, row: int) -> str | None:
    board = board_of(table, row)
    return href("", board.to_link()) if board else None


def fraction(table: PredictionTable | None) -> dict[str, Any]:
    if table is None:
        return {"correct": 0, "total": 0, "decimal": None}
    decimal = metrics.as_decimal(table.correct, len(table))
    return {"correct": table.correct, "total": len(table), "decimal": decimal}


@cache
def _horses() -> PredictionTable:
    truth, logits = shipped.test_results()
    return PredictionTable.from_binary(
        LABELS, truth, logits, [f"test {index}" for index in range(len(truth))]
    )
