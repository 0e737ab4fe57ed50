"""Pictures on their way to and from the browser."""

import base64
import binascii
import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from explainer.decision import Floats
from explainer.errors import InputError
from explainer.own_classes.uploads import Upload

# Orange and blue mean horse and human everywhere, so evidence for any other class has its own pair.
FOR = (0, 150, 136)
AGAINST = (199, 62, 160)


def data_url(content: bytes, file_format: str = "jpeg") -> str:
    return f"data:image/{file_format};base64,{base64.b64encode(content).decode()}"


def picture_url(picture: NDArray[np.uint8], file_format: str = "png") -> str:
    buffer = io.BytesIO()
    Image.fromarray(picture).save(buffer, file_format, quality=88)
    return data_url(buffer.getvalue(), file_format)


def map_urls(maps: Floats) -> list[str]:
    """Signed maps [classes, rows, columns] on one scale. Zero is clear, and the top 1% is at full colour."""
    limit = np.percentile(np.abs(maps), 99) or 1.0
    strength = 255 * np.minimum(np.abs(maps) / limit, 1)
    colours = np.where(maps[..., np.newaxis] > 0, FOR, AGAINST)
    return [picture_url(each) for each in np.concatenate([colours, strength[..., None]], -1).astype(np.uint8)]


def camera_frame(url: str, name: str) -> Upload:
    try:
        return Upload.of(name, base64.b64decode(url.partition(",")[2]))
    except binascii.Error:
        raise InputError("The camera's picture did not arrive whole. Take it again.") from None
