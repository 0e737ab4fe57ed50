"""Keeps the slow parts of a build for the next one."""

import tempfile
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from explainer.errors import InputError
from explainer.site.packing import Files, digest_of, stored_zip

_VERSIONS_KEPT = 8


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise InputError(
                f"Cannot keep the build's files in {folder}: {error.strerror}. "
                "Set EXPLAINER_DATA_DIR to a folder that you can write to."
            ) from None

    def files(self, name: str, depends_on: Iterable[bytes], make: Callable[[], Files]) -> Files:
        """What `make` gives. It is called again only when something in `depends_on` has changed."""
        kept = self.folder / name / f"{digest_of(depends_on)}.zip"
        kept.parent.mkdir(exist_ok=True)
        with FileLock(kept.parent / "lock"):
            try:
                with zipfile.ZipFile(kept) as archive:
                    files = {path: archive.read(path) for path in archive.namelist()}
                kept.touch()
            except (FileNotFoundError, zipfile.BadZipFile):
                files = make()
                partial = kept.with_name("partial")
                partial.write_bytes(stored_zip(files))
                partial.replace(kept)
            by_age = sorted(kept.parent.glob("*.zip"), key=lambda path: path.stat().st_mtime)
            for old in by_age[:-_VERSIONS_KEPT]:
                old.unlink()
        return files
