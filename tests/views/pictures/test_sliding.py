from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explainer.features.filters import first_filters
from explainer.links import Link
from explainer.number_format import fixed
from explainer.views.pictures.state import PicturesState
from explainer.views.pictures.view import FILTER, edit, show
from tests.views.pictures.strategies import alterations, names, points


def values(query):
    return {name: each.value() for name, each in FILTER.quantities(FILTER.read(Link.parse(query))).items()}


@settings(max_examples=15)
@given(names, alterations, points, st.integers(1, 4))
def test_the_sum_at_a_place_adds_up_as_written(name, alteration, point, number):
    state = PicturesState(name, alteration=alteration, drawer="filter", point=point, filter=number)
    sliding, chosen = show(state)["sliding"], first_filters()[number - 1]
    products, bias, total = (Decimal(fixed(each).replace("−", "-")) for each in sliding["atPlace"].values())
    assert products + bias == total
    by_hand = (chosen.patches(state.altered)[sliding["place"]] * chosen.weights).sum()
    assert float(products) == pytest.approx(by_hand, abs=0.0101)


def test_the_patch_starts_at_the_strongest_place_and_moves_with_the_picture():
    still, moved = values("picture=sketches:test:2"), values("picture=sketches:test:2&right=-40")
    assert still["response"] == still["strongest"] == pytest.approx(moved["response"], rel=0.03)
    assert moved["unmoved_average"] == still["average"] != moved["average"]
    assert moved["average_change"] < 0.02
    assert (still["weights"], still["places"]) == (147, 12_544)


def test_another_filter_or_picture_goes_to_its_own_strongest_place():
    state = PicturesState("sketches:test:2", drawer="filter", point=(0, 299))
    assert show(state)["sliding"]["place"] == (111, 0)
    for message in ({"do": "filter", "number": 2}, {"do": "choose", "picture": "mug"}):
        changed = edit(state, message)
        its_map = first_filters()[changed.filter - 1].map(changed.altered)
        assert its_map[show(changed)["sliding"]["place"]] == np.max(its_map[2:-2, 2:-2])


def test_a_question_can_keep_the_average_back():
    data = FILTER.show(FILTER.read(Link.parse("right=40")), FILTER.without_results(FILTER.usual_parts))
    assert not {"now", "unmoved", "emptyAverage"} & data["sliding"].keys()
