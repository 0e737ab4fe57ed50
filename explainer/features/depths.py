"""One sketch on its way through ResNet-18: one map from each of five depths.

The maps come with the app, so they need no download.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from explainer.features import NETWORK_SIDE
from explainer.features.filters import PATCH_SIDE
from explainer.paths import ASSETS

MAPS_FILE = ASSETS / "models" / "depths.npz"
TEST_SKETCH = 2


@dataclass(frozen=True)
class Depth:
    layer: int
    map_count: int
    map_side: int
    sight: int  # how many pixels across can change one place. Courses call that its receptive field.
    channel: int  # the map that is shown
    place: tuple[int, int]  # the row and column that is shown

    @property
    def filter_shape(self) -> tuple[int, int, int]:
        """The first filters read the picture's three colours, and the others read the maps before them."""
        return (PATCH_SIDE, PATCH_SIDE, 3) if self.layer == 1 else (3, 3, self.map_count)

    @property
    def window(self) -> tuple[slice, slice]:
        """The rows and columns of the 224×224 picture that the place sees."""
        centres = (at * NETWORK_SIDE // self.map_side for at in self.place)
        reach = self.sight // 2
        rows, columns = (slice(max(at - reach, 0), min(at + reach + 1, NETWORK_SIDE)) for at in centres)
        return rows, columns


# The places lie on the horse's hind legs, and each map was chosen for glowing there clearly.
DEPTHS = (
    Depth(layer=1, map_count=64, map_side=112, sight=7, channel=31, place=(80, 35)),
    Depth(layer=5, map_count=64, map_side=56, sight=43, channel=37, place=(40, 17)),
    Depth(layer=9, map_count=128, map_side=28, sight=99, channel=67, place=(21, 7)),
    Depth(layer=13, map_count=256, map_side=14, sight=211, channel=80, place=(10, 4)),
    Depth(layer=17, map_count=512, map_side=7, sight=435, channel=475, place=(5, 2)),
)


def save_maps(maps_at_each_depth: Sequence[NDArray[np.float32]]) -> None:
    """From every map at each of DEPTHS, [side, side, count]."""
    shown = [maps[..., depth.channel] for depth, maps in zip(DEPTHS, maps_at_each_depth, strict=True)]
    glows = [np.rint(255 * each / each.max()).astype(np.uint8) for each in shown]
    np.savez_compressed(MAPS_FILE, *glows, feature=shown[-1].mean())


@cache
def stored_maps() -> tuple[list[NDArray[np.uint8]], float]:
    """Each depth's map, with 255 at its strongest place. And the last one's true average: its feature."""
    with np.load(MAPS_FILE) as file:
        return [file[f"arr_{at}"] for at in range(len(DEPTHS))], float(file["feature"])
