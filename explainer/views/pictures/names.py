"""Built-in pictures by name, such as "real:test:17", and the order in which to browse them."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import Self

import numpy as np

from explainer.errors import InputError
from explainer.pictures.preparing import FULL_SIDE, Picture
from explainer.pictures.sets import LABELS, SET_NAMES, Split, default_set_name, picture_set
from explainer.pictures.sketches import draw_sketch

MUG, EMPTY, UPLOAD = "mug", "empty", "upload"
# The pictures that have no true class, and their titles.
OTHERS = {MUG: "a sketch of a mug", EMPTY: "an empty picture", UPLOAD: "your picture"}


@dataclass(frozen=True)
class Place:
    """Where a picture of a horse or a human is kept."""

    set_name: str
    split_name: str
    index: int

    @classmethod
    def parse(cls, name: str) -> Self:
        match name.split(":"):
            case [set_name, "train" | "test" as split_name, index] if (
                set_name in SET_NAMES and index.isdecimal() and len(index) < 10
            ):
                return cls(set_name, split_name, int(index))
        raise InputError(f"“picture” should be mug, empty or a name like sketches:test:2, not “{name[:60]}”.")

    def __str__(self) -> str:
        return f"{self.set_name}:{self.split_name}:{self.index}"

    @property
    def is_here(self) -> bool:
        """A real picture needs the data set."""
        return self.set_name != "real" or default_set_name() == "real"

    @property
    def split(self) -> Split:
        pictures = picture_set(self.set_name)
        return pictures.train if self.split_name == "train" else pictures.test

    @property
    def true_class(self) -> str:
        return LABELS[self.split.labels[self.index]]

    @property
    def title(self) -> str:
        split = "training" if self.split_name == "train" else "test"
        return f"{split} {'picture' if self.set_name == 'real' else 'sketch'} {self.index}"


def opening_place() -> Place:
    first = Place(default_set_name(), "test", 0)
    return browsing_order(first)[2]


def browsing_order(place: Place) -> list[Place]:
    """Every picture of that place's split, horses and humans in turn."""
    return _browsing_order(place.set_name, place.split_name, place.split)


def named_picture(name: str) -> Picture:
    if name == MUG:
        return draw_sketch("mug", 0)
    if name == EMPTY:
        return np.full((FULL_SIDE, FULL_SIDE, 3), 255, dtype=np.uint8)
    place = Place.parse(name)
    return place.split.picture(place.index)


@lru_cache(maxsize=8)
def _browsing_order(set_name: str, split_name: str, split: Split) -> list[Place]:
    classes = [np.flatnonzero(split.labels == label) for label in range(len(LABELS))]
    if set_name == "real":  # its neighbours show the same figure again and again
        classes = [np.random.default_rng(0).permutation(members) for members in classes]
    in_turn = (index for pair in zip_longest(*classes) for index in pair if index is not None)
    return [Place(set_name, split_name, int(index)) for index in in_turn]
