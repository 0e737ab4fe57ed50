"""Bytes that travel between Python and the browser: uploads, pictures, arrays and downloads."""

import hashlib
import json
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

from numpy.typing import NDArray

from explainer.pictures.encoding import FileFormat, encode
from explainer.views.common.host import host

T = TypeVar("T")


class File:
    """Content that never changes. It is known by its digest, so neither side is sent what it has."""

    def __init__(self, content: bytes, mimetype: str = "") -> None:
        self.content = content
        self.mimetype = mimetype
        self.results: dict[Hashable, Any] = {}
        self.read_at = 0.0

    @classmethod
    def of_array(cls, array: NDArray[Any]) -> Self:
        """JavaScript reads it with, for instance, `new Float32Array(file.bytes)`."""
        return cls(array.tobytes(), "application/octet-stream")

    @classmethod
    def of_thumbnail(cls, pixels: NDArray[Any]) -> Self:
        """For pixels that are only looked at. JPEG is smaller, but needs Pillow."""
        file_format: FileFormat = "jpeg" if host().is_full_app else "png"
        return cls(encode(pixels, file_format), f"image/{file_format}")

    @classmethod
    def of_json(cls, value: Any) -> Self:
        return cls(json.dumps(value, ensure_ascii=False).encode(), "application/json")

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:32]

    def read(self, reader: Callable[..., T], *options: Hashable) -> T:
        """`reader(content, *options)`, remembered for the latest options.

        This is the one cache for a visitor's data: it counts towards the server's memory allowance and
        goes when the file goes.
        """
        self.read_at = time.monotonic()
        remembered = self.results.get(reader)
        if remembered is None or remembered[0] != options:
            remembered = self.results[reader] = (options, reader(self.content, *options))
        return remembered[1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, File) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"File({len(self.content)} bytes, {self.digest[:8]})"


@dataclass(frozen=True)
class NamedFile:
    """An upload in a message, or a download in a reply."""

    name: str
    file: File


def stored_json(content: bytes) -> Any:
    """None if it is not JSON. Whoever reads it checks its shape, and says what is damaged."""
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return None
