"""The files that a browser loads, under the paths that they have in this package."""

import hashlib
import json
import posixpath
import re
from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from typing import Any

from explainer.host.visit import MOST_WORK_MB
from explainer.paths import PACKAGE
from explainer.views.pages import MENU, PIPELINE, page_named

CHART_SUFFIX = ".chart.json"
# The views that a page mounts inside itself when it first opens.
_FIRST_PARTS = {"training": ["training/step/view"], "lesson": ["scores/view"]}
_IMPORT = re.compile(r'(?m)(?:\bfrom|^@?import) "([^"]+\.(?:js|css))";')


@cache
def scripts_and_styles() -> dict[str, bytes]:
    found = sorted([*PACKAGE.rglob("*.js"), *PACKAGE.rglob("*.css")])
    return {path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in found}


@cache
def imported_by(*scripts: str) -> list[str]:
    """These and all that they import. A browser is quicker told of them at once than finding each in turn."""
    found = list(scripts)
    for script in found:
        for relative in _IMPORT.findall(scripts_and_styles()[script].decode()):
            path = posixpath.normpath(posixpath.join(script, "..", relative))
            if path not in found:
                found.append(path)
    return found


def preload(path: str, folder: str) -> str:
    kind = 'rel="modulepreload"' if path.endswith(".js") else 'rel="preload" as="style"'
    return f'<link {kind} href="{folder}/{path}">'


def preloads(host_script: str, page: str, folder: str) -> list[str]:
    """A `<link>` for each script and stylesheet of a page's first screen."""
    views = (f"{page}/view", *_FIRST_PARTS.get(page, ()))
    paths = imported_by(host_script, *(f"views/{view}.{kind}" for view in views for kind in ("js", "css")))
    return [preload(path, folder) for path in paths]


def host_settings(pages: Iterable[str]) -> dict[str, Any]:
    """What visit.js is started with."""
    menu = {page: asdict(MENU[page]) for page in pages}
    return {"menu": menu, "pipeline": PIPELINE, "mostWorkMegabytes": MOST_WORK_MB}


@cache
def version() -> str:
    """Part of each file's address, so that browsers may keep files and never meet an old one."""
    python = [path.read_bytes() for path in sorted(PACKAGE.glob("views/**/*.py"))]  # it makes the charts
    return hashlib.sha256(b"".join([*scripts_and_styles().values(), *python])).hexdigest()[:12]


@cache
def chart_specification(page: str, name: str) -> bytes:
    return json.dumps(page_named(page).charts[name]().to_dict()).encode()
