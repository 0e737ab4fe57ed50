"""The files of the static site, by their paths in its folder."""

import importlib.metadata
import json
import re
from contextvars import copy_context
from pathlib import Path

from explainer.host.scripts import CHART_SUFFIX, chart_specification, scripts_and_styles
from explainer.paths import APP_FOLDER, ASSETS, PACKAGE
from explainer.progress import Progress
from explainer.site import answers, arrays, bytecode, runtime, sources
from explainer.site.cache import Cache
from explainer.site.joining import joined
from explainer.site.packing import Files, digest_of, paths_and_contents, under, within
from explainer.site.supplies import RecordingSupplies
from explainer.site.web_pages import address_of, web_page
from explainer.views.classes import sketches
from explainer.views.common.host import Host, current_host
from explainer.views.pages import MENU, page_named
from explainer.views.pictures.names import named_picture
from explainer.views.training.arrays import ask_for_training_arrays
from explainer.views.training.shortcut import shortcut_result

PAGES = tuple(MENU)
# Fetched ahead for use offline: the usual sketches and their thumbnails, the default run's tables and the
# shortcut experiment. The browser can work out the other sizes' arrays from those sketches.
_NEEDED_ARRAYS = re.compile(r"-None\.|products/sketches-\w+-3\.|/shortcut|^figures/|one-step|^thumbnails")


def site_files(packages: Path, cache: Cache, progress: Progress, network: Files, url: str = "") -> Files:
    """`packages` is the runtime's folder, and `url` is where the site will be, if that is known."""
    folders = bytecode.python_folders(packages, PAGES, cache, progress)
    recorded = _recorded(folders["explainer"], cache, progress)
    folders |= {"arrays": within("arrays", recorded), "network": network}
    # Named after their content, so that a browser never mixes two builds, and keeps what is unchanged.
    names = {name: digest_of(paths_and_contents(files)) for name, files in folders.items()}
    bundled = runtime.browser_files(packages)
    scripts = joined(scripts_and_styles() | {"site/contents.js": _contents(folders, names)}, packages, cache)
    folders["page"] = {
        "icon.png": (ASSETS / "icon.png").read_bytes(),
        **scripts.files,
        **under("runtime", bundled),
        **{path: content for path, content in recorded.items() if not path.startswith("arrays/")},
    }
    names["page"] = digest_of(paths_and_contents(folders["page"]))
    known = json.loads(recorded[f"answers/{answers.INDEX}"])
    site = {
        **{
            f"{address_of(page)}index.html": web_page(page, known, scripts, names["page"], url)
            for page in PAGES
        },
        # These two keep their places from one build to the next.
        "start.js": scripts_and_styles()["site/start.js"],
        "offline.js": _service_worker(folders, names),
        "preview.png": (PACKAGE / "site" / "preview.png").read_bytes(),
        "licences.txt": _licences(bundled | network, packages),
        ".nojekyll": b"",
    }
    for name, files in folders.items():
        site |= under(names[name], files)
    return site


def _recorded(explainer: Files, cache: Cache, progress: Progress) -> Files:
    """All that this machine's Python works out for the browser: arrays, answers and charts."""
    versions = [importlib.metadata.version(name).encode() for name in ("numpy", "pillow", "altair")]
    drawn = cache.files(
        "arrays",
        [*versions, *sources.needed_by(arrays.__name__).values()],
        lambda: arrays.sketches_and_tables(progress),
    )

    def record() -> Files:
        progress(0.8, "Answering every example and lesson step")
        current_host.set(Host(supplies=RecordingSupplies(), is_full_app=False))
        with arrays.Recording(drawn) as recording:
            files = under("answers", answers.known_answers(PAGES))
            _ask_for_other_arrays()
            files |= under("arrays", recording.new_files())
        return files | {
            f"views/{page}/{name}{CHART_SUFFIX}": chart_specification(page, name)
            for page in PAGES
            for name in page_named(page).charts
        }

    # The archive has the views, the assets and the lesson.
    depends_on = [*versions, *explainer.values(), *sources.needed_by(__name__).values()]
    return under("arrays", drawn) | cache.files("answers", depends_on, lambda: copy_context().run(record))


def _ask_for_other_arrays() -> None:
    """Those that no known answer need reach."""
    for swapped in (False, True):
        shortcut_result(swapped)
    named_picture("mug")
    ask_for_training_arrays()
    sketches.every_array()


def _contents(folders: dict[str, Files], names: dict[str, str]) -> bytes:
    """For files.js: where each folder is, and the sizes of the files at its top."""
    contents = {
        name: {"path": names[name], "sizes": {path: len(files[path]) for path in files if "/" not in path}}
        for name, files in folders.items()
    }
    return f"export const FOLDERS = {json.dumps(contents, sort_keys=True)};\n".encode()


def _service_worker(folders: dict[str, Files], names: dict[str, str]) -> bytes:
    def is_fetched_ahead(folder: str, path: str) -> bool:
        if folder == "arrays":
            return bool(_NEEDED_ARRAYS.search(path))
        return folder != "network" and not re.fullmatch(r"answers/\w+\.bin", path)  # Python can give those

    build = {
        "name": names["page"],
        "pages": [*(f"./{address_of(page)}" for page in PAGES), "start.js", "licences.txt"],
        "folders": {
            names[folder]: [path for path in sorted(files) if is_fetched_ahead(folder, path)]
            for folder, files in folders.items()
        },
    }
    return f"self.BUILD = {json.dumps(build)};\n".encode() + scripts_and_styles()["site/offline.js"]


def _licences(bundled: Files, packages: Path) -> bytes:
    texts = {
        "What this site bundles": (ASSETS / "site-notice.txt").read_bytes(),
        "Logits to Labels": (APP_FOLDER / "LICENSE").read_bytes(),
        **{path.name: path.read_bytes() for path in sorted(ASSETS.rglob("*LICENSE*"))},
    }
    others = bytecode.pure_library_files() | bundled | runtime.numpy_files(packages)
    texts |= {path: text for path, text in others.items() if re.search(r"LICENSE$|-info/licenses/", path)}
    return b"\n\n".join(f"== {title} ==\n\n".encode() + text for title, text in texts.items())
