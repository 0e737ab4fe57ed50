"""The server's copies of visitors' files. Browsers have the originals, so any of them may be dropped."""

import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from explainer.views.common.files import File

ALLOWANCE_MB = 512
IDLE_SECONDS = 300
_MOST_PARTS_MEASURED = 10_000


@dataclass
class _Visitor:
    files: dict[str, File] = field(default_factory=dict)
    size: int = 0
    expires: float = 0.0


class Memory:
    """Use it from one thread."""

    def __init__(self, allowance: int = ALLOWANCE_MB * 2**20) -> None:
        self._allowance = allowance
        self._visitors: dict[str, _Visitor] = {}

    def files_of(self, name: str) -> dict[str, File]:
        return self._visitors[name].files if name in self._visitors else {}

    def keep(self, name: str, files: dict[str, File], size: int | None) -> None:
        """To make room, drop the others who have been quiet for longest. A size of None is unchanged."""
        before = self._visitors.pop(name, None)
        if size is None:
            size = before.size if before else 0
        if not files or not size:
            return
        while self._visitors and self.size + size > self._allowance:
            del self._visitors[next(iter(self._visitors))]
        self._visitors[name] = _Visitor(files, size, time.monotonic() + IDLE_SECONDS)

    def release(self, name: str, after_seconds: float = 0.0) -> None:
        if name in self._visitors:
            self._visitors[name].expires = time.monotonic() + after_seconds
        self.drop_expired()

    def drop_expired(self) -> None:
        now = time.monotonic()
        self._visitors = {name: each for name, each in self._visitors.items() if each.expires > now}

    @property
    def size(self) -> int:
        return sum(visitor.size for visitor in self._visitors.values())


def size_of(value: Any) -> int:
    """The bytes that `value` keeps alive: for a file, its content and all that was read from it."""
    total, seen, unvisited = 0, set(), [value]
    while unvisited:
        each = unvisited.pop()
        if id(each) in seen or callable(each):
            continue
        seen.add(id(each))
        total += sys.getsizeof(each)
        parts = _parts_of(each)
        if len(parts) > _MOST_PARTS_MEASURED:  # a million row names are judged by a sample
            sample = parts[:: len(parts) // 100]
            total += size_of(sample) * len(parts) // len(sample)
        else:
            unvisited += parts
    return total


def _parts_of(value: Any) -> Sequence[Any]:
    match value:
        case np.ndarray():
            return value.ravel().tolist() if value.dtype == object else [value.base]
        case memoryview():
            return [value.obj]
        case list() | tuple():
            return value
        case dict():
            return list(value.values())
    return [vars(value)] if hasattr(value, "__dict__") else []
