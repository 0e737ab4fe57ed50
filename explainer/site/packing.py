"""Naming and packing files so that the same content always gives the same bytes."""

import gzip
import hashlib
import io
import zipfile
from collections.abc import Iterable

Files = dict[str, bytes]  # by path


def digest_of(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in contents)).hexdigest()[:12]


def paths_and_contents(files: Files) -> list[bytes]:
    return [part for path in sorted(files) for part in (path.encode(), files[path])]


def stored_zip(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path])
    return packed.getvalue()


def gzipped(content: bytes) -> bytes:
    """Many servers do not compress, so the browser unpacks this itself.

    Name it NAME.bin, which every server sends as it is. Some would have a NAME.gz unpacked on the way.
    """
    return gzip.compress(content, mtime=0)


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{path}": content for path, content in files.items()}


def within(folder: str, files: Files) -> Files:
    """The opposite of `under`."""
    start = f"{folder}/"
    return {path.removeprefix(start): content for path, content in files.items() if path.startswith(start)}
