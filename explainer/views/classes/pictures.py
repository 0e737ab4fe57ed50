"""A picture in a class. It is kept as a small JPEG, and all its numbers are worked out from that file."""

import struct
from dataclasses import dataclass

from explainer import features
from explainer.models.model import Floats32
from explainer.pictures.preparing import FULL_SIDE, Picture, prepare
from explainer.views.common.files import File
from explainer.views.common.host import host

DOWNSCALE = 10  # own classes train on 30×30 pixels
LARGEST_STORED_BYTES = 200_000

# The kinds of segment that a stored JPEG may have before its pixels: tables, its format and its colour
# profile. Any other may say where the photo was taken.
_HARMLESS_SEGMENTS = {0xC4, 0xDB, 0xDD, 0xE0, 0xE2}
_SIZE_SEGMENTS = {0xC0, 0xC2}
_PIXELS_SEGMENT = 0xDA
_STORED_SIZE = struct.pack(">BHHB", 8, FULL_SIDE, FULL_SIDE, 3)  # bits, height, width and colours


@dataclass(frozen=True)
class OwnPicture:
    file: File
    name: str
    taken: float | None = None  # for a frame from the camera: when, in seconds
    is_sketch: bool = False
    extension: str = "jpg"  # another only if someone put the picture into their saved work themselves

    def pixels(self) -> Floats32:
        """[2700]: the inputs of a model of pixels."""
        return self.file.read(_pixels, self.name)

    def features(self) -> Floats32:
        """[512]: the inputs of a model of learned features."""
        return self.file.read(_features, self.name)

    @property
    def has_pixels(self) -> bool:
        """Whether `pixels` would answer at once."""
        return _pixels in self.file.results

    @property
    def has_features(self) -> bool:
        return _features in self.file.results


def opened(content: bytes, name: str) -> Picture:
    """`name` is what to call the file if it is refused."""
    return host().supplies.open_picture(content, name)


def feature_map(content: bytes, name: str) -> Floats32:
    return host().supplies.feature_map(opened(content, name))


def stored_upload(content: bytes, name: str) -> File:
    """A picture that is already in the stored form is left as it is, since saving a JPEG changes it."""
    picture = opened(content, name)
    return File(content if _has_stored_form(content) else host().supplies.to_jpeg(picture), "image/jpeg")


def _has_stored_form(content: bytes) -> bool:
    """Whether it is a small 300×300 colour JPEG with no notes in it."""
    if not content.startswith(b"\xff\xd8") or len(content) > LARGEST_STORED_BYTES:
        return False
    at = 2
    while content[at : at + 1] == b"\xff" and at + 4 <= len(content):
        kind, length = struct.unpack_from(">xBH", content, at)
        if kind == _PIXELS_SEGMENT:
            return True
        has_the_size = kind in _SIZE_SEGMENTS and content.startswith(_STORED_SIZE, at + 4)
        if kind not in _HARMLESS_SEGMENTS and not has_the_size:
            return False
        at += 2 + length
    return False


def _pixels(content: bytes, name: str) -> Floats32:
    return prepare([opened(content, name)], DOWNSCALE)[0]


def _features(content: bytes, name: str) -> Floats32:
    return features.pool(feature_map(content, name))
