"""Which picture files can be opened, and what comes of opening one."""

from dataclasses import dataclass

from explainer.pictures.preparing import Picture

FORMAT_NAMES = "PNG, JPEG, WebP, GIF, BMP, TIFF, AVIF or HEIC"


@dataclass(frozen=True, eq=False)
class OpenedPicture:
    """A picture, and the whole that it was cut from."""

    picture: Picture
    preview: Picture  # the whole upright picture, at most 300 a side
    size: tuple[int, int]  # width and height of the upright original
