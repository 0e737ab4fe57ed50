import math
from decimal import Decimal

import jax
import jax.numpy as jnp
import numpy as np
import objax
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer import InputError
from explainer.views.common.page import Page
from explainer.views.training.hidden.run import RATE
from explainer.views.training.hidden.state import HiddenState
from explainer.views.training.hidden.view import edit, show
from tests.views.visiting import opened, reopened

PAGE = Page(HiddenState, show, edit)
states = st.integers(1, 8).flatmap(
    lambda units: st.builds(
        HiddenState,
        st.just(units),
        st.integers(1, 3),
        st.integers(0, 200),
        point=st.integers(0, 19),
        traced=st.integers(0, 2 * units - 1),
    )
)


def trained_by_objax(network, points, steps):
    hidden, last = objax.nn.Linear(2, len(network.biases)), objax.nn.Linear(len(network.biases), 1)
    model = objax.nn.Sequential([hidden, objax.functional.sigmoid, last])
    starts = network.weights_in, network.biases, network.weights_out[:, None], [network.bias_out]
    variables = hidden.w, hidden.b, last.w, last.b
    for variable, start in zip(variables, starts, strict=True):
        variable.assign(jnp.array(start, float))
    optimizer = objax.optimizer.SGD(model.vars())

    def loss():
        return objax.functional.loss.sigmoid_cross_entropy_logits(
            model(points.inputs)[:, 0], points.true_classes
        ).mean()

    gradients = objax.Grad(loss, model.vars())
    step = objax.Jit(lambda: optimizer(RATE, gradients()), model.vars() + optimizer.vars())
    for _ in range(steps):
        step()
    return np.concatenate([np.ravel(variable.value) for variable in variables]), float(loss())


@pytest.mark.parametrize(("units", "steps"), [(1, 1), (2, 200), (8, 200)])
def test_the_weights_equal_objaxs_after_the_same_steps(units, steps):
    expected, loss = trained_by_objax(HiddenState(units).network(), HiddenState().points, steps)
    state = HiddenState(units, steps=steps)
    network = state.network()
    weights = [*network.weights_in.flat, *network.biases, *network.weights_out, network.bias_out]
    assert weights == pytest.approx(expected, abs=2e-4)
    assert state.loss() == pytest.approx(loss, abs=1e-5)


def test_a_line_fails_one_unit_fails_and_two_units_succeed():
    line = HiddenState()
    wrong = np.flatnonzero(~show(line)["answer"]["areRight"])
    assert line.mistakes() == line.fewest_mistakes() == 5
    assert {line.placed[at].sketch.true_class for at in wrong} == {1}
    assert len({line.placed[at].sketch.is_lying for at in wrong}) == 1
    one = HiddenState(1, steps=HiddenState(1).run().last_step)
    assert one.mistakes() >= 5
    assert one.is_stuck()
    assert [HiddenState(units, steps=200).mistakes() for units in range(2, 9)] == [0] * 7


def test_a_stuck_start_says_so_at_its_end_and_the_next_start_works():
    runs = {start: HiddenState(2, start).run() for start in range(1, 30)}
    start = next(start for start, run in runs.items() if run.ends_wrong)
    stuck = HiddenState(2, start, runs[start].last_step)
    assert (stuck.is_stuck(), HiddenState(2, start, 5).is_stuck()) == (True, False)
    another = edit(stuck, {"do": "another-start"})
    assert (another.steps, another.run().ends_wrong) == (0, False)


@jax.jit
def pull_by_jax(weights_in, biases, weights_out, bias_out, inputs, true_class):
    def loss(weights_in):
        logit = jax.nn.sigmoid(inputs @ weights_in + biases) @ weights_out + bias_out
        return jax.nn.softplus(logit) - true_class * logit

    return -jax.grad(loss)(weights_in)


@given(states)
def test_the_trace_holds_as_written_and_its_pull_is_jaxs(state):
    trace = {name: Decimal(str(text).replace("−", "-")) for name, text in show(state)["trace"].items()}

    def rounds_to(value, written):
        return abs(Decimal(value) - written) <= Decimal("0.5001").scaleb(written.as_tuple().exponent)

    assert rounds_to(
        math.prod(trace[name] for name in ("error", "weightOut", "steepness", "input")), trace["pull"]
    )
    assert rounds_to(trace["says"] * (1 - trace["says"]), trace["steepness"])
    assert rounds_to(trace["rate"] * trace["meanPull"], trace["change"])
    assert trace["before"] + trace["change"] == trace["after"]
    (unit, which), points = divmod(state.traced, 2), state.points
    assert rounds_to(edit(state, {"do": "step"}).network().weights_in[which, unit], trace["after"])
    with jax.enable_x64():
        picture = points.inputs[state.point], points.true_classes[state.point]
        pulls = pull_by_jax(*vars(state.network()).values(), *picture)
        assert rounds_to(float(pulls[which, unit]), trace["pull"])


@given(states)
def test_a_units_sum_and_the_logits_sum_hold_as_written(state):
    answer, network = show(state, ["network"])["answer"], state.network()
    unit, says = state.traced // 2, answer["features"][state.point]
    *weights, bias = np.round(
        [*network.weights_in[:, unit], network.biases[unit]], answer["unitPlaces"][unit]
    )
    by_hand = 1 / (1 + np.exp(-(state.points.inputs[state.point] @ weights + bias)))
    assert by_hand == pytest.approx(says[unit].round(2), abs=0.005001)
    places = answer["places"]
    by_hand = says.round(places) @ network.weights_out.round(places) + round(network.bias_out, places)
    assert by_hand == pytest.approx(answer["logits"][state.point].round(2), abs=0.005001)


def test_moving_a_picture_keeps_the_weights_and_training_goes_on_from_them():
    trained = HiddenState(2, steps=200)
    moved = reopened(PAGE, edit(trained, {"do": "move", "index": 6, "size": [110, 170]}))
    assert moved.network().to_row() == pytest.approx(trained.network().to_row(), abs=1e-6)
    assert (moved.steps, moved.mistakes()) == (0, 1)
    assert edit(moved, {"do": "play", "steps": moved.run().last_step}).mistakes() == 0
    assert edit(moved, {"do": "restart"}) == HiddenState(2, point=6)


def test_adding_a_unit_leaves_the_others_as_they_started():
    two, three = (HiddenState(units).network().to_row() for units in (2, 3))
    assert two[:8].tolist() == three[:8].tolist()


@pytest.mark.parametrize(
    "query",
    [
        *("units=9", "hidden-start=0", "hidden-steps=1001", "hidden-moved=1,2,3", "hidden-line=1"),
        *("hidden-weights=1,2&units=1", "hidden-weights=1,2,3,4,inf&units=1", "hidden-traced=4&units=2"),
    ],
)
def test_a_damaged_link_names_its_parameter(query):
    with pytest.raises(InputError, match=query.partition("=")[0]):
        opened(PAGE, query)


def test_weights_at_the_limit_still_open():
    assert show(opened(PAGE, "units=1&hidden-weights=1000,-1000,1000,1000,-1000&hidden-steps=1000"))["trace"]
