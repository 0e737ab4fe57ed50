"""The Python that a browser runs, compiled beforehand: compiling it there was most of the wait.

What the pages import is loaded at the start. Every other module of the libraries is in a small
archive under late/, which late_imports.py fetches when it is first imported.
"""

import importlib.metadata
import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from explainer.paths import ASSETS, PACKAGE
from explainer.progress import Progress
from explainer.site import runtime, sources
from explainer.site.cache import Cache
from explainer.site.late_imports import INDEX
from explainer.site.node import run_node
from explainer.site.packing import Files, digest_of, gzipped, paths_and_contents, stored_zip, under, within
from explainer.views.lesson.source import lesson_for_the_site

# Written in Python alone, so the installed copies suit a browser too.
PURE_LIBRARIES = ("segno",)
_WORKER = "explainer.site.worker"
_SCRIPTS = [PACKAGE / "site" / name for name in ("compiling.mjs", "compiling.py")]


def python_folders(
    packages: Path, pages: Sequence[str], cache: Cache, progress: Progress
) -> dict[str, Files]:
    """Three folders, so that a returning visitor fetches only those that have changed."""
    pyodide = runtime.npm_files(runtime.PYODIDE, packages)
    pure = {path: content for path, content in pure_library_files().items() if ".dist-info/" not in path}
    with zipfile.ZipFile(io.BytesIO(pyodide["python_stdlib.zip"])) as archive:
        stdlib = {path: archive.read(path) for path in archive.namelist() if not path.endswith("/")}
    theirs = under("stdlib", stdlib) | under("packages", runtime.numpy_files(packages) | pure)
    compiler = [runtime.PYODIDE.sha256.encode(), *(script.read_bytes() for script in _SCRIPTS)]
    compiled_from = digest_of([*compiler, *paths_and_contents(theirs)]).encode()
    common = [compiled_from, Path(__file__).read_bytes()]

    def compile_libraries() -> Files:
        progress(0.0, "Compiling Python's libraries, which is done only once")
        return _compiled(pyodide, theirs)

    libraries = cache.files("libraries", [compiled_from], compile_libraries)
    views = sources.modules_in("explainer.views")
    ours = sources.needed_by(_WORKER, *views) | under("explainer/bundled/assets", _assets())

    def compile_ours() -> Files:
        progress(0.5, "Compiling the pages")
        quick = pyodide | {"python_stdlib.zip": stored_zip(within("stdlib", libraries))}
        source = under("packages", within("packages", libraries) | ours)
        files = _compiled(
            quick, source, [_WORKER, *(f"explainer.views.{page}.view" for page in pages)], views
        )
        package = under("explainer", within("packages/explainer", files))
        return {"explainer.bin": gzipped(stored_zip(package)), "imported.json": files["imported.json"]}

    compiled = cache.files("pages", [*common, *paths_and_contents(ours)], compile_ours)
    modules = {sources.module_name(path.partition("/")[2]) for path in libraries}
    in_use = sorted(modules.intersection(json.loads(compiled["imported.json"])))
    return {
        "pyodide": cache.files("pyodide", common, lambda: _for_any_server(pyodide)),
        "libraries": cache.files(
            "archives", [*common, *map(str.encode, in_use)], lambda: _archives(libraries, set(in_use))
        ),
        "explainer": {"explainer.bin": compiled["explainer.bin"]},
    }


def pure_library_files() -> Files:
    return {
        path.as_posix(): path.read_binary()
        for name in PURE_LIBRARIES
        for path in importlib.metadata.files(name) or []
        if path.parts[0] != ".." and path.suffix not in (".pyc", ".pyi")
    }


def _assets() -> Files:
    paths = [path for path in sorted(ASSETS.rglob("*")) if path.is_file()]
    return {path.relative_to(ASSETS).as_posix(): path.read_bytes() for path in paths} | lesson_for_the_site()


def _for_any_server(pyodide: Files) -> Files:
    """Many servers do not know the types of .mjs and .wasm, and a browser then refuses to run them."""
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}  # it is never asked to install any
    return {
        "lock.json": json.dumps(lock).encode(),
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "asm.bin": gzipped(pyodide["pyodide.asm.mjs"]),
        "wasm.bin": gzipped(pyodide["pyodide.asm.wasm"]),
    }


def _archives(libraries: Files, in_use: set[str]) -> Files:
    first: dict[str, Files] = {"stdlib": {}, "packages": {}}
    late: dict[str, Files] = defaultdict(dict)
    index = {}
    for full_path, content in libraries.items():
        folder, _, path = full_path.partition("/")
        if folder not in first or ".dist-info/" in path:
            continue
        is_module = path.endswith((".pyc", ".so"))
        # A data file goes with the package that it lies in.
        name = sources.module_name(path if is_module else path.rpartition("/")[0])
        if name in in_use:
            first[folder][path] = content
            continue
        archive = ".".join(name.split(".")[: 2 if name.startswith("numpy.") else 1])
        late[archive][path] = content
        if is_module:
            index[name] = (archive, path)
    first["packages"][INDEX] = json.dumps(index, sort_keys=True).encode()
    archives = first | {f"late/{name}": files for name, files in late.items()}
    return {f"{name}.bin": gzipped(stored_zip(files)) for name, files in archives.items()}


def _compiled(
    pyodide: Files, source: Files, required: Sequence[str] = (), optional: Sequence[str] = ()
) -> Files:
    """`source` with bytecode in place of each .py, and as imported.json all that those imports load."""
    imports = json.dumps({"required": required, "optional": optional}).encode()
    given = under("pyodide", pyodide) | source | {"imports.json": imports}
    made = run_node(given, _SCRIPTS[0], to="compile the site's Python")
    return {path: content for path, content in made.items() if not path.startswith("pyodide/")}
