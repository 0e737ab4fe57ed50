"""A picture in a class, held in the small forms that showing it and training on it need."""

import hashlib
import io
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from explainer.models import features
from explainer.models.model import Floats32
from explainer.pictures.preparing import prepare
from explainer.pictures.sketches import draw_sketch

DOWNSCALE = 10  # own classes train on 30×30 pixels
THUMBNAIL_SIDE = 72
SKETCH_KINDS = ("horse", "human", "mug")
SKETCHES_A_CLASS = 40


@dataclass(eq=False)
class Example:
    name: str
    digest: str  # of its pixels, so the same in any lossless format and under any name
    file_bytes: int
    thumbnail: bytes = field(repr=False)  # JPEG
    pixels: Floats32 = field(repr=False)
    # The network's input, packed without loss, until the 512 features replace it.
    _features: Floats32 | bytes = field(repr=False)

    @classmethod
    def of(cls, picture: NDArray[np.uint8], name: str, file_bytes: int = 0) -> "Example":
        resized = Image.fromarray(features.network_input(picture))
        thumbnail = resized.resize((THUMBNAIL_SIDE, THUMBNAIL_SIDE), Image.Resampling.BICUBIC)
        return cls(
            name=name,
            digest=hashlib.sha256(picture.tobytes()).hexdigest()[:20],
            file_bytes=file_bytes,
            thumbnail=_packed(thumbnail, "JPEG", quality=80, optimize=True),
            pixels=prepare(picture[np.newaxis], DOWNSCALE)[0],
            _features=_packed(resized, "WEBP", lossless=True, method=1, quality=0),
        )

    def features(self) -> Floats32:
        """The picture's pooled features [512], computed on the first call."""
        held = self._features
        if isinstance(held, bytes):
            resized = np.asarray(Image.open(io.BytesIO(held)).convert("RGB"))
            held = self._features = features.pool(features.run_network(resized))
        return held


@cache
def sketch_examples(kind: str) -> tuple[Example, ...]:
    """The built-in pictures of one class, drawn once and shared by every visitor."""
    return tuple(
        Example.of(draw_sketch(kind, seed), f"{kind} sketch {seed + 1}") for seed in range(SKETCHES_A_CLASS)
    )


def unseen_sketch(number: int) -> NDArray[np.uint8]:
    """A sketch that is in no built-in class. Counting up goes through the kinds in turn."""
    return draw_sketch(SKETCH_KINDS[number % len(SKETCH_KINDS)], SKETCHES_A_CLASS + number)


def _packed(picture: Image.Image, file_format: str, **options: object) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, file_format, **options)
    return buffer.getvalue()
