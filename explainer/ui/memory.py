"""The server's copies of visitors' files. Browsers have the originals, so any may be dropped."""

import ctypes
import gc
import platform
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from explainer.views.common.files import File

ALLOWANCE_MB = 512
IDLE_SECONDS = 300
SECONDS_FOR_A_RELOAD = 15
_SECONDS_BETWEEN_BATCHES = 3
# However much one visitor holds, it leaves this part of the allowance for other people's uploads.
_LEFT_FOR_OTHERS = 1 / 4
_WORTH_RETURNING = 16 * 2**20


@dataclass(eq=False)
class Visitor:
    files: dict[str, File] = field(default_factory=dict)
    size: int = 0  # of the files, when they were last measured
    claimed: int = 0  # for what is on its way
    requests: int = 0  # under way
    session: str = ""  # Streamlit's name for their open page
    busy_until: float = 0.0
    expires: float = 0.0

    @property
    def weight(self) -> int:
        return self.size + self.claimed

    @property
    def is_busy(self) -> bool:
        """Dropping a busy visitor's files would free nothing, or make their browser begin again."""
        return self.requests > 0 or time.monotonic() < self.busy_until


class Memory:
    """Use it from one thread."""

    def __init__(self, allowance: int = ALLOWANCE_MB * 2**20) -> None:
        self._allowance = allowance
        self._visitors: dict[str, Visitor] = {}  # the one who has been quiet for longest comes first
        self._let_go = 0

    @property
    def size(self) -> int:
        return sum(visitor.weight for visitor in self._visitors.values())

    @property
    def is_overrun(self) -> bool:
        """Small files can unpack large, and so pass the allowance before anyone knows."""
        sizes = sorted(visitor.size for visitor in self._visitors.values() if visitor.is_busy)
        return sum(sizes[:-1]) > self._allowance

    def has_room(self, name: str, claim: int) -> bool:
        """Whether this visitor may bring `claim` bytes more, once the quiet ones have been dropped."""
        own = self._visitors.get(name, Visitor())
        if claim <= own.claimed and own.is_busy:
            return True
        others = [each.weight for each in self._visitors.values() if each.is_busy and each is not own]
        most = (1 - _LEFT_FOR_OTHERS) * self._allowance
        return sum(min(weight, most) for weight in [*others, own.size + claim]) <= self._allowance

    def begin(self, name: str, claim: int = 0, session: str = "") -> Visitor:
        visitor = self._visitors[name] = self._visitors.pop(name, Visitor())
        visitor.claimed = max(claim, visitor.claimed if visitor.is_busy else 0)
        visitor.requests += 1
        visitor.session, visitor.expires = session, time.monotonic() + IDLE_SECONDS
        if claim:
            self._make_room(visitor)
        return visitor

    def end(self, visitor: Visitor, size: int | None = None, to_come: int = 0) -> None:
        """A size of None is unchanged. `to_come` is the room that the visitor's next requests will need."""
        before = visitor.weight
        visitor.requests -= 1
        visitor.size = visitor.size if size is None else size
        visitor.claimed = visitor.claimed if visitor.requests else to_come
        visitor.busy_until = time.monotonic() + _SECONDS_BETWEEN_BATCHES if to_come else 0.0
        self._let_go += max(before - visitor.weight, 0)
        if visitor.size:
            self._make_room(visitor)

    def release(self, name: str, after_seconds: float = 0.0) -> None:
        if name in self._visitors:
            self._visitors[name].expires = time.monotonic() + after_seconds
            if not after_seconds:
                self._drop(name)

    def tidy(self, is_connected: Callable[[str], bool]) -> None:
        """Drop the files of those who have gone. A tab that crashes says nothing, but its connection ends."""
        now = time.monotonic()
        for name, visitor in list(self._visitors.items()):
            if visitor.is_busy:
                continue
            visitor.claimed = 0
            if visitor.session and not is_connected(visitor.session):
                visitor.expires = min(visitor.expires, now + SECONDS_FOR_A_RELOAD)
            if visitor.expires <= now or not visitor.files:
                self._drop(name)
        if self._let_go > _WORTH_RETURNING:
            self._let_go = 0
            _return_to_the_system()

    def _make_room(self, latest: Visitor) -> None:
        excess = self.size - self._allowance
        for name, visitor in list(self._visitors.items()) if excess > 0 else ():
            if excess > 0 and visitor is not latest and not visitor.is_busy:
                excess -= visitor.weight
                self._drop(name)

    def _drop(self, name: str) -> None:
        self._let_go += self._visitors.pop(name).weight


def _return_to_the_system() -> None:
    gc.collect()
    # Linux's usual allocator otherwise keeps what many small files took, in case it is wanted again.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
