"""A zip with a folder for each class. Its list of contents is checked before anything is unpacked."""

import io
import re
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from explainer.errors import InputError
from explainer.pictures.opening import EXTENSIONS, MAX_MEGABYTES

MOST_ENTRIES = 20_000
MOST_ZIP_MEGABYTES = 256
MOST_ZIP_MEGABYTES_IN_A_BROWSER = 100  # its Python holds several copies, and never gives memory back
MOST_UNPACKED_MEGABYTES = 1_024

_SPLIT_FOLDER = re.compile(r"train(ing)?|test(ing)?|val(id|idation)?", re.IGNORECASE)
# Cameras and phones name theirs DCIM/100APPLE and the like.
_PICTURE_FOLDER = re.compile(
    r"(image|img|photo|picture|pic)s?|data|dcim|camera|\d{3}[a-z_]{5}", re.IGNORECASE
)
_UTF8_FLAG = 0x800


@dataclass(frozen=True)
class Upload:
    """A picture file that has not been read yet."""

    name: str
    read: Callable[[], bytes]
    taken: float | None = None  # for a frame from the camera: when, in seconds

    @classmethod
    def of(cls, name: str, content: bytes, taken: float | None = None) -> "Upload":
        return cls(name, lambda: content, taken)


@dataclass(frozen=True)
class ClassFolders:
    pictures: dict[str, list[Upload]]  # by folder name
    strays: list[str]  # pictures that are in no class folder


def read_zip(content: bytes, name: str) -> ClassFolders:
    """List a zip's pictures by class. Hidden files, other files and outer folders are passed over."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError(f"{name} is not a zip file, or it is damaged. Zip the folders again.") from None
    if len(archive.infolist()) > MOST_ENTRIES:
        raise InputError(f"{name} has over {MOST_ENTRIES:,} entries. Zip only the class folders.")
    entries = [(path, entry) for entry in archive.infolist() if _is_picture(path := _path(entry))]
    if sum(entry.file_size for _, entry in entries) > MOST_UNPACKED_MEGABYTES * 2**20:
        raise InputError(f"{name} unpacks to over {MOST_UNPACKED_MEGABYTES:,} MB. Zip smaller pictures.")
    depth = _class_depth({path[:-1] for path, _ in entries}, name)

    pictures, strays = defaultdict(list), []
    for path, entry in sorted(entries, key=lambda pair: pair[0]):
        shown = "/".join(path)
        if len(path) > depth + 1:
            pictures[path[depth]].append(Upload(shown, partial(_unpack, archive, entry, shown)))
        else:
            strays.append(shown)
    if not pictures:
        raise InputError(
            f"{name} has no folders of pictures. Put each class's pictures in a folder of its name, "
            "such as cats/ and dogs/, and zip those folders."
        )
    return ClassFolders(dict(pictures), strays)


def _path(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    name = entry.orig_filename
    if not entry.flag_bits & _UTF8_FLAG and not name.isascii():
        # Without the flag zipfile assumes cp437, as older Windows writes. But macOS writes UTF-8 without it.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return tuple(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))


def _is_picture(path: tuple[str, ...]) -> bool:
    hidden = any(part.startswith(".") or part == "__MACOSX" for part in path)
    return not hidden and "/".join(path).rpartition(".")[2].lower() in EXTENSIONS


def _class_depth(folders: set[tuple[str, ...]], name: str) -> int:
    """How many folders down the class folders are: below any lone outer folder, and below any splits."""
    depth = 0
    while any(len(path) > depth + 1 for path in folders):
        paths = [path[depth:] for path in folders if len(path) > depth]
        if len({path[0] for path in paths}) > 1 and not _begin_with_splits(paths, name):
            break
        if len(paths) == 2 and min(map(len, paths)) == 1:  # a class, with one more folder inside it
            break
        depth += 1
    return depth


def _begin_with_splits(paths: list[tuple[str, ...]], name: str) -> bool:
    """Splits have the usual names, or names like seg_train and the same folders inside."""
    outer = sorted({path[0] for path in paths})
    if all(map(_SPLIT_FOLDER.fullmatch, outer)):
        return True
    with_pictures = {path[0] for path in paths if len(path) == 1}
    inside = {(path[0], each.casefold()) for path in paths for each in path[1:]}
    holders = Counter(each for holder, each in inside if holder not in with_pictures)
    # cat/images and dog/images, or cat/train and dog/train, still mean the classes cat and dog.
    repeated = sorted(
        each
        for each, count in holders.items()
        if count > 1 and not _SPLIT_FOLDER.fullmatch(each) and not _PICTURE_FOLDER.fullmatch(each)
    )
    if repeated and sum(map(_names_a_split, outer)) < 2:
        raise InputError(
            f"In {name}, the classes could be the outer folders, such as “{outer[0]}”, or those that they "
            f"repeat, such as “{repeated[0]}”. Zip a folder for each class, with only pictures in it."
        )
    return bool(repeated)


def _names_a_split(folder: str) -> bool:
    return any(map(_SPLIT_FOLDER.fullmatch, re.findall(r"[A-Z]?[a-z]+|[A-Z]+", folder)))


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str) -> bytes:
    if entry.file_size > MAX_MEGABYTES * 2**20:
        raise InputError(f"{name} is larger than {MAX_MEGABYTES} MB. Save a smaller copy.")
    # zipfile can stop at the declared size only for these two methods, which every zip tool offers.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name} is packed in an unusual way. Zip it with the default settings.")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise InputError(f"{name} is damaged or has a password. Zip it again, without one.") from None
