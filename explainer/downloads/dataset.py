"""Getting Horses or Humans (Laurence Moroney, 2019) into the data folder."""

import hashlib
import io
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from explainer.downloads.copies import PictureFile, open_copy
from explainer.downloads.fetching import fetch_zips, is_published
from explainer.downloads.staging import sole_writer, staged_folder
from explainer.errors import InputError
from explainer.pictures.opening import open_with_preview
from explainer.pictures.preparing import FULL_SIDE, Picture
from explainer.pictures.store import Store, StoreWriter, store_folder
from explainer.progress import Progress, no_progress, part_of

AnyPath = str | os.PathLike[str]

CREDIT = "Horses or Humans, by Laurence Moroney (2019)"
# The checksum of every picture's pixels, in order. It recognises a copy that was unpacked, or zipped again.
PIXELS_SHA256 = "1edf93e0cf75aaf473f78eca08302670e182c67e19ac7337dd5433956a701cb6"
_WHAT = "the data set"
_DOWNLOAD_PART = 0.8  # of the progress bar; preparing the pictures takes the rest


def download(progress: Progress = no_progress) -> None:
    """Download the data set, unless an intact one is there already."""
    folder = store_folder()
    # Check before taking the lock, which cannot be taken in a read-only folder.
    if not Store(folder).is_intact():
        with sole_writer(folder, _WHAT, progress):
            if not Store(folder).is_intact():
                # The zips stay until they are unpacked, so that a failure never costs what has arrived.
                zips_folder = folder.with_name(f"{folder.name}.zips")
                zips = fetch_zips(zips_folder, part_of(progress, 0, _DOWNLOAD_PART))
                _install(zips, folder, part_of(progress, _DOWNLOAD_PART, 1))
                shutil.rmtree(zips_folder)
    progress(1.0, "The data set is ready")


def import_from(path: AnyPath | Sequence[AnyPath], progress: Progress = no_progress) -> None:
    """Import a copy: the two zips, a folder that holds them, or a folder of the unpacked splits."""
    paths = [path] if isinstance(path, str | os.PathLike) else path
    folder = store_folder()
    with sole_writer(folder, _WHAT, progress):
        _install([Path(each).expanduser() for each in paths], folder, progress)
    progress(1.0, "The data set is ready")


def _install(paths: Sequence[Path], folder: Path, progress: Progress) -> None:
    with open_copy(paths) as splits, staged_folder(folder) as staged:
        writer, pixels = StoreWriter(staged), hashlib.sha256()
        every_file = [file for files in splits.values() for file in files]
        done = 0
        for split, files in splits.items():
            for file in files:
                progress(done / len(every_file), f"Preparing the {split} pictures")
                content = file.read()
                picture = _checked_picture(content, file)
                writer.add(split, content, picture, file.label)
                pixels.update(picture.tobytes())
                done += 1
        if pixels.hexdigest() != PIXELS_SHA256 and not _all_in_published_zips(every_file):
            raise InputError(
                f"The copy in {' and '.join(map(str, paths))} has the wrong checksum: some pictures were "
                "changed or renamed. Use an unchanged copy, or download one with `explainer dataset`."
            )
        writer.finish()


def _all_in_published_zips(files: list[PictureFile]) -> bool:
    return all(path is not None and is_published(path) for path in {file.zip_path for file in files})


def _checked_picture(content: bytes, file: PictureFile) -> Picture:
    try:
        opened = open_with_preview(io.BytesIO(content))
    except InputError as error:
        raise InputError(f"{file.place} is damaged. Copy the data set again.") from error
    if opened.size != (FULL_SIDE, FULL_SIDE):
        width, height = opened.size
        raise InputError(f"{file.place} is {width} × {height}, not 300 × 300. Use an unchanged copy.")
    return opened.picture
