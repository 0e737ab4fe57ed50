"""Getting Horses or Humans (Laurence Moroney, 2019) into the data folder."""

import io
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from explainer.downloads.copies import PictureFile, open_copy
from explainer.downloads.fetching import fetch_zips
from explainer.downloads.staging import scratch_folder, sole_writer, staged_folder
from explainer.errors import InputError
from explainer.pictures.opening import open_with_crop
from explainer.pictures.preparing import FULL_SIDE, SIDES, Picture, block_sums
from explainer.pictures.store import Store, StoreWriter, store_folder
from explainer.progress import Progress, no_progress

AnyPath = str | os.PathLike[str]

CREDIT = "Horses or Humans, by Laurence Moroney (2019)"
_WHAT = "the data set"
_DOWNLOAD_PART = 0.8  # of the progress bar; preparing the pictures takes the rest


def download(progress: Progress = no_progress) -> None:
    """Download the data set through tensorflow-datasets, unless an intact one is there already."""
    folder = store_folder()
    # The first look needs no lock, so a finished data folder may be read-only.
    if not Store(folder).is_intact():
        with sole_writer(folder, _WHAT, progress):
            if not Store(folder).is_intact():
                with scratch_folder(folder.with_name(f"{folder.name}.zips")) as scratch:
                    zips = fetch_zips(scratch, _part_of(progress, 0, _DOWNLOAD_PART))
                    _install(zips, folder, _part_of(progress, _DOWNLOAD_PART, 1))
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
        writer = StoreWriter(staged)
        total, done = sum(map(len, splits.values())), 0
        for split, files in splits.items():
            _write_split(writer, split, files, _part_of(progress, done / total, (done + len(files)) / total))
            done += len(files)
        writer.finish()


def _write_split(writer: StoreWriter, split: str, files: list[PictureFile], progress: Progress) -> None:
    sums: dict[int, list[np.ndarray]] = {FULL_SIDE // side: [] for side in SIDES}
    for index, file in enumerate(files):
        if index % 16 == 0:
            progress(index / len(files), f"Preparing the {split} pictures")
        content = file.read()
        picture = _checked_picture(content, file)
        writer.write(f"{split}/{index}.png", content)
        for downscale, rows in sums.items():
            rows.append(block_sums(picture[np.newaxis], downscale))
    for downscale, rows in sums.items():
        writer.write_array(f"{split}/sums-{downscale}.npy", np.concatenate(rows))
    writer.write_array(f"{split}/labels.npy", np.array([file.label for file in files], dtype=np.int64))


def _checked_picture(content: bytes, file: PictureFile) -> Picture:
    try:
        opened = open_with_crop(io.BytesIO(content))
    except InputError as error:
        raise InputError(f"{file.place} is damaged. Copy the data set again.") from error
    if opened.size != (FULL_SIDE, FULL_SIDE):
        width, height = opened.size
        raise InputError(f"{file.place} is {width} × {height}, not 300 × 300. Use an unchanged copy.")
    return opened.picture


def _part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda fraction, doing: progress(start + fraction * (end - start), doing)
