"""Pictures on their way to a browser: as files, and as data addresses that hold a file's bytes."""

import base64
import io
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from explainer.pictures.preparing import Picture, block_sums

# PNG keeps every pixel. JPEG is smaller but changes them, so it is only for pictures to look at.
FileFormat = Literal["png", "jpeg"]


def data_url(content: bytes, mimetype: str) -> str:
    """
    >>> data_url(b"horse", "text/plain")
    'data:text/plain;base64,aG9yc2U='
    """
    return f"data:{mimetype};base64,{base64.b64encode(content).decode()}"


def picture_url(pixels: NDArray[np.uint8], file_format: FileFormat = "png") -> str:
    """Pixels [rows, columns, 3] as the address of an <img>."""
    return data_url(encode(pixels, file_format), f"image/{file_format}")


def encode(pixels: NDArray[np.uint8], file_format: FileFormat = "png") -> bytes:
    """Pixels [rows, columns, 3] as the content of a picture file."""
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, file_format, quality=88, compress_level=1)
    return file.getvalue()


def thumbnail(picture: Picture) -> NDArray[np.uint8]:
    """[300, 300, 3] to [100, 100, 3]."""
    return np.rint(block_sums([picture], 3)[0] / 9).astype(np.uint8)
