"""Working out an answer on a thread, so that one visitor's slow work never holds up another's."""

import asyncio
import logging
import subprocess
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from explainer.host import exchange, wire
from explainer.ui import child_process
from explainer.ui.memory import Memory, size_of
from explainer.views.common.files import File
from explainer.views.common.host import Host, current_host

_SECONDS_BETWEEN_REPORTS = 0.25
_FEW_FILES = 100
_threads = ThreadPoolExecutor(256, "answer")  # most only wait, for a turn or for a download
_turns = threading.BoundedSemaphore(2)
memory = Memory()


class _VisitorLeft(BaseException):
    """Ends work that nobody waits for. Like Ctrl+C, it passes through `except Exception`."""


def _outline(files: dict[str, File]) -> dict[str, int]:
    """Changes when a file comes, goes or is read in a new way."""
    return {digest: len(file.results) for digest, file in files.copy().items()}


class PendingReply:
    def __init__(self, visitor: str, packet: bytearray, host: Host) -> None:
        self._visitor, self._files = visitor, memory.files_of(visitor)
        self._host = replace(
            host,
            progress=self._note_progress,
            wait_for_turn=self._wait_for_turn,
            in_child_process=self._in_child_process,
        )
        self._progress: tuple[float, str] | None = None
        self._is_awaited = True
        self._has_turn = False
        self._child: subprocess.Popen[bytes] | None = None
        self._work = asyncio.get_running_loop().run_in_executor(_threads, self._work_out, packet, self._files)

    async def packets(self) -> AsyncIterator[bytes]:
        """Progress while the work lasts, and then the reply."""
        try:
            while not (await asyncio.wait([self._work], timeout=_SECONDS_BETWEEN_REPORTS))[0]:
                yield wire.pack({"progress": self._progress or (0.0, "Working")})
            reply, size = self._work.result()
            memory.keep(self._visitor, self._files, size)
            yield reply
        finally:
            self._is_awaited = False
            if self._child:
                self._child.kill()

    def _work_out(self, packet: bytearray, files: dict[str, File]) -> tuple[bytes, int | None]:
        before = _outline(files)
        current_host.set(self._host)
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
        return reply, None if is_unchanged else size_of(files)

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
        while not _turns.acquire(timeout=_SECONDS_BETWEEN_REPORTS):
            self._note_progress(0.0, "Waiting for a turn, as the server is busy with other visitors' work")
        self._has_turn = True
        try:
            yield
        finally:
            self._has_turn = False
            _turns.release()
