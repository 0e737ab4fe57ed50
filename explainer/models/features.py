"""Learned features: what a pretrained ResNet-18 finds in a picture, as inputs for one linear unit.

JAX is imported, and the network loaded, when the first picture is asked about.
"""

import threading
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from safetensors.numpy import load_file

from explainer.downloads import Progress
from explainer.errors import InputError
from explainer.models.files import load_model
from explainer.models.model import Model
from explainer.models.resnet_weights import (
    DOWNLOAD_MB,
    download,
    import_from,
    is_ready,
    weights_path,
)
from explainer.paths import ASSETS

__all__ = [
    "DOWNLOAD_MB",
    "download",
    "evidence_map",
    "feature_map",
    "head",
    "import_from",
    "is_ready",
    "network_input",
    "pool",
    "pooled_features",
    "run_network",
    "weights_path",
]

NETWORK_SIDE = 224
GRID_SIDE = 7
FEATURE_COUNT = 512
HEAD_FILE = ASSETS / "models" / "features.safetensors"

_loading = threading.Lock()


def feature_map(picture: NDArray[np.uint8]) -> NDArray[np.float32]:
    """One picture uint8[300, 300, 3] to float32[7, 7, 512]: 512 features at each place of a 7×7 grid."""
    return run_network(network_input(picture))


def run_network(resized: NDArray[np.uint8]) -> NDArray[np.float32]:
    """The result of `network_input`, uint8[224, 224, 3], to its feature map, float32[7, 7, 512]."""
    if not is_ready():
        raise InputError(
            f"Learned features need a pretrained network ({DOWNLOAD_MB} MB). Get it with "
            "`explainer classify --download-network`, or `explainer classify --network-from FOLDER`."
        )
    with _loading:
        network = _network()
    # Always a batch of one: it is compiled once, and a picture's features never depend on its neighbours.
    return np.asarray(network(resized[np.newaxis]))[0]


def pool(feature_map: NDArray[np.float32]) -> NDArray[np.float32]:
    """Average each feature over the grid: [7, 7, 512] to [512]."""
    return feature_map.mean(axis=(0, 1), dtype=np.float64).astype(np.float32)


def pooled_features(
    pictures: Sequence[NDArray[np.uint8]] | NDArray[np.uint8], progress: Progress | None = None
) -> NDArray[np.float32]:
    """Pictures uint8[n, 300, 300, 3] to the inputs of a features model, float32[n, 512]."""
    rows = np.empty((len(pictures), FEATURE_COUNT), dtype=np.float32)
    for index, picture in enumerate(pictures):
        rows[index] = pool(feature_map(picture))
        if progress:
            progress((index + 1) / len(rows), f"Finding features: picture {index + 1:,} of {len(rows):,}")
    return rows


@cache
def head() -> Model:
    """The shipped horse-or-human unit: 512 weights and a bias."""
    return load_model(HEAD_FILE)


def evidence_map(model: Model, feature_map: NDArray[np.float32], unit: int = 0) -> NDArray[np.float64]:
    """What each place of the grid adds to one unit's logit, float64[7, 7]. Their sum plus the bias is it.

    Averaging and weighting are both sums, so they can swap: weight each place first, then average.
    """
    return feature_map.astype(np.float64) @ model.weights[:, unit].astype(np.float64) / GRID_SIDE**2


def network_input(picture: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The whole picture at the size that the network was trained on, uint8[224, 224, 3]."""
    picture = np.asarray(picture)
    if picture.dtype != np.uint8 or picture.shape != (300, 300, 3):
        raise InputError(
            f"A picture must be uint8 [300, 300, 3], not {picture.dtype} {list(picture.shape)}. "
            "Open it with open_picture."
        )
    return np.asarray(Image.fromarray(picture).resize((NETWORK_SIDE,) * 2, Image.Resampling.BICUBIC))


@cache
def _network() -> Callable:
    from explainer.models import resnet

    return partial(resnet.forward, resnet.layers_from(load_file(weights_path())))
