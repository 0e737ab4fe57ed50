"""The HTML that a page's address gives: Streamlit's own, with a list of all that its first screen needs.

Left to find these files one from another, a browser would only begin on ours once Streamlit had started.
"""

import posixpath
import re
from functools import cache

from explainer.host.scripts import imported_by, scripts_and_styles, version
from explainer.ui import streamlit_internals

# The views that a page mounts inside itself when it first opens.
_FIRST_PARTS = {"training": ["training/step/view"], "lesson": ["scores/view"]}


@cache
def html_of(page: str) -> str:
    parts = [f"views/{part}" for part in (f"{page}/view", *_FIRST_PARTS.get(page, ()))]
    scripts = imported_by("ui/host.js", *(f"{part}.js" for part in parts))
    styles = [path for part in parts for path in _with_its_imports(f"{part}.css")]
    return streamlit_internals.index_html(
        [
            *(f'<link rel="modulepreload" href="ui/{version()}/{path}">' for path in scripts),
            *(f'<link rel="preload" as="style" href="ui/{version()}/{path}">' for path in styles),
        ]
    )


def _with_its_imports(stylesheet: str) -> list[str]:
    imports = re.findall(r'@import "(.+)";', scripts_and_styles()[stylesheet].decode())
    return [stylesheet, *(posixpath.normpath(f"{stylesheet}/../{each}") for each in imports)]
