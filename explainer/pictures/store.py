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
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explainer.errors import InputError
from explainer.paths import data_dir
from explainer.pictures.preparing import USUAL_DOWNSCALES, Picture, block_sums

_CHECKSUMS = "checksums.json"

# Folders found damaged, each with the time at which it was filled. A read-only one cannot be marked on disk.
_damaged: set[tuple[Path, int]] = set()


class DamagedDataError(InputError):
    """From now on the data set counts as absent, so a second try gets the sketches."""


def store_folder() -> Path:
    return data_dir() / "horses-or-humans-v1"


class StoreWriter:
    """Fills an empty folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._checksums: dict[str, int] = {}
        self._rows: defaultdict[str, list[ArrayLike]] = defaultdict(list)  # each array's rows, by file name

    def add(self, split: str, content: bytes, picture: Picture, label: int) -> None:
        """Add the next picture of a split: its file's content, its pixels and its class."""
        labels = self._rows[f"{split}/labels.npy"]
        self._write(f"{split}/{len(labels)}.png", content)
        labels.append(label)
        for downscale in USUAL_DOWNSCALES:
            self._rows[f"{split}/sums-{downscale}.npy"].append(block_sums([picture], downscale)[0])

    def finish(self) -> None:
        for name, rows in self._rows.items():
            content = io.BytesIO()
            np.save(content, np.stack(rows))
            self._write(name, content.getvalue())
        (self._folder / _CHECKSUMS).write_text(json.dumps(self._checksums), encoding="utf-8")

    def _write(self, name: str, content: bytes) -> None:
        path = self._folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
        self._checksums[name] = zlib.crc32(content)


class Store:
    """Reads a filled folder, and checks each file as it does so."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._checksums: dict[str, int] = {}

    def exists(self) -> bool:
        with suppress(OSError):
            return self._identity() not in _damaged
        return False

    def is_intact(self) -> bool:
        try:
            self.check()
        except InputError:
            return False
        return True

    def check(self) -> None:
        """Read every file, and raise InputError unless all are there and unchanged."""
        for name in self._read_checksums():
            self.read(name)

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

    def _identity(self) -> tuple[Path, int]:
        return self._folder, (self._folder / _CHECKSUMS).stat().st_mtime_ns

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
        with suppress(OSError):
            _damaged.add(self._identity())
            (self._folder / _CHECKSUMS).unlink()
        raise DamagedDataError(
            f"The stored data set is damaged at {self._folder / name}. Run `explainer dataset` to replace it."
        )
