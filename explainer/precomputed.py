"""Arrays that are worked out when the static site is built: a browser has no Pillow, and is slow."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

Compute = Callable[[], NDArray[Any]]
Source = Callable[[str, Compute], NDArray[Any]]

_source: Source | None = None


def precomputed(name: str, compute: Compute) -> NDArray[Any]:
    """`compute()`, except on the static site. The same name must always mean the same array."""
    return _source(name, compute) if _source else compute()


def use_source(source: Source | None) -> None:
    global _source
    _source = source
