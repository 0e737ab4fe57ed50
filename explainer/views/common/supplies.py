"""What a view cannot do with NumPy alone: decoding a picture and finding its features.

Here Pillow and JAX do it. The static site has neither, and asks the browser instead (site/supplies.py).
Python cannot wait for a browser in the middle of a function, so there a request stops, and is run again once
the answer has come. `each` and `once` keep slow work from being done again with it.
"""

import io
import operator
from collections.abc import Callable, Sequence
from typing import TypeVar

from explainer import features
from explainer.downloads import network
from explainer.jax_support import has_jax
from explainer.models.model import Floats32
from explainer.pictures.encoding import encode
from explainer.pictures.opening import open_picture, open_with_preview
from explainer.pictures.preparing import Picture
from explainer.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

# A photograph takes about 35 kB at this quality, and over 110 kB as a PNG.
JPEG_QUALITY = 95


class Supplies:
    def open_picture(self, content: bytes, name: str) -> Picture:
        """Upright, on white and cropped to its centre. `name` is what to call the file if it is refused."""
        return open_picture(opened_as(name, content))

    def open_with_whole(self, content: bytes, name: str) -> tuple[Picture, bytes, tuple[int, int]]:
        """The same, with a small JPEG of the uncropped picture, and its width and height."""
        opened = open_with_preview(opened_as(name, content))
        return opened.picture, encode(opened.preview, "jpeg"), opened.size

    def to_jpeg(self, picture: Picture) -> bytes:
        from PIL import Image

        content = io.BytesIO()
        Image.fromarray(picture).save(content, "JPEG", quality=JPEG_QUALITY, subsampling="4:4:4")
        return content.getvalue()

    def feature_map(self, picture: Picture) -> Floats32:
        """A picture uint8[300, 300, 3] to float32[7, 7, 512]."""
        return features.feature_map(picture)

    def has_network(self) -> bool:
        """Whether `feature_map` works now, with no download."""
        return features.is_available()

    def network_problem(self) -> str:
        """Why there can be no features here even after a download, or "" if there can."""
        return "" if has_jax() else "Learned features need JAX, which this kind of computer cannot install."

    def network_megabytes(self) -> int:
        return network.DOWNLOAD_MB

    def download_network(self, progress: Progress) -> None:
        network.download(progress)

    def warm_up(self) -> None:
        """Start to load the network, if it is here, so that the first picture need not wait."""
        features.warm_up()

    def each(self, name: str, function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """`function` of each item, where it calls the methods above. A request uses a `name` only once."""
        return [function(item) for item in items]

    def once(self, name: str, function: Callable[[], Result]) -> Result:
        """`function()`, for slow work after which the request may still call the methods above."""
        return self.each(name, operator.call, [function])[0]


def opened_as(name: str, content: bytes) -> io.BytesIO:
    """For a reader that takes an open file, and names it if it is refused."""
    file = io.BytesIO(content)
    file.name = name
    return file
