"""Slow work: a progress bar, and a queue that keeps it from stalling a full room."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from threadpoolctl import threadpool_limits

from explainer.downloads import Progress

_AT_ONCE = 2
_SECONDS_BETWEEN_UPDATES = 0.25
_turns = threading.BoundedSemaphore(_AT_ONCE)

# After each product, NumPy's spare threads spin on cores that other visitors need.
threadpool_limits(1, "blas")


@contextmanager
def heavy_work(what: str) -> Iterator[Progress]:
    """Wait visibly for a turn at the processor, then show progress, unless it is all over in a blink.

    Do not nest these. The texts are Markdown, so keep users' words out of them.
    """
    place = st.empty()
    last_update = time.monotonic()

    def report(fraction: float, text: str) -> None:
        nonlocal last_update
        if time.monotonic() - last_update >= _SECONDS_BETWEEN_UPDATES:
            last_update = time.monotonic()
            place.progress(min(max(fraction, 0.0), 1.0), text or what)

    try:
        while not _turns.acquire(timeout=0.05):
            report(0.0, f"{what}: waiting for a turn, as the server is busy with other visitors' work")
        try:
            yield report
        finally:
            _turns.release()
    finally:
        place.empty()
