"""The files of the static site, by their paths in its folder."""

import hashlib
import importlib.metadata
import io
import json
import re
import tarfile
from contextvars import copy_context
from pathlib import Path
from string import Template
from typing import Any

from explainer.errors import InputError
from explainer.host import exchange, wire
from explainer.host.scripts import (
    CHART_SUFFIX,
    chart_specification,
    host_settings,
    preloads,
    scripts_and_styles,
)
from explainer.host.visit import Visit
from explainer.paths import APP_FOLDER, ASSETS, PACKAGE
from explainer.progress import Progress
from explainer.site import runtime
from explainer.site.arrays import Recording, ask_for_everything
from explainer.views.common.host import Host, current_host
from explainer.views.lesson.source import current_lesson, lesson_for_the_site
from explainer.views.pages import MENU, page_named

PAGES = tuple(page for page, entry in MENU.items() if not entry.needs_full_app)
# Fetched ahead for use offline: the usual sketches, the default run's tables and the shortcut experiment.
# The browser can work out the other sizes' arrays from those sketches.
_NEEDED_ARRAYS = re.compile(r"-None\.|products/sketches-\w+-3\.|/shortcut")


def site_files(runtime_folder: Path, progress: Progress) -> dict[str, bytes]:
    for number, step in enumerate(current_lesson().steps, start=1):
        if step.view == "classes":
            raise InputError(f"Step {number} of the lesson shows Own classes, which needs the full app.")
    with Recording() as recording:
        ask_for_everything(progress)
        first_answers = {page: copy_context().run(_first_answer, page) for page in PAGES}
        progress(1.0, "Packing")
        python = _python_archive(runtime_folder)
        lasting = recording.files()
    bundled = runtime.browser_files(runtime_folder)
    lasting |= {
        "icon.png": (ASSETS / "icon.png").read_bytes(),
        "python.tar.xz": python,
        **{f"runtime/{path}": content for path, content in bundled.items()},
        **{path: _trimmed(code) for path, code in scripts_and_styles().items() if not path.startswith("ui/")},
        **{f"first/{page}.packet": wire.pack(reply) for page, reply in first_answers.items()},
        **{
            f"views/{page}/{name}{CHART_SUFFIX}": chart_specification(page, name)
            for page in PAGES
            for name in page_named(page).charts
        },
    }
    # Named after its content, so that a browser never mixes two builds.
    folder = hashlib.sha256(b"".join(lasting.values())).hexdigest()[:12]
    links = {page: reply["snapshot"]["link"] for page, reply in first_answers.items()}
    settings = host_settings(PAGES) | {"firstLinks": links}
    return {
        **{f"{folder}/{path}": content for path, content in lasting.items()},
        **{f"{_address(page)}index.html".removeprefix("./"): _html(page, folder, settings) for page in PAGES},
        "offline.js": _service_worker(folder, list(lasting)),
        "licences.txt": _licences(bundled, runtime.numpy_files(runtime_folder)),
        ".nojekyll": b"",
    }


def _trimmed(code: bytes) -> bytes:
    """Without indentation, comments and empty lines: a quarter of what the first screen waits for."""
    return re.sub(rb"(?m)^ *(//.*\n|/\*.*\*/\n|\n)?", b"", code)


def _address(page: str) -> str:
    return f"{MENU[page].path or '.'}/"


def _first_answer(page: str) -> exchange.Reply:
    current_host.set(Host(is_full_app=False))
    return exchange.show(exchange.Request(page, Visit({}, {})))


def _html(page: str, folder: str, settings: dict[str, Any]) -> bytes:
    first_answer = f'<link rel="preload" as="fetch" crossorigin href="{folder}/first/{page}.packet">'
    html = Template((PACKAGE / "site" / "page.html").read_text("utf-8")).substitute(
        title=MENU[page].title,
        root="../" if MENU[page].path else "./",
        folder=folder,
        preloads="\n    ".join([first_answer, *preloads("site/host.js", page, folder)]),
        settings=json.dumps(settings).replace("<", "\\u003c"),
        menu="".join(f'<a href="{_address(each)}">{MENU[each].title}</a>' for each in PAGES),
    )
    return html.encode()


def _service_worker(folder: str, paths: list[str]) -> bytes:
    needed = [path for path in paths if not path.startswith("arrays/") or _NEEDED_ARRAYS.search(path)]
    build = {
        "folder": folder,
        "pages": [*map(_address, PAGES), "licences.txt"],
        "files": [f"{folder}/{path}" for path in needed],
    }
    return f"self.BUILD = {json.dumps(build)};\n".encode() + scripts_and_styles()["site/offline.js"]


def _python_archive(runtime_folder: Path) -> bytes:
    """This package and its assets, NumPy, and segno for QR codes."""
    segno = importlib.metadata.files("segno") or []
    files = {
        **{
            f"explainer/{path.relative_to(PACKAGE).as_posix()}": path.read_bytes()
            for path in sorted(PACKAGE.rglob("*.py"))
        },
        **{
            f"explainer/bundled/assets/{path.relative_to(ASSETS).as_posix()}": path.read_bytes()
            for path in sorted(ASSETS.rglob("*"))
            if path.is_file()
        },
        **{f"explainer/bundled/assets/{name}": content for name, content in lesson_for_the_site().items()},
        **{path.as_posix(): path.read_binary() for path in segno if path.match("segno/*.py")},
        **runtime.numpy_files(runtime_folder),
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:xz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def _licences(bundled: dict[str, bytes], numpy: dict[str, bytes]) -> bytes:
    texts = {
        "What this site bundles": (ASSETS / "site-notice.txt").read_bytes(),
        "Logits to Labels": (APP_FOLDER / "LICENSE").read_bytes(),
    }
    segno = importlib.metadata.files("segno") or []
    texts |= {str(path): path.read_binary() for path in segno if path.name == "LICENSE"}
    texts |= {path: text for path, text in bundled.items() if path.endswith("LICENSE")}
    texts |= {path: text for path, text in numpy.items() if ".dist-info/licenses/" in path}
    return b"\n\n".join(f"== {title} ==\n\n".encode() + text for title, text in texts.items())
