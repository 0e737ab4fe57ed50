"""Why another tool gives another number: accuracy's relatives, each worked out on this table."""

from dataclasses import asdict

from explainer.evaluation.comparison import comparisons
from explainer.evaluation.metrics import as_decimal, by_class
from explainer.views.accuracy.shown import Shown
from explainer.views.accuracy.state import AccuracyState
from explainer.views.common.blocks import Block, part

_CLASSES_SHOWN = 12


def relatives_tab(_state: AccuracyState, shown: Shown) -> list[Block]:
    results = list(shown.once(by_class))
    is_cut = len(results) > _CLASSES_SHOWN
    if is_cut:
        results = sorted((each for each in results if each.rows), key=lambda each: each.correct / each.rows)
    data = {
        "accuracy": shown.table.accuracy,
        "comparisons": shown.once(comparisons),
        "classesTitle": "The weakest classes" if is_cut else "Accuracy by class (recall)",
        "classes": [
            asdict(each) | {"decimal": as_decimal(each.correct, each.rows) if each.rows else None}
            for each in results[:_CLASSES_SHOWN]
        ],
    }
    return [part("accuracy/relatives", data)]
