"""The editable table, with each row's working beside it and the fraction that they come to."""

from collections.abc import Collection

from explainer.evaluation import metrics
from explainer.evaluation.accuracy import one_hot
from explainer.number_format import fixed
from explainer.views.accuracy.draft import MAX_CLASSES, MAX_ROWS, MAX_TEXT, MIN_CLASSES, Draft
from explainer.views.accuracy.rows import RowFilter, remark_on_sums, scores_link, tied_classes
from explainer.views.accuracy.shown import fraction
from explainer.views.common.page import Data

_RULES = {
    "fewestClasses": MIN_CLASSES,
    "mostClasses": MAX_CLASSES,
    "mostRows": MAX_ROWS,
    "longestText": MAX_TEXT,
}


def show_editor(draft: Draft, chosen: RowFilter, parts: Collection[str]) -> Data:
    table, title, loss = draft.table, chosen.cell_title(draft.classes), draft.mean_loss
    remark = remark_on_sums(table, range(len(table))) if table and "tools" in parts else ""
    if table and table.scale != draft.scale:
        remark = "These cannot all be probabilities, so they count as logits."
    return {
        "draft": draft,
        "answer": {
            "rows": _judged_rows(draft, parts),
            "fraction": fraction(table if "fraction" in parts else None),
            "byClass": metrics.by_class(table) if table and "by-class" in parts else (),
            "loss": fixed(loss, 3) if loss is not None and "loss" in parts else None,
        },
        "remark": remark,
        "filter": {"cell": chosen.cell, "title": title} if title else None,
        "rules": _RULES,
    }


def _judged_rows(draft: Draft, parts: Collection[str]) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = [
        {
            "lacks": row.lacks,
            "oneHot": None if row.truth is None else one_hot(row.truth, len(draft.classes)).tolist(),
        }
        for row in draft.rows
    ]
    if (table := draft.table) and "predicted" in parts:
        for row, position in enumerate(draft.counted):
            rows[position] |= {
                "predicted": int(table.predicted[row]),
                "tied": tied_classes(table, row),
                "right": bool(table.right[row]),
                "link": scores_link(table, row) if "tools" in parts else None,
            }
    return rows
