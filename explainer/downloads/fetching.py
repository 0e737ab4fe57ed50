"""Fetching the data set's two zips with tensorflow-datasets, in a process of its own.

Its downloader has no time limit, cannot be interrupted and reports progress only to a terminal. A separate
process can be watched and stopped, and takes the library's logs and memory with it when it ends.
"""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from explainer.errors import InputError
from explainer.progress import Progress

# Address -> size, checksum and filename. None means those that tensorflow-datasets has on record.
ARCHIVES: dict[str, dict[str, Any]] | None = None
STALL_SECONDS = 45.0
_START_SECONDS = 120.0

_ADVICE = "Check the network and try again, or import a copy with `explainer dataset --from PATH`."
_FAILURES = {
    "network": f"The data set's server cannot be reached, or the connection broke. {_ADVICE}",
    "refused": f"The data set's server did not hand over the file. {_ADVICE}",
    "checksum": f"The download has the wrong checksum (a Wi-Fi sign-in page can cause that). {_ADVICE}",
    "stalled": f"The download stalled. {_ADVICE}",
    "stopped": f"The download stopped before it was complete. {_ADVICE}",
}


def fetch_zips(folder: Path, progress: Progress) -> list[Path]:
    """Download both zips into an empty folder, with their checksums verified."""
    progress(0.0, "Starting the download")
    # -P keeps the user's own files in the working folder from being imported.
    command = [sys.executable, "-P", "-m", __name__, str(folder), json.dumps(ARCHIVES)]
    search_path = os.pathsep.join(filter(None, [str(Path(__file__).parents[2]), os.getenv("PYTHONPATH")]))
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": search_path},
    ) as worker:
        report: dict[str, Any] = {}
        listener = threading.Thread(target=_listen, args=(worker, report))
        listener.start()
        try:
            _watch(listener, folder, report, progress)
        finally:
            worker.kill()
            listener.join()
    if "errno" in report:
        raise OSError(report["errno"], os.strerror(report["errno"]))
    if "zips" not in report:
        raise InputError(_FAILURES.get(report.get("failure", "stopped")) or report["failure"])
    return [Path(path) for path in report["zips"]]


def _listen(worker: subprocess.Popen[bytes], report: dict[str, Any]) -> None:
    for line in worker.stdout or ():
        with suppress(ValueError, TypeError):  # not one of our lines
            report.update(json.loads(line))


def _watch(listener: threading.Thread, folder: Path, report: dict[str, Any], progress: Progress) -> None:
    """Report the bytes that have arrived until the worker ends, or until no more come."""
    arrived, deadline = -1, time.monotonic() + _START_SECONDS
    while listener.is_alive():
        if total := report.get("total"):
            if (size := _bytes_in(folder)) > arrived:
                arrived, deadline = size, time.monotonic() + STALL_SECONDS
            progress(min(arrived / total, 1), f"Downloading {total / 2**20:.0f} MB")
        if time.monotonic() > deadline:
            raise InputError(_FAILURES["stalled"])
        listener.join(0.2)


def _bytes_in(folder: Path) -> int:
    with suppress(FileNotFoundError):  # A finished file is being renamed.
        return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    return 0


def url_infos(archives: dict[str, dict[str, Any]] | None) -> dict[str, Any]:
    """Each address with its size and checksum, in the form that tensorflow-datasets takes."""
    import tensorflow_datasets as tfds
    from tensorflow_datasets.core.download.checksums import UrlInfo

    if archives is None:
        return tfds.builder_cls("horses_or_humans").url_infos
    return {url: UrlInfo(**info) for url, info in archives.items()}


def _work(folder: str, archives: dict[str, dict[str, Any]] | None) -> None:
    """The worker: download, and tell the parent in lines of JSON."""
    import tensorflow_datasets as tfds
    from tensorflow_datasets.core.download import download_manager, downloader, util

    tfds.disable_progress_bar()
    downloader.MAX_RETRIES = 2  # The usual 10 take over three minutes to find that there is no network.
    wanted = url_infos(archives)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _tell(total=sum(int(info.size) for info in wanted.values()))
    try:
        manager = tfds.download.DownloadManager(
            download_dir=folder, url_infos=wanted, force_checksums_validation=True
        )
        _tell(zips=[str(path) for path in manager.download(list(wanted))])
    except download_manager.NonMatchingChecksumError:
        _tell(failure="checksum")
    except util.DownloadError:
        _tell(failure="refused")
    except OSError as error:
        # The errors of the requests library are OSErrors too, but only the disk's have a number.
        _tell(**{"errno": error.errno} if error.errno else {"failure": "network"})


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # Returns when the parent's end of the pipe closes, even by a kill.
    os._exit(1)


if __name__ == "__main__":
    try:
        _work(sys.argv[1], json.loads(sys.argv[2]))
    except Exception as error:
        _tell(failure=f"tensorflow-datasets failed with {error!r}. {_ADVICE}")
    finally:
        os._exit(0)  # After one download fails, do not wait for the other's thread.
