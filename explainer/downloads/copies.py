"""Finding the pictures in a copy of Horses or Humans, zipped or not."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from explainer.errors import InputError

# How many horses and humans each split has. The counts also tell the splits apart, whatever their names.
COUNTS = {"train": (500, 527), "test": (128, 128)}

_CLASS_FOLDERS = ("horses", "humans")
_PICTURE_NAME = re.compile(r"[\w-]+\.png", re.IGNORECASE)  # as in tensorflow-datasets: no hidden files
_MAX_PICTURE_BYTES = 2**20  # 300×300 RGBA takes 360 kB with no compression at all
_SEARCH_DEPTH = 3

_Place = Path | zipfile.Path


@dataclass(frozen=True)
class PictureFile:
    label: int
    place: _Place

    @property
    def zip_path(self) -> Path | None:
        """The zip that the picture is in, if it is in one."""
        return Path(str(self.place.root.filename)) if isinstance(self.place, zipfile.Path) else None

    def read(self) -> bytes:
        try:
            with self.place.open("rb") as file:
                content = file.read(_MAX_PICTURE_BYTES + 1)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"Cannot read {self.place}: it is damaged or locked. Copy it again.") from error
        if len(content) > _MAX_PICTURE_BYTES:
            raise InputError(
                f"{self.place} is too large to be one of the data set's pictures. Check the copy."
            )
        return content


@contextmanager
def open_copy(paths: Sequence[Path]) -> Iterator[dict[str, list[PictureFile]]]:
    """Each split's pictures: horses then humans, each in the order of their names."""
    with ExitStack() as open_zips:
        found: dict[str, list[PictureFile]] = {}
        for path in paths:
            try:
                path.stat()
                place = path if path.is_dir() else _opened_zip(path, open_zips)
                found |= {str(split): _pictures_in(split) for split in _splits_in(place, open_zips)}
            except OSError as error:
                raise InputError(f"Cannot read {error.filename or path}: {error.strerror}.") from error
        yield {split: _complete_split(split, found, paths) for split in COUNTS}


def _opened_zip(path: Path, open_zips: ExitStack) -> zipfile.Path:
    try:
        return zipfile.Path(open_zips.enter_context(zipfile.ZipFile(path)))
    except zipfile.BadZipFile:
        raise InputError(f"{path} is not a zip, or is cut short. Copy or download it again.") from None


def _splits_in(place: _Place, open_zips: ExitStack, depth: int = 0) -> Iterator[_Place]:
    """Every folder at or a little below `place` that has horses/ or humans/ in it."""
    children: list[_Place] = [*place.iterdir()]
    children.sort(key=str)
    if any(child.name.lower() in _CLASS_FOLDERS and child.is_dir() for child in children):
        yield place
    elif depth < _SEARCH_DEPTH:
        for child in children:
            if child.name.startswith((".", "__MACOSX")):
                continue
            if child.is_dir():
                yield from _splits_in(child, open_zips, depth + 1)
            # A downloads folder holds other zips too, which need not be opened.
            elif isinstance(child, Path) and re.search(r"horse.*\.zip$", child.name, re.IGNORECASE):
                yield from _splits_in(_opened_zip(child, open_zips), open_zips, depth + 1)


def _pictures_in(split: _Place) -> list[PictureFile]:
    files = [
        PictureFile(_CLASS_FOLDERS.index(folder.name.lower()), file)
        for folder in split.iterdir()
        if folder.name.lower() in _CLASS_FOLDERS and folder.is_dir()
        for file in folder.iterdir()
        if _PICTURE_NAME.fullmatch(file.name)
    ]
    return sorted(files, key=lambda file: (file.label, file.place.name))


def _complete_split(
    split: str, found: dict[str, list[PictureFile]], paths: Sequence[Path]
) -> list[PictureFile]:
    seen = []
    for place, files in found.items():
        humans = sum(file.label for file in files)
        if (len(files) - humans, humans) == COUNTS[split]:
            return files
        seen.append(f"{len(files) - humans} and {humans} in {place}")
    advice = "Give both zips, or a folder that holds them or the train and validation folders."
    if not seen:
        raise InputError(f"There is no horses or humans folder in {' or '.join(map(str, paths))}. {advice}")
    horses, humans = COUNTS[split]
    raise InputError(
        f"The copy is not complete: its {split} split needs {horses} horses and {humans} humans, "
        f"but there are {'; '.join(seen)}. {advice}"
    )
