"""Many small pictures side by side in one file, for thumbnails.js to cut up."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from explainer.pictures.sets import Split
from explainer.views.common.files import File
from explainer.views.common.page import Data

_COLUMNS = 16
_DOWNSCALE, _SIDE = 3, 100


@lru_cache(maxsize=12)
def thumbnail_grid(split: Split, indices: Sequence[int]) -> Data:
    """`indices` is a range or a tuple."""
    columns = min(_COLUMNS, len(indices))
    rows = math.ceil(len(indices) / columns)
    tiles = np.zeros((rows * columns, _SIDE * _SIDE * 3), dtype=np.uint8)
    tiles[: len(indices)] = np.rint((split.inputs(_DOWNSCALE)[list(indices)] + 1) * 127.5)
    pixels = tiles.reshape(rows, columns, _SIDE, _SIDE, 3).swapaxes(1, 2).reshape(rows * _SIDE, -1, 3)
    return {
        "file": File.of_thumbnail(pixels),
        "columns": columns,
        "rows": rows,
        "trueClasses": split.labels[list(indices)].tolist(),
    }
