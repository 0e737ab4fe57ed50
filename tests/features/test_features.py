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

from explainer.errors import InputError
from explainer.models import features
from explainer.models.features_head import safe_rate
from explainer.models.model import Model
from explainer.pictures.opening import open_picture
from tests.network import network, network_dir  # noqa: F401

TIMM = load_file(Path(__file__).parent / "timm_reference" / "features.safetensors")
PICTURES = TIMM["mosaics"].repeat(10, axis=1).repeat(10, axis=2)


def test_features_match_timm(network):
    maps = np.stack([features.feature_map(picture) for picture in PICTURES])
    assert maps.shape == (3, 7, 7, 512) and maps.dtype == np.float32 and maps.max() > 1
    np.testing.assert_allclose(maps[..., ::8], TIMM["every_eighth_channel"], rtol=0, atol=1e-3)
    fractions = []
    pooled = features.pooled_features(PICTURES, lambda fraction, _: fractions.append(fraction))
    np.testing.assert_allclose(pooled, TIMM["pooled"], rtol=0, atol=1e-3)
    assert fractions == [1 / 3, 2 / 3, 1]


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
    evidence = features.evidence_map(model, grid, unit)
    logit = model.logits([features.pool(grid)])[0, unit]
    assert evidence.sum() + model.bias[unit] == pytest.approx(logit, abs=1e-5)
    assert evidence[2, 5] == pytest.approx(
        sum(map(float, grid[2, 5] * model.weights[:, unit])) / 49, abs=1e-5
    )


def test_the_shipped_head_scores_what_it_says_on_the_test_pictures(network, shared_data):
    head, folder = features.head(), shared_data / "horses-or-humans" / "validation"
    assert head.weights.size + head.bias.size == 513 and head.labels == ("horse", "human")
    logits = {
        name: head.logits(features.pooled_features([open_picture(f) for f in (folder / name).glob("*.png")]))
        for name in ("horses", "humans")
    }
    correct = (logits["horses"] <= 0).sum() + (logits["humans"] > 0).sum()
    assert correct == head.about["test_correct"] >= 0.99 * 256


@given(st.integers(0, 2**32 - 1), st.floats(0.01, 100))
def test_a_step_at_the_safe_rate_lowers_the_loss(seed, scale):
    generator = np.random.default_rng(seed)
    inputs = (scale * generator.exponential(size=(20, 6))).astype(np.float32)
    rows, labels = np.hstack([inputs, np.ones((20, 1))]), generator.integers(0, 2, 20)
    weights = safe_rate(inputs, units=1) * rows.T @ (labels - 0.5) / 20
    assert np.logaddexp(0, (1 - 2 * labels) * (rows @ weights)).mean() < np.log(2)


def test_without_the_network_the_message_says_how_to_get_it():
    with pytest.raises(InputError, match=r"47 MB.*--download-network"):
        features.feature_map(PICTURES[0])


@pytest.mark.parametrize("picture", [np.zeros((224, 224, 3), np.uint8), np.zeros((300, 300, 3))])
def test_an_unopened_picture_is_refused(picture):
    with pytest.raises(InputError, match="open_picture"):
        features.feature_map(picture)


def test_importing_is_light():
    code = (
        "import sys; from explainer.models import features; features.is_ready(); features.head(); "
        "sys.exit(bool({'jax', 'huggingface_hub'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
