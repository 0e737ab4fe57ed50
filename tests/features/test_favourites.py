# ruff: noqa: F811 (fixtures are imported, then named as arguments)
import numpy as np
import pytest

from explainer import features
from explainer.features.favourites import Favourite, favourites, find_favourites
from explainer.pictures.sets import picture_set
from tests.network import network, network_dir  # noqa: F401


def test_each_picture_gives_its_strongest_place_and_a_silent_one_gives_none():
    maps = np.zeros((5, 7, 7, 2), np.float32)
    maps[3, 1, 6, 0], maps[3, 2, 2, 0], maps[0, 4, 5, 0] = 9, 8, 2
    assert find_favourites(maps).tolist() == [[[3, 1, 6], [0, 4, 5], [-1] * 3, [-1] * 3], [[-1] * 3] * 4]


@pytest.mark.parametrize(("row", "column", "corner"), [(0, 6, (0, 180)), (3, 2, (90, 47))])
def test_a_patch_surrounds_its_place_and_stays_inside_the_picture(row, column, corner):
    coordinates = np.moveaxis(np.indices((300, 300)), 0, -1)
    patch = Favourite(0, row, column).cut_from(coordinates)
    assert (patch.shape[:2], tuple(patch[0, 0])) == ((120, 120), corner)


@pytest.mark.parametrize("set_name", ["sketches", "real"])
def test_the_shipped_patches_are_where_the_network_fires_most(set_name, network, request, monkeypatch):
    with monkeypatch.context() as patch:
        if set_name == "real":
            patch.setenv("EXPLAINER_DATA_DIR", str(request.getfixturevalue("real_data_dir")))
        split = picture_set(set_name).train
    listed = {feature: favourites(set_name, feature) for feature in (112, 475)}
    numbers = {
        *range(0, len(split), len(split) // 5),
        *(each.picture for own in listed.values() for each in own),
    }
    maps = {number: features.feature_map(split.picture(number)) for number in numbers}
    for feature, own in listed.items():
        peaks = sorted((each[..., feature].max() for each in maps.values()), reverse=True)
        assert [maps[each.picture][each.row, each.column, feature] for each in own] == peaks[:4]
