"""Where a visitor left each page, as their browser reports it with every request."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from posixpath import dirname
from typing import Any

from explainer.errors import InputError
from explainer.links import Link, query_of
from explainer.views.common.files import File
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work
from explainer.views.pages import page_named

MOST_WORK_MB = 512
_PICTURE_TYPES = {".jpg": "image/jpeg", ".png": "image/png"}


class MissingFilesError(Exception):
    """The browser must send these again. It is not an InputError, so no view catches it."""

    def __init__(self, page: str, digests: list[str]) -> None:
        self.page, self.digests = page, digests


@dataclass(frozen=True)
class Visit:
    # For each page its "link", and as "work" the digest of its index: a JSON file of paths and digests.
    # Under "lost" are any digests that the browser no longer has.
    snapshots: Mapping[str, Mapping[str, Any]]
    # This visitor's files that Python has at present, by digest.
    cached_files: dict[str, File]

    def link(self, page: str) -> str:
        return self.snapshots.get(page, {}).get("link", "")

    def index(self, page: str) -> str | None:
        index = self.snapshots.get(page, {}).get("work")
        return None if index in self.lost(page) else index

    def lost(self, page: str) -> set[str]:
        return set(self.snapshots.get(page, {}).get("lost", ()))

    def work(self, page: str) -> Work:
        paths: dict[str, str] = {}
        if index := self.index(page):
            paths = self._require(page, [index])[index].read(json.loads)
        lost = self.lost(page)
        found = self._require(page, [digest for digest in paths.values() if digest not in lost])
        files = {path: found[digest] for path, digest in paths.items() if digest not in lost}
        for path, file in files.items():  # a browser sends back the bytes alone
            file.mimetype = _PICTURE_TYPES.get(path[-4:], file.mimetype)
        if lost and not _opens(page, files):  # the others in its folder are no use without the lost one
            folders = {dirname(path) for path in paths.keys() - files.keys()}
            files = {path: file for path, file in files.items() if dirname(path) not in folders}
        return Work(files, self.elsewhere)

    def elsewhere(self, page: str) -> tuple[Link, Work]:
        return Link.parse(self.link(page)), self.work(page) if page in self.snapshots else NO_WORK

    def state(self, page: str, link: str | None = None) -> Any:
        query = self.link(page) if link is None else link
        return page_named(page).state.from_link(Link.parse(query), self.work(page))

    def snapshot(self, page: str, state: PageState) -> dict[str, Any]:
        """What the browser should keep of a new state. Its files are cached for the next request."""
        snapshot: dict[str, Any] = {
            "link": query_of(state.to_link()),
            "work": self.index(page),
            "files": [],
            "made": list(state.work_made()),
        }
        files = state.to_files()
        if files == self.work(page).files and not self.lost(page):
            return snapshot
        if sum(len(file.content) for file in files.values()) > MOST_WORK_MB * 2**20:
            raise InputError(f"A page can hold {MOST_WORK_MB} MB of your work. Remove something first.")
        index = File.of_json({path: file.digest for path, file in files.items()})
        kept = [index, *files.values()] if files else []
        for file in kept:
            self.cached_files.setdefault(file.digest, file)
        return snapshot | {"work": index.digest if files else None, "files": kept}

    def digests(self, page: str) -> set[str]:
        """Those of a page's files, as far as Python can tell without asking."""
        index = self.cached_files.get(self.index(page) or "")
        return {index.digest, *index.read(json.loads).values()} - self.lost(page) if index else set()

    def _require(self, page: str, digests: list[str]) -> dict[str, File]:
        found = {digest: file for digest in digests if (file := self.cached_files.get(digest))}
        if missing := [digest for digest in dict.fromkeys(digests) if digest not in found]:
            raise MissingFilesError(page, missing)
        return found


def _opens(page: str, files: Mapping[str, File]) -> bool:
    try:
        page_named(page).state.from_link(Link({}), Work(files))
    except InputError:
        return False
    return True
