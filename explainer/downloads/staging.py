"""Putting a download into the data folder so that it is either all there or not there at all."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from explainer.errors import InputError
from explainer.progress import Progress, no_progress


@contextmanager
def sole_writer(target: Path, what: str, progress: Progress = no_progress) -> Iterator[None]:
    """Wait until no other thread or process is writing `target`, and give disk trouble one clear line.

    The system drops the lock when its holder dies, so a killed download blocks nobody.
    """
    from filelock import FileLock, Timeout

    lock = FileLock(target.with_name(f"{target.name}.lock"))
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.5)
            except Timeout:
                progress(0.0, f"Waiting for another download of {what}")
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        remedy = "Free some space" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "Make it writable"
        raise InputError(
            f"Cannot store {what} in {target.parent}: {error.strerror or error}. "
            f"{remedy}, or set EXPLAINER_DATA_DIR to another folder."
        ) from error


@contextmanager
def scratch_folder(folder: Path) -> Iterator[Path]:
    """An empty folder that is removed afterwards. Its fixed name clears what a killed run left behind."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def staged_folder(target: Path) -> Iterator[Path]:
    """A folder to fill, which takes the place of `target` only on success. Use it inside sole_writer."""
    with scratch_folder(target.with_name(f"{target.name}.partial")) as scratch:
        staged = scratch / "new"
        staged.mkdir()
        yield staged
        if target.exists():
            target.rename(scratch / "old")
        staged.rename(target)
