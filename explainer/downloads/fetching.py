"""Fetching the data set's two zips. tensorflow-datasets says where they are, and checks what arrives.

Its own downloader cannot resume, has no time limit and shows progress only in a terminal, so the bytes are
moved here.
"""

from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

from explainer.downloads.failures import certificate_problem
from explainer.errors import InputError
from explainer.progress import Progress, part_of

# Address -> size, checksum and filename. None means those that tensorflow-datasets has on record.
ARCHIVES: dict[str, dict[str, Any]] | None = None
STALL_SECONDS = 45.0
_ATTEMPTS = 3
_CHUNK_BYTES = 2**16


def fetch_zips(folder: Path, progress: Progress) -> list[Path]:
    """Download both zips into a folder, carrying on from whatever an earlier attempt left there."""
    progress(0.0, "Starting the download")
    archives = published_zips()
    total, done = sum(info.size for info in archives.values()), 0
    folder.mkdir(exist_ok=True)
    for address, info in archives.items():
        this_part = part_of(progress, done / total, (done + info.size) / total)
        if problem := _fetch(address, info.size, folder / info.filename, this_part):
            raise InputError(
                f"{problem} Try again, which carries on where it stopped. Or save {' and '.join(archives)} "
                "with a browser, and import them with `explainer dataset --from FOLDER`."
            )
        done += info.size
    return [folder / info.filename for info in archives.values()]


def published_zips() -> dict[str, Any]:
    """Each address, with its file's size, checksum and filename."""
    try:
        import tensorflow_datasets as tfds
    except ModuleNotFoundError:
        raise InputError(
            "Downloading the data set needs tensorflow-datasets, which is not installed (arm64 Windows "
            "has none). Import an unchanged copy with `explainer dataset --from PATH`."
        ) from None
    from tensorflow_datasets.core.download.checksums import UrlInfo

    if ARCHIVES is None:
        return tfds.builder_cls("horses_or_humans").url_infos
    return {address: UrlInfo(**info) for address, info in ARCHIVES.items()}


def is_published(file: Path) -> bool:
    """Whether a file is one of the two zips, byte for byte."""
    checksums = {info.checksum for info in published_zips().values()}
    from tensorflow_datasets.core.download.checksums import compute_url_info

    return compute_url_info(file).checksum in checksums


def _fetch(address: str, size: int, file: Path, progress: Progress) -> str | None:
    """Complete one file. Returns what went wrong, if anything did."""
    import requests

    file.touch()
    try:
        for _ in range(_ATTEMPTS):
            if file.stat().st_size < size:
                with suppress(requests.exceptions.ChunkedEncodingError):  # the connection broke midway
                    _append_the_rest(address, size, file, progress)
    except requests.HTTPError as error:
        if error.response.ok:
            return "A web page came in place of the data set, perhaps a Wi-Fi's sign-in page."
        return f"The data set's server did not hand over the file (HTTP {error.response.status_code})."
    except requests.RequestException as error:
        return certificate_problem(error) or "The data set's server cannot be reached, or has stalled."
    if file.stat().st_size < size:
        return "The connection to the data set's server broke."
    if not is_published(file):
        file.unlink()
        return "The download has the wrong checksum."
    return None


def _append_the_rest(address: str, size: int, file: Path, progress: Progress) -> None:
    import requests

    headers = {"Range": f"bytes={file.stat().st_size}-"}
    with requests.get(address, headers=headers, stream=True, timeout=STALL_SECONDS) as response:
        # Anything but the file, such as a Wi-Fi sign-in page, must not replace the part that is here.
        if not response.ok or response.headers.get("Content-Type", "").startswith("text/html"):
            raise requests.HTTPError(response=response)
        resumes = response.status_code == HTTPStatus.PARTIAL_CONTENT
        with file.open("ab" if resumes else "wb") as stream:
            for chunk in response.iter_content(_CHUNK_BYTES):
                stream.write(chunk)
                progress(min(stream.tell() / size, 1), f"Downloading {file.name} ({size / 2**20:.0f} MB)")
