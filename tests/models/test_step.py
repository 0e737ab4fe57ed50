import numpy as np
import pytest

from explainer.models.model import Model
from explainer.models.step import take_step
from tests.objax_steps import objax_steps


@pytest.mark.parametrize(("units", "pictures", "spread"), [(1, 1, 0), (1, 8, 1), (3, 8, 1)])
def test_every_number_of_every_step_equals_objaxs(units, pictures, spread):
    random, classes = np.random.default_rng(0), max(units, 2)
    weights, bias = random.normal(0, spread, (5, units)), random.normal(0, spread, units)
    batches = [
        (random.normal(size=(pictures, 5)), random.integers(classes, size=pictures)) for _ in range(10)
    ]
    model = Model(tuple("abc"[:classes]), "features", None, weights, bias)
    for batch, expected in zip(batches, objax_steps(weights, bias, batches, rate=0.5), strict=True):
        step = take_step(model, *batch, rate=0.5)
        model = step.after
        for name in ("logits", "shares", "errors"):
            np.testing.assert_allclose(getattr(step, name), getattr(expected, name), atol=1e-5)
        assert step.losses.mean() == pytest.approx(expected.loss, abs=1e-5)
        np.testing.assert_allclose(model.weights, expected.weights, atol=1e-5)
        np.testing.assert_allclose(model.bias, expected.bias, atol=1e-5)
