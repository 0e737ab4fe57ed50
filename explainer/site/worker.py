"""Python's side of the static site. It runs in the browser, called by worker.js."""

import gzip
import io
import lzma
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainer.host import exchange, wire
from explainer.precomputed import Compute, use_source
from explainer.site.late_imports import LateImports
from explainer.site.supplies import Browser, BrowserSupplies
from explainer.views.common.files import File
from explainer.views.common.host import Host, current_host

_held: dict[str, File] = {}


# worker.js knows these two by name. They are not Exceptions, so that nothing on the way catches them.
class NoConnectionError(BaseException):
    """The request will be sent again."""


class NotOnTheSiteError(BaseException):
    pass


def start(fetch_now: Callable[[str, str], Any], packages: str) -> None:
    """`fetch_now(folder, name)` gives one of the site's files as a Uint8Array, or else the HTTP status."""

    def fetch(folder: str, name: str) -> bytes:
        content = fetch_now(folder, f"{name}.bin")
        if isinstance(content, int):
            raise NotOnTheSiteError if content in (403, 404, 410) else NoConnectionError
        return content.to_bytes()

    def load(name: str, compute: Compute) -> NDArray[Any]:
        try:
            return np.load(io.BytesIO(lzma.decompress(fetch("arrays", name))))
        except (NoConnectionError, NotOnTheSiteError):
            if name.startswith("sketches/"):  # drawing one needs Pillow
                raise
        return compute()  # slower, but it needs no network

    use_source(load)
    sys.meta_path.append(
        LateImports(Path(packages), lambda name: gzip.decompress(fetch("libraries", f"late/{name}")))
    )


async def answer(packet: Any, report: Callable[[bytes], None], browser: Browser) -> bytes:
    def progress(fraction: float, doing: str) -> None:
        report(wire.pack({"progress": (fraction, doing)}))

    supplies = BrowserSupplies(browser)
    current_host.set(Host(progress=progress, supplies=supplies, is_full_app=False))
    try:
        return await supplies.run(lambda: exchange.answer(packet.to_bytes(), _held))
    except ImportError:
        return wire.pack({"refusal": "That needs the full app, as this copy runs in your browser alone."})
    except Exception:
        traceback.print_exc()
        return wire.pack({"refusal": exchange.OUR_FAULT})
