# ruff: noqa: F811 (fixtures are imported, then named as arguments)
import jax
import numpy as np
import pytest
from PIL import Image
from safetensors.numpy import load_file

from explainer.downloads.network import weights_path
from explainer.features.filters import CHANNELS, first_filters
from explainer.pictures.alterations import Alteration, alter
from explainer.pictures.sketches import draw_sketch
from tests.network import network, network_dir  # noqa: F401

NOISE = np.random.default_rng(0).integers(0, 256, (300, 300, 3), dtype=np.uint8)


def first_layer(tensors, picture):
    """conv1, bn1 and ReLU straight from timm's file, with nothing folded: [64, 112, 112]."""
    resized = np.asarray(Image.fromarray(picture).resize((224, 224), Image.Resampling.BICUBIC))
    inputs = ((resized / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]).astype(np.float32)
    sums = jax.lax.conv_with_general_padding(
        inputs.transpose(2, 0, 1)[None], tensors["conv1.weight"], (2, 2), [(3, 3), (3, 3)], None, None
    )[0]
    mean, variance, scale, shift = (
        tensors[f"bn1.{name}"][:, None, None] for name in ("running_mean", "running_var", "weight", "bias")
    )
    return np.maximum((sums - mean) / np.sqrt(variance + 1e-5) * scale + shift, 0)


@pytest.mark.parametrize("picture", [draw_sketch("horse", 1), NOISE], ids=["sketch", "noise"])
def test_each_map_is_the_networks_own_first_layer(network, picture):
    expected = first_layer(load_file(weights_path()), picture)
    for each, channel in zip(first_filters(), CHANNELS, strict=True):
        assert expected[channel].max() > 1
        np.testing.assert_allclose(each.map(picture), expected[channel], rtol=0, atol=1e-4)


@pytest.mark.parametrize("each", first_filters(), ids=CHANNELS)
def test_moving_a_horse_moves_the_map_and_leaves_its_average_nearly_alone(each):
    horse = alter(draw_sketch("horse", 100_002, "white"), Alteration(shift_x=-40))
    before, after = each.map(horse), each.map(alter(horse, Alteration(shift_x=30)))
    # Most of an average is the bias, so the change is held against what the horse adds to an empty picture.
    of_the_horse = before.mean() - each.map(np.full_like(horse, 255)).mean()
    assert abs(after.mean() - before.mean()) < 0.05 * of_the_horse
    assert np.abs(after - before).mean() > of_the_horse
