"""The patches of training pictures that excite each feature most.

Only where they are comes with the app. They are cut from the pictures that are on this machine.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explainer.features import GRID_SIDE
from explainer.paths import ASSETS
from explainer.pictures.preparing import FULL_SIDE, Picture

KEPT = 4  # for each feature
PATCH_SIDE = 120  # about three places across
_NONE = -1  # fills the list of a feature that few pictures excite at all


class Favourite(NamedTuple):
    picture: int  # its number among the training pictures
    row: int
    column: int

    def cut_from(self, picture: Picture) -> NDArray[np.uint8]:
        """The square around the place, moved inward where it would cross the picture's edge."""
        centre = (np.array([self.row, self.column]) + 0.5) * FULL_SIDE / GRID_SIDE
        top, left = np.rint(centre - PATCH_SIDE / 2).astype(int).clip(0, FULL_SIDE - PATCH_SIDE)
        return picture[top : top + PATCH_SIDE, left : left + PATCH_SIDE]


def favourites(set_name: str, feature: int) -> list[Favourite]:
    """Strongest first, and each from another picture. `set_name` is "real" or "sketches"."""
    return [Favourite(*each) for each in _stored(set_name)[feature].tolist() if each[0] != _NONE]


def find_favourites(feature_maps: Iterable[NDArray[np.float32]]) -> NDArray[np.int16]:
    """Each picture's [7, 7, features] to the picture, row and column of each: [features, KEPT, 3]."""
    by_place = np.stack([each.reshape(GRID_SIDE**2, -1).T for each in feature_maps], axis=1)
    peaks, places = by_place.max(axis=2), by_place.argmax(axis=2)  # [features, pictures]
    pictures = np.argsort(-peaks, axis=1, kind="stable")[:, :KEPT]
    rows, columns = np.divmod(np.take_along_axis(places, pictures, axis=1), GRID_SIDE)
    found = np.stack([pictures, rows, columns], axis=-1).astype(np.int16)
    found[np.take_along_axis(peaks, pictures, axis=1) <= 0] = _NONE
    return found


def favourites_file(set_name: str) -> Path:
    return ASSETS / "models" / f"favourites-{set_name}.npy"


@cache
def _stored(set_name: str) -> NDArray[np.int16]:
    return np.load(favourites_file(set_name))
