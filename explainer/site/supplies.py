"""The static site's supplies: the browser decodes pictures and runs the network, in supplies.js.

The browser answers only once Python has returned to it. So a call that lacks its answer raises `_Waiting`,
and `BrowserSupplies.run` awaits the answer and runs the request again. Views are plain functions of their
state, which makes that safe.
"""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from explainer import features
from explainer.errors import InputError
from explainer.models.model import Floats32
from explainer.pictures.opening import MAX_MEGABYTES
from explainer.pictures.preparing import FULL_SIDE, Picture
from explainer.progress import Progress
from explainer.views.common.supplies import JPEG_QUALITY, Item, Result, Supplies

# Calls the function of that name in supplies.js. An answer that is text is a refusal.
Browser = Callable[..., Awaitable[Any]]


class _Waiting(BaseException):
    """Not an Exception, so that nothing on the way catches it."""

    def __init__(self, until: Callable[[], Awaitable[object]]) -> None:
        self.until = until


@dataclass
class _Loop:
    function: Callable[[Any], Any]
    items: Sequence[Any]
    results: list[Any] = field(default_factory=list)


class BrowserSupplies(Supplies):
    """One for each request."""

    _has_network = False  # this outlasts the request

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._answers: dict[Hashable, Any] = {}
        self._loops: dict[str, _Loop] = {}

    async def run(self, function: Callable[[], Result]) -> Result:
        while True:
            try:
                return function()
            except _Waiting as waiting:
                until = waiting.until
            await until()

    def open_picture(self, content: bytes, name: str) -> Picture:
        return _from_rgba(self._open("openPicture", content, name))

    def open_with_whole(self, content: bytes, name: str) -> tuple[Picture, bytes, tuple[int, int]]:
        rgba, whole, width, height = self._open("openWithWhole", content, name)
        return _from_rgba(rgba), whole, (width, height)

    def to_jpeg(self, picture: Picture) -> bytes:
        return self._ask("toJpeg", picture.tobytes(), prepare=lambda: [_to_rgba(picture), JPEG_QUALITY / 100])

    def feature_map(self, picture: Picture) -> Floats32:
        found = self._ask(
            "featureMap", picture.tobytes(), prepare=lambda: [features.network_input(picture).tobytes()]
        )
        return np.frombuffer(found, np.float32).reshape(features.GRID_SIDE, features.GRID_SIDE, -1)

    def has_network(self) -> bool:
        BrowserSupplies._has_network = self._has_network or self._ask("hasNetwork")
        return self._has_network

    def network_problem(self) -> str:
        if self.network_megabytes():
            return ""
        return "This site was built without the network that finds learned features."

    def network_megabytes(self) -> int:
        return round(self._ask("networkBytes") / 1e6)

    def download_network(self, progress: Progress) -> None:
        total = self._ask("networkBytes")

        def report(count: int, is_down: bool) -> None:
            doing = f"Downloading the network: {count / 1e6:.0f} of {total / 1e6:.0f} MB"
            waiting = "The network will download when the connection is back"
            progress(count / total, waiting if is_down else doing)

        self._ask("startNetwork", prepare=lambda: [report])
        BrowserSupplies._has_network = True

    def warm_up(self) -> None:
        """The network takes much of a small device's memory, so it waits until it is needed."""

    def each(self, name: str, function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """The loop carries on between the browser's answers, and the request is run again only at its end."""
        loop = self._loops.setdefault(name, _Loop(function, items))

        def carry_on() -> list[Result]:
            while len(loop.results) < len(loop.items):
                loop.results.append(loop.function(loop.items[len(loop.results)]))
                self._answers.clear()  # they hold whole pictures
            return loop.results

        async def finish(first: _Waiting) -> None:
            await first.until()
            # The request meets the same refusal when it is run again, and deals with it.
            with suppress(InputError):
                await self.run(carry_on)

        try:
            return carry_on()
        except _Waiting as waiting:
            raise _Waiting(partial(finish, waiting)) from None

    def _open(self, job: str, content: bytes, name: str) -> Any:
        if len(content) > MAX_MEGABYTES * 2**20:
            raise InputError(f"“{name}” is larger than {MAX_MEGABYTES} MB. Save a smaller copy.")
        return self._ask(job, content, name)

    def _ask(self, job: str, *arguments: Hashable, prepare: Callable[[], Sequence[Any]] | None = None) -> Any:
        """The browser is given `prepare()` in place of the arguments, which then only name the answer."""
        key = (job, *arguments)

        async def wait() -> None:
            answer = await self._browser(job, *(prepare() if prepare else arguments))
            self._answers[key] = await self._taken(answer)

        if key not in self._answers:
            raise _Waiting(wait)
        if isinstance(answer := self._answers[key], str):
            raise InputError(answer)
        return answer

    async def _taken(self, answer: Any) -> Any:
        """The browser's answer as Python's own values. Its copy of any bytes is freed."""
        if isinstance(answer, str | int):
            return answer
        if not hasattr(answer, "to_bytes"):
            return [await self._taken(each) for each in answer]
        content = answer.to_bytes()
        await self._browser("free", answer)
        return content


# These two copy a colour at a time, which NumPy does four times as fast as a pixel at a time.
def _from_rgba(rgba: bytes) -> Picture:
    red, green, blue, _ = np.frombuffer(rgba, np.uint8).reshape(FULL_SIDE, FULL_SIDE, 4).transpose(2, 0, 1)
    return np.dstack([red, green, blue])


def _to_rgba(picture: Picture) -> bytes:
    opaque = np.full(picture.shape[:2], 255, np.uint8)
    return np.dstack([*picture.transpose(2, 0, 1), opaque]).tobytes()


class RecordingSupplies(Supplies):
    """For answers that are recorded when the site is built."""

    def has_network(self) -> bool:
        raise InputError("Only the visitor's browser can tell, so this answer is not recorded.")
