import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer import InputError
from explainer.inspection.names import Place, browsing_order, named_picture
from explainer.inspection.state import MODELS, Inspection
from explainer.inspection.weighing import weigh_pixels
from explainer.links import Link
from explainer.models.shipped import pixel_model
from explainer.pictures.alterations import Alteration
from explainer.pictures.preparing import SIDES

shifts = st.integers(-300, 300)
alterations = st.builds(
    Alteration,
    shifts,
    shifts,
    st.booleans(),
    st.integers(-255, 255),
    st.sampled_from([None, (0, 5, 100, 300)]),
)
names = st.sampled_from(["mug", "empty", "upload", "sketches:train:399", "real:test:17"])


@given(st.builds(Inspection, names, st.sampled_from(SIDES), st.sampled_from(MODELS), alterations))
def test_the_state_survives_its_link(inspection):
    assert Inspection.from_link(Link(inspection.to_link())) == inspection


def test_a_published_link_keeps_its_meaning():
    link = Link.parse(
        "picture=sketches:test:5&side=15&model=features&right=-4&down=6&mirror=1&brighten=20&blank=1,2,3,4"
    )
    assert Inspection.from_link(link) == Inspection(
        "sketches:test:5", 15, "features", Alteration(-4, 6, True, 20, (1, 2, 3, 4))
    )


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("picture=zebra", "“picture” should be"),
        ("picture=sketches:test:256", "0 to 255"),
        ("side=7", "“side” should be one of"),
        ("blank=1,2,3", "four whole numbers"),
        ("blank=9,2,3,4", "right"),
        ("brighten=1.5", "whole number"),
    ],
)
def test_a_damaged_link_names_what_is_wrong(query, cause):
    with pytest.raises(InputError, match=cause):
        Inspection.from_link(Link.parse(query))


@pytest.mark.parametrize("side", SIDES)
def test_the_weighing_is_the_tutorials_arithmetic(side):
    model, picture, block = pixel_model(side), named_picture("sketches:test:3"), 300 // side
    inputs = picture.reshape(side, block, side, block, 3).mean((1, 3)).ravel() / 127.5 - 1
    logit = float(inputs @ model.weights[:, 0] + model.bias[0])
    weighing = weigh_pixels(model, picture)
    assert weighing.logit == pytest.approx(logit, abs=1e-5)
    assert weighing.human_share == pytest.approx(1 / (1 + math.exp(-logit)), abs=1e-5)
    assert weighing.label == ("human" if logit > 0 else "horse")


def test_browsing_reaches_every_real_picture_once(real_data_dir, monkeypatch):
    monkeypatch.setenv("EXPLAINER_DATA_DIR", str(real_data_dir))
    order = browsing_order(Place("real", "train", 0))
    assert np.sort([place.index for place in order]).tolist() == list(range(1027))
    assert [place.label for place in order[:4]] == ["horse", "human"] * 2
