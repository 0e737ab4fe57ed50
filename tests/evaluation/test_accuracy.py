import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score

from explainer.errors import InputError
from explainer.evaluation.accuracy import categorical_accuracy, one_hot

CASES = json.loads((Path(__file__).parents[1] / "cases" / "accuracy.json").read_text())["cases"]

# What each refusal must say: the place, then the cause.
REFUSALS = {
    "article_swapped": "Row 1 of y_true, column 1 .* swapped",
    "multi_hot_true": "Row 1 of y_true, column 3.* more than one 1",
    "all_zero_true_rows": "Row 1 of y_true has no 1",
    "nan_pred_first": "Row 1 of y_pred, column 1.* NaN",
    "nan_pred_middle": "Row 1 of y_pred, column 2.* NaN",
    "nan_pred_all": "Row 1 of y_pred, column 1.* NaN",
    "nan_beats_inf": "Row 1 of y_pred, column 2.* NaN",
    "nan_true": "Row 1 of y_true, column 2.* label is NaN",
    "neg_inf_all": "Row 1 of y_pred .* every class is masked",
    "one_class_column": "one score column",
    "one_based_labels": "Row 3 of y_true .* start at 1",
    "negative_label": "Row 2 of y_true.* negative",
    "width_mismatch": "widths differ.* 3 .* 2",
    "row_mismatch": "3 rows but y_pred has 2",
    "row_mismatch_broadcast": "3 rows but y_pred has 1",
    "empty": "no rows",
    "weights_all_zero": "sum to zero",
    "weights_negative": "Row 2 of sample_weight.* negative",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_reference_cases(case):
    arguments = np.array(case["y_true"], float), np.array(case["y_pred"], float), case.get("sample_weight")
    if isinstance(case["expect"], str):
        with pytest.raises(InputError, match=REFUSALS[case["name"]]):
            categorical_accuracy(*arguments)
    else:
        assert categorical_accuracy(*arguments) == pytest.approx(case["expect"], abs=1e-15)


@given(st.integers(0, 2**32), st.integers(1, 30), st.integers(2, 6))
def test_equals_scikit_learn_whatever_the_row_order_or_label_form(seed, rows, classes):
    random = np.random.default_rng(seed)
    truth, scores = random.integers(classes, size=rows), random.integers(-2, 3, size=(rows, classes))
    order = random.permutation(rows)
    expected = accuracy_score(truth, scores.argmax(axis=1))
    assert categorical_accuracy(truth, scores) == expected
    assert categorical_accuracy(one_hot(truth, classes)[order], scores[order]) == expected


def test_one_hot_adds_an_axis():
    assert one_hot(1, 3).tolist() == [0, 1, 0]
    assert one_hot([[2], [0]], 3).tolist() == [[[0, 0, 1]], [[1, 0, 0]]]
    assert one_hot([], 3).shape == (0, 3)


@pytest.mark.parametrize(
    ("classes", "count"), [([-1], 2), ([2], 2), ([0.5], 2), (["cat"], 2), ([np.nan], 2), ([0], 0), ([0], 2.5)]
)
def test_one_hot_refuses_what_is_no_class_number(classes, count):
    with pytest.raises(InputError):
        one_hot(classes, count)


@pytest.mark.parametrize(
    ("y_true", "y_pred", "cause"),
    [
        ([[0.2, 0.8], [0.6, 0.4]], [1, 0], "swapped"),
        ([0, 1], [[1, 2], [3]], "equal length"),
        ([0], [[1j, 2]], "only numbers"),
        ([0], [[[1, 2]]], "shape"),
        (0, 1, "shape"),
        ([[2, 0]], [[0.3, 0.1]], "no label"),
    ],
)
def test_other_slips_are_named(y_true, y_pred, cause):
    with pytest.raises(InputError, match=cause):
        categorical_accuracy(y_true, y_pred)


def test_huge_weights_do_not_overflow():
    assert categorical_accuracy([0, 0], [[1, 0], [0, 1]], [1e308, 1e308]) == 0.5
