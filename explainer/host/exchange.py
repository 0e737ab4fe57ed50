"""Python's whole part in a visit: one request in, one reply out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from explainer.errors import InputError
from explainer.host import archive, wire
from explainer.host.share import share_panel
from explainer.host.visit import MOST_WORK_MB, MissingFilesError, Visit
from explainer.links import Link
from explainer.pictures.store import DamagedDataError
from explainer.views.common import downloads
from explainer.views.common.files import File
from explainer.views.common.page import PageState
from explainer.views.pages import page_named

Reply = dict[str, Any]
OUR_FAULT = "Something went wrong on our side. Your work is as it was."


class BusyError(Exception):
    """A host cannot do this just now. It is not an InputError, so no page takes its work for damaged."""


def answer(packet: bytes | bytearray, cached_files: dict[str, File]) -> bytes:
    """`cached_files` is this visitor's files by digest. A host may empty it between any two requests."""
    fields, uploads = wire.unpack(packet)
    if fields["kind"] == "restore":
        return wire.pack(_restore(uploads, cached_files))
    known = {*fields.get("has", ()), *Visit(fields["snapshots"], cached_files).digests(fields["page"])}
    return wire.pack(reply_to_fields(fields, cached_files), known, uploads)


def reply_to_fields(fields: dict[str, Any], cached_files: dict[str, File]) -> Reply:
    visit = Visit(fields["snapshots"], cached_files)
    optional = {name: fields[name] for name in ("tab", "message", "undone") if name in fields}
    request = Request(fields["page"], visit, **optional)
    try:
        reply = reply_to(fields["kind"], request)
    except MissingFilesError as missing:
        reply = {"missing": {"page": missing.page, "digests": missing.digests}}
    except (InputError, BusyError) as error:
        reply = {"refusal": str(error)}
    if "snapshot" in reply:
        _drop_unused_files(Visit({**visit.snapshots, request.page: reply["snapshot"]}, cached_files))
    return reply


@dataclass(frozen=True)
class Request:
    page: str
    visit: Visit
    tab: str | None = None
    message: dict[str, Any] = field(default_factory=dict)
    undone: Sequence[str] = ()  # the links that Redo would bring back, sent with a change

    def state(self) -> Any:
        return self.visit.state(self.page).after_undoing([Link.parse(link) for link in self.undone])


def reply_to(kind: str, request: Request) -> Reply:
    return _KINDS[kind](request)


def show(request: Request) -> Reply:
    try:
        return _screen(request, request.state)
    except InputError as error:
        complaint = f"This page could not be opened as you left it, so it shows the default. {error}"
    try:
        reply = _screen(request, lambda: request.visit.state(request.page, ""))
    except InputError:  # the fault is in the files, which stay with the step before this one
        reply = _screen(request, lambda: page_named(request.page).state.from_link(Link({})))
    return reply | {"refusal": complaint}


def _follow_link(request: Request) -> Reply:
    def linked() -> PageState:
        state = request.visit.state(request.page, request.message["link"])
        return state.arriving_after(_state_or(request, state))

    try:
        return _screen(request, linked)
    except InputError as error:
        shown = "what you had before" if request.visit.link(request.page) else "the default"
        return show(request) | {"refusal": f"This link is damaged, so the page shows {shown}. {error}"}


def _state_or(request: Request, default: PageState) -> PageState:
    try:
        return request.state()
    except InputError:
        return default


def _edit(request: Request) -> Reply:
    page = page_named(request.page)
    try:
        reply = _screen(request, lambda: page.edit(request.state(), request.message))
        return reply | {"step": page.undo_names.get(str(request.message.get("do")), "a change")}
    except InputError as error:
        return show(request) | {"refusal": str(error)}


def _ask(request: Request) -> Reply:
    if request.message.get("do") == downloads.FETCH:
        downloads.fetch(request.message)
        return {"data": {}}
    return {"data": page_named(request.page).ask(request.state(), request.message)}


def _screen(request: Request, new_state: Callable[[], PageState]) -> Reply:
    try:
        return _shown(request, new_state())
    except DamagedDataError as error:  # no fault of the link or the edit, which the sketches can still serve
        return _shown(request, new_state()) | {"refusal": str(error)}


def _shown(request: Request, state: PageState) -> Reply:
    page = page_named(request.page)
    data, blocks, refusal = page.show(state), [], None
    if request.tab and request.tab in page.tabs:
        try:
            blocks = list(page.tabs[request.tab](state))
        except InputError as error:  # a tab that cannot be shown is no reason to refuse an edit
            refusal = str(error)
    return {
        "snapshot": request.visit.snapshot(request.page, state),
        "place": state.place(),
        "data": data,
        "tabs": list(page.tabs),
        "blocks": blocks,
        "refusal": refusal,
    }


def _restore(files: list[File], cached_files: dict[str, File]) -> Reply:
    cached_files.update({file.digest: file for file in files})
    if sum(len(file.content) for file in list(cached_files.values())) <= 2 * MOST_WORK_MB * 2**20:
        return {"received": [file.digest for file in files]}  # from which a browser learns of damage
    cached_files.clear()
    return {"refusal": f"Your pages hold over {2 * MOST_WORK_MB} MB together. Remove some of your work."}


def _drop_unused_files(visit: Visit) -> None:
    used = set().union(*map(visit.digests, visit.snapshots))
    for digest in visit.cached_files.keys() - used:
        visit.cached_files.pop(digest, None)


_KINDS: dict[str, Callable[[Request], Reply]] = {
    "show": show,
    "link": _follow_link,
    "edit": _edit,
    "ask": _ask,
    "share": lambda request: {
        "data": share_panel(request.page, request.state(), **request.message, tab=request.tab)
    },
    "open": lambda request: {"data": archive.open_saved(request.message["file"])},
}
