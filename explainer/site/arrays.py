"""Working out every array that `precomputed` will be asked for in the browser."""

import io
import lzma
from concurrent.futures import Future, ThreadPoolExecutor
from types import TracebackType
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from explainer.models.runs import tables
from explainer.pictures.preparing import USUAL_DOWNSCALES
from explainer.pictures.sets import picture_set
from explainer.precomputed import Compute, use_source
from explainer.progress import Progress
from explainer.views.pictures.names import named_picture
from explainer.views.training import shortcut
from explainer.views.training.state import RunState

# pb=0 tells it not to expect groups of four bytes, as a pixel has three.
_COMPRESSION = {"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0, "dict_size": 2**20}


class Recording:
    """While it is open, each precomputed array that is asked for is also packed as a file."""

    def __enter__(self) -> Self:
        self._packing = ThreadPoolExecutor()
        self._files: dict[str, Future[bytes]] = {}
        use_source(self._record)
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        use_source(None)
        self._packing.shutdown(cancel_futures=True)

    def files(self) -> dict[str, bytes]:
        return {f"arrays/{name}.npy.xz": file.result() for name, file in self._files.items()}

    def _record(self, name: str, compute: Compute) -> NDArray[Any]:
        array = compute()
        if name not in self._files:
            self._files[name] = self._packing.submit(_packed, array)
        return array


def ask_for_everything(progress: Progress) -> None:
    for done, downscale in enumerate(USUAL_DOWNSCALES):
        progress(done / len(USUAL_DOWNSCALES), "Drawing the sketches and working out their tables")
        tables(picture_set("sketches"), downscale)
    for swapped in (False, True):
        shortcut.show(RunState(swapped=swapped))
    named_picture("mug")


def _packed(array: NDArray[Any]) -> bytes:
    file = io.BytesIO()
    np.save(file, array)
    return lzma.compress(file.getvalue(), filters=[_COMPRESSION])
