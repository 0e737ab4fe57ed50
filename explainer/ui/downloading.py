"""A button that starts a download, which goes on while visitors click and which they all share."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

import streamlit as st

from explainer.downloads import Progress
from explainer.errors import InputError
from explainer.ui.notices import problem
from explainer.ui.state import Held

_SECONDS_BETWEEN_LOOKS = 0.5


class Download:
    def __init__(self, name: str, fetch: Callable[[Progress], None]) -> None:
        self._fetch = fetch
        self._starting = threading.Lock()
        self._attempt: Future[None] | None = None
        self._progress = (0.0, "")
        self._awaited: Held[Future[None] | None] = Held(f"download.{name}", None)

    def offer(self, label: str, key: str) -> None:
        """The button, or the progress, and why this visitor's last try failed."""
        if self._attempt and not self._attempt.done():
            self._awaited.set(self._attempt)
            st.fragment(self._show_progress, run_every=_SECONDS_BETWEEN_LOOKS)()
            return
        st.button(label, key=key, type="primary", on_click=self._start)
        if attempt := self._awaited.value:
            self._awaited.set(None)
            try:
                attempt.result()
            except InputError as error:
                problem(str(error))

    def _start(self) -> None:
        with self._starting:
            if self._attempt is None or self._attempt.done():
                self._attempt, self._progress = Future(), (0.0, "Starting the download")
                # A daemon, so that Ctrl+C does not wait for it. The next try clears what it leaves.
                threading.Thread(target=self._run, args=(self._attempt,), daemon=True).start()
            self._awaited.set(self._attempt)

    def _run(self, attempt: Future[None]) -> None:
        try:
            attempt.set_result(self._fetch(self._note_progress))
        except Exception as error:  # raised again for the visitors who wait for it
            attempt.set_exception(error)

    def _note_progress(self, fraction: float, doing: str) -> None:
        self._progress = (min(max(fraction, 0.0), 1.0), doing)

    def _show_progress(self) -> None:
        if self._attempt and self._attempt.done():
            st.rerun()
        st.progress(*self._progress)
