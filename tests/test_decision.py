import json
import math
from pathlib import Path

import jax
import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer import InputError, cross_entropy, decide, softmax
from explainer.decision import binary_winner, log_softmax, sigmoid

CASES = json.loads((Path(__file__).parent / "cases" / "softmax.json").read_text())["cases"]
rows = st.lists(st.floats(-50, 50), min_size=1, max_size=10)
temperatures = st.floats(0.05, 50)


def names(logits):
    return [f"class {index}" for index in range(len(logits))]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_answers_and_refusals(case):
    logits, temperature = [float(logit) for logit in case["logits"]], case["temperature"]
    if case["shares"] is None:
        with pytest.raises(InputError):
            softmax(logits, temperature)
        return
    decision = decide(logits, names(logits), temperature=temperature)
    np.testing.assert_allclose(decision.shares, case["shares"], rtol=1e-12, atol=1e-320)
    assert (decision.index, list(decision.tied)) == (case["index"], case["tied"])


@given(rows, temperatures)
def test_shares_and_their_logarithms_match_mpmath(logits, temperature):
    with mpmath.workdps(50):
        powers = [mpmath.exp(mpmath.mpf(logit) / temperature) for logit in logits]
        exact = [power / sum(powers) for power in powers]
        logarithms = [float(mpmath.log(share)) for share in exact]
    np.testing.assert_allclose(softmax(logits, temperature), np.array(exact, float), rtol=1e-9, atol=1e-300)
    np.testing.assert_allclose(log_softmax(logits, temperature), logarithms, rtol=1e-9, atol=1e-12)


@given(rows, temperatures)
def test_temperature_never_changes_the_winner(logits, temperature):
    assert decide(logits, names(logits), temperature=temperature).index == logits.index(max(logits))


def test_softmax_works_over_the_last_axis():
    logits = np.random.default_rng(0).normal(size=(2, 3, 4))
    np.testing.assert_allclose(softmax(logits), np.exp(logits) / np.exp(logits).sum(-1, keepdims=True))


@given(st.floats(-700, 700))
def test_sigmoid_is_the_logistic_function(logit):
    assert sigmoid(logit) == pytest.approx(1 / (1 + math.exp(-logit)), rel=1e-12)


def test_a_share_of_exactly_one_half_is_class_zero():
    assert binary_winner([-1.0, 0.0, 1e-30]).tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("logits", "reference", "verdict"),
    [
        ([2, 0, 0], "a", "right"),
        ([0.1, 0, 0], "a", "right-under-half"),
        ([1, 1, 0], "a", "right-by-tie"),
        ([1, 1, 0], "b", "wrong-by-tie"),
        ([0.1, 0, 0], "b", "wrong"),
        ([3, 0, 0], "b", "confidently-wrong"),
        ([0, 1e-17, -9], "a", "wrong"),
        ([3, 0, 0], None, "unjudged"),
    ],
)
def test_verdicts(logits, reference, verdict):
    assert decide(logits, ["a", "b", "c"], reference).verdict == verdict


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 2], ["a"]), "2 logits but 1 labels"),
        (([1, 2], ["a", "a"]), "used twice"),
        (([1, 2], ["a", "b"], "c"), "not among the classes"),
        (([[1, 2]], ["a", "b"]), "one row"),
        (([], []), "one number for each class"),
        ((["x", 1], ["a", "b"]), "must be numbers"),
        (([1, 2], ["a", "b"], None, "hot"), "temperature"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        decide(*arguments)


@pytest.mark.parametrize("shape", [(2,), (7, 4), (2, 3, 10)])
@pytest.mark.parametrize("spread", [1, 1000])
def test_cross_entropy_and_its_gradient_match_jax(shape, spread):
    random = np.random.default_rng(0)
    logits, true_classes = random.normal(0, spread, shape), random.integers(shape[-1], size=shape[:-1])

    def losses(values):
        return -(jax.nn.log_softmax(values) * jax.nn.one_hot(true_classes, shape[-1])).sum(axis=-1)

    with jax.enable_x64():
        loss, gradient = losses(logits), jax.grad(lambda values: losses(values).sum())(logits)
    result = cross_entropy(logits, true_classes)
    np.testing.assert_allclose(result.loss, loss, rtol=1e-12, atol=1e-12)
    np.testing.assert_allclose(result.gradient, gradient, atol=1e-12)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("logits", "true_class", "loss", "gradient"),
    [
        ([1000, -1000], 0, 0, [0, 0]),
        ([1000, -1000], 1, 2000, [1, -1]),
        ([-1000, -1000], 1, math.log(2), [0.5, -0.5]),
        ([0, -math.inf], 0, 0, [0, 0]),
        ([0, -math.inf], 1, math.inf, [1, -1]),
    ],
)
def test_cross_entropy_at_the_extremes(logits, true_class, loss, gradient):
    result = cross_entropy(logits, true_class)
    assert (result.loss, result.gradient.tolist()) == (pytest.approx(loss), pytest.approx(gradient))


@pytest.mark.parametrize("true_class", [-1, 2, 0.5, "horse", None, [0, 1]])
def test_cross_entropy_refuses_what_is_not_a_class_number(true_class):
    with pytest.raises(InputError, match="true class"):
        cross_entropy([1.0, 2.0], true_class)
