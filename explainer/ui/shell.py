"""Streamlit's side of a page: the menu, and the component in which the page's view is drawn."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from explainer.host.scripts import host_settings, imported_by, scripts_and_styles, version
from explainer.paths import APP_FOLDER, ASSETS
from explainer.ui.streamlit_internals import session_name, vega_loader_path
from explainer.views.pages import MENU

_LOADER = """
export default async ({ data: [page, settings], parentElement }) => {
  const address = (path) => new URL(settings.folder + path, document.baseURI);
  try {
    const [host] = await Promise.all(settings.scripts.map((path) => import(address(path))));
    host.showPage(page, parentElement, settings);
  } catch (error) {
    console.error(error);
    parentElement.textContent = "Part of this page did not arrive. Check the connection, and reload.";
  }
};
"""
_STYLES = ("views/common/base.css", "host/shell.css", "host/work.css", "ui/streamlit-internals.css")


def show_menu_and_page() -> None:
    pages = [
        st.Page(
            APP_FOLDER / "pages" / f"{name}.py",
            title=entry.title,
            url_path=entry.path or None,
            default=not entry.path,
        )
        for name, entry in MENU.items()
    ]
    page = st.navigation(pages, position="top")
    st.set_page_config(f"{page.title} · Logits to Labels", str(ASSETS / "icon.png"), layout="wide")
    st.html(f"<style>{''.join(scripts_and_styles()[path].decode() for path in _STYLES)}</style>")
    page.run()


def show_view(name: str) -> None:
    """Draw explainer/views/NAME. From here on its edits go to routes.py, and rerun no script."""
    settings = host_settings(MENU) | {
        "folder": f"ui/{version()}/",
        "scripts": imported_by("ui/host.js", f"views/{name}/view.js"),
        "vegaLoader": vega_loader_path(),
        "session": session_name(),
    }
    # Not a dict: Streamlit would import pandas to search it for data frames.
    _component()(key=f"view-{name}", data=(name, settings))


def explain_failure(_error: Exception) -> bool:
    """Streamlit has logged the traceback to the terminal; a visitor gets a sentence."""
    st.error("Something went wrong on our side. Reload the page: your work is kept.")
    return True


@cache
def _component() -> Callable[..., Any]:
    return st.components.v2.component("view", js=_LOADER, isolate_styles=False)
