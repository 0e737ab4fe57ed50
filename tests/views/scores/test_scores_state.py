import math
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer import InputError
from explainer.links import Link, href
from explainer.views.scores.arithmetic import divided_by_sum, loss, naive_softmax, readable_exponentials
from explainer.views.scores.state import LABELS, ScoresState
from explainer.views.scores.view import edit
from tests.views.scores.strategies import boards


def read(query):
    return ScoresState.from_link(Link.parse(query))


@given(boards())
def test_a_board_survives_its_link(board):
    assert read(href("", board.to_link()).removeprefix("./")) == board


@pytest.mark.parametrize(
    ("query", "board"),
    [
        ("", ScoresState((2.1, 0.4, -0.6, 0.8))),
        ("example=d", ScoresState((1.1, -0.2, 0.3, 1.1))),
        (
            "logits=1.1,-0.2,0.3,1.1&temperature=2",
            ScoresState((1.1, -0.2, 0.3, 1.1), LABELS, "watermelon", 2.0, opened=("settings",)),
        ),
        ("logits=0,1e-17&label=a&label=b&reference=b", ScoresState((0.0, 1e-17), ("a", "b"), "b")),
        ("logits=1,-inf,3", ScoresState((1.0, -math.inf, 3.0), ("class 0", "class 1", "class 2"), None)),
        (
            "example=B&reference=&pin=0.1,0.2,0.3,0.4",
            ScoresState((1, -0.4, 0, 0.9), LABELS, None, 1, (0.1, 0.2, 0.3, 0.4), opened=("settings",)),
        ),
    ],
)
def test_published_links_keep_their_meaning(query, board):
    assert read(query) == board


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("example=Z", "“example” should be one of A, B, D, E"),
        ("logits=1,x", "“logits” should be numbers"),
        ("logits=1,nan", "“logits” should be numbers"),
        ("logits=1,inf", "inf"),
        ("logits=1", "2 to 10 logits"),
        ("logits=" + ",".join("1" * 11), "2 to 10 logits"),
        ("temperature=0", "temperature"),
        ("logits=1,2&label=a", "2 logits but 1 labels"),
        ("logits=1,2&label=a&label=a", "used twice"),
        ("logits=1,2&label=a&label=" + "b" * 201, "Class 1 needs a name"),
        ("reference=teapot", "teapot"),
        ("pin=2,0,0,0", "pin"),
    ],
)
def test_a_damaged_link_names_what_is_wrong(query, cause):
    with pytest.raises(InputError, match=cause):
        read(query)


def test_the_limits_themselves_are_allowed():
    assert len(read("logits=" + ",".join("1" * 10)).labels) == 10
    assert len(read("logits=1,2&label=a&label=" + "b" * 200).labels[1]) == 200


def test_the_working_for_example_d():
    board = read("example=D")
    exponentials, shifted = readable_exponentials(board)
    assert not shifted
    assert exponentials.sum() == pytest.approx(8.18, abs=0.005)
    assert loss(board) == pytest.approx(-math.log(0.3673957227138336))
    assert divided_by_sum(board)[1] == pytest.approx(-0.2 / 2.3)


def test_the_naive_formula_overflows_where_the_stable_one_does_not():
    board = read("example=A").shifted(1000)
    assert all(math.isnan(share) for share in naive_softmax(board)[1])
    assert board.decide().share == pytest.approx(0.656849, abs=1e-6)
    assert readable_exponentials(board)[0].max() == 1


@given(st.tuples(*[st.floats(-8, 8)] * 4), st.sampled_from(LABELS), st.floats(0.5, 10))
def test_a_step_raises_the_true_class_lowers_the_rest_and_so_lowers_the_loss(logits, reference, temperature):
    board = ScoresState(logits, LABELS, reference, temperature)
    assert all(
        move >= 0 if label == reference else move < 0
        for label, move in zip(LABELS, board.moves(), strict=True)
    )
    assert sum(board.moves()) == pytest.approx(0, abs=1e-12)
    assert loss(board.stepped()) < loss(board) + 1e-12


def test_a_step_needs_a_true_class():
    with pytest.raises(InputError, match="Choose a true class"):
        read("reference=").stepped()


def test_all_the_other_classes_together_cannot_win():
    decision = read("logits=1,0,5&label=a&label=b&label=all+others&others=1").decide()
    assert decision.label == "a"
    assert decision.share == pytest.approx(math.e / (math.e + 1 + math.e**5))


def test_a_translated_class_keeps_its_drawing_wherever_it_moves():
    board = read("logits=1,2&label=Spiegelei&label=Tasse&reference=Tasse&drawings=fried-egg,mug")
    moved = edit(board, {"do": "set", "board": asdict(board) | {"labels": ["Tasse", "Katze"]}})
    assert [moved.drawing_of(label) for label in moved.labels] == ["mug", "other"]
    assert moved.to_link()["drawings"] == "mug,other"
    with pytest.raises(InputError, match="for each class"):
        read("logits=1,2&drawings=mug")
