"""What surrounds every page: navigation, the pipeline strip, presenter mode and sharing."""

from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from explainer.errors import InputError
from explainer.links import Link
from explainer.paths import ASSETS, SITE
from explainer.ui import address
from explainer.ui.live import STATIC, live
from explainer.ui.notices import problem
from explainer.ui.share import share_panel
from explainer.ui.state import Held, presenting


@dataclass(frozen=True)
class PageEntry:
    title: str
    script: str
    stages: tuple[str, ...]  # the part of the pipeline that the page explains


# Each stage, and the page that its link opens.
PIPELINE = {
    "picture": "pictures",
    "pixels": "pictures",
    "weights": "training",
    "logits": "",
    "shares": "",
    "label": "",
    "right or wrong": "accuracy",
    "accuracy": "accuracy",
}
PAGES = {
    "": PageEntry("Scores", "scores.py", ("logits", "shares", "label", "right or wrong")),
    "pictures": PageEntry("Pictures", "pictures.py", ("picture", "pixels", "weights", "logits")),
    "training": PageEntry("Training", "training.py", ("weights",)),
    "accuracy": PageEntry("Accuracy", "accuracy.py", ("label", "right or wrong", "accuracy")),
    "classes": PageEntry("Own classes", "classes.py", tuple(PIPELINE)),
    "lesson": PageEntry("Lesson", "lesson.py", ()),
}

_followed_link: Held[str | None] = Held("followed-link", None)


def show_page() -> None:
    pages = {
        path: st.Page(
            SITE / "pages" / entry.script, title=entry.title, url_path=path or None, default=not path
        )
        for path, entry in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    if link := _followed_link.value:
        _followed_link.set(None)
        target = urlsplit(link)
        destination = pages.get(target.path.removeprefix("./"), page)
        address.forget_visit()
        st.switch_page(destination, query_params=Link.parse(target.query).parameters)

    address.begin(page.url_path)
    st.set_page_config(f"{page.title} · Logits to Labels", str(ASSETS / "icon.png"), layout="wide")
    st.html(_base_styles())
    stages = [
        {"name": name, "page": path, "here": name in PAGES[page.url_path].stages}
        for name, path in PIPELINE.items()
    ]
    live("shell", {"stages": stages, "presenting": presenting.value}, key="shell", on_edit=_on_shell_edit)
    with st.container(key="tools"):
        share = st.popover("Link", type="tertiary", key="share", on_change="rerun")
    try:
        with st.container(key=f"page-{page.url_path or 'scores'}"):
            page.run()
    except InputError as error:
        problem(str(error))
    address.write_address()
    if share.open:
        with share:
            share_panel(page.url_path)


def explain_failure(_error: Exception) -> bool:
    """Streamlit has logged the traceback to the terminal; a visitor gets a sentence."""
    problem("Something went wrong on our side. Reload the page: its address holds your settings.")
    return True


def _on_shell_edit(edit: dict[str, Any]) -> None:
    presenting.set(bool(edit["presenting"]))
    _followed_link.set(edit.get("link"))


@cache
def _base_styles() -> str:
    return f"<style>{(STATIC / 'base.css').read_text(encoding='utf-8')}</style>"
