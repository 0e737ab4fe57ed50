"""Pictures as they arrive: loose files, or a zip with a folder for each class. Nothing is written to disk."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import IO

from explainer.errors import InputError
from explainer.pictures.opening import EXTENSIONS

MAX_ZIP_ENTRIES = 20_000

# Data sets often keep their class folders inside these. The app makes its own split, so they are merged.
_SPLIT_FOLDER = re.compile(r"train(ing)?|test(ing)?|val(id|idation)?", re.IGNORECASE)


@dataclass(frozen=True)
class Upload:
    """A file whose size is known before any of it is unpacked."""

    name: str
    size: int
    read: Callable[[], bytes]

    @classmethod
    def of(cls, name: str, content: bytes) -> "Upload":
        return cls(name, len(content), lambda: content)

    def open(self) -> IO[bytes]:
        file = io.BytesIO(self.read())
        file.name = self.name
        return file


@dataclass(frozen=True)
class ClassFolders:
    pictures: dict[str, list[Upload]]  # by folder name
    strays: list[str]  # pictures that are in no class folder


def read_zip(file: IO[bytes]) -> ClassFolders:
    """List a zip's pictures by class. Hidden files, other files and outer folders are passed over."""
    name = getattr(file, "name", "The file")
    archive = _open_zip(file, name)
    if len(archive.infolist()) > MAX_ZIP_ENTRIES:
        raise InputError(f"{name} has over {MAX_ZIP_ENTRIES:,} entries. Zip only the class folders.")
    entries = [(_folders(entry), entry) for entry in archive.infolist() if _is_picture(entry)]
    depth = _class_depth([folders for folders, _ in entries])

    pictures, strays = defaultdict(list), []
    for folders, entry in sorted(entries, key=lambda pair: pair[1].filename):
        if len(folders) > depth:
            upload = Upload(entry.filename, entry.file_size, partial(_unpack, archive, entry))
            pictures[folders[depth]].append(upload)
        else:
            strays.append(entry.filename)
    if not pictures:
        raise InputError(
            f"{name} has no folders of pictures. Put each class's pictures in a folder of its name, "
            "such as cats/ and dogs/, and zip those folders."
        )
    return ClassFolders(dict(pictures), strays)


def _open_zip(file: IO[bytes], name: str) -> zipfile.ZipFile:
    try:
        try:
            return zipfile.ZipFile(file, metadata_encoding="utf-8")  # macOS writes UTF-8 without saying so
        except UnicodeDecodeError:
            return zipfile.ZipFile(file)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError(
            f"{name} is not a zip file, or it is damaged. Zip the class folders again."
        ) from None


def _parts(entry: zipfile.ZipInfo) -> list[str]:
    return [part for part in re.split(r"[/\\]", entry.filename) if part not in ("", ".", "..")]


def _folders(entry: zipfile.ZipInfo) -> list[str]:
    return _parts(entry)[:-1]


def _is_picture(entry: zipfile.ZipInfo) -> bool:
    hidden = any(part.startswith(".") or part == "__MACOSX" for part in _parts(entry))
    return not hidden and entry.filename.rpartition(".")[2].lower() in EXTENSIONS


def _class_depth(paths: list[list[str]]) -> int:
    """How many folders down the class folders are: below any lone outer folder, and any train/ and test/."""
    depth = 0
    while any(len(folders) > depth + 1 for folders in paths):
        names = {folders[depth] for folders in paths if len(folders) > depth}
        if len(names) > 1 and not all(_SPLIT_FOLDER.fullmatch(name) for name in names):
            break
        depth += 1
    return depth


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # zipfile can stop at the declared size only for these two methods, which every zip tool offers.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{entry.filename} is packed in an unusual way. Zip it with the default settings.")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise InputError(
            f"{entry.filename} is damaged or has a password. Zip it again, without one."
        ) from None
