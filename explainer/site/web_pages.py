"""Each page's index.html."""

import json
from html import escape
from string import Template
from typing import Any

from explainer.host.scripts import host_settings, preload
from explainer.paths import PACKAGE
from explainer.site.joining import Joined
from explainer.views.pages import MENU

DESCRIPTION = (
    "How does a classifier get from a picture to right or wrong, and how does being wrong change it? "
    "Drag the numbers and see. It runs in your browser, with nothing to install."
)
# The scripts that page.html names, in the order in which a browser should fetch these and their imports.
_FIRST_SCRIPTS = ("site/head-start.js", "site/host.js")


def address_of(page: str) -> str:
    """Each page is a folder, and the first is the site's own."""
    return MENU[page].path and f"{MENU[page].path}/"


def web_page(page: str, known: dict[str, Any], scripts: Joined, folder: str, url: str) -> bytes:
    """`known` is the index of known answers, and `folder` holds this build's scripts."""
    root = "../" if MENU[page].path else "./"
    first = [
        *(path for each in _FIRST_SCRIPTS for path in scripts.needed_by(each)),
        *scripts.of_view(f"{page}/view"),
    ]
    links = known[page]["links"]
    views = {script for entry in links.values() for script in entry.get("scripts", ())}
    settings = host_settings(known) | {
        "known": {page: {"links": links, "carried": known[page]["carried"]}},
        # Which of these the first screen needs depends on the link.
        "scripts": {
            view: [path for path in scripts.of_view(view) if path not in first] for view in sorted(views)
        },
    }
    html = Template((PACKAGE / "site" / "page.html").read_text("utf-8")).substitute(
        title=MENU[page].title,
        description=DESCRIPTION,
        # Most services that show a shared link want the picture's whole address.
        preview=escape(f"{url.rstrip('/')}/" if url else root) + "preview.png",
        root=root,
        folder=root + folder,
        preloads="\n    ".join(
            preload(path, root + folder) for path in dict.fromkeys(first) if path not in _FIRST_SCRIPTS
        ),
        settings=json.dumps(settings, separators=(",", ":")).replace("<", "\\u003c"),
        menu="".join(f'<a href="{root}{address_of(each)}">{MENU[each].title}</a>' for each in known),
    )
    return html.encode()
