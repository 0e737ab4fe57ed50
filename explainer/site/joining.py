"""Joins the scripts and the styles into fewer, smaller files. A first screen would otherwise ask for 80."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from explainer.site import runtime
from explainer.site.cache import Cache
from explainer.site.node import run_node
from explainer.site.packing import Files, paths_and_contents, under, within

# These keep their paths, as do each view's script and stylesheet: something loads them by address.
_LOADED_BY_ADDRESS = (
    "site/head-start.js",
    "site/host.js",
    "site/worker.js",
    "site/network-worker.js",
    "site/page.css",
    "views/common/base.css",
)
_VIEW = re.compile(rb"export (async )?(function|const) mount\b")
_OPTIONS = (
    *("--bundle", "--splitting", "--minify", "--format=esm", "--target=es2023", "--external:*.woff2"),
    *("--outbase=source", "--outdir=joined", "--chunk-names=shared/[hash]", "--metafile=report.json"),
)


@dataclass(frozen=True)
class Joined:
    files: Files
    imports: dict[str, list[str]]  # for each file, those that must arrive before it can run

    def needed_by(self, *paths: str) -> list[str]:
        found = list(paths)
        for path in found:
            found += [each for each in self.imports[path] if each not in found]
        return found

    def of_view(self, view: str) -> list[str]:
        return self.needed_by(f"views/{view}.js", f"views/{view}.css")


def joined(sources: Files, packages: Path, cache: Cache) -> Joined:
    depends_on = [runtime.ESBUILD.sha256.encode(), Path(__file__).read_bytes(), *paths_and_contents(sources)]
    made = cache.files("scripts", depends_on, lambda: _join(sources, packages))
    imports = {
        path.removeprefix("joined/"): [
            each["path"].removeprefix("joined/")
            for each in output["imports"]
            if each["kind"] == "import-statement"
        ]
        for path, output in json.loads(made["report.json"])["outputs"].items()
    }
    return Joined(within("joined", made), imports)


def _join(sources: Files, packages: Path) -> Files:
    views = [path.removesuffix(".js") for path, code in sources.items() if _VIEW.search(code)]
    entries = [*_LOADED_BY_ADDRESS, *(view + suffix for view in views for suffix in (".js", ".css"))]
    tool = runtime.npm_files(runtime.ESBUILD, packages)
    tool["bin/esbuild"] = tool.pop("esbuild")
    source = {path: _knowing_its_address(path, code) for path, code in sources.items()}
    made = run_node(
        under("tool", tool) | under("source", source),
        *("tool/bin/esbuild", *_OPTIONS, *(f"source/{path}" for path in entries)),
        to="join the site's scripts",
    )
    return under("joined", within("joined", made)) | {"report.json": made["report.json"]}


def _knowing_its_address(path: str, code: bytes) -> bytes:
    """A script finds files from its own address, which must stay the same wherever its code is moved to."""
    builds_folder = r"import.meta.url.match(/.*\/[0-9a-f]{12}\//)[0]"
    return code.replace(b"import.meta.url", f'({builds_folder} + "{path}")'.encode())
