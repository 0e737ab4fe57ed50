"""The labelled sets of pictures: the real data set, the sketches and the shortcut experiment."""

import io
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.pictures.opening import open_picture
from explainer.pictures.preparing import (
    USUAL_DOWNSCALES,
    Inputs,
    Picture,
    block_sums,
    inputs_from_sums,
    side_after,
)
from explainer.pictures.sketches import draw_sketch
from explainer.pictures.store import Store, store_folder
from explainer.precomputed import precomputed

LABELS = ("horse", "human")
SET_NAMES = ("real", "sketches", "shortcut", "shortcut-swapped")

_FIRST_TEST_SEED = 100_000  # far from the training seeds, so that no figure is in both splits
_making_a_set = threading.Lock()

_Sums = NDArray[np.number]


class Split:
    """The training or the test part of a set. Its arrays are shared by all visitors, so are read-only."""

    def __init__(
        self,
        name: str,
        labels: NDArray[np.number],
        picture: Callable[[int], Picture],
        stored_sums: Callable[[int], _Sums] | None = None,
    ) -> None:
        self.name = name
        self.labels: NDArray[np.int64] = labels.astype(np.int64)
        self.labels.flags.writeable = False
        self._picture = picture
        self._stored_sums = stored_sums
        self._sums: dict[int, _Sums] = {}
        self._inputs: dict[int, Inputs] = {}
        self._preparing = threading.Lock()

    def __len__(self) -> int:
        return len(self.labels)

    def picture(self, index: int) -> Picture:
        if not isinstance(index, int | np.integer) or not 0 <= index < len(self):
            raise InputError(f"There is no picture {index!r}. Choose a number from 0 to {len(self) - 1}.")
        return self._picture(int(index))

    def inputs(self, downscale: int = 3) -> Inputs:
        """What prepare() gives for all the pictures, [n, side * side * 3]. Kept for each of SIDES."""
        side_after(downscale)
        if downscale not in USUAL_DOWNSCALES:
            return inputs_from_sums(self._sum_pictures((downscale,))[downscale], downscale)
        if downscale not in self._inputs:
            with self._preparing:
                if downscale not in self._inputs:
                    sums = precomputed(f"sums/{self.name}-{downscale}", lambda: self._take_sums(downscale))
                    inputs = inputs_from_sums(sums, downscale)
                    inputs.flags.writeable = False
                    self._inputs[downscale] = inputs
        return self._inputs[downscale]

    def _take_sums(self, downscale: int) -> _Sums:
        if self._stored_sums:
            return self._stored_sums(downscale)
        if downscale not in self._sums:  # One pass over the pictures serves every size.
            self._sums = self._sum_pictures(USUAL_DOWNSCALES)
        return self._sums.pop(downscale)

    def _sum_pictures(self, downscales: tuple[int, ...]) -> dict[int, _Sums]:
        rows: dict[int, list[_Sums]] = {downscale: [] for downscale in downscales}
        for index in range(len(self)):
            picture = self._picture(index)[np.newaxis]
            for downscale in downscales:
                rows[downscale].append(block_sums(picture, downscale))
        return {downscale: np.concatenate(rows[downscale]) for downscale in downscales}


@dataclass(frozen=True)
class PictureSet:
    name: str
    train: Split
    test: Split


def default_set_name() -> str:
    """The real data set when it is there and opens, else the sketches."""
    try:
        return picture_set("real").name
    except InputError:
        return "sketches"


def picture_set(name: str) -> PictureSet:
    """One of SET_NAMES, held once for the whole process. No picture is read or drawn until it is used."""
    if name not in SET_NAMES:
        raise InputError(f"There is no set of pictures called {name!r}. Choose from {', '.join(SET_NAMES)}.")
    with _making_a_set:
        if name != "real":
            return _sketch_set(name)
        folder = store_folder()
        if not Store(folder).exists():
            raise InputError("The Horses or Humans data set is not here yet. Run `explainer dataset`.")
        return _real_set(folder)


@lru_cache(maxsize=1)
def _real_set(folder: Path) -> PictureSet:
    def split(name: str) -> Split:
        return Split(
            f"real-{name}",
            store.read_array(f"{name}/labels.npy"),
            picture=lambda index: open_picture(io.BytesIO(store.read(f"{name}/{index}.png"))),
            stored_sums=lambda downscale: store.read_array(f"{name}/sums-{downscale}.npy"),
        )

    store = Store(folder)
    # Damage in a read-only folder would interrupt a page after every start, so look for it beforehand.
    if not os.access(folder, os.W_OK):
        store.check()
    return PictureSet("real", split("train"), split("test"))


@cache
def _sketch_set(name: str) -> PictureSet:
    if name == "sketches":
        return PictureSet(name, _sketch_split(name, "train", 400), _sketch_split(name, "test", 256))
    if name == "shortcut":
        usual = ("grass", "sand")
        return PictureSet(
            name, _sketch_split(name, "train", 120, usual), _sketch_split(name, "test", 80, usual)
        )
    return PictureSet(name, _sketch_set("shortcut").train, _sketch_split(name, "test", 80, ("sand", "grass")))


def _sketch_split(
    name: str, part: str, count: int, backgrounds: tuple[str | None, ...] = (None, None)
) -> Split:
    """Horses and humans in turn, each class on its entry of `backgrounds`."""
    labels = np.arange(count) % 2
    first_seed = _FIRST_TEST_SEED if part == "test" else 0
    return Split(
        f"{name}-{part}",
        labels,
        lambda index: draw_sketch(LABELS[labels[index]], first_seed + index, backgrounds[labels[index]]),
    )
