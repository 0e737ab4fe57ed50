"""The files that a view's frame loads. No server has them, so they travel over the kernel's channel.

In the browser each becomes a blob, and an import map gives it an address such as explainer:/host/stage.js.
A blob is in no folder, so the relative addresses in it are written out in full first.
"""

import json
import posixpath
import re
from functools import cache
from importlib import metadata

from explainer.host.scripts import CHART_SUFFIX, chart_specification, scripts_and_styles, version

__all__ = ["read", "version"]

_FOLDERS = ("host/", "notebook/", "views/")
_RELATIVE_IMPORT = re.compile(r'\b(from |import |import\()"(\.[^"]+)"')


@cache
def read(name: str) -> bytes:
    if name == "scripts":
        paths = [path for path in scripts_and_styles() if path.startswith(_FOLDERS)]
        sources = {_address(path): _script(path) if path.endswith(".js") else _styles(path) for path in paths}
        return json.dumps(sources).encode()
    if name == "font":  # the views are laid out in the app's font
        files = metadata.files("streamlit") or ()
        return next(file for file in files if file.match("SourceSansVF-Upright.*.woff2")).read_binary()
    if name == "vega":
        import vl_convert

        return vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;").encode()
    page, chart = name.removeprefix("/views/").removesuffix(CHART_SUFFIX).split("/")
    return chart_specification(page, chart)


def _script(path: str) -> str:
    def in_full(found: re.Match[str]) -> str:
        return f'{found[1]}"{_address(_beside(path, found[2]))}"'

    source = _RELATIVE_IMPORT.sub(in_full, scripts_and_styles()[path].decode())
    return source.replace("import.meta.url", f'"{_address(path)}"')


def _styles(path: str) -> str:
    source = scripts_and_styles()[path].decode()
    return re.sub(r'@import "(.+)";', lambda found: _styles(_beside(path, found[1])), source)


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(path, "..", relative))


def _address(path: str) -> str:
    return f"explainer:/{path}"
