"""From a picture to the numbers that the model reads: average blocks, flatten, rescale."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainer.errors import InputError

Picture = NDArray[np.uint8]  # [300, 300, 3]: rows, columns, then red, green and blue
Inputs = NDArray[np.float32]  # [n, side * side * 3], each from -1 to 1

FULL_SIDE = 300
SIDES = (100, 50, 30, 15, 10, 5)  # the sizes that the app offers, in pixels a side
USUAL_DOWNSCALES = tuple(FULL_SIDE // side for side in SIDES)
DOWNSCALES = tuple(factor for factor in range(1, FULL_SIDE + 1) if FULL_SIDE % factor == 0)


def prepare(pictures: ArrayLike, downscale: int = 3) -> Inputs:
    """Turn pictures [n, 300, 300, 3] into inputs [n, side * side * 3], where side = 300 / downscale.

    >>> prepare(np.full((2, 300, 300, 3), 255), downscale=300).tolist()
    [[1.0, 1.0, 1.0], [1.0, 1.0, 1.0]]
    """
    return inputs_from_sums(block_sums(pictures, downscale), downscale)


def block_sums(pictures: ArrayLike, downscale: int) -> NDArray[np.number]:
    """The sum of each downscale × downscale block, [n, side, side, 3]. Exact for uint8 pictures."""
    side = side_after(downscale)
    pixels = _checked_pictures(pictures)
    count, size = len(pixels), int(downscale)
    wide_enough = np.min_scalar_type(255 * size**2) if pixels.dtype == np.uint8 else np.dtype(np.float64)
    # Adding whole slices is many times faster than one sum over two short axes.
    rows = pixels.reshape(count, side, size, FULL_SIDE * 3).sum(axis=2, dtype=wide_enough)
    return np.einsum("nrcbk->nrck", rows.reshape(count, side, side, size, 3))


def inputs_from_sums(sums: NDArray[np.number], downscale: int) -> Inputs:
    """Flatten block sums in row, column, channel order, and map a mean of 0..255 to -1..1."""
    flat = sums.reshape(len(sums), side_after(downscale) ** 2 * 3)
    inputs = np.divide(flat, 127.5 * int(downscale) ** 2, dtype=np.float32)
    inputs -= 1
    return inputs


def side_after(downscale: Any) -> int:
    """How many pixels a side are left after downscaling."""
    whole = isinstance(downscale, int | np.integer) and not isinstance(downscale, bool)
    if not whole or downscale not in DOWNSCALES:
        raise InputError(
            f"The downscale must be a whole number that divides {FULL_SIDE}, not {downscale!r}. "
            f"Choose one of {', '.join(map(str, DOWNSCALES))}."
        )
    return FULL_SIDE // int(downscale)


def _checked_pictures(pictures: ArrayLike) -> NDArray[np.number]:
    try:
        pixels = np.asarray(pictures)
    except ValueError:
        raise InputError("The pictures differ in shape. Open each with open_picture first.") from None
    if pixels.dtype.kind not in "uif":
        raise InputError("Pictures must be arrays of numbers. Open a file with open_picture first.")
    if pixels.shape[1:] != (FULL_SIDE, FULL_SIDE, 3):
        single = pixels.shape == (FULL_SIDE, FULL_SIDE, 3)
        advice = "Put a single picture in a list." if single else "Open each with open_picture first."
        raise InputError(f"Pictures must have shape [n, 300, 300, 3], not {list(pixels.shape)}. {advice}")
    if pixels.dtype != np.uint8 and pixels.size and not 0 <= pixels.min() <= pixels.max() <= 255:
        raise InputError(
            f"Pixels must be from 0 to 255, but these run from {pixels.min()} to {pixels.max()}. "
            "Give the pictures as open_picture returns them."
        )
    return pixels
