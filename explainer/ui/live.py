"""Live components: JavaScript modules in static/ that redraw during a drag, then ask Python."""

import hashlib
import mimetypes
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from explainer.errors import InputError
from explainer.ui.state import Held

STATIC = Path(__file__).parent / "static"

# The folder's address changes with its content, so browsers may keep its files and never meet an old one.
_FOLDER = "ui/" + hashlib.sha256(b"".join(map(Path.read_bytes, sorted(STATIC.iterdir())))).hexdigest()[:12]
_LOADER = f"""
export default async (component) =>
  (await import(new URL("{_FOLDER}/live.js", document.baseURI))).render(component);
"""


def live(
    name: str, data: Mapping[str, Any], *, key: str, on_edit: Callable[[Any], None] | None = None
) -> None:
    """Show static/NAME.js, styled by static/NAME.css, with `data` (JSON: no NaN or infinity).

    What the module sends reaches `on_edit` before the next rerun. If that raises InputError, the module
    is shown the message and the unchanged data.
    """
    # The browser ignores data until it carries the id of its latest edit, so a thumb never jumps back.
    answered: Held[dict[str, Any]] = Held(f"{key}.answered", {})

    def receive() -> None:
        edit = st.session_state.get(key, {}).get("edit")  # gone if the visitor has left its page
        if not edit or on_edit is None or edit["id"] == answered.value.get("id"):
            return
        refusal = None
        try:
            on_edit(edit["value"])
        except InputError as error:
            refusal = str(error)
        answered.set({"id": edit["id"], "refusal": refusal})

    # Not a dict: Streamlit would import pandas to search it for data frames.
    _component()(key=key, data=(name, data, answered.value), on_edit_change=receive)


def static_routes() -> list[BaseRoute]:
    # Windows may map .js to plain text, which browsers refuse to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    base = st.get_option("server.baseUrlPath").strip("/")
    return [Mount(f"/{base}/{_FOLDER}" if base else f"/{_FOLDER}", app=_LastingFiles(directory=STATIC))]


class _LastingFiles(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response


@cache
def _component() -> Callable[..., Any]:
    return st.components.v2.component("live", js=_LOADER, isolate_styles=False)
