"""How much memory a visitor's files take, with all that was read from them."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

_MOST_PARTS_MEASURED = 10_000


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
