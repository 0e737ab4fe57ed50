"""Pictures on their way to a browser."""

import io
import struct
import zlib
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from explainer.pictures.preparing import Picture, block_sums

# PNG keeps every pixel. JPEG is smaller but changes them, so it is only for pictures to look at.
FileFormat = Literal["png", "jpeg"]


def encode(pixels: NDArray[np.uint8], file_format: FileFormat = "png") -> bytes:
    """Pixels [rows, columns, 3] as the content of a picture file."""
    if file_format == "png":
        return _png(pixels)
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, file_format, quality=88)
    return file.getvalue()


def thumbnail(picture: Picture) -> NDArray[np.uint8]:
    """[300, 300, 3] to [100, 100, 3]."""
    return np.rint(block_sums([picture], 3)[0] / 9).astype(np.uint8)


def _png(pixels: NDArray[np.uint8]) -> bytes:
    """Written here and not by Pillow, which the static site does not have."""

    def chunk(kind: bytes, content: bytes) -> bytes:
        return (
            struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
        )

    height, width, _ = pixels.shape
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)  # 8 bits each of red, green and blue
    # A row that starts with 2 holds its differences from the row above, which compress better.
    differences = np.diff(pixels.reshape(height, width * 3), axis=0, prepend=np.uint8(0))
    rows = zlib.compress(np.insert(differences, 0, 2, axis=1).tobytes(), level=1)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
