"""Opening the zip that saved-zip.js writes: a manifest of links, and a folder of files for each page."""

import io
import json
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import Any

from explainer.errors import InputError
from explainer.host.visit import MOST_WORK_MB, Visit
from explainer.links import Link
from explainer.views.common.files import File, NamedFile
from explainer.views.common.host import heavy_work
from explainer.views.common.work import NO_WORK, Work
from explainer.views.pages import page_named

FORMAT = 1
MANIFEST = "manifest.json"
MOST_FILES = 10_000
_LONGEST_MANIFEST = 2**20


def open_saved(upload: NamedFile) -> dict[str, Any]:
    """A snapshot for each page in the zip. Either all of it opens, or nothing changes."""
    try:
        with heavy_work("Opening your work"):
            links, files = _read(upload.file.content)

            def saved(page: str) -> tuple[Link, Work]:
                return Link.parse(links.get(page, "")), Work(files[page], saved) if page in files else NO_WORK

            states = {page: page_named(page).state.from_link(*saved(page)) for page in links}
            for page, state in states.items():
                page_named(page).show(state)
    except InputError as error:
        raise InputError(f"“{upload.name}” cannot be opened. {error}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, TypeError, ValueError):
        raise InputError(
            f"“{upload.name}” is damaged, or is not a zip from Save my work. Choose the file it gave you."
        ) from None
    return {page: Visit({}, {}).snapshot(page, state) for page, state in states.items()}


def _read(content: bytes) -> tuple[dict[str, str], dict[str, dict[str, File]]]:
    archive = zipfile.ZipFile(io.BytesIO(content))
    entries = {PurePosixPath(entry.filename): entry for entry in archive.infolist() if not entry.is_dir()}
    if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries.values()) > MOST_WORK_MB * 2**20:
        raise InputError(f"It holds more than {MOST_FILES:,} files or {MOST_WORK_MB} MB.")
    # Python unpacks the other methods, such as bzip2 and LZMA, with no regard for the size that they declare.
    if any(
        entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries.values()
    ):
        raise InputError("It is damaged, or packed in an unusual way. Zip it again with the usual settings.")
    # Safari unzips a download, and zipping it again adds a folder on top, and hidden files.
    top = min((path for path in entries if path.name == MANIFEST), key=lambda path: len(path.parts)).parent
    manifest = json.loads(archive.open(entries[top / MANIFEST]).read(_LONGEST_MANIFEST))
    if manifest["format"] != FORMAT:
        raise InputError("It was saved by a newer release. Upgrade to open it.")
    links = {page: str(link) for page, link in dict(manifest["links"]).items()}
    files = {
        page: {
            str(path.relative_to(top / page)): File(archive.open(entry).read(entry.file_size))
            for path, entry in entries.items()
            if top / page in path.parents and not path.name.startswith(".")
        }
        for page in links
    }
    return links, files
