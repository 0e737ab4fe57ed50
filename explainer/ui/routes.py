"""What the server offers beside Streamlit's own pages: our scripts, and answers to their requests."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import streamlit as st
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Route
from threadpoolctl import threadpool_limits

from explainer.host import wire
from explainer.host.scripts import CHART_SUFFIX, chart_specification, preloads, scripts_and_styles, version
from explainer.host.visit import MOST_WORK_MB
from explainer.room_addresses import is_loopback, origin, room_hosts
from explainer.ui.answering import PendingReply, memory
from explainer.ui.streamlit_internals import index_html, is_host_allowed, send_without_delay
from explainer.views.common.host import Host
from explainer.views.pages import MENU

_LARGEST_REQUEST = (MOST_WORK_MB + 8) * 2**20
_SECONDS_FOR_A_RELOAD = 15
_LASTING = {"Cache-Control": "max-age=31536000, immutable"}
# Compressing or buffering would hold progress back.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no", "Cache-Control": "no-store"}
_arriving: dict[int, int] = {}  # the bytes of each request that is being received


def routes() -> list[BaseRoute]:
    base = st.get_option("server.baseUrlPath").strip("/")
    site = f"/{base}" if base else ""
    folder = f"{site}/ui"
    return [
        *(Route(f"{site}/{entry.path}", partial(_page, name)) for name, entry in MENU.items()),
        Route(f"{folder}/answer", _answer, methods=["POST"]),
        Route(f"{folder}/release", _release, methods=["POST"]),
        Route(f"{folder}/{version()}/views/{{page}}/{{name}}{CHART_SUFFIX}", _chart),
        Route(f"{folder}/{version()}/{{path:path}}", _script),
    ]


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    async def drop_expired_files() -> None:
        while True:
            await asyncio.sleep(5)
            memory.drop_expired()

    send_without_delay()
    dropping = asyncio.create_task(drop_expired_files())
    # A quick answer waits this long for a busy thread at each of its many steps. Python's default is 5 ms.
    sys.setswitchinterval(0.001)
    # After each product, NumPy's spare threads spin on cores that other visitors need.
    with threadpool_limits(1, "blas"):
        yield
    dropping.cancel()


async def _page(name: str, _request: Request) -> Response:
    html = index_html(*preloads("ui/host.js", name, f"ui/{version()}"))
    return HTMLResponse(html, headers={"Cache-Control": "no-cache"})


async def _answer(request: Request) -> Response:
    # A page of another site cannot add this header, so it cannot use the server through a visitor.
    visitor = request.headers.get("X-Visitor")
    if not visitor or not is_host_allowed(request.headers.get("Host")):
        return Response("This name is not in server.allowedHosts.", 403)
    if request.headers.get("X-Scripts", version()) != version():
        return Response("The server has been upgraded.", 409)
    packet = bytearray()
    try:
        # The request is read straight into memory, so that no upload is ever on disk.
        async for chunk in request.stream():
            packet += chunk
            _arriving[id(request)] = len(packet)
            if len(packet) > _LARGEST_REQUEST:
                return Response(status_code=413)
            if len(packet) > 2**20 and sum(_arriving.values()) > 2 * _LARGEST_REQUEST:
                return Response(
                    wire.pack({"refusal": "The server is receiving other large files. Try again soon."})
                )
    except ClientDisconnect:
        return Response(status_code=400)
    finally:
        _arriving.pop(id(request), None)
    host = Host(is_at_the_server=_is_at_the_server(request), room_origins=_room_origins)
    return StreamingResponse(PendingReply(visitor, packet, host).packets(), headers=_UNBUFFERED)


async def _release(request: Request) -> Response:
    """The visitor has closed their tab or reloaded it, or wants their work forgotten now."""
    delay = 0 if "now" in request.query_params else _SECONDS_FOR_A_RELOAD
    memory.release(request.headers.get("X-Visitor", ""), delay)
    return Response(status_code=204)


def _chart(request: Request) -> Response:
    try:
        return Response(chart_specification(**request.path_params), 200, _LASTING, "application/json")
    except KeyError:
        return Response(status_code=404)


async def _script(request: Request) -> Response:
    path = request.path_params["path"]
    if path not in scripts_and_styles():
        return Response(status_code=404)
    mimetype = "text/css" if path.endswith(".css") else "text/javascript"
    return Response(scripts_and_styles()[path], 200, _LASTING, mimetype)


def _is_at_the_server(request: Request) -> bool:
    is_proxied = "X-Forwarded-For" in request.headers or "Forwarded" in request.headers
    # A foreign page can point its own name at this machine, so the name must be a loopback one too.
    names = [request.client.host if request.client else "", request.url.hostname or ""]
    return not is_proxied and all(map(is_loopback, names))


def _room_origins() -> list[str]:
    hosts = room_hosts(st.get_option("server.address") or "")
    return [origin(host, st.get_option("server.port")) for host in hosts]
