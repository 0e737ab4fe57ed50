"""Python's side of the static site. It runs in the browser, called by worker.js."""

import io
import lzma
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.host import exchange, wire
from explainer.precomputed import Compute, use_source
from explainer.views.common.files import File
from explainer.views.common.host import Host, current_host

_held: dict[str, File] = {}


def start(fetch: Callable[[str], Any]) -> None:
    """`fetch` gives one of the site's files as a Uint8Array, or nothing if it cannot be reached."""

    def load(name: str, compute: Compute) -> NDArray[Any]:
        if content := fetch(f"arrays/{name}.npy.xz"):
            return np.load(io.BytesIO(lzma.decompress(content.to_bytes())))
        if name.startswith("sketches/"):
            raise InputError("A picture did not arrive. Check the connection, and reload the page.")
        return compute()  # slower, but it needs no network

    use_source(load)


def answer(packet: Any, report: Callable[[bytes], None]) -> bytes:
    def progress(fraction: float, doing: str) -> None:
        report(wire.pack({"progress": (fraction, doing)}))

    current_host.set(Host(progress=progress, is_full_app=False))
    try:
        return exchange.answer(packet.to_bytes(), _held)
    except ImportError:
        return wire.pack({"refusal": "That needs the full app, as this copy runs in your browser alone."})
    except Exception:
        traceback.print_exc()
        return wire.pack({"refusal": exchange.OUR_FAULT})
