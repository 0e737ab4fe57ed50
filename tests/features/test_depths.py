# ruff: noqa: F811 (fixtures are imported, then named as arguments)
import jax
import numpy as np
import pytest

from explainer import features
from explainer.features import resnet
from explainer.features.depths import DEPTHS, TEST_SKETCH, stored_maps
from explainer.pictures.sets import picture_set
from tests.network import network, network_dir  # noqa: F401

HORSE = picture_set("sketches").test.picture(TEST_SKETCH)


def test_the_shipped_maps_and_their_feature_are_the_networks_own(network):
    (glows, feature), layers = stored_maps(), features.layers()
    found = jax.jit(resnet.maps_on_the_way)(layers, features.network_input(HORSE)[np.newaxis])
    for depth, glow, maps in zip(DEPTHS, glows, found, strict=True):
        assert maps.shape == (1, depth.map_side, depth.map_side, depth.map_count)
        name = "conv1" if depth.layer == 1 else f"layer{depth.layer // 4}.1.conv2"
        assert layers[name][0].shape == (*depth.filter_shape, depth.map_count)
        shown = np.asarray(maps[0, ..., depth.channel])
        np.testing.assert_allclose(glow, 255 * shown / shown.max(), rtol=0, atol=0.51)
    assert feature == pytest.approx(shown.mean(), abs=1e-4)


def test_a_window_holds_exactly_the_pixels_that_reach_its_place(network):
    """A place is NaN if any pixel that it sees is. So spoil all outside the window, and then its corners."""
    layers, run = features.layers(), jax.jit(resnet.maps_on_the_way)
    for at, depth in enumerate(DEPTHS):
        rows, columns = depth.window
        picture = np.full((1, 224, 224, 3), np.nan, np.float32)
        picture[0, rows, columns] = 0
        assert np.isfinite(run(layers, picture)[at][0][depth.place]).all()
        for corner in ((rows.start, columns.start), (rows.stop - 1, columns.stop - 1)):
            picture = np.zeros_like(picture)
            picture[0][corner] = np.nan
            assert np.isnan(run(layers, picture)[at][0][depth.place]).all()
