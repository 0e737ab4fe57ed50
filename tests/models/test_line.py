from itertools import product

import numpy as np
import pytest
from scipy.optimize import linprog

from explainer import InputError
from explainer.models.line import Points, best_line, line_logits
from explainer.models.step import step_downhill
from tests.objax_steps import objax_steps


def test_a_step_downhill_is_objaxs():
    chance = np.random.default_rng(0)
    weights, inputs, true_classes = (
        chance.normal(size=7),
        chance.normal(size=(9, 7)),
        chance.integers(0, 2, 9),
    )
    (expected,) = objax_steps(weights[:, None], [0.3], [(inputs, true_classes)], rate=0.7)
    new_weights, bias = step_downhill(weights, 0.3, inputs, true_classes, rate=0.7)
    assert [*new_weights, bias] == pytest.approx([*expected.weights.flat, *expected.bias], abs=1e-6)


@pytest.mark.parametrize(
    ("weights", "inputs", "true_classes", "message"),
    [
        ([0, 0, 0], [[1, 2]], [1], "shapes"),
        ([[0], [0]], [[1, 2]], [1], "shapes"),
        ([0, 0], [[1, 2], [3, 4]], [[1], [0]], "shapes"),
        ([0, 0], [1, 2], 1, "shapes"),
        ([0, 0], [[1, 2]], [2], "0 or 1"),
        ([0, 0], [[1, 2]], ["horse"], "must be numbers"),
    ],
)
def test_a_step_refuses_what_numpy_would_quietly_broadcast(weights, inputs, true_classes, message):
    with pytest.raises(InputError, match=message):
        step_downhill(weights, 0, inputs, true_classes, 1)


def can_be_parted(inputs, classes):
    signed = np.where(classes, -1, 1)[:, None] * np.column_stack([inputs, np.ones(len(inputs))])
    return linprog(np.zeros(3), signed, -np.ones(len(inputs)), bounds=(None, None)).success


@pytest.mark.parametrize("seed", range(12))
def test_no_line_beats_the_best(seed):
    chance = np.random.default_rng(seed)
    # On so coarse a grid, points often coincide or fall in a row.
    points = Points(chance.integers(-2, 3, (7, 2)) / 2, chance.integers(0, 2, 7))
    by_mistakes = sorted(product((0, 1), repeat=7), key=sum)
    fewest = next(
        sum(flips) for flips in by_mistakes if can_be_parted(points.inputs, points.true_classes ^ flips)
    )
    assert points.mistakes(line_logits(best_line(points), points)) == fewest
