"""What one cell's view holds. On the other hosts the browser keeps this; here it stays beside the arrays."""

import threading
from typing import Any

from explainer.host import exchange, wire
from explainer.host.visit import Visit
from explainer.links import Link
from explainer.views.common.files import File
from explainer.views.common.page import Message, PageState
from explainer.views.pages import page_named


class Cell:
    def __init__(self) -> None:
        self._snapshots: dict[str, dict[str, Any]] = {}
        self._files: dict[str, File] = {}
        self.tab: str | None = None  # the title of the one that is open at first
        self._visit = Visit(self._snapshots, self._files)
        self._lock = threading.RLock()  # a kernel may answer a view while a cell is running

    def state(self, page: str) -> Any:
        with self._lock:
            return self._visit.state(page)

    def keep(self, page: str, state: PageState) -> None:
        self._snapshots[page] = self._visit.snapshot(page, state)

    def open(self, page: str, link: str) -> None:
        self.keep(page, self._visit.state(page, link))
        self.tab = Link.parse(link).text("tab") or None

    def edit(self, page: str, message: Message) -> None:
        self.keep(page, page_named(page).edit(self.state(page), message))

    def answer(self, packet: bytes) -> bytes:
        fields, uploads = wire.unpack(packet)
        with self._lock:
            reply = exchange.reply_to_fields(fields | {"snapshots": self._snapshots}, self._files)
            if snapshot := reply.get("snapshot"):
                self._snapshots[fields["page"]] = snapshot
                reply["snapshot"] = snapshot | {"work": None, "files": []}  # the browser needs no copy
        return wire.pack(reply, fields["has"], uploads)
