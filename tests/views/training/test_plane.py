from functools import reduce

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer import InputError
from explainer.number_format import fixed
from explainer.pictures.sets import picture_set
from explainer.views.common.page import Page
from explainer.views.training.plane.figures import SKETCHES, figures, measure
from explainer.views.training.plane.state import RATE, PlaneState
from explainer.views.training.plane.view import edit, show
from tests.objax_steps import objax_steps
from tests.views.visiting import opened, reopened

planes = st.builds(PlaneState, st.tuples(*[st.floats(-20, 20)] * 3), st.integers(0, 19))

PAGE = Page(PlaneState, show, edit)


def test_a_figure_is_measured_without_its_shadow():
    picture = np.full((300, 300, 3), 255, np.uint8)
    picture[250:260, 10:290] = 225
    picture[30:250, 100:150] = (255, 120, 255)
    figure = measure(picture, 1)
    assert (figure.left, figure.top, figure.width, figure.height) == (100, 30, 50, 220)
    assert figure.inputs == (-1.5, 0.2)


def test_the_pictures_are_the_first_on_white_that_do_not_hide_each_other():
    sketches, kept = picture_set("sketches").train, {}
    for index in range(max(SKETCHES) + 1):
        new = measure(sketches.picture(index), sketches.labels[index])
        is_on_white = (new.picture[::299, ::299] == 255).all()
        is_clear = all(
            max(abs(new.width - old.width), abs(new.height - old.height)) >= 16 for old in kept.values()
        )
        if is_on_white and is_clear and sum(old.true_class == new.true_class for old in kept.values()) < 10:
            kept[index] = new
    assert tuple(kept) == SKETCHES


def test_the_line_equals_objaxs_after_the_same_steps_and_ends_with_no_mistake():
    batch = [figure.inputs for figure in figures()], [figure.true_class for figure in figures()]
    *_, expected = objax_steps([[1.0], [2.0]], [0.0], [batch] * 12, RATE)
    plane = reduce(lambda before, _: before.stepped(), range(12), PlaneState())
    assert plane.line == pytest.approx([*expected.weights.flat, *expected.bias], abs=1e-5)
    assert (PlaneState().mistakes(), plane.mistakes()) == (8, 0)


@given(planes)
def test_every_step_lowers_the_loss(plane):
    assert plane.stepped().loss() < plane.loss()


@given(planes)
def test_the_logit_adds_up_as_written(plane):
    answer = show(plane)["answer"]
    first, second, bias = (round(value, answer["places"]) for value in plane.line)
    width, height = figures()[plane.point].inputs
    by_hand = first * width + second * height + bias
    assert by_hand == pytest.approx(
        float(fixed(answer["logits"][plane.point]).replace("−", "-")), abs=0.0050001
    )


def test_a_picture_exactly_on_the_line_is_a_horse():
    assert figures()[0].inputs == (0.3, 0.36)
    assert PlaneState((0.1, 1.0, -0.39)).are_right()[0]
    assert not PlaneState((0.1, 1.0, -0.38)).are_right()[0]


def test_the_pictures_alone_give_no_line_away():
    data = show(PlaneState(), parts=())
    assert (len(data["figures"]), data["line"], data["answer"]) == (20, None, None)


@given(planes)
def test_a_state_survives_its_link(plane):
    assert reopened(PAGE, edit(plane, {"do": "step"})) == plane.stepped()


def test_a_line_at_the_limit_still_opens():
    assert show(opened(PAGE, "line=1000,-1000,1000"))["answer"]["loss"] > 100


@pytest.mark.parametrize("query", ["line=1,2", "line=1,2,inf", "line=1,2,1001", "point=20"])
def test_a_damaged_link_names_its_parameter(query):
    with pytest.raises(InputError, match=query.partition("=")[0]):
        opened(PAGE, query)
