"""Python's answers for every page, example, stage and lesson step, so that a browser need not wait for it.

known.js looks them up. No visitor's own answer may pick a file, since a server logs what is fetched.
"""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any

from explainer.errors import InputError
from explainer.host import exchange, wire
from explainer.host.visit import Visit
from explainer.links import Link, query_of
from explainer.site.packing import Files, digest_of, gzipped
from explainer.views.accuracy.examples import EXAMPLES as TABLES
from explainer.views.common.page import Message, PageState
from explainer.views.common.work import Work
from explainer.views.lesson.questions import SHOWN
from explainer.views.lesson.source import current_lesson
from explainer.views.pages import MENU, page_named

INDEX = "known.json"
_LARGE_FILE = 50_000
# Messages that a page's script sends, so they are not found in its data as a button's are.
_MOVES = {"lesson": [{"do": "next"}, {"do": "back"}]}


def known_answers(pages: Sequence[str]) -> Files:
    """The packets' pieces, and as INDEX the index that known.js describes."""
    recorders = {page: _Recorder(page) for page in pages}
    for recorder in recorders.values():
        for link in _first_links(recorder.page):
            recorder.open(link)
    replies = [reply for recorder in recorders.values() for reply in recorder.replies.values()]
    for page, link in _links_in(replies):
        if page in recorders and recorders[page].is_a_new_place(link):
            recorders[page].open(link)
    index = {page: recorder.index() for page, recorder in recorders.items()}
    pieces = {path: piece for recorder in recorders.values() for path, piece in recorder.pieces.items()}
    return pieces | {INDEX: json.dumps(index, separators=(",", ":")).encode()}


@dataclass(frozen=True)
class _WatchedVisit(Visit):
    """An answer that looked at another page holds only for a visitor who has not been there."""

    pages_read: set[str] = field(default_factory=set)

    def elsewhere(self, page: str) -> tuple[Link, Work]:
        self.pages_read.add(page)
        return super().elsewhere(page)


class _Recorder:
    def __init__(self, page: str) -> None:
        self.page = page
        self.pieces: Files = {}
        self.states: dict[str, PageState] = {}  # this and the next two are by link
        self.replies: dict[str, Any] = {}
        self.links: dict[str, Any] = {}

    def open(self, link: str) -> None:
        if link in self.links or not (answer := self._record("show", link)):
            return
        entry, reply = answer
        tidied = reply["snapshot"]["link"]
        self.states[tidied], self.replies[tidied] = _state(self.page, tidied), reply
        self.links[link] = self.links[tidied] = entry

    def is_a_new_place(self, link: str) -> bool:
        with suppress(InputError):
            return _state(self.page, link).place() not in {state.place() for state in self.states.values()}
        return False

    def index(self) -> dict[str, Any]:
        moves: dict[str, dict[str, Any]] = {}
        for link, state in list(self.states.items()):
            for message in [*_buttons_in(self.replies[link]), *_MOVES.get(self.page, ())]:
                if self._opens_a_place(state, message) and (answer := self._record("edit", link, message)):
                    key = json.dumps(message, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
                    moves.setdefault(link, {})[key] = answer[0]
        usual = [(state, state.to_link()) for state in self.states.values()]
        carried = [
            link
            for link, earlier in self.states.items()
            if any(state.arriving_after(earlier).to_link() != its_link for state, its_link in usual)
        ]
        return {"links": self.links, "moves": moves, "carried": carried}

    def _opens_a_place(self, state: PageState, message: Message) -> bool:
        with suppress(InputError):
            after = page_named(self.page).edit(state, message)
            link = query_of(after.to_link())
            if after.place() != state.place():
                self.open(link)
                return link in self.states
        return False

    def _record(self, kind: str, link: str, message: Message | None = None) -> tuple[Any, Any] | None:
        """Gives the entry for the index, and the reply as plain data."""
        visit = _WatchedVisit({self.page: {"link": link}}, {})
        reply = exchange.reply_to(kind, exchange.Request(self.page, visit, message=dict(message or {})))
        if reply.get("refusal"):
            return None
        packet = wire.pack(reply)
        header = json.loads(packet[4 : 4 + int.from_bytes(packet[:4], "big")])
        pieces = [self._kept(piece) for piece in _pieces(packet, [size for _, size in header["sizes"]])]
        plain = header["reply"]
        scripts = sorted({each["script"] for each in _within(plain) if isinstance(each.get("script"), str)})
        entry = {"pieces": pieces, "scripts": scripts, "reads": sorted(visit.pages_read - {self.page})}
        return {key: value for key, value in entry.items() if value}, plain

    def _kept(self, piece: bytes) -> str:
        name = digest_of([piece])
        if f"{name}.bin" not in self.pieces:
            self.pieces[f"{name}.bin"] = gzipped(piece)
        return name


def _pieces(packet: bytes, file_sizes: list[int]) -> list[bytes]:
    """The packet, cut around each large file in it, since several answers may hold the same one."""
    ends = accumulate(file_sizes, initial=len(packet) - sum(file_sizes))
    cuts = {cut for start, end in pairwise(ends) if end - start > _LARGE_FILE for cut in (start, end)}
    return [packet[start:end] for start, end in pairwise(sorted({0, *cuts, len(packet)}))]


def _state(page: str, link: str) -> PageState:
    return Visit({}, {}).state(page, link)


class _WatchedLink(Link):
    """An empty link, which notes the choices that a page would have accepted."""

    def __init__(self) -> None:
        super().__init__({})
        self.offered: list[tuple[str, str]] = []

    def choice(self, name: str, choices: Collection[str], default: str) -> str:
        self.offered += [(name, choice) for choice in choices]
        return default


def _first_links(page: str) -> Iterator[str]:
    yield ""
    watched = _WatchedLink()
    places = {page_named(page).state.from_link(watched).place()}
    for name, choice in watched.offered:
        with suppress(InputError):
            link = query_of({name: choice})
            place = _state(page, link).place()
            if name in ("example", "stage") or place not in places:
                places.add(place)
                yield link
    if page == "accuracy":
        yield from (query_of({"example": name}) for name in (*TABLES, "horses"))
    if page == "lesson":
        yield query_of({"route": "short"})
        for step in current_lesson().steps:
            yield query_of({"at": step.id})
            if step.short:
                yield query_of({"at": step.id, "route": "short"})
            if step.question:  # as the Link panel gives it once the answer is on show
                yield query_of({"at": step.id, "again": SHOWN})


def _buttons_in(reply: Any) -> list[Message]:
    return [each["message"] for each in _within(reply) if each.get("control") == "button"]


def _links_in(replies: Any) -> list[tuple[str, str]]:
    """The page and the query of each link that `links.href` made."""
    pages = {f"./{entry.path}": page for page, entry in MENU.items()}
    texts = [text for each in _within(replies) for text in each.values() if isinstance(text, str)]
    found = [text.partition("?") for text in texts]
    return [(pages[path], query) for path, _, query in found if path in pages]


def _within(value: Any) -> Iterator[Mapping[str, Any]]:
    """Every dictionary in some JSON."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            if isinstance(each, dict | list):
                yield from _within(each)
