"""Working out an answer on a thread, so that one visitor's slow work never holds up another's."""

import asyncio
import logging
import subprocess
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from explainer.host import exchange, wire
from explainer.ui import child_process
from explainer.ui.memory import Memory, Visitor
from explainer.ui.sizes import size_of
from explainer.views.common.files import File
from explainer.views.common.host import Host, current_host

_SECONDS_BETWEEN_REPORTS = 0.25
_FEW_FILES = 100
_LARGE = 16 * 2**20
NO_ROOM = "The server's memory is full of other visitors' large files. Try again in a minute."
_threads = ThreadPoolExecutor(256, "answer")  # most only wait, for a turn or for a download
_turns = threading.BoundedSemaphore(2)
memory = Memory()


class _VisitorLeft(BaseException):
    """Ends work that nobody waits for. Like Ctrl+C, it passes through `except Exception`."""


def _outline(files: dict[str, File]) -> dict[str, int]:
    """Changes when a file comes, goes or is read in a new way."""
    return {digest: len(file.results) for digest, file in files.copy().items()}


def _measured(files: dict[str, File], before: int, began: float) -> int:
    """Once something more has been unpacked, large things that are not on screen are packed away."""
    size = size_of(files)
    if size - before > _LARGE:
        for file in list(files.values()):
            if file.read_at < began and size_of(file.results) > _LARGE:
                file.results = {}
        size = size_of(files)
    return size


class PendingReply:
    """It ends the request that `memory.begin` began, when the work stops."""

    def __init__(self, visitor: Visitor, packet: bytearray, host: Host, to_come: int = 0) -> None:
        self._progress: tuple[float, str] | None = None
        self._is_awaited = True
        self._has_turn = False
        self._is_overrun = memory.is_overrun
        self._child: subprocess.Popen[bytes] | None = None
        loop = asyncio.get_running_loop()
        self._work = loop.run_in_executor(_threads, self._work_out, packet, visitor, host)
        self._work.add_done_callback(lambda work: memory.end(visitor, work.result()[1], to_come))

    async def packets(self) -> AsyncIterator[bytes]:
        """Progress while the work lasts, and then the reply."""
        try:
            while not (await asyncio.wait([self._work], timeout=_SECONDS_BETWEEN_REPORTS))[0]:
                yield wire.pack({"progress": self._progress or (0.0, "Working")})
            yield self._work.result()[0]
        finally:
            self._is_awaited = False
            if self._child:
                self._child.kill()

    def _work_out(self, packet: bytearray, visitor: Visitor, host: Host) -> tuple[bytes, int | None]:
        files, began = visitor.files, time.monotonic()
        before = _outline(files)
        # Not kept on `self`: a cycle would hold the reply until Python next looked for garbage.
        current_host.set(
            replace(
                host,
                progress=self._note_progress,
                wait_for_turn=self._wait_for_turn,
                in_child_process=self._in_child_process,
            )
        )
        try:
            reply = exchange.answer(packet, files)
        except _VisitorLeft:
            reply = b""
        except Exception:
            logging.getLogger("explainer").exception("A request failed")
            reply = wire.pack({"refusal": exchange.OUR_FAULT})
        finally:
            current_host.set(Host())
        # Measuring 2,000 pictures takes longer than most answers do.
        is_unchanged = len(files) > _FEW_FILES and not self._progress and _outline(files) == before
        return reply, None if is_unchanged else _measured(files.copy(), visitor.size, began)

    def _note_progress(self, fraction: float, doing: str) -> None:
        self._stop_if_left()
        self._progress = (fraction, doing)

    def _stop_if_left(self) -> None:
        if not self._is_awaited:
            raise _VisitorLeft

    def _in_child_process(self, function: Callable[..., Any], *arguments: Any) -> Any:
        with child_process.start() as self._child:
            try:
                self._stop_if_left()
                return child_process.call(self._child, function, *arguments)
            finally:
                self._child.kill()
                self._stop_if_left()  # a child that was killed for that reason is no failure

    @contextmanager
    def _wait_for_turn(self) -> Iterator[None]:
        if self._has_turn:  # heavy work inside heavy work
            yield
            return
        if self._is_overrun:
            raise exchange.BusyError(NO_ROOM)
        while not _turns.acquire(timeout=_SECONDS_BETWEEN_REPORTS):
            self._note_progress(0.0, "Waiting for a turn, as the server is busy with other visitors' work")
        self._has_turn = True
        try:
            yield
        finally:
            self._has_turn = False
            _turns.release()
