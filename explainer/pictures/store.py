"""The data set as it is kept on disk.

    train/17.png        a picture, byte for byte as published
    train/labels.npy    0 for a horse, 1 for a human
    train/sums-3.npy    every picture's block sums at one downscale, so that training decodes nothing
    checksums.json      the CRC-32 of each of those; the data set counts as present while this file is

and the same under test/.
"""

import io
import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.paths import data_dir

_CHECKSUMS = "checksums.json"


def store_folder() -> Path:
    return data_dir() / "horses-or-humans-v1"


class StoreWriter:
    """Fills an empty folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._checksums: dict[str, int] = {}

    def write(self, name: str, content: bytes) -> None:
        path = self._folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        self._checksums[name] = zlib.crc32(content)

    def write_array(self, name: str, array: NDArray[np.number]) -> None:
        content = io.BytesIO()
        np.save(content, array)
        self.write(name, content.getvalue())

    def finish(self) -> None:
        (self._folder / _CHECKSUMS).write_text(json.dumps(self._checksums), encoding="utf-8")


class Store:
    """Reads a filled folder, and checks each file as it does so."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._checksums: dict[str, int] = {}

    def exists(self) -> bool:
        with suppress(OSError):
            return (self._folder / _CHECKSUMS).is_file()
        return False

    def is_intact(self) -> bool:
        """Whether every file is there and unchanged. This reads them all."""
        try:
            for name in self._read_checksums():
                self.read(name)
        except InputError:
            return False
        return True

    def read(self, name: str) -> bytes:
        content = self._unchecked(name)
        checksum = zlib.crc32(content)
        if checksum != self._checksums.get(name):
            self._checksums = self._read_checksums()  # not read yet, or from before a new import
            if checksum != self._checksums.get(name):
                self._give_up(name)
        return content

    def read_array(self, name: str) -> NDArray[np.number]:
        self.read(name)
        # Mapping the checked file spares a second copy of up to 60 MB.
        return np.asarray(np.load(self._folder / name, mmap_mode="r"))

    def _read_checksums(self) -> dict[str, int]:
        content = self._unchecked(_CHECKSUMS)
        try:
            checksums = dict(json.loads(content))
        except (ValueError, TypeError):
            checksums = {}
        return checksums or self._give_up(_CHECKSUMS)

    def _unchecked(self, name: str) -> bytes:
        try:
            return (self._folder / name).read_bytes()
        except FileNotFoundError:
            self._give_up(name)
        except OSError as error:
            raise InputError(
                f"Cannot read {self._folder / name}: {error.strerror}. Check its permissions."
            ) from error

    def _give_up(self, name: str) -> NoReturn:
        # From now on the data set counts as absent, so the app uses the sketches and offers a download.
        with suppress(OSError):
            (self._folder / _CHECKSUMS).unlink()
        raise InputError(
            f"The stored data set is damaged at {self._folder / name}. Run `explainer dataset` to replace it."
        )
