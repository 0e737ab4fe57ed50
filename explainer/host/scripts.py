"""The files that a browser loads, under the paths that they have in this package."""

import hashlib
import json
from functools import cache
from pathlib import Path

from explainer.views.pages import page_named

_PACKAGE = Path(__file__).parent.parent
CHART_SUFFIX = ".chart.json"


@cache
def scripts_and_styles() -> dict[str, bytes]:
    found = sorted([*_PACKAGE.rglob("*.js"), *_PACKAGE.rglob("*.css")])
    return {path.relative_to(_PACKAGE).as_posix(): path.read_bytes() for path in found}


@cache
def version() -> str:
    """Part of each file's address, so that browsers may keep files and never meet an old one."""
    python = [path.read_bytes() for path in sorted(_PACKAGE.glob("views/**/*.py"))]  # it makes the charts
    return hashlib.sha256(b"".join([*scripts_and_styles().values(), *python])).hexdigest()[:12]


@cache
def chart_specification(page: str, name: str) -> bytes:
    return json.dumps(page_named(page).charts[name]().to_dict()).encode()
