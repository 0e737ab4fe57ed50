"""A picture as a File, and the visitor's own. It is kept as an array, so reading it needs only NumPy."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from explainer.errors import InputError
from explainer.pictures.preparing import FULL_SIDE, Picture
from explainer.views.common.files import File, NamedFile, stored_json
from explainer.views.common.host import host
from explainer.views.pictures.names import named_picture

SHAPE = (FULL_SIDE, FULL_SIDE, 3)
_BYTES = FULL_SIDE * FULL_SIDE * 3
_PIXELS, _WHOLE, _SIZE = "picture.npy", "whole.jpg", "size.json"


@dataclass(frozen=True)
class Photo:
    """An upload or a camera frame."""

    pixels: File
    whole: File | None = None  # a small copy of the picture that the square was cut from
    size: tuple[int, int] = (FULL_SIDE, FULL_SIDE)  # that picture's width and height

    @classmethod
    def open(cls, upload: NamedFile) -> Self:
        picture, whole, size = host().supplies.open_with_whole(upload.file.content, upload.name)
        return cls(picture_file(picture), File(whole), size)

    @classmethod
    def of_bytes(cls, pixels: File) -> Self:
        return cls(picture_file(picture_of_bytes(pixels.content)))

    @classmethod
    def from_files(cls, files: Mapping[str, File]) -> Self | None:
        if _PIXELS not in files:
            return None
        files[_PIXELS].read(read_picture)  # refuses a damaged one
        if _SIZE not in files:
            return cls(files[_PIXELS])
        return cls(files[_PIXELS], files.get(_WHOLE), files[_SIZE].read(_read_size))

    @property
    def title(self) -> str:
        width, height = self.size
        return "your picture" if width == height else f"the centre of your {width}×{height} picture"

    def to_files(self) -> dict[str, File]:
        cut_from = {_WHOLE: self.whole, _SIZE: File.of_json(self.size)} if self.whole else {}
        return {_PIXELS: self.pixels, **cut_from}


def picture_of_bytes(content: bytes) -> Picture:
    """From red, green and blue bytes, row by row, as a browser reads them from a canvas."""
    if len(content) != _BYTES:
        raise InputError("The picture did not arrive whole. Try again.")
    return np.frombuffer(content, np.uint8).reshape(SHAPE)


def picture_file(picture: Picture) -> File:
    content = io.BytesIO()
    np.save(content, np.ascontiguousarray(picture))
    return File(content.getvalue())


_HEADER = picture_file(np.zeros(SHAPE, np.uint8)).content[:-_BYTES]


@lru_cache(maxsize=32)
def built_in_file(name: str) -> File:
    return picture_file(named_picture(name))


def read_picture(content: bytes) -> Picture:
    # Every picture has the same header. NumPy would parse it with `ast`, which threads upset in Python 3.11.
    if not content.startswith(_HEADER) or len(content) != len(_HEADER) + _BYTES:
        raise InputError(
            f"{_PIXELS} should hold a NumPy array, uint8 {list(SHAPE)}. Upload the picture again."
        )
    return np.frombuffer(content, np.uint8, offset=len(_HEADER)).reshape(SHAPE)


def _read_size(content: bytes) -> tuple[int, int]:
    match stored_json(content):
        case [int(width), int(height)] if min(width, height) > 0:
            return width, height
    raise InputError(f"{_SIZE} should hold a width and a height, such as [800, 600].")
