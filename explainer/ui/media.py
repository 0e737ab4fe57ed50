"""Bytes that a browser fetches once, so that they do not travel with every rerun. They stay in memory."""

import base64
import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from streamlit import runtime


def served(content: bytes, key: str, mimetype: str = "application/octet-stream") -> str:
    """An address for `content`, which lasts as long as this visitor's page shows it."""
    return "." + runtime.get_instance().media_file_mgr.add(content, mimetype, key)


def jpeg(picture: NDArray[np.uint8]) -> bytes:
    """For thumbnails only: JPEG changes the pixels."""
    file = io.BytesIO()
    Image.fromarray(picture).save(file, "JPEG", quality=88)
    return file.getvalue()


def thumbnail(picture: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.asarray(Image.fromarray(picture).reduce(3))


def data_uri(content: bytes, mimetype: str) -> str:
    return f"data:{mimetype};base64,{base64.b64encode(content).decode()}"
