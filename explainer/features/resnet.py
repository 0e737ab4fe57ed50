"""ResNet-18 in JAX, from its first convolution to the grid of features that its classifier would average.

The layers keep the names that they have in timm's file. The network is never trained here, only run.
"""

from collections.abc import Mapping

import jax
import jax.numpy as jnp
import numpy as np
from numpy.typing import NDArray

# Each layer is a kernel [height, width, channels in, channels out] and a bias [channels out].
Layers = dict[str, tuple[jax.Array, jax.Array]]

# What ImageNet's pictures averaged and how far they spread, in red, green and blue.
IMAGENET_MEAN = np.array([0.485, 0.456, 0.406], dtype=np.float32)
IMAGENET_SPREAD = np.array([0.229, 0.224, 0.225], dtype=np.float32)
BATCH_NORM_EPSILON = 1e-5


@jax.jit
def forward(layers: Layers, pictures: jax.Array | NDArray[np.uint8]) -> jax.Array:
    """Pictures uint8[n, 224, 224, 3] to features float32[n, 7, 7, 512]."""
    return maps_on_the_way(layers, pictures)[-1]


def maps_on_the_way(layers: Layers, pictures: jax.Array | NDArray[np.uint8]) -> list[jax.Array]:
    """The maps after the first layer, and after each of the four stages of four layers."""

    def convolve(name: str, x: jax.Array, stride: int = 1) -> jax.Array:
        kernel, bias = layers[name]
        margin = kernel.shape[0] // 2
        return bias + jax.lax.conv_general_dilated(
            x, kernel, (stride, stride), [(margin, margin)] * 2, dimension_numbers=("NHWC", "HWIO", "NHWC")
        )

    x = (jnp.asarray(pictures, jnp.float32) / 255 - IMAGENET_MEAN) / IMAGENET_SPREAD
    maps = [jax.nn.relu(convolve("conv1", x, stride=2))]
    x = _max_pool(maps[0])
    for stage in (1, 2, 3, 4):
        for block in (0, 1):
            name = f"layer{stage}.{block}"
            halves = stage > 1 and block == 0
            change = jax.nn.relu(convolve(f"{name}.conv1", x, stride=2 if halves else 1))
            change = convolve(f"{name}.conv2", change)
            # The "residual" idea: a block only adds a change to what it was given.
            kept = convolve(f"{name}.downsample.0", x, stride=2) if halves else x
            x = jax.nn.relu(kept + change)
        maps.append(x)
    return maps


def layers_from(tensors: Mapping[str, NDArray]) -> Layers:
    """Arrange timm's tensors for `forward`.

    A finished network's batch normalisation only scales and shifts each channel, so it is folded into
    the convolution before it.
    """
    layers = {}
    for key, kernel in tensors.items():
        if kernel.ndim != 4:
            continue
        name = key.removesuffix(".weight")
        norm = name.replace("conv", "bn").replace("downsample.0", "downsample.1")
        scale = tensors[f"{norm}.weight"] / np.sqrt(tensors[f"{norm}.running_var"] + BATCH_NORM_EPSILON)
        bias = tensors[f"{norm}.bias"] - tensors[f"{norm}.running_mean"] * scale
        layers[name] = (jax.device_put(kernel.transpose(2, 3, 1, 0) * scale), jax.device_put(bias))
    return layers


def _max_pool(x: jax.Array) -> jax.Array:
    """The largest value in each 3×3 window, at every second position."""
    margins = ((0, 0), (1, 1), (1, 1), (0, 0))
    return jax.lax.reduce_window(x, -jnp.inf, jax.lax.max, (1, 3, 3, 1), (1, 2, 2, 1), margins)
