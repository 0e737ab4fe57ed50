"""Putting a site in its folder: all of it or none, and never at the cost of anyone else's files."""

import tempfile
from pathlib import Path, PurePosixPath

from filelock import FileLock

from explainer.errors import InputError
from explainer.site.packing import Files

# Lists what a build wrote, so that the next one replaces nothing else.
CONTENTS = ".logits-to-labels"


def check_is_ours(out: Path, lock: FileLock) -> None:
    if out.is_file() or Path.cwd().is_relative_to(out):
        raise InputError(f"{out} cannot be replaced by the site. Name a new folder.")
    with lock:
        written = (out / CONTENTS).read_text("utf-8").splitlines() if (out / CONTENTS).is_file() else []
        folders = {str(folder) for path in written for folder in PurePosixPath(path).parents}
        ours = {*written, *folders, CONTENTS}
        for path in out.rglob("*"):
            if path.relative_to(out).as_posix() not in ours and path.name != ".DS_Store":
                raise InputError(
                    f"{path} was not written by this command and would be lost. Name a new folder."
                )


def publish(out: Path, files: Files, lock: FileLock) -> None:
    """Builds that overlap each fill a new folder of their own, and take turns under `lock` to move it in."""
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{out.name}-", dir=out.parent) as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            for path, content in (files | {CONTENTS: "\n".join(files).encode()}).items():
                (new / path).parent.mkdir(parents=True, exist_ok=True)
                (new / path).write_bytes(content)
            with lock:
                check_is_ours(out, lock)
                try:
                    if out.exists():
                        out.rename(old)
                    new.rename(out)
                finally:
                    if old.exists() and not out.exists():
                        old.rename(out)
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}. Name another folder.") from None
