from decimal import Decimal

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from explainer import InputError
from explainer.number_format import fixed
from explainer.views.common.page import Page
from explainer.views.training.slope.state import RATES, WEIGHTS, SlopeState, points
from explainer.views.training.slope.view import edit, show
from tests.objax_steps import objax_steps
from tests.views.visiting import opened, reopened

PAGE = Page(SlopeState, show, edit)
states = st.builds(
    SlopeState,
    st.tuples(*[st.floats(-20, 20)] * 3),
    st.sampled_from(list(RATES)),
    st.integers(0, 40),
    st.sampled_from(WEIGHTS),
)


@jax.jit
@jax.grad
def jax_gradient(line, inputs, true_classes):
    logits = inputs @ line[:2] + line[2]
    return jnp.mean(jax.nn.softplus(logits) - true_classes * logits)


@given(states)
def test_the_slope_is_jaxs_gradient_and_a_step_adds_minus_the_rate_times_it(state):
    with jax.enable_x64():
        expected = np.array(jax_gradient(np.array(state.line), points().inputs, points().true_classes))
    answer = show(state)["answer"]
    assert answer["slopes"] == pytest.approx(expected, abs=1e-10)
    assert answer["changes"] == pytest.approx(-state.rate * expected, abs=1e-9)
    assert edit(state, {"do": "step"}).line == pytest.approx(state.line - state.rate * expected, abs=1e-9)


@pytest.mark.parametrize("rate", RATES)
def test_the_loss_curve_is_objaxs(rate):
    batches = [(points().inputs, points().true_classes)] * 8
    expected = [step.loss for step in objax_steps([[1.0], [2.0]], [0.0], batches, rate)]
    assert SlopeState(rate=rate).losses()[:8] == pytest.approx(expected, rel=1e-4)


def test_the_three_rates_crawl_settle_and_overshoot():
    inputs, true_classes = points().inputs, points().true_classes
    lowest = log_loss(true_classes, LogisticRegression(C=1e9).fit(inputs, true_classes).predict_proba(inputs))
    low, medium, high = (SlopeState(rate=rate, steps=30) for rate in RATES)
    assert medium.losses()[30] == pytest.approx(lowest, abs=1e-4)
    assert low.losses()[30] > lowest + 0.1
    assert (low.rises()[30], medium.rises()[30]) == (0, 0)
    assert high.losses()[1] > high.losses()[0]
    assert high.rises()[30] >= 5


@given(states)
def test_the_working_holds_as_written(state):
    def written(value, places):
        return Decimal(fixed(value, places).replace("−", "-"))

    answer = show(state)["answer"]
    weight, change, places = state.line[state.which], answer["changes"][state.which], answer["places"]
    by_hand = -Decimal(str(state.rate)) * written(state.slope(), answer["slopePlaces"])
    assert abs(by_hand - written(change, places)) <= Decimal("0.5") / 10**places
    assert written(weight, places) + written(change, places) == written(weight + change, places)


@given(states)
def test_the_axes_hold_the_point_and_its_landing(state):
    data = show(state)
    axes, (weight, landing) = data["axes"], data["lines"][state.steps :][:2, state.which]
    assert axes["low"] <= min(weight, landing) <= max(weight, landing) <= axes["high"]
    assert data["answer"]["loss"] <= axes["top"] + 1e-9


def test_another_rate_sets_out_from_the_same_line():
    state = edit(opened(PAGE, "slope-line=3,1,0&slope-steps=9"), {"do": "rate", "rate": 50})
    assert state.to_link() == {"slope-line": "3,1,0", "slope-rate": "50"}


@given(states)
def test_a_state_survives_its_link(state):
    assert reopened(PAGE, state) == state


@pytest.mark.parametrize("query", ["slope-line=1,2", "slope-rate=7", "slope-steps=301", "slope-weight=x"])
def test_a_damaged_link_names_its_parameter(query):
    with pytest.raises(InputError, match=query.partition("=")[0]):
        opened(PAGE, query)
