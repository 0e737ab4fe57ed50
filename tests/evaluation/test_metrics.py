import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax
from scipy.stats import binomtest
from sklearn import metrics as sklearn_metrics
from sklearn.calibration import calibration_curve

from explainer.errors import InputError
from explainer.evaluation import metrics
from explainer.evaluation.table import PredictionTable, Scale


def numbered(truth, scores, **options):
    return PredictionTable.from_scores([str(i) for i in range(len(scores[0]))], truth, scores, **options)


def test_macro_accuracy_equals_torchmetrics(cases):
    compared = 0
    for case in json.loads((cases / "accuracy.json").read_text())["cases"]:
        if not isinstance(case["expect"], str) and "sample_weight" not in case:
            table = numbered(case["y_true"], np.array(case["y_pred"], float))
            assert metrics.macro_accuracy(table) == pytest.approx(case["libraries"]["torchmetrics_macro"])
            compared += 1
    assert compared > 20


@given(st.integers(1, 5000), st.floats(0, 1))
def test_wilson_interval_equals_scipy(total, share):
    correct = round(share * total)
    expected = binomtest(correct, total).proportion_ci(method="wilson")
    assert metrics.wilson_interval(correct, total) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("counts", [(0, 0), (3, 2), (-1, 2)])
def test_wilson_interval_refuses_impossible_counts(counts):
    with pytest.raises(InputError):
        metrics.wilson_interval(*counts)


@pytest.mark.parametrize("as_shares", [False, True])
def test_relatives_equal_scikit_learn(as_shares, monkeypatch):
    monkeypatch.setattr("explainer.evaluation.checks._BLOCK", 28)
    random = np.random.default_rng(0)
    truth, logits = random.integers(4, size=300), random.normal(size=(300, 4)) * 2
    shares, predicted = softmax(logits, axis=1), logits.argmax(axis=1)
    table = numbered(truth, shares if as_shares else logits)

    assert table.scale == (Scale.PROBABILITIES if as_shares else Scale.LOGITS)
    assert metrics.mean_loss(table) == pytest.approx(sklearn_metrics.log_loss(truth, shares))
    assert metrics.balanced_accuracy(table) == sklearn_metrics.balanced_accuracy_score(truth, predicted)
    assert metrics.matching_cells(table) == ((table.scores > 0.5) == np.eye(4)[truth]).sum()
    assert metrics.commonest_class(table).rows == np.bincount(truth).max()
    matrix = sklearn_metrics.confusion_matrix(truth, predicted)
    cells = {(cell.true, cell.predicted): cell.rows for cell in metrics.confusions(table)}
    assert cells == dict(np.ndenumerate(matrix))
    worst = np.sort(matrix[~np.eye(4, dtype=bool)])[::-1][:3]
    assert [cell.rows for cell in metrics.confusions(table, most=3)] == worst.tolist()
    accuracy, confidence = calibration_curve(truth == predicted, shares.max(axis=1), n_bins=10)
    bins = metrics.reliability(table)
    assert [each.accuracy for each in bins] == pytest.approx(accuracy)
    assert [each.confidence for each in bins] == pytest.approx(confidence)


def test_ties_are_split_by_what_the_rule_did():
    table = numbered([0, 1, 2, 0], [[1, 1, 0], [1, 1, 0], [1, 1, 0], [2, 1, 1]])
    assert metrics.ties(table) == metrics.Ties(rows=3, won=1, lost=1)


def test_labels_with_confidence():
    table = PredictionTable.from_labels("abc", [0, 1, 2, 2], [0, 1, 2, 0], confidence=[0.9, 0.9, 0.6, 0.6])
    assert metrics.mean_loss(table) is None
    assert metrics.matching_cells(table) == 10
    assert metrics.calibration_error(metrics.reliability(table)) == pytest.approx(0.1)


def test_infinite_logits_have_a_loss():
    table = numbered([1, 2, 0], np.array([[0, np.inf, 1], [np.inf, 0, np.inf], [-np.inf, 0, 0]]))
    assert table.losses.tolist() == pytest.approx([0, np.log(2), np.inf])


@pytest.mark.parametrize(("scale", "tie"), [(Scale.LOGITS, 0.0), (Scale.PROBABILITIES, 0.5)])
def test_a_binary_score_wins_only_above_its_threshold(scale, tie):
    scores = [np.nextafter(tie, -1), tie, np.nextafter(tie, 1)]
    table = PredictionTable.from_binary("ab", [0, 0, 0], scores, scale=scale)
    assert table.predicted.tolist() == [0, 0, 1]
    assert table.tied.tolist() == [False, True, False]
