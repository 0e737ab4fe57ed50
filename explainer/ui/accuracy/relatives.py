"""Why another tool gives another number: accuracy's relatives, each worked out on this table."""

from dataclasses import asdict

from explainer.evaluation.comparison import comparisons
from explainer.evaluation.metrics import as_decimal, by_class
from explainer.evaluation.table import PredictionTable
from explainer.ui.accuracy.memo import once
from explainer.ui.live import live

_CLASSES_SHOWN = 12


def relatives_view(table: PredictionTable) -> None:
    results = once(table, by_class)
    is_cut = len(results) > _CLASSES_SHOWN
    if is_cut:
        results = tuple(
            sorted((each for each in results if each.rows), key=lambda each: each.correct / each.rows)
        )
    data = {
        "accuracy": table.accuracy,
        "comparisons": [asdict(each) for each in once(table, comparisons)],
        "classesTitle": "The weakest classes" if is_cut else "Accuracy by class",
        "classes": [
            asdict(each) | {"decimal": as_decimal(each.correct, each.rows) if each.rows else None}
            for each in results[:_CLASSES_SHOWN]
        ],
    }
    live("accuracy-relatives", data, key="accuracy.relatives")
