import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax
from sklearn.metrics import log_loss

from explainer import jax_support
from explainer.errors import InputError
from explainer.models import fitting
from explainer.models.fitting import Examples, fit, fit_classes, safe_rate
from explainer.models.predictions import predictions
from explainer.models.recipe import Recipe

LABELS = ("a", "b", "c")


def blobs(count, seed):
    """Three overlapping classes, far from the origin."""
    classes = np.arange(count) % 3
    inputs = 5 + np.random.default_rng(seed).normal(size=(count, 4)) + 2 * np.eye(4)[classes]
    return Examples(inputs.astype(np.float32), classes)


def test_a_model_of_classes_takes_plain_inputs_and_reports_what_it_scores():
    train, test = blobs(90, 0), blobs(60, 1)
    model = fit_classes(LABELS, None, train, test)
    table = predictions(LABELS, test.classes, model.logits(test.inputs))
    assert model.about["test_correct"] == table.correct > 45
    shares = softmax(model.logits(train.inputs), axis=1)
    assert model.about["loss"] == pytest.approx(log_loss(train.classes, shares), abs=1e-5)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_with_no_test_picture_there_is_no_test_accuracy():
    about = fit_classes(LABELS, None, blobs(90, 0), blobs(0, 1)).about
    assert (about["test_count"], about["test_accuracy"]) == (0, None)


def test_without_jax_numpy_trains_the_same_model(monkeypatch):
    by_objax = fit_classes(LABELS, None, blobs(90, 0), blobs(30, 1))
    monkeypatch.setattr(fitting, "has_jax", lambda: False)
    by_numpy = fit_classes(LABELS, None, blobs(90, 0), blobs(30, 1))
    assert (by_objax.about["engine"], by_numpy.about["engine"]) == ("objax", "numpy")
    np.testing.assert_allclose(by_numpy.weights, by_objax.weights, atol=1e-4)
    np.testing.assert_allclose(by_numpy.bias, by_objax.bias, atol=1e-3)


def test_without_jax_the_message_says_what_still_works(monkeypatch):
    monkeypatch.setattr(jax_support, "has_jax", lambda: False)
    with pytest.raises(InputError, match=r"needs JAX.*--engine fast"):
        fit(LABELS, None, blobs(9, 0), blobs(3, 1), Recipe(), trained_on="blobs")


@given(st.integers(0, 2**32 - 1), st.floats(0.01, 100))
def test_a_step_at_the_safe_rate_lowers_the_loss(seed, scale):
    generator = np.random.default_rng(seed)
    inputs = (scale * generator.exponential(size=(20, 6))).astype(np.float32)
    rows, labels = np.hstack([inputs, np.ones((20, 1))]), generator.integers(0, 2, 20)
    weights = safe_rate(inputs, units=1) * rows.T @ (labels - 0.5) / 20
    assert np.logaddexp(0, (1 - 2 * labels) * (rows @ weights)).mean() < np.log(2)
