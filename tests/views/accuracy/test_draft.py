import json
import math

import pytest

from explainer.errors import InputError
from explainer.evaluation import metrics
from explainer.evaluation.comparison import comparisons
from explainer.evaluation.table import PredictionTable, Scale
from explainer.views.accuracy.draft import Draft, DraftRow, typed_number
from explainer.views.accuracy.examples import EXAMPLES


def test_the_first_example_is_the_article(cases):
    article = json.loads((cases / "accuracy.json").read_text())["cases"][1]
    table = EXAMPLES["article"].draft.table
    assert (table.truth.tolist(), table.scores.tolist()) == (article["y_true"], article["y_pred"])


def test_examples_show_what_they_say():
    imbalance = EXAMPLES["imbalance"].draft
    assert (imbalance.accuracy, imbalance.accuracy_by_class) == (0.9, {"healthy": 1, "ill": 0})
    assert metrics.ties(EXAMPLES["ties"].draft.table) == metrics.Ties(rows=4, won=2, lost=2)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        (" 1,5 ", 1.5),
        ("−.5E1", -5),
        ("-inf", -math.inf),
        ("0,125", 0.125),
        ("1,000", None),
        ("−12,500", None),
        ("1,000.5", None),
        ("-", None),
        ("nan", None),
        ("1_0", None),
        ("٣", None),
    ],
)
def test_typed_number(text, number):
    assert typed_number(text) == number


def test_unfinished_rows_are_left_out():
    rows = [(None, "1", "2"), (0, "1", ""), (0, "1e", "2"), (0, "-inf", "-inf"), (0, "0", "0")]
    draft = Draft(("a", "b"), tuple(DraftRow(truth, tuple(scores)) for truth, *scores in rows))
    assert (draft.counted, draft.accuracy, draft.mean_loss) == ((4,), 1, pytest.approx(math.log(2)))
    empty = Draft(("a", "b"), draft.rows[:4])
    assert (empty.accuracy, empty.mean_loss, empty.accuracy_by_class) == (None, None, {"a": None, "b": None})


@pytest.mark.parametrize(("second", "scale"), [("0.75", Scale.PROBABILITIES), ("-1", Scale.LOGITS)])
def test_probabilities_hold_only_while_they_can(second, scale):
    assert Draft(("a", "b"), (DraftRow(0, ("0.25", second)),), Scale.PROBABILITIES).table.scale == scale


def test_a_table_becomes_a_draft_exactly():
    table = PredictionTable.from_scores("ab", [1, 0], [[0.1 + 0.2, 1e22], [-math.inf, 10]], ["x", "y"])
    back = Draft.of(table).table
    assert (back.scores.tolist(), back.truth.tolist(), back.names) == (
        table.scores.tolist(),
        [1, 0],
        ["x", "y"],
    )


@pytest.mark.parametrize(
    ("classes", "rows", "allowed"), [(20, 100, True), (21, 1, False), (2, 101, False), (1, 1, False)]
)
def test_size_limits(classes, rows, allowed):
    arguments = tuple(map(str, range(classes))), (DraftRow(0, ("1",) * classes),) * rows
    if allowed:
        assert Draft(*arguments).accuracy == 1
    else:
        with pytest.raises(InputError, match="editable table"):
            Draft(*arguments)


def test_a_comma_that_could_mark_thousands_is_asked_about():
    assert DraftRow(0, ("1,000", "2")).lacks == "write 1000 or 1.000"


def test_the_comparisons_show_their_working():
    assert [each.working for each in comparisons(EXAMPLES["imbalance"].draft.table)] == [
        "9 / 10 = 0.9",
        "(1 + 0) / 2 = 0.5",
        "18 / 20 = 0.9",
        "9 / 10 = 0.9",
        "0.9",
        "0.5958 to 0.9821",
    ]
