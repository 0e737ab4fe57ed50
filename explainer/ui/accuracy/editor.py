"""The editable table, with each row's working beside it and the fraction that they come to."""

from dataclasses import asdict
from typing import Any

import numpy as np

from explainer.evaluation import draft as limits
from explainer.evaluation import metrics
from explainer.evaluation.accuracy import one_hot
from explainer.evaluation.draft import Draft, DraftRow
from explainer.evaluation.rows import RowFilter
from explainer.evaluation.sheet import Sheet
from explainer.evaluation.table import Scale
from explainer.ui.accuracy.memo import once
from explainer.ui.accuracy.shown import cell_title, fraction, row_filter, scores_link
from explainer.ui.live import live
from explainer.ui.state import Held
from explainer.wording import fixed

_RULES = {
    "fewestClasses": limits.MIN_CLASSES,
    "mostClasses": limits.MAX_CLASSES,
    "mostRows": limits.MAX_ROWS,
    "longestText": limits.MAX_TEXT,
}


def editor_view(state: Held[Sheet], *, compact: bool = False) -> None:
    """`compact` keeps the rows and classes fixed, and adds the mean loss and the accuracy by class."""
    draft, chosen = state.value.draft, row_filter(state)
    table = draft.table
    title = table and cell_title(table, chosen.value.cell)
    data = {
        "draft": asdict(draft),
        "answer": {
            "rows": _judged_rows(draft, with_links=not compact),
            "fraction": fraction(table),
            "byClass": [asdict(each) for each in metrics.by_class(table)] if table and compact else [],
            "loss": fixed(loss, 3) if compact and (loss := draft.mean_loss) is not None else None,
            "scale": table.scale if table else draft.scale,
        },
        "filter": {"cell": chosen.value.cell, "title": title} if title else None,
        "compact": compact,
        "rules": _RULES,
    }

    def on_edit(edit: dict[str, Any]) -> None:
        state.set(Sheet(_from_browser(edit["draft"])))
        if not edit["filtered"]:
            chosen.set(RowFilter())

    live("accuracy-editor", data, key=f"{state.key}.editor", on_edit=on_edit)


def _judged_rows(draft: Draft, with_links: bool) -> list[dict[str, Any]]:
    count = len(draft.classes)
    rows: list[dict[str, Any]] = [
        {"lacks": row.lacks, "oneHot": None if row.truth is None else one_hot(row.truth, count).tolist()}
        for row in draft.rows
    ]
    table = draft.table
    if table and table.scores is not None:
        for row, position in enumerate(draft.counted):
            scores, predicted = table.scores[row], int(table.predicted[row])
            rows[position] |= {
                "predicted": predicted,
                "tied": np.flatnonzero(scores == scores[predicted]).tolist(),
                "right": bool(table.right[row]),
                "link": once(table, scores_link, row) if with_links else None,
            }
    return rows


def _from_browser(draft: dict[str, Any]) -> Draft:
    rows = (DraftRow(row["truth"], tuple(row["scores"]), row["name"].strip()) for row in draft["rows"])
    return Draft(tuple(draft["classes"]), tuple(rows), Scale(draft["scale"]))
