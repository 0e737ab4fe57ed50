from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explainer.features.favourites import favourites
from explainer.models.explaining import explain_features
from explainer.models.shipped import features_model
from explainer.views.pictures.strongest import strongest_features


def written(text):
    return Decimal(text.replace("−", "-"))


def shown_for(feature_map, name=None):
    return strongest_features(explain_features(features_model(), feature_map), feature_map, name)


@settings(max_examples=20)
@given(st.integers(0, 1000))
def test_the_three_pushed_the_verdict_most_and_their_products_hold_as_written(seed):
    feature_map = (np.random.default_rng(seed).exponential(size=512) * np.ones((7, 7, 1))).astype(np.float32)
    model, found = features_model(), shown_for(feature_map)
    pushes = feature_map[0, 0].astype(float) * model.weights[:, 0]
    sign, verdict = (1, "human") if pushes.sum() + model.bias[0] > 0 else (-1, "horse")
    assert [sign * pushes[each["number"]] for each in found["shown"]] == sorted(sign * pushes)[:-4:-1]
    for each in found["shown"]:
        assert each["toward"] == verdict
        assert abs(written(each["average"]) * written(each["weight"]) - written(each["push"])) <= 0.00501
        assert not each["patches"]
    total = sum(written(each["push"]) for each in [*found["shown"], found["others"]])
    assert float(total) == pytest.approx(pushes.sum(), abs=0.00501)


def test_a_picture_is_never_its_own_patch():
    feature_map = np.zeros((7, 7, 512), np.float32)
    feature_map[..., 475] = 1
    first, *rest = (each.picture for each in favourites("sketches", 475))
    strongest = shown_for(feature_map, f"sketches:train:{first}")["shown"][0]
    assert [patch["title"] for patch in strongest["patches"]] == [f"training sketch {each}" for each in rest]
