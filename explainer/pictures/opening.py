"""From a picture file to 300×300 pixels: upright, on white, in sRGB and cropped to its centre."""

import io
import os
from contextlib import suppress
from pathlib import Path
from typing import IO

from explainer.errors import InputError
from explainer.pictures.opened import FORMAT_NAMES, OpenedPicture
from explainer.pictures.preparing import Picture

PathOrFile = str | os.PathLike[str] | IO[bytes]

MAX_MEGABYTES = 64
# For file choosers only: a file's format is known by its content.
EXTENSIONS = ("png", "jpg", "jpeg", "jfif", "webp", "gif", "bmp", "tif", "tiff", "avif", "heic", "heif")


def open_picture(path_or_file: PathOrFile) -> Picture:
    """Read a picture file as uint8 [300, 300, 3]: upright, on white and cropped to its centre."""
    from explainer.pictures.decoding import decode

    return decode(*_read(path_or_file), with_preview=False).picture


def open_with_preview(path_or_file: PathOrFile) -> OpenedPicture:
    """Like open_picture, with what is needed to show which part was kept."""
    from explainer.pictures.decoding import decode

    return decode(*_read(path_or_file), with_preview=True)


def _read(source: PathOrFile) -> tuple[bytes, str]:
    """The file's bytes, and what to call it in a message."""
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    name = repr(Path(path).name or str(path)) if isinstance(path, str | os.PathLike) else "The file"
    limit = MAX_MEGABYTES * 2**20
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                content = file.read(limit + 1)
        elif hasattr(source, "read") and not isinstance(source, io.TextIOBase):
            with suppress(AttributeError, io.UnsupportedOperation):
                source.seek(0)  # An upload may have been read before.
            content = source.read(limit + 1)
        else:
            raise TypeError
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror or error}. Check the path.") from None
    except (TypeError, ValueError):
        raise InputError("Give a picture's path, or a file that is open in binary mode.") from None
    if len(content) > limit:
        raise InputError(f"{name} is larger than {MAX_MEGABYTES} MB. Save a smaller copy.")
    if not content:
        raise InputError(f"{name} is empty. Choose a {FORMAT_NAMES} picture.")
    return content, name
