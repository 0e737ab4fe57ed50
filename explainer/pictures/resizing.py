"""Bicubic resizing with NumPy alone, for the static site, which has no Pillow. The bytes equal Pillow's."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from explainer.pictures.preparing import FULL_SIDE, Picture

PRECISION_BITS = 22  # Pillow mixes pixels in whole numbers, with this many bits after the point


@dataclass(frozen=True, eq=False)
class Mixture:
    """Each new pixel of a row is a mixture of a few old ones."""

    sources: NDArray[np.int32]  # [side, a few]: which ones
    amounts: NDArray[np.int32]  # [side, a few]: how much of each, out of 2 ** PRECISION_BITS


def resize(picture: Picture, side: int) -> NDArray[np.uint8]:
    """uint8[300, 300, 3] to a smaller uint8[side, side, 3]: first across, then down."""
    narrower = _mix_rows(np.ascontiguousarray(picture.swapaxes(0, 1)), mixture(side))
    return _mix_rows(np.ascontiguousarray(narrower.swapaxes(0, 1)), mixture(side))


@cache
def mixture(side: int) -> Mixture:
    scale = FULL_SIDE / side
    centres = (np.arange(side)[:, np.newaxis] + 0.5) * scale
    sources = np.floor(centres - 2 * scale + 0.5) + np.arange(np.ceil(4 * scale))
    amounts = _cubic(np.abs(sources + 0.5 - centres) / scale) * ((sources >= 0) & (sources < FULL_SIDE))
    amounts *= 2**PRECISION_BITS / amounts.sum(axis=1, keepdims=True)
    return Mixture(sources.clip(0, FULL_SIDE - 1).astype(np.int32), np.rint(amounts).astype(np.int32))


def _cubic(distance: NDArray[np.float64]) -> NDArray[np.float64]:
    near = 1.5 * distance**3 - 2.5 * distance**2 + 1
    far = -0.5 * distance**3 + 2.5 * distance**2 - 4 * distance + 2
    return np.select([distance < 1, distance < 2], [near, far])


def _mix_rows(pixels: NDArray[np.uint8], mix: Mixture) -> NDArray[np.uint8]:
    total = np.full((len(mix.sources), *pixels.shape[1:]), 2 ** (PRECISION_BITS - 1), np.int32)  # rounds
    for sources, amounts in zip(mix.sources.T, mix.amounts.T, strict=True):
        total += pixels[sources] * amounts[:, np.newaxis, np.newaxis]
    return (total >> PRECISION_BITS).clip(0, 255).astype(np.uint8)
