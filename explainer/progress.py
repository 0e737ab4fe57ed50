"""How slow work says how far it has got."""

from collections.abc import Callable

# Called with the fraction that is done, and what is happening.
Progress = Callable[[float, str], None]


def no_progress(fraction: float, doing: str) -> None:
    """The Progress of a caller that shows none."""
