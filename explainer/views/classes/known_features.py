"""Features take long to find, so they are kept with the visitor's work.

Each batch is a safetensors file: "features" is [pictures, 512], and the note "pictures" has their digests.
A new batch leaves the earlier files as they are, so the browser stores only what is new.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from explainer.errors import InputError
from explainer.features import FEATURE_COUNT
from explainer.models import tensors
from explainer.models.model import Floats32
from explainer.views.classes.pictures import OwnPicture
from explainer.views.classes.sketches import sketch_features
from explainer.views.common.files import File

FOLDER = "features/"


@dataclass(frozen=True)
class KnownFeatures:
    batches: tuple[File, ...] = ()

    @classmethod
    def from_files(cls, files: Mapping[str, File]) -> Self:
        return cls(tuple(files[path] for path in sorted(files) if path.startswith(FOLDER)))

    def to_files(self) -> dict[str, File]:
        return {f"{FOLDER}{number:04}.safetensors": file for number, file in enumerate(self.batches, 1)}

    def of(self, picture: OwnPicture) -> Floats32:
        """The network runs only for a picture that is not known."""
        stored = self._stored(picture)
        return picture.features() if stored is None else stored

    def has(self, picture: OwnPicture) -> bool:
        return picture.has_features or self._stored(picture) is not None

    def not_stored(self, pictures: list[OwnPicture]) -> list[OwnPicture]:
        """Those whose features have been found since the last batch."""
        return [each for each in pictures if each.has_features and self._stored(each) is None]

    def with_new_batch(self, pictures: list[OwnPicture]) -> Self:
        new = {each.file.digest: each.features() for each in self.not_stored(pictures)}
        return type(self)((*self.batches, _packed(new))) if new else self

    def only_of(self, pictures: list[OwnPicture]) -> Self:
        """A picture that is removed leaves nothing behind."""
        digests = {each.file.digest for each in pictures}
        batches = []
        for file in self.batches:
            rows = file.read(_unpacked)
            if wanted := {digest: row for digest, row in rows.items() if digest in digests}:
                batches.append(file if len(wanted) == len(rows) else _packed(wanted))
        return type(self)(tuple(batches))

    def _stored(self, picture: OwnPicture) -> Floats32 | None:
        digest = picture.file.digest
        if picture.is_sketch and digest in sketch_features():
            return sketch_features()[digest]
        return self._rows.get(digest)

    @cached_property
    def _rows(self) -> dict[str, Floats32]:
        return {digest: row for file in self.batches for digest, row in file.read(_unpacked).items()}


def _packed(rows: Mapping[str, Floats32]) -> File:
    return File(tensors.pack({"features": np.stack(list(rows.values()))}, {"pictures": " ".join(rows)}))


def _unpacked(content: bytes) -> dict[str, Floats32]:
    """A damaged batch counts as empty, since its features can be found again."""
    try:
        digests = tensors.read_metadata(content).get("pictures", "").split()
        rows = tensors.read_tensor(content, "features")
    except (InputError, ValueError, RecursionError):
        return {}
    if rows is None or rows.shape != (len(digests), FEATURE_COUNT) or not np.isfinite(rows).all():
        return {}
    return dict(zip(digests, rows, strict=True))
