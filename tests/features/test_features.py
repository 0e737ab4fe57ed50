# ruff: noqa: F811 (fixtures are imported, then named as arguments)
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import load_file

from explainer import features
from explainer.errors import InputError
from explainer.models.explaining import explain, explain_features
from explainer.models.model import Model
from explainer.models.shipped import features_model
from explainer.pictures.opening import open_picture
from tests.network import network, network_dir  # noqa: F401

TIMM = load_file(Path(__file__).parent / "timm_reference" / "features.safetensors")
PICTURES = TIMM["mosaics"].repeat(10, axis=1).repeat(10, axis=2)


def test_features_match_timm(network):
    maps = np.stack([features.feature_map(picture) for picture in PICTURES])
    assert maps.shape == (3, 7, 7, 512) and maps.dtype == np.float32 and maps.max() > 1
    np.testing.assert_allclose(maps[..., ::8], TIMM["every_eighth_channel"], rtol=0, atol=1e-3)
    np.testing.assert_allclose([features.pool(each) for each in maps], TIMM["pooled"], rtol=0, atol=1e-3)


def test_warming_up_loads_the_network_in_one_background_thread(network):
    code = (
        "import sys, threading; from explainer import features; features.warm_up(); features.warm_up();"
        "main, background = threading.enumerate(); background.join(); assert 'jax' in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_threads_get_the_same_answers(network):
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(features.feature_map, [*PICTURES, *PICTURES]))
    np.testing.assert_array_equal(together, 2 * [features.feature_map(picture) for picture in PICTURES])


@given(st.integers(0, 2**32 - 1), st.integers(0, 2))
def test_the_evidence_map_and_the_bias_sum_to_the_logit(seed, unit):
    generator = np.random.default_rng(seed)
    grid = generator.exponential(size=(7, 7, 512)).astype(np.float32)
    model = Model(
        ("a", "b", "c"), "features", None, generator.normal(size=(512, 3)), generator.normal(size=3)
    )
    evidence = explain_features(model, grid).maps[unit]
    logit = model.logits([features.pool(grid)])[0, unit]
    assert evidence.sum() + model.bias[unit] == pytest.approx(logit, abs=1e-5)
    assert evidence[2, 5] == pytest.approx(
        sum(map(float, grid[2, 5] * model.weights[:, unit])) / 49, abs=1e-5
    )


def test_the_shipped_head_scores_what_it_says_on_the_test_pictures(network, shared_data):
    head, folder = features_model(), shared_data / "horses-or-humans" / "validation"
    assert head.weights.size + head.bias.size == 513 and head.labels == ("horse", "human")
    logits = {
        name: np.array([explain(head, open_picture(file)).logits for file in (folder / name).glob("*.png")])
        for name in ("horses", "humans")
    }
    correct = (logits["horses"] <= 0).sum() + (logits["humans"] > 0).sum()
    assert correct == head.about["test_correct"] >= 0.99 * 256


def test_without_the_network_the_message_says_how_to_get_it():
    with pytest.raises(InputError, match=r"47 MB.*--download-network"):
        features.feature_map(PICTURES[0])


@pytest.mark.parametrize("picture", [np.zeros((224, 224, 3), np.uint8), np.zeros((300, 300, 3))])
def test_an_unopened_picture_is_refused(picture):
    with pytest.raises(InputError, match="open_picture"):
        features.feature_map(picture)
