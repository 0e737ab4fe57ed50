"""Learned features: what a pretrained ResNet-18 finds in a picture, as inputs for the one-layer model.

JAX is imported, and the network loaded, for the first picture.
"""

import threading
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from explainer.downloads import network
from explainer.errors import InputError
from explainer.jax_support import has_jax, require_jax
from explainer.pictures.preparing import FULL_SIDE, Picture
from explainer.pictures.resizing import resize

if TYPE_CHECKING:
    from explainer.features.resnet import Layers

NETWORK_SIDE = 224
GRID_SIDE = 7
FEATURE_COUNT = 512

_loading = threading.Lock()
_first_warm_up = threading.Lock()


def is_available() -> bool:
    """Whether features can be found now: JAX is installed and the network is downloaded."""
    return has_jax() and network.is_ready()


def warm_up() -> None:
    """Load JAX and the network in the background, once, so that the first visitor to ask need not wait."""
    if is_available() and _first_warm_up.acquire(blocking=False):
        threading.Thread(target=feature_map, args=[np.zeros((FULL_SIDE, FULL_SIDE, 3), np.uint8)]).start()


def feature_map(picture: Picture) -> NDArray[np.float32]:
    """One picture uint8[300, 300, 3] to float32[7, 7, 512]: 512 features at each place of a 7×7 grid."""
    return run_network(network_input(picture))


def pool(feature_map: NDArray[np.float32]) -> NDArray[np.float32]:
    """Average each feature over the grid: [7, 7, 512] to [512]."""
    return feature_map.mean(axis=(0, 1), dtype=np.float64).astype(np.float32)


def network_input(picture: Picture) -> NDArray[np.uint8]:
    """The whole picture at the size that the network was trained on, uint8[224, 224, 3]."""
    picture = np.asarray(picture)
    if picture.dtype != np.uint8 or picture.shape != (FULL_SIDE, FULL_SIDE, 3):
        raise InputError(
            f"A picture must be uint8 [300, 300, 3], not {picture.dtype} {list(picture.shape)}. "
            "Open it with open_picture."
        )
    return resize(picture, NETWORK_SIDE)


def run_network(resized: NDArray[np.uint8]) -> NDArray[np.float32]:
    """The result of `network_input`, uint8[224, 224, 3], to its feature map, float32[7, 7, 512]."""
    require_jax("Finding learned features", "Use a model of pixels.")
    if not network.is_ready():
        raise InputError(
            f"Learned features need a pretrained network ({network.DOWNLOAD_MB} MB). Get it with "
            "`explainer classify --download-network`, or `explainer classify --network-from FOLDER`."
        )
    with _loading:
        forward = _loaded_network()
    # Always a batch of one: it is compiled once, and a picture's features never depend on its neighbours.
    return np.asarray(forward(resized[np.newaxis]))[0]


def layers() -> "Layers":
    """The downloaded network's kernels and biases."""
    from safetensors.numpy import load_file

    from explainer.features.resnet import layers_from

    return layers_from(load_file(network.weights_path()))


@cache
def _loaded_network() -> Callable:
    from explainer.features.resnet import forward

    return partial(forward, layers())
