"""The sketches that go on a plane, each measured and shrunk to a thumbnail."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from explainer.pictures.encoding import encode, thumbnail
from explainer.pictures.figures import sketched_figure
from explainer.precomputed import precomputed
from explainer.views.common.files import File

_RECORD = [("true_class", np.uint8), ("size", np.uint16, 2), ("thumbnail", np.uint8, (100, 100, 3))]


@dataclass(frozen=True, eq=False)
class Sketch:
    number: int  # among the training sketches
    is_lying: bool
    true_class: int
    size: tuple[int, ...]  # the width and height of its figure as it was drawn, in pixels
    thumbnail: File

    @cached_property
    def close_up(self) -> File:
        return File(encode(sketched_figure(self.number, self.is_lying).centred()), "image/png")


def sketches_named(name: str, numbers: Collection[int], lying: Collection[int] = ()) -> list[Sketch]:
    """The static site fetches them as one file of this name, which is far quicker than one by one."""
    poses = [(number, number in lying) for number in numbers]
    records = precomputed(f"figures/{name}", lambda: _records(poses))
    return [
        Sketch(*pose, int(true_class), tuple(size.tolist()), File(encode(pixels), "image/png"))
        for pose, (true_class, size, pixels) in zip(poses, records, strict=True)
    ]


def _records(poses: Iterable[tuple[int, bool]]) -> NDArray[np.void]:
    figures = (sketched_figure(*pose) for pose in poses)
    rows = [(each.true_class, (each.width, each.height), thumbnail(each.centred())) for each in figures]
    return np.array(rows, np.dtype(_RECORD))
