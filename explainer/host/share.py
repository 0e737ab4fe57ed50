"""The Link panel: a link to the current state, a QR code when a room can reach it, and a frame for notes."""

import io
from collections.abc import Mapping
from html import escape
from urllib.parse import urljoin, urlsplit

from explainer.links import LONGEST_LINK, Parameters, href, query_of, without_empty
from explainer.room_addresses import is_loopback
from explainer.views.common.blocks import Block, code, heading, notice, tag
from explainer.views.common.files import File
from explainer.views.common.host import host
from explainer.views.common.page import PageState
from explainer.views.pages import MENU

# A frame tells the notes its height: see frame.js.
_SIZING_SCRIPT = (
    'addEventListener("message", (event) => document.querySelectorAll("iframe").forEach((frame) => { '
    'if (frame.contentWindow === event.source && event.data.subject === "lti.frameResize") '
    'frame.style.height = event.data.height + "px"; }));'
)
_LONGEST_SCANNABLE_LINK = 600


def share_panel(
    page: str, state: PageState, site: str, heights: Mapping[str, int], tab: str | None
) -> list[Block]:
    """The browser supplies `site`, the address of the first page, and the `heights` that a frame needs."""
    here = urlsplit(site)
    room = host().room_origins() if is_loopback(here.hostname or "") else []
    site = room[0] + here.path if room else site
    path, parameters = MENU[page].path, {**state.link_for_others(), **without_empty(tab=tab)}
    link = urljoin(site, _address(path, parameters))
    if len(link) > LONGEST_LINK:
        return [notice("This is too much for a link. Shorten the names, or use Save my work.")]
    framed = escape(urljoin(site, _address(path, parameters, embed="true")))
    frame = _frame(framed, MENU[page].title, int(heights["wide"]), int(heights["phone"]))
    return [
        heading("A link to what you see"),
        code(link, "The link"),
        *(notice(f"A link cannot carry {what}.") for what in state.link_leaves_out()),
        *_for_a_room(link, urljoin(site, _address(path, {}))),
        notice(f"If students cannot connect, this machine is also at {', '.join(room[1:])}.")
        if room[1:]
        else None,
        tag("details", tag("summary", "Put it in notes or a slide"), code(frame, "The frame")),
    ]


def _address(path: str, parameters: Parameters, **for_the_host: str) -> str:
    if host().is_full_app:
        return href(path, {**parameters, **for_the_host})
    # Each page of the static site is a folder, and a browser never sends a server what follows the #.
    return f"{href(path and f'{path}/', for_the_host)}#{query_of(parameters)}".removesuffix("#")


def _frame(address: str, title: str, wide: int, phone: int) -> str:
    """Course systems may strip the script, or the style too, and what is left still fits."""
    height = f"clamp({wide}px, (700px - 100vw) * 9999, {phone}px)"  # the second below a width of 700px
    return (
        f'<iframe src="{address}" title="{title}" width="100%" height="{wide}" '
        f'style="border: 0; height: {height}" loading="lazy" allow="camera"></iframe>\n'
        f"<script>{_SIZING_SCRIPT}</script>"
    )


def _for_a_room(link: str, plain_link: str) -> list[Block]:
    if is_loopback(urlsplit(link).hostname or ""):
        remedy = " To serve a room, run “explainer --host 0.0.0.0”." if host().is_full_app else ""
        return [tag("p", f"It works on this machine only.{remedy}")]
    if len(link) <= _LONGEST_SCANNABLE_LINK:
        return [_qr_code(link)]
    complaint = "That link is too long to scan, so this code opens the page without your changes."
    return [notice(complaint), _qr_code(plain_link)]


def _qr_code(link: str) -> Block:
    import segno

    picture = io.BytesIO()
    segno.make(link, micro=False).save(picture, kind="png", scale=8, border=3)
    return tag("img", class_="qr-code", src=File(picture.getvalue(), "image/png"), alt="QR code of the link")
