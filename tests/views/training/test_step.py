import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from explainer import InputError
from explainer.pictures.encoding import thumbnail
from explainer.pictures.sets import picture_set
from explainer.views.common.page import Page
from explainer.views.training.step.state import MOST_STEPS, RATE, SKETCHES, StepState, inputs, true_classes
from explainer.views.training.step.view import edit, show
from tests.objax_steps import objax_steps
from tests.views.visiting import opened, reopened

pictures = st.integers(0, 5)
states = st.builds(
    StepState,
    st.lists(pictures, max_size=12).map(tuple),
    st.none() | pictures,
    st.tuples(*[st.integers(0, 99)] * 2),
)

PAGE = Page(StepState, show, edit)


def pixels(file):
    return np.asarray(Image.open(io.BytesIO(file.content)), dtype=int)


def after(presses):
    steps = StepState()
    for _ in range(presses):
        steps = edit(steps, {"do": "step"})
    return steps


def test_all_30000_weights_equal_objaxs_after_the_same_steps():
    order = [0, 1, 2, 2, 5, 3, 4, 0] * 3
    batches = [(inputs()[[picture]], [true_classes()[picture]]) for picture in order]
    *_, expected = objax_steps(np.zeros((30_000, 1)), [0.0], batches, RATE)
    model = StepState(tuple(order)).model
    np.testing.assert_allclose(model.weights, expected.weights, atol=1e-7)
    np.testing.assert_allclose(model.bias, expected.bias, atol=1e-7)


@pytest.mark.parametrize(("picture", "word"), [(0, "copy"), (2, "negative")])
def test_after_one_step_the_weights_are_the_picture_or_its_negative(picture, word):
    data = show(StepState((picture,)))
    original = thumbnail(picture_set("sketches").train.picture(SKETCHES[picture])).astype(int)
    assert np.abs(pixels(data["maps"]["after"]) - (original if word == "copy" else 255 - original)).max() <= 1
    assert f"a {word} of the picture" in data["verdict"].headline


def test_the_second_picture_is_confidently_right_and_the_third_confidently_wrong():
    second, third = show(after(2)), show(after(3))
    assert "confidently right, so almost nothing changed" in second["verdict"].headline
    assert np.abs(pixels(second["maps"]["change"]) - 127.5).max() < 10
    assert "confidently wrong" in third["verdict"].headline
    assert "turned wrong" not in second["verdict"].detail
    assert "3 others turned wrong" in third["verdict"].detail


def test_three_passes_get_every_picture_right():
    assert [picture["tone"] for picture in show(after(18))["pictures"]] == ["right"] * 6


def test_a_picked_picture_waits_for_its_step_and_does_not_give_the_result_away():
    steps = edit(after(1), {"do": "pick", "index": 4})
    data = show(steps)
    assert (data["picture"], data["trace"]["after"], set(data["maps"])) == (4, "?", {"before", "change"})
    assert edit(steps, {"do": "step"}) == StepState((0, 4))


@given(states)
def test_the_traced_pixel_adds_up_as_written(steps):
    trace = show(steps.stepped())["trace"]
    before, error, value, change, total = (
        float(trace[name].replace("−", "-")) for name in ("before", "error", "input", "change", "after")
    )
    half_a_unit = 0.50001 * 10 ** -len(trace["change"].partition(".")[2])
    assert error * RATE * value == pytest.approx(change, abs=half_a_unit)
    assert before + change == pytest.approx(total, abs=1e-15)


@given(states)
def test_a_state_survives_its_link(steps):
    assert reopened(PAGE, steps) == steps


def test_a_stored_link_keeps_its_meaning():
    steps = opened(PAGE, "steps=0,1&next=2&pixel=40,52")
    assert steps == StepState((0, 1), 2, (40, 52))
    assert steps.upcoming().logits.item() == pytest.approx(4.3138, abs=1e-3)


@pytest.mark.parametrize(
    "query",
    ["steps=6", "steps=0.5", "steps=inf", "next=-1", "pixel=3", "pixel=100,0", "steps=0" + ",0" * MOST_STEPS],
)
def test_a_damaged_link_names_its_parameter(query):
    with pytest.raises(InputError, match=query.partition("=")[0]):
        opened(PAGE, query)
