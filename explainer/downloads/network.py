"""Getting the pretrained network's one file onto this machine, whole or not at all."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from explainer.downloads.failures import certificate_problem
from explainer.downloads.staging import scratch_folder, sole_writer
from explainer.errors import InputError
from explainer.paths import data_dir
from explainer.progress import Progress, no_progress

REPOSITORY = "timm/resnet18.a1_in1k"
REVISION = "491b427b45c94c7fb0e78b5474cc919aff584bbf"
FILE_NAME = "model.safetensors"
FILE_BYTES = 46_807_446
SHA256 = "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612"
DOWNLOAD_MB = round(FILE_BYTES / 1e6)


def weights_path() -> Path:
    return data_dir() / "resnet18" / FILE_NAME


def is_ready() -> bool:
    """Whether the network is here and undamaged. A damaged copy counts as absent, and gets replaced."""
    return _is_genuine(weights_path())


def download(progress: Progress = no_progress) -> None:
    """Fetch the network from the Hugging Face Hub, unless it is already here."""
    if not is_ready():
        with _staging_folder(progress) as folder:
            if not is_ready():  # whoever held the lock may just have fetched it
                progress(0.0, f"Asking for {REPOSITORY}")
                _install(_fetch(folder, progress), "The download arrived damaged. Try again.")
    progress(1.0, "The network is ready")


def import_from(folder: str | Path, progress: Progress = no_progress) -> None:
    """Copy the network from a folder that holds its file, or from the file itself."""
    source = _find_in(folder)
    with _staging_folder(progress) as staging:
        copy = Path(shutil.copyfile(source, staging / FILE_NAME))
        _install(copy, f"{source} changed while it was being copied. Try again.")


def _find_in(folder: str | Path) -> Path:
    advice = f"Give the folder that holds {FILE_NAME} of {REPOSITORY} ({DOWNLOAD_MB} MB)."
    try:
        place = Path(folder).expanduser()
        if not place.exists():
            raise InputError(f"There is nothing at {place}. {advice}")
        # The file may be saved by hand, in this app's data folder, or in the Hub client's cache.
        patterns = ("*.safetensors", f"*/{FILE_NAME}", f"snapshots/*/{FILE_NAME}")
        found = [place] if place.is_file() else [file for each in patterns for file in place.glob(each)]
    except (OSError, RuntimeError) as error:
        raise InputError(f"Cannot look in {folder}: {error}. {advice}") from None
    if not found:
        raise InputError(f"{place} holds no .safetensors file. {advice}")
    for file in found:
        if _is_genuine(file):
            return file
    raise InputError(f"{found[0]} is another model, or is damaged or unreadable. {advice}")


@contextmanager
def _staging_folder(progress: Progress = no_progress) -> Iterator[Path]:
    """An empty folder beside the file's final place, held by one thread or process at a time."""
    place = weights_path()
    with sole_writer(place, "the network", progress), scratch_folder(place.with_name("incoming")) as folder:
        yield folder


def _install(file: Path, if_damaged: str) -> None:
    if _checksum(file) != SHA256:
        raise InputError(if_damaged)
    file.replace(weights_path())


def _fetch(folder: Path, progress: Progress) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_XET", "1")  # Xet would report progress from threads of its own
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import tqdm

    class ProgressBar(tqdm):
        received = 0

        def __init__(self, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            self.received += int(n or 0)
            progress(min(self.received / FILE_BYTES, 1.0), f"Downloading the network ({DOWNLOAD_MB} MB)")

    try:
        file = hf_hub_download(
            REPOSITORY, FILE_NAME, revision=REVISION, local_dir=folder, token=False, tqdm_class=ProgressBar
        )
    except Exception as error:  # the client's HTTP library, and so its errors, change between releases
        if isinstance(error, OSError) and error.errno is not None:
            raise  # the disk's fault, not the network's
        raise InputError(
            f"The network could not be downloaded. {certificate_problem(error) or _cause(error)} "
            "Try again, or import a copy with `explainer classify --network-from FOLDER`."
        ) from None
    return Path(file)


def _cause(error: BaseException | None) -> str:
    while error is not None:
        if status := getattr(getattr(error, "response", None), "status_code", None):
            return f"Its server, Hugging Face, did not hand over the file (HTTP {status})."
        error = error.__cause__
    return "Its server, Hugging Face, cannot be reached. Check the connection."


def _is_genuine(file: Path) -> bool:
    try:
        status = file.stat()
        return (
            status.st_size == FILE_BYTES and _kept_checksum(file, status.st_ino, status.st_ctime_ns) == SHA256
        )
    except OSError:
        return False


@lru_cache(maxsize=8)
def _kept_checksum(file: Path, inode: int, changed_at: int) -> str:
    """Pages ask often. The last two arguments make a changed file miss the cache."""
    return _checksum(file)


def _checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
