import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.models.model import Model


def tiny(**changes):
    fields = {
        "labels": ("horse", "human"),
        "kind": "pixels",
        "downscale": 300,
        "weights": [[1.0], [-2.0], [0.5]],
        "bias": [0.25],
    }
    return Model(**fields | changes)


def test_logits_and_evidence_worked_by_hand():
    assert tiny().logits([[1, 1, -1], [0, 0, 0]]).tolist() == [[-1.25], [0.25]]
    assert tiny().contributions([1, 1, -1]).tolist() == [[1.0], [-2.0], [-0.5]]


@given(st.integers(0, 1000), st.integers(2, 6))
def test_evidence_and_bias_add_up_to_the_logits(seed, units):
    random = np.random.default_rng(seed)
    model = Model(tuple("abcdef"[:units]), "features", None, random.normal(size=(40, units)), np.ones(units))
    inputs = random.normal(size=40).astype(np.float32)
    assert model.contributions(inputs).sum(axis=0) + model.bias == pytest.approx(
        model.logits([inputs])[0], abs=1e-12
    )


def test_a_shared_model_cannot_be_changed():
    weights = np.ones((3, 1), dtype=np.float32)
    model = tiny(weights=weights)
    weights[:] = 7
    assert model.weights.max() == 1
    with pytest.raises(ValueError, match="read-only"):
        model.weights[0] = 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"labels": ("horse", "horse")}, "name of its own"),
        ({"labels": ("a", "b", "c")}, "among 3 labels"),
        ({"bias": [0.0, 0.0]}, "do not fit"),
        ({"weights": [[np.nan], [0], [0]]}, "NaN"),
        ({"downscale": 7}, "divides 300"),
        ({"downscale": 3}, "30000 weights"),
        ({"kind": "features"}, "no downscale"),
        ({"kind": "other"}, "kind"),
        ({"coefficients": [1.0, 2.0]}, "coefficients"),
    ],
)
def test_parts_that_do_not_fit_are_refused(changes, message):
    with pytest.raises(InputError, match=message):
        tiny(**changes)


def test_inputs_of_another_size_are_refused():
    with pytest.raises(InputError, match=r"\[n, 3\], not \[1, 4\]"):
        tiny().logits(np.zeros((1, 4)))
