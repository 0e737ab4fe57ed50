"""The sample classes. They are made once, and shared by every visitor."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainer.models.model import Floats32
from explainer.pictures.sketches import KINDS, draw_afresh
from explainer.precomputed import precomputed
from explainer.views.classes.class_list import Classes, OwnClass, all_pictures
from explainer.views.classes.pictures import OwnPicture
from explainer.views.common.files import File
from explainer.views.common.supplies import Supplies

SKETCHES_A_CLASS = 40
# float32[120, 512], in the order of the sketches. `make weights` writes it.
FEATURES_FILE = Path(__file__).with_name("sketch-features.npy")


def sketch_classes() -> Classes:
    return _made()[0]


def sketch_features() -> dict[str, Floats32]:
    """By each sketch's digest. They come with the app, so the first Train needs no network."""
    return _made()[1]


@cache
def _made() -> tuple[Classes, dict[str, Floats32]]:
    """Both at once, so that a browser that has had the sketches also has their features offline."""

    def sketch_class(number: int, kind: str) -> OwnClass:
        files = [File(row.tobytes().rstrip(b"\0"), "image/jpeg") for row in _jpeg_rows(kind)]
        pictures = [OwnPicture(file, f"{kind} sketch {n}", is_sketch=True) for n, file in enumerate(files, 1)]
        return OwnClass(number, kind, tuple(pictures))

    classes = tuple(sketch_class(number, kind) for number, kind in enumerate(KINDS))
    digests = [each.file.digest for each in all_pictures(classes)]
    return classes, dict(zip(digests, _feature_rows(), strict=True))


def every_array() -> list[NDArray[Any]]:
    """For the static site's builder, which records what is asked for."""
    return [*map(_jpeg_rows, KINDS), _feature_rows()]


def _jpeg_rows(kind: str) -> NDArray[np.uint8]:
    """A file's bytes in each row, and then zeros. A JPEG's own last byte is never 0."""

    def draw() -> NDArray[np.uint8]:
        files = [Supplies().to_jpeg(draw_afresh(kind, seed)) for seed in range(SKETCHES_A_CLASS)]
        return np.array(files).view(np.uint8).reshape(len(files), -1)

    return precomputed(f"sketches/classes/{kind}", draw)


def _feature_rows() -> Floats32:
    return precomputed("sketches/classes/features", lambda: np.load(FEATURES_FILE))
