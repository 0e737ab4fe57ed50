"""Working out the arrays that `precomputed` will be asked for in the browser."""

import io
import lzma
from concurrent.futures import Future, ThreadPoolExecutor
from types import TracebackType
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from explainer.models.runs import tables
from explainer.pictures.preparing import USUAL_DOWNSCALES
from explainer.pictures.sets import SET_NAMES, picture_set
from explainer.precomputed import Compute, use_source
from explainer.progress import Progress
from explainer.site.packing import Files

# pb=0 tells it not to expect groups of four bytes, as a pixel has three.
_COMPRESSION = {"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0, "dict_size": 2**20}


class Recording:
    """While it is open, each precomputed array that is asked for is read from `known`, or else packed."""

    def __init__(self, known: Files) -> None:
        self._known = known
        self._new: dict[str, Future[bytes]] = {}

    def __enter__(self) -> Self:
        self._packing = ThreadPoolExecutor()
        use_source(self._record)
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        use_source(None)
        self._packing.shutdown(cancel_futures=True)

    def new_files(self) -> Files:
        return {path: file.result() for path, file in self._new.items()}

    def _record(self, name: str, compute: Compute) -> NDArray[Any]:
        path = f"{name}.bin"
        if path in self._known:
            return np.load(io.BytesIO(lzma.decompress(self._known[path])))
        array = compute()
        if path not in self._new:
            self._new[path] = self._packing.submit(_packed, array)
        return array


def sketches_and_tables(progress: Progress) -> Files:
    """The slow part of a build. It does not depend on the views, so it seldom has to be done again."""
    with Recording({}) as recording:
        for done, downscale in enumerate(USUAL_DOWNSCALES):
            progress(done / len(USUAL_DOWNSCALES), "Drawing the sketches and working out their tables")
            tables(picture_set("sketches"), downscale)
        for name in set(SET_NAMES) - {"real", "sketches"}:
            for split in (picture_set(name).train, picture_set(name).test):
                for index in range(len(split)):
                    split.picture(index)
        return recording.new_files()


def _packed(array: NDArray[Any]) -> bytes:
    file = io.BytesIO()
    np.save(file, array)
    return lzma.compress(file.getvalue(), filters=[_COMPRESSION])
