"""All that our Python needs from Streamlit beyond its public API. A test fails if any of it goes."""

import gc
import re
import socket
from contextlib import suppress
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

__all__ = [
    "index_html",
    "is_connected",
    "is_host_allowed",
    "run_app",
    "send_without_delay",
    "session_name",
    "vega_loader_path",
]

_FRONTEND = Path(st.__file__).parent / "static"
# Without these, Streamlit first tries whether "/pictures" is the name of its server, and it covers the page
# with a dialog while the connection is down.
_SETTINGS = """<script>window.__streamlit = {
  BACKEND_BASE_URL: new URL(".", location).href,
  HOST_CONFIG: { blockErrorDialogs: true },
}</script>"""
# Listeners on the window are called in the order in which they were added, so this one precedes Streamlit's.
_FIRST_LISTENER = '<script>addEventListener("popstate", (event) => window.beforePageChange?.(event))</script>'


@cache
def index_html(*links: str) -> str:
    """Streamlit's page with more links in its head: these, and its scripts for our two elements."""
    scripts = [_script_path(name) for name in ("BidiComponent", "Html")]
    for script in scripts:
        imports = re.findall(r'(?:from|import)"\./([^"]+)"', (_FRONTEND / script).read_text("utf-8"))
        scripts += [path for name in imports if (path := f"static/js/{name}") not in scripts]
    own_links = [f'<link rel="modulepreload" href="{path}">' for path in scripts]
    page = (_FRONTEND / "index.html").read_text("utf-8")
    return page.replace("</head>", "\n".join([_SETTINGS, _FIRST_LISTENER, *own_links, *links, "</head>"]))


@cache
def vega_loader_path() -> str:
    """The script with which Streamlit draws Altair charts. Using it spares visitors a second copy."""
    return _script_path("loadVegaEmbed")


def _script_path(name: str) -> str:
    return next(_FRONTEND.glob(f"static/js/{name}.*.js")).relative_to(_FRONTEND).as_posix()


def session_name() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(session: str) -> bool:
    return get_instance().is_active_session(session)


def send_without_delay() -> None:
    """Set TCP_NODELAY on the listening socket, whose connections inherit it.

    asyncio does that for its own sockets, but not for the one that Streamlit makes and keeps to itself.
    Without it the second piece of each reply waits 40 ms, ten times as long as Python takes to answer.
    """
    for each in gc.get_objects():
        if type(each) is socket.socket:
            with suppress(OSError):  # it is closed, or is not TCP
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def run_app(script: Path, flags: list[str]) -> None:
    """`streamlit run`, in this process."""
    from streamlit.web.cli import main

    main(["run", str(script), *flags], prog_name="explainer", standalone_mode=False)
