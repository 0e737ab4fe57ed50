"""A table that is not edited: its fraction, and its rows a page at a time."""

import math
from typing import Any

import numpy as np

from explainer.evaluation import metrics
from explainer.evaluation.accuracy import one_hot
from explainer.evaluation.draft import Draft, is_editable
from explainer.evaluation.rows import Only, RowFilter, leading_classes
from explainer.evaluation.sheet import Sheet
from explainer.evaluation.table import PredictionTable, Scale
from explainer.ui.accuracy.memo import once
from explainer.ui.accuracy.shown import Shown, cell_title, fraction, row_filter, scores_link
from explainer.ui.live import live
from explainer.ui.state import Held
from explainer.wording import percent

_PAGE = 10
_SCORES_SHOWN = 3
_LONGEST_ONE_HOT = 10
_MOST_DOTS = 300


def listing_view(state: Held[Sheet], table: PredictionTable) -> None:
    chosen = row_filter(state)
    title = cell_title(table, chosen.value.cell)
    only = chosen.value if title else RowFilter(chosen.value.only)
    ties = once(table, metrics.ties)
    matching = only.rows(table)
    pages = max(1, math.ceil(len(matching) / _PAGE))
    page = min(max(chosen.value.page, 0), pages - 1)
    data = {
        "fraction": fraction(table),
        "dots": table.right.tolist() if len(table) <= _MOST_DOTS else None,
        "counts": {Only.ALL: len(table), Only.MISTAKES: len(table) - table.correct, Only.TIES: ties.rows},
        "filter": {"only": only.only, "cell": only.cell, "page": page},
        "cellTitle": title,
        "pages": pages,
        "matching": len(matching),
        "scoresTitle": _scores_title(table),
        "rows": [_row(table, row) for row in matching[page * _PAGE :][:_PAGE].tolist()],
        "editing": is_editable(table) and ("Edit" if table.scale else "Edit as one-hot scores"),
    }

    def on_edit(edit: dict[str, Any]) -> None:
        if edit.get("edit"):
            state.set(Sheet(Draft.of(table)))
        chosen.set(RowFilter(Only(edit["only"]), edit["cell"] and tuple(edit["cell"]), int(edit["page"])))

    live("accuracy-list", data, key=f"{state.key}.list", on_edit=on_edit)


def _scores_title(table: PredictionTable) -> str:
    if table.scale is None:
        return "predicted class"
    return table.scale if len(table.classes) <= _SCORES_SHOWN else "the winner, and its rival"


def _row(table: PredictionTable, row: int) -> dict[str, Any]:
    truth, predicted, count = int(table.truth[row]), int(table.predicted[row]), len(table.classes)
    if table.scores is None:
        confidence = "" if table.confidence is None else percent(table.confidence[row])
        tied, cells = [predicted], {predicted: confidence}
    else:
        scores = table.scores[row]
        tied = np.flatnonzero(scores == scores[predicted]).tolist()
        shown = list(range(count))
        if count > _SCORES_SHOWN:  # the winner, and then the true class or the runner-up
            shown = sorted(leading_classes(table, row, 2), key=lambda index: index != predicted)
        is_share = table.scale == Scale.PROBABILITIES
        cells = {
            index: percent(float(scores[index])) if is_share else f"{scores[index]:.4g}" for index in shown
        }
    return {
        "index": row,
        "title": Shown(table).title(row),
        "truth": truth,
        "label": table.classes[truth],
        "oneHot": one_hot(truth, count).tolist() if count <= _LONGEST_ONE_HOT else None,
        "scores": [{"index": at, "label": table.classes[at], "text": text} for at, text in cells.items()],
        "predicted": predicted,
        "tied": tied,
        "right": truth == predicted,
        "link": scores_link(table, row),
    }
