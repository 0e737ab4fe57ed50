"""The little that a view may ask of whatever is running it."""

import operator
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from explainer.progress import Progress, no_progress
from explainer.views.common.supplies import Supplies


@dataclass(frozen=True)
class Host:
    # Shows progress to the visitor. It raises once they have left, which ends the work.
    progress: Progress = no_progress
    # Waits until the processor is free.
    wait_for_turn: Callable[[], AbstractContextManager[object]] = nullcontext
    # Gives function(*arguments), from another process if it can. For long work that reports no progress.
    in_child_process: Callable[..., Any] = operator.call
    # Decodes pictures and finds their features.
    supplies: Supplies = field(default_factory=Supplies)
    # False on the static site, which has NumPy alone: no Pillow, pandas, JAX or data set.
    is_full_app: bool = True
    # Only a visitor who sits at the server may name its folders.
    is_at_the_server: bool = False
    # Where other machines reach the server, likeliest first.
    room_origins: Callable[[], list[str]] = list


current_host = ContextVar("current_host", default=Host())  # noqa: B039 (a Host is frozen)


def host() -> Host:
    return current_host.get()


@contextmanager
def heavy_work(doing: str) -> Iterator[Progress]:
    """For work of more than about 0.2 s. Call the Progress often: that is where the work can be stopped."""
    with host().wait_for_turn():
        host().progress(0.0, doing)
        yield lambda fraction, detail: host().progress(fraction, detail or doing)
