"""Fetches a library's module when it is first imported, if the browser was not sent it at the start."""

import io
import json
import zipfile
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

INDEX = "late-modules.json"  # for each such module, its archive and its path in there


class LateImports:
    """A finder for `sys.meta_path`. `fetch` gives the zip of the archive with that name."""

    def __init__(self, folder: Path, fetch: Callable[[str], bytes]) -> None:
        self.folder, self.fetch = folder, fetch
        self.index = json.loads((folder / INDEX).read_bytes())

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self.index:
            return None
        archive, path = self.index[name]
        if not (self.folder / path).exists():
            # Reading a zip must not itself import anything late, as its usual encoding would.
            zipfile.ZipFile(io.BytesIO(self.fetch(archive)), metadata_encoding="utf-8").extractall(
                self.folder
            )
        return spec_from_file_location(name, self.folder / path)
