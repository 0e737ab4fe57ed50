"""A picture in a class, held in the small forms that showing it and training on it need."""

import hashlib
import io
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial

import numpy as np
from PIL import Image

from explainer.models import features
from explainer.models.model import Floats32
from explainer.pictures.preparing import Picture, prepare
from explainer.pictures.sketches import draw_sketch

DOWNSCALE = 10  # own classes train on 30×30 pixels
THUMBNAIL_DOWNSCALE = 3
SKETCH_KINDS = ("horse", "human", "mug")
SKETCHES_A_CLASS = 40

_drawing = threading.Lock()


@dataclass(eq=False)
class Example:
    name: str
    digest: str  # of its pixels, so the same in any lossless format and under any name
    file_bytes: int
    thumbnail: bytes = field(repr=False)  # JPEG
    pixels: Floats32 = field(repr=False)
    # A way to get the network's input back, until the far smaller features replace it.
    _features: Floats32 | Callable[[], Picture] = field(repr=False)

    @classmethod
    def of(cls, picture: Picture, name: str, file_bytes: int = 0) -> "Example":
        # Without loss, so that its features are exactly those of the file that it came from.
        packed = _pack(
            Image.fromarray(features.network_input(picture)), "WEBP", lossless=True, method=1, quality=0
        )
        return cls._with(picture, name, file_bytes, partial(_unpack, packed))

    @classmethod
    def of_sketch(cls, kind: str, seed: int) -> "Example":
        draw = partial(draw_sketch, kind, seed)
        return cls._with(draw(), f"{kind} sketch {seed + 1}", 0, lambda: features.network_input(draw()))

    @classmethod
    def _with(cls, picture: Picture, name: str, file_bytes: int, resized: Callable[[], Picture]) -> "Example":
        digest = hashlib.sha256(picture.tobytes()).hexdigest()[:20]
        thumbnail = _pack(
            Image.fromarray(picture).reduce(THUMBNAIL_DOWNSCALE), "JPEG", quality=80, optimize=True
        )
        return cls(name, digest, file_bytes, thumbnail, prepare(picture[np.newaxis], DOWNSCALE)[0], resized)

    def features(self) -> Floats32:
        """The picture's pooled features [512], computed on the first call."""
        held = self._features
        if callable(held):
            held = self._features = features.pool(features.run_network(held()))
        return held


def sketch_examples(kind: str) -> tuple[Example, ...]:
    """The built-in pictures of one class, drawn once and shared by every visitor."""
    with _drawing:
        return _drawn(kind)


@lru_cache(maxsize=12)
def unseen_sketch(kind: str, number: int) -> Picture:
    """A sketch that is in no built-in class."""
    return draw_sketch(kind, SKETCHES_A_CLASS + number)


@cache
def _drawn(kind: str) -> tuple[Example, ...]:
    return tuple(Example.of_sketch(kind, seed) for seed in range(SKETCHES_A_CLASS))


def _pack(picture: Image.Image, file_format: str, **options: object) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, file_format, **options)
    return buffer.getvalue()


def _unpack(packed: bytes) -> Picture:
    return np.asarray(Image.open(io.BytesIO(packed)).convert("RGB"))
