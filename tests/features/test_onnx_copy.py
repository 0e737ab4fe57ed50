# ruff: noqa: F811 (fixtures are imported, then named as arguments)
import jax.numpy as jnp
import numpy as np
import onnx
import pytest
from onnx.reference import ReferenceEvaluator

from explainer import features
from explainer.features import resnet
from explainer.features.onnx_copy import WEIGHTS_NAME, onnx_copy
from explainer.pictures.sketches import draw_sketch
from tests.network import network, network_dir  # noqa: F401


def test_onnx_s_own_evaluator_finds_the_features_that_jax_does(network, tmp_path):
    for name, content in zip(("graph.onnx", WEIGHTS_NAME), onnx_copy(features.layers()), strict=True):
        (tmp_path / name).write_bytes(content)
    copy, picture = onnx.load(tmp_path / "graph.onnx"), draw_sketch("horse", 0)
    onnx.checker.check_model(copy, full_check=True)
    (found,) = ReferenceEvaluator(copy).run(None, {"pictures": features.network_input(picture)[np.newaxis]})
    np.testing.assert_allclose(found[0], features.feature_map(picture), atol=0.05)


def test_an_operation_with_no_translation_stops_the_build(monkeypatch):
    monkeypatch.setattr(resnet, "forward", lambda layers, pictures: jnp.tanh(pictures.astype(jnp.float32)))
    with pytest.raises(NotImplementedError, match="tanh"):
        onnx_copy({})
