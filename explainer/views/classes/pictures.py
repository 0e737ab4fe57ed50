"""A picture in a class. It is kept as a small JPEG, and all its numbers are worked out from that file."""

import io
from dataclasses import dataclass

from explainer import features
from explainer.models.model import Floats32
from explainer.pictures.opening import open_picture
from explainer.pictures.preparing import FULL_SIDE, Picture, prepare
from explainer.views.common.files import File, opened_as

DOWNSCALE = 10  # own classes train on 30×30 pixels
# A photograph takes about 35 kB at this quality, and over 110 kB as a PNG.
JPEG_QUALITY = 95
LARGEST_STORED_BYTES = 200_000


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


def opened(content: bytes, name: str) -> Picture:
    """`name` is what to call the file if it is refused."""
    return open_picture(opened_as(name, content))


def stored_upload(content: bytes, name: str) -> File:
    """A picture that is already in the stored form is left as it is, since saving a JPEG changes it."""
    picture = opened(content, name)
    return File(content, "image/jpeg") if _has_stored_form(content) else stored(picture)


def stored(picture: Picture) -> File:
    from PIL import Image

    content = io.BytesIO()
    Image.fromarray(picture).save(content, "JPEG", quality=JPEG_QUALITY, subsampling="4:4:4")
    return File(content.getvalue(), "image/jpeg")


def _has_stored_form(content: bytes) -> bool:
    from PIL.JpegImagePlugin import JpegImageFile

    if not content.startswith(b"\xff\xd8") or len(content) > LARGEST_STORED_BYTES:
        return False
    header = JpegImageFile(io.BytesIO(content))
    # These two hold the format and the colour profile. Any other may say where the photo was taken.
    has_no_notes = {marker for marker, _ in header.applist} <= {"APP0", "APP2"}
    return has_no_notes and header.size == (FULL_SIDE, FULL_SIDE) and header.mode == "RGB"


def _pixels(content: bytes, name: str) -> Floats32:
    return prepare([opened(content, name)], DOWNSCALE)[0]


def _features(content: bytes, name: str) -> Floats32:
    return features.pool(features.feature_map(opened(content, name)))
