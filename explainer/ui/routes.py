"""What the server offers beside Streamlit's own pages: our scripts, and answers to their requests."""

import asyncio
import sys
import time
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
from explainer.ui.answering import NO_ROOM, PendingReply, memory
from explainer.ui.memory import SECONDS_FOR_A_RELOAD
from explainer.ui.streamlit_internals import index_html, is_connected, is_host_allowed, send_without_delay
from explainer.views.common.host import Host
from explainer.views.pages import MENU

_LARGEST_REQUEST = (MOST_WORK_MB + 8) * 2**20
_SMALL_REQUEST = 2**20
_ROOM_FOR_A_BYTE = 3  # the file, the copy that is read, and what is read from it
_SECONDS_TO_WAIT_FOR_ROOM = 120
_SECONDS_OF_SILENCE = 60
_LASTING = {"Cache-Control": "max-age=31536000, immutable"}
# Compressing or buffering would hold progress back.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no", "Cache-Control": "no-store"}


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
            await asyncio.sleep(3)
            memory.tidy(is_connected)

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
    name = request.headers.get("X-Visitor")
    if not name or not is_host_allowed(request.headers.get("Host")):
        return Response("This name is not in server.allowedHosts.", 403)
    if request.headers.get("X-Scripts", version()) != version():
        return Response("The server has been upgraded.", 409)
    # A proxy may take Content-Length away, so the page says it too.
    length = int(request.headers.get("Content-Length") or request.headers.get("X-Length") or _SMALL_REQUEST)
    # Work that comes back in batches claims room for them all, or a crowd would drop each other's for ever.
    to_come = int(request.headers.get("X-To-Come", 0))
    claim = (to_come or _ROOM_FOR_A_BYTE * length) if max(length, to_come) > _SMALL_REQUEST else 0
    try:
        if length > _LARGEST_REQUEST:
            return await _after_its_body(request, Response(status_code=413))
        if claim and not await _room_comes(name, claim):
            return await _after_its_body(request, Response(wire.pack({"refusal": NO_ROOM})))
        visitor = memory.begin(name, claim, request.headers.get("X-Session", ""))
        try:
            packet = await _body(request, length)
        except BaseException:
            memory.end(visitor)
            raise
    except (ClientDisconnect, TimeoutError):
        return Response(status_code=504)
    except OverflowError:
        return Response(status_code=413)
    host = Host(is_at_the_server=_is_at_the_server(request), room_origins=_room_origins)
    return StreamingResponse(PendingReply(visitor, packet, host, to_come).packets(), headers=_UNBUFFERED)


async def _room_comes(name: str, claim: int) -> bool:
    """Until then the upload is not read, so it waits in the browser and costs the server nothing."""
    deadline = time.monotonic() + _SECONDS_TO_WAIT_FOR_ROOM
    while not memory.has_room(name, claim):
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(0.1)
    return True


async def _body(request: Request, most: int) -> bytearray:
    """It is read straight into memory, so that no upload is ever on disk."""
    packet = bytearray()
    async with asyncio.timeout(_SECONDS_OF_SILENCE) as silence:
        async for chunk in request.stream():
            silence.reschedule(asyncio.get_running_loop().time() + _SECONDS_OF_SILENCE)
            packet += chunk
            if len(packet) > most:
                raise OverflowError
    return packet


async def _after_its_body(request: Request, response: Response) -> Response:
    """A browser that is answered in the middle of an upload sees only a broken connection."""
    async for _ in request.stream():
        pass
    return response


async def _release(request: Request) -> Response:
    """The visitor has closed their tab or reloaded it, or wants their work forgotten now."""
    delay = 0 if "now" in request.query_params else SECONDS_FOR_A_RELOAD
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
