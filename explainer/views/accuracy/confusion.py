"""Which classes are taken for which. Choosing a cell filters the rows."""

from explainer.evaluation import metrics
from explainer.views.accuracy.rows import scores_link
from explainer.views.accuracy.shown import Shown
from explainer.views.accuracy.state import AccuracyState
from explainer.views.common.blocks import Block, part

_LARGEST_MATRIX = 12
_WORST = 12
_ROWS_SHOWN = 24


def confusion_tab(state: AccuracyState, shown: Shown) -> list[Block]:
    table = shown.table
    is_matrix = len(table.classes) <= _LARGEST_MATRIX
    cells = shown.once(metrics.confusions, None if is_matrix else _WORST)
    results = shown.once(metrics.by_class)
    named = range(len(results)) if is_matrix else {at for cell in cells for at in (cell.true, cell.predicted)}
    chosen = None
    if title := state.filter.cell_title(table.classes):
        rows = state.filter.rows(table)
        links = [
            {"title": shown.title(row), "link": scores_link(table, row)}
            for row in rows[:_ROWS_SHOWN].tolist()
        ]
        chosen = {"cell": state.filter.cell, "title": title, "count": len(rows), "rows": links}
    data = {
        "isMatrix": is_matrix,
        "classCount": len(results),
        "classes": {str(at): results[at] for at in named},
        "cells": cells,
        "chosen": chosen,
    }
    return [part("accuracy/confusion", data)]
