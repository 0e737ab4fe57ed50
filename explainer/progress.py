"""How slow work says how far it has got."""

from collections.abc import Callable

# Called with the fraction that is done, and what is happening.
Progress = Callable[[float, str], None]


def no_progress(fraction: float, doing: str) -> None:
    """The Progress of a caller that shows none."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The Progress of one step, which fills the whole bar from `start` to `end`."""
    return lambda fraction, doing: progress(start + fraction * (end - start), doing)
