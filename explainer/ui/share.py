"""The Link panel: a link to the current state, and a QR code when a room can reach it."""

from urllib.parse import urljoin, urlsplit

import streamlit as st

from explainer.hosting import is_loopback, origin, room_hosts
from explainer.links import href
from explainer.ui import address
from explainer.ui.notices import notice

_LONGEST_SCANNABLE_LINK = 600


def share_panel(page: str) -> None:
    here = urlsplit(st.context.url or "")
    sites = [f"{here.scheme}://{here.netloc}"]
    if is_loopback(here.hostname or ""):
        hosts = room_hosts(st.get_option("server.address") or "")
        sites = [origin(host, st.get_option("server.port")) for host in hosts] or sites
    page_link = urljoin(sites[0] + here.path, href(page, {}))
    link = urljoin(page_link, href(page, address.shared_parameters()))

    st.markdown("**A link to what you see**")
    st.code(link, language=None, wrap_lines=True)
    for what in address.left_out():
        notice(f"A link cannot carry {what}.")
    if is_loopback(urlsplit(link).hostname or ""):
        st.markdown("It works on this machine only. To serve a room, run `explainer --host 0.0.0.0`.")
        return
    if len(link) > _LONGEST_SCANNABLE_LINK:
        notice("That link is too long to scan, so this code opens the page without your changes.")
        link = page_link
    _qr_code(link)
    if sites[1:]:
        notice(f"If students cannot connect, this machine is also at {', '.join(sites[1:])}.")


def _qr_code(link: str) -> None:
    import segno

    picture = segno.make(link, micro=False).png_data_uri(scale=8, border=3)
    st.html(f'<img class="qr-code" src="{picture}" alt="QR code of the link">')
