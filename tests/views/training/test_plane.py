from decimal import Decimal
from functools import reduce

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer import InputError
from explainer.number_format import fixed
from explainer.pictures.figures import SKETCHES, measure, twenty_points
from explainer.pictures.sets import picture_set
from explainer.views.common.page import Page
from explainer.views.training.plane.state import RATE, PlaneState
from explainer.views.training.plane.view import edit, show
from tests.objax_steps import objax_steps
from tests.views.visiting import opened, reopened

planes = st.builds(PlaneState, st.tuples(*[st.floats(-20, 20)] * 3), st.integers(0, 19))

PAGE = Page(PlaneState, show, edit)


def written(text):
    return Decimal(text.replace("−", "-"))


def test_a_figure_is_measured_without_its_shadow():
    picture = np.full((300, 300, 3), 255, np.uint8)
    picture[250:260, 10:290] = 225
    picture[30:250, 100:150] = (255, 120, 255)
    figure = measure(picture, 1)
    assert (figure.left, figure.top, figure.width, figure.height) == (100, 30, 50, 220)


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
    batch = twenty_points()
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
    width, height = twenty_points()[0][plane.point]
    by_hand = first * width + second * height + bias
    assert by_hand == pytest.approx(
        float(fixed(answer["logits"][plane.point]).replace("−", "-")), abs=0.0050001
    )


def test_a_picture_exactly_on_the_line_is_a_horse():
    assert twenty_points()[0][0].tolist() == [0.3, 0.36]
    assert show(PlaneState((0.1, 1.0, -0.39)))["answer"]["areRight"][0]
    assert not show(PlaneState((0.1, 1.0, -0.38)))["answer"]["areRight"][0]


@given(planes)
def test_each_number_plus_its_change_is_the_next_one_as_written(plane):
    answer = show(plane)["answer"]
    rows = zip(plane.line, answer["changes"], plane.lines_to_come(1)[1], answer["stepPlaces"], strict=True)
    for value, change, after, places in rows:
        by_hand = written(fixed(value, places)) + written(fixed(change, places))
        assert by_hand == written(fixed(after, places))


def test_playing_is_so_many_steps():
    played = edit(PlaneState(), {"do": "play", "steps": 12})
    assert played.line == pytest.approx(
        reduce(lambda plane, _: plane.stepped(), range(12), PlaneState()).line, abs=1e-5
    )
    assert played.line == pytest.approx(show(PlaneState())["linesToCome"][12], abs=1e-6)


def test_a_moved_picture_has_new_inputs_and_the_steps_learn_from_them():
    plane = reopened(PAGE, edit(PlaneState(), {"do": "move", "index": 3, "size": [90, 120]}))
    inputs, true_classes = twenty_points()
    inputs[3] = -1.1, -0.8
    (expected,) = objax_steps([[1.0], [2.0]], [0.0], [(inputs, true_classes)], RATE)
    assert plane.to_link() == {"point": "3", "moved": "3,90,120"}
    assert plane.stepped().line == pytest.approx([*expected.weights.flat, *expected.bias], abs=1e-5)


def test_the_pictures_alone_give_no_line_away():
    data = show(PlaneState(), parts=())
    assert (len(data["figures"]), data["line"], data["answer"]) == (20, None, None)


@given(planes)
def test_a_state_survives_its_link(plane):
    assert reopened(PAGE, edit(plane, {"do": "step"})) == plane.stepped()


@pytest.mark.parametrize("line", ["1000,-1000,1000", "-1000,1000,0"])
def test_a_line_at_the_limit_still_opens(line):
    assert show(opened(PAGE, f"line={line}"))["answer"]["loss"] > 1


@pytest.mark.parametrize(
    "query",
    [
        "line=1,2",
        "line=1,2,inf",
        "line=1,2,1001",
        "point=20",
        "moved=1,100",
        "moved=20,100,100",
        "moved=1,100,9",
        "moved=1.5,100,100",
        "moved=1,inf,100",
    ],
)
def test_a_damaged_link_names_its_parameter(query):
    with pytest.raises(InputError, match=query.partition("=")[0]):
        opened(PAGE, query)
