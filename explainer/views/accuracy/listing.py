"""A table that is not edited: its fraction, and its rows a page at a time."""

import math

from explainer.evaluation import metrics
from explainer.evaluation.accuracy import one_hot
from explainer.evaluation.table import PredictionTable, Scale
from explainer.number_format import percent
from explainer.views.accuracy.draft import is_editable
from explainer.views.accuracy.rows import (
    Only,
    RowFilter,
    leading_classes,
    remark_on_sums,
    scores_link,
    tied_classes,
)
from explainer.views.accuracy.shown import Shown, fraction
from explainer.views.common.page import Data

_ROWS_A_PAGE = 10
_SCORES_SHOWN = 3
_LONGEST_ONE_HOT = 10
_MOST_DOTS = 300


def show_listing(shown: Shown, chosen: RowFilter) -> Data:
    table = shown.table
    ties = shown.once(metrics.ties)
    matching = chosen.rows(table)
    pages = max(1, math.ceil(len(matching) / _ROWS_A_PAGE))
    page = min(chosen.page, pages)
    rows = matching[(page - 1) * _ROWS_A_PAGE :][:_ROWS_A_PAGE].tolist()
    return {
        "fraction": fraction(table),
        "dots": table.right.tolist() if len(table) <= _MOST_DOTS else None,
        "counts": {Only.ALL: len(table), Only.MISTAKES: len(table) - table.correct, Only.TIES: ties.rows},
        "filter": {"only": chosen.only, "cell": chosen.to_link().get("cell"), "page": page},
        "cellTitle": chosen.cell_title(table.classes),
        "pages": pages,
        "matching": len(matching),
        "scoresTitle": _scores_title(table),
        "rows": [_listed_row(shown, row) | {"link": scores_link(table, row)} for row in rows],
        "remark": remark_on_sums(table, rows),
        "editing": is_editable(table) and ("Edit a copy" if table.scale else "Edit as one-hot scores"),
    }


def _listed_row(shown: Shown, row: int) -> dict[str, object]:
    table = shown.table
    truth, predicted, count = int(table.truth[row]), int(table.predicted[row]), len(table.classes)
    return {
        "index": row,
        "title": shown.title(row),
        "trueClass": table.classes[truth],
        "oneHot": one_hot(truth, count).tolist() if count <= _LONGEST_ONE_HOT else None,
        "scores": [
            {"index": at, "name": table.classes[at], "text": text} for at, text in _scores(table, row)
        ],
        "predicted": predicted,
        "predictedClass": table.classes[predicted],
        "tied": tied_classes(table, row),
        "right": truth == predicted,
    }


def _scores_title(table: PredictionTable) -> str:
    if table.scale is None:
        return "" if table.stated_confidence is None else "confidence"
    return table.scale if len(table.classes) <= _SCORES_SHOWN else f"{table.scale}: the winner and its rival"


def _scores(table: PredictionTable, row: int) -> list[tuple[int, str]]:
    predicted = int(table.predicted[row])
    if table.scores is None:
        return [] if table.confidence is None else [(predicted, percent(table.confidence[row]))]
    scores, classes = table.scores[row], list(range(len(table.classes)))
    if len(classes) > _SCORES_SHOWN:  # the winner, and then the true class or the runner-up
        classes = sorted(
            leading_classes(scores, int(table.truth[row]), 2), key=lambda index: index != predicted
        )
    is_share = table.scale == Scale.PROBABILITIES
    return [
        (index, percent(float(scores[index])) if is_share else _short(float(scores[index])))
        for index in classes
    ]


def _short(score: float) -> str:
    return f"{score:.4g}" if 0.01 <= abs(score) < 10_000 else f"{score:.3g}"
