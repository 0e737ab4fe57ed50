from concurrent.futures import ThreadPoolExecutor

import numpy as np
import objax
import pytest
from sklearn.linear_model import LogisticRegression

from explainer.decision import sigmoid, softmax
from explainer.errors import InputError
from explainer.models.objax_training import train_by_epoch
from explainer.models.recipe import Recipe


def train(*arguments):
    return list(train_by_epoch(*arguments))[-1]


def examples(classes):
    random = np.random.default_rng(0)
    labels = np.arange(90) % classes
    return (random.normal(size=(90, 4)) + np.eye(4)[labels]).astype(np.float32), labels


def test_the_first_step_from_zero_worked_by_hand():
    # Both shares are 1/2, so the horse is subtracted and the human added, by rate × 1/2 ÷ 2 pictures.
    after = train(np.array([[4, 0], [0, 8]], np.float32), np.array([0, 1]), Recipe(1.0, epochs=1))
    assert after.weights[:, 0] == pytest.approx([-1, 2])
    assert after.bias == pytest.approx([0])
    assert after.coefficients[:, 0] == pytest.approx([-0.25, 0.25])


@pytest.mark.parametrize(("classes", "units"), [(2, 1), (3, 3)])
def test_long_training_finds_the_model_that_scikit_learn_finds(classes, units):
    inputs, labels = examples(classes)
    after = train(inputs, labels, Recipe(1.0, epochs=600), units)
    logits = inputs @ after.weights + after.bias
    expected = LogisticRegression(C=np.inf, tol=1e-8).fit(inputs, labels).predict_proba(inputs)
    assert (sigmoid(logits) if units == 1 else softmax(logits)) == pytest.approx(
        expected[:, -units:], abs=1e-3
    )
    assert inputs.T @ after.coefficients == pytest.approx(after.weights, abs=1e-3)


def test_a_random_start_has_the_spread_of_objaxs_own():
    theirs = objax.nn.init.xavier_normal((30_000, 1))
    assert Recipe(start="random").start_weights(30_000).std() == pytest.approx(float(theirs.std()), rel=0.03)


def test_runs_in_threads_share_nothing():
    def weights(seed):
        return train(*examples(2), Recipe(0.1, 30, 16, seed=seed, start="random")).weights.tobytes()

    generator_before = np.array(objax.random.DEFAULT_GENERATOR.key.value)
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(weights, [0, 1, 0]))
    assert together[0] == together[2] == weights(0) != together[1]
    assert np.array_equal(objax.random.DEFAULT_GENERATOR.key.value, generator_before)


@pytest.mark.parametrize(
    ("inputs", "labels", "message"),
    [([[1.0], [2.0]], [0], "one label"), ([[1.0]], [2], "0 to 1"), ([[np.nan]], [0], "NaN")],
)
def test_bad_examples_are_refused(inputs, labels, message):
    with pytest.raises(InputError, match=message):
        train(np.array(inputs, np.float32), np.array(labels), Recipe())
