"""The other numbers that a table can be said to score, each with its working in words."""

from dataclasses import dataclass

from explainer.evaluation import metrics
from explainer.evaluation.reading.results import count_of, quoted
from explainer.evaluation.table import PredictionTable

_MOST_TERMS = 4


@dataclass(frozen=True)
class Comparison:
    name: str
    low: float
    high: float  # equal to `low`, unless it is a range
    working: str
    why: str


def comparisons(table: PredictionTable) -> tuple[Comparison, ...]:
    rows, commonest = len(table), metrics.commonest_class(table)
    cells, matching = rows * len(table.classes), metrics.matching_cells(table)
    low, high = metrics.wilson_interval(table.correct, rows)
    return (
        _ratio(
            "Accuracy",
            table.correct,
            rows,
            "Every row counts once: Keras’s CategoricalAccuracy, and scikit-learn’s accuracy_score.",
        ),
        _mean_by_class(table),
        _ratio(
            "Element-wise binary accuracy",
            matching,
            cells,
            "Each cell’s “score > 0.5” against its one-hot cell, as in Keras’s BinaryAccuracy. "
            "With many classes, the zeros flatter it.",
        ),
        _ratio(
            "Always guess the commonest",
            commonest.rows,
            rows,
            f"Answering {quoted(commonest.name)} every time needs no model. This is the score to beat.",
        ),
        _other_tie_rules(table),
        Comparison(
            "95% interval",
            low,
            high,
            f"{low:.4g} to {high:.4g}",
            f"Where {count_of(rows, 'row')} put the accuracy on many more of the same kind (Wilson).",
        ),
    )


def _ratio(name: str, count: int, total: int, why: str) -> Comparison:
    working = f"{count:,} / {total:,} = {metrics.as_decimal(count, total)}"
    return Comparison(name, count / total, count / total, working, why)


def _mean_by_class(table: PredictionTable) -> Comparison:
    macro, balanced = metrics.macro_accuracy(table), metrics.balanced_accuracy(table)
    terms = [f"{each.accuracy or 0:.4g}" for each in metrics.by_class(table) if each.rows or each.predicted]
    shown = terms if len(terms) <= _MOST_TERMS else [*terms[:2], "…"]
    why = "Every class counts once, however rare: the default of torchmetrics’ MulticlassAccuracy."
    if macro != balanced:
        why += f" A class that is only predicted counts as 0; without those it is {balanced:.4g}."
    return Comparison(
        "Mean by class", macro, macro, f"({' + '.join(shown)}) / {len(terms)} = {macro:.4g}", why
    )


def _other_tie_rules(table: PredictionTable) -> Comparison:
    ties, rows = metrics.ties(table), len(table)
    least, most = table.correct - ties.won, table.correct + ties.lost
    working = " to ".join(dict.fromkeys(metrics.as_decimal(count, rows) for count in (least, most)))
    if table.scores is None:
        why = "Predicted classes alone do not show whether scores tied."
    elif ties.rows == 0:
        why = "No row has a tie, so the rule makes no difference."
    else:
        why = (
            f"{count_of(ties.rows, 'row')} tied. “The first class wins” decided {ties.won + ties.lost:,}: "
            f"{ties.won:,} right and {ties.lost:,} wrong."
        )
    return Comparison("With another tie rule", least / rows, most / rows, working, why)
