"""Which classes are taken for which. Choosing a cell filters the rows."""

from dataclasses import asdict
from typing import Any

from explainer.evaluation import metrics
from explainer.evaluation.rows import RowFilter
from explainer.ui.accuracy.memo import once
from explainer.ui.accuracy.shown import Shown, cell_title, scores_link
from explainer.ui.live import live
from explainer.ui.state import Held

_LARGEST_MATRIX = 12
_WORST = 12
_ROWS_SHOWN = 24


def confusion_view(shown: Shown, chosen: Held[RowFilter]) -> None:
    table = shown.table
    is_matrix = len(table.classes) <= _LARGEST_MATRIX
    cells = once(table, metrics.confusions, None if is_matrix else _WORST)
    results = once(table, metrics.by_class)
    named = range(len(results)) if is_matrix else {at for cell in cells for at in (cell.true, cell.predicted)}
    title = cell_title(table, chosen.value.cell)
    rows = chosen.value.rows(table).tolist() if title else []
    data = {
        "isMatrix": is_matrix,
        "classCount": len(results),
        "classes": {at: {"name": results[at].name, "rows": results[at].rows} for at in named},
        "cells": [asdict(cell) for cell in cells],
        "chosen": title and {"cell": chosen.value.cell, "title": title, "count": len(rows)},
        "rows": [{"title": shown.title(row), "link": scores_link(table, row)} for row in rows[:_ROWS_SHOWN]],
    }

    def on_edit(edit: dict[str, Any]) -> None:
        chosen.set(RowFilter(cell=edit["cell"] and tuple(edit["cell"])))

    live("accuracy-confusion", data, key=f"{chosen.key}.confusion", on_edit=on_edit)
