"""What the site takes from other projects: Python for the browser, NumPy, Vega, a font and esbuild."""

import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from explainer.downloads.staging import sole_writer
from explainer.errors import InputError
from explainer.paths import data_dir
from explainer.progress import Progress


@dataclass(frozen=True)
class Package:
    requirement: str  # as npm or pip takes it
    file: str
    sha256: str
    wanted: tuple[str, ...] = ()


PYODIDE = Package(
    "pyodide@314.0.8",
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"),
)
# The page loads these as they are, from runtime/NAME/.
NPM_PACKAGES = {
    "vega": Package(
        "vega@6.4.0",
        "vega-6.4.0.tgz",
        "3521fb6ff68a94a40323954f0ba4484ba4014b157bfd37f89a3b063082320c42",
        ("build/vega.min.js", "LICENSE"),
    ),
    "vega-lite": Package(
        "vega-lite@6.4.3",
        "vega-lite-6.4.3.tgz",
        "24260f85e6f5bfe1069505f7c5c2b9863181ac413ef1030746f0a80c93991ce5",
        ("build/vega-lite.min.js", "LICENSE"),
    ),
    "vega-embed": Package(
        "vega-embed@7.5.0",
        "vega-embed-7.5.0.tgz",
        "b382d1d1388f0d0dab13a0a69ae49616a79fe6e7efe282c82ec862837fe595a9",
        ("build/vega-embed.min.js", "LICENSE"),
    ),
    "source-sans": Package(
        "@fontsource-variable/source-sans-3@5.3.2",
        "fontsource-variable-source-sans-3-5.3.2.tgz",
        "da1a5c9149222b5b58abdaf30866bcb4ef821bacf8d4302037b6e088f3300a19",
        ("files/source-sans-3-latin-wght-normal.woff2", "LICENSE"),
    ),
}
NUMPY = Package(
    "numpy==2.6.0",
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)
# Only the build runs this. Its WebAssembly edition is the same file for every system.
ESBUILD = Package(
    "esbuild-wasm@0.28.2",
    "esbuild-wasm-0.28.2.tgz",
    "61594de12ce998652be2aa0ab72dda54bfa49407fb37ee3464468a2aac306baa",
    ("bin/esbuild", "esbuild.wasm", "wasm_exec.js", "wasm_exec_node.js"),
)
PACKAGES = (PYODIDE, *NPM_PACKAGES.values(), NUMPY, ESBUILD)
_FOR_THE_BROWSER = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:")
_UNUSED_BY_NUMPY = {"tests", "f2py", "testing", "include", "_examples"}


def cached_runtime(progress: Progress) -> Path:
    """The folder with every package, fetched once through the user's own npm and pip settings."""
    folder = data_dir() / "site-runtime"
    for done, package in enumerate(PACKAGES):
        if not _is_whole(folder, package):
            progress(done / len(PACKAGES), f"Fetching {package.requirement}")
            fetched(package, folder)
    return folder


def fetched(package: Package, folder: Path) -> Path:
    """The package's file in `folder`. It is fetched if it is not there."""
    if not _is_whole(folder, package):
        with sole_writer(folder, "the site's runtime"):
            folder.mkdir(exist_ok=True)
            if not _is_whole(folder, package):  # another build may have fetched it while this one waited
                with tempfile.TemporaryDirectory(dir=folder) as scratch:
                    _fetch(package, Path(scratch)).replace(folder / package.file)
    return folder / package.file


def check_runtime(folder: Path) -> None:
    for package in PACKAGES:
        if not _is_whole(folder, package):
            fault = "is not the published file" if (folder / package.file).exists() else "is missing"
            raise InputError(f"{folder / package.file} {fault}. It comes from {package.requirement}.")


def browser_files(folder: Path) -> dict[str, bytes]:
    """What a browser loads from the npm packages, and their licences, as PACKAGE/FILE."""
    return {
        f"{name}/{path}": content
        for name, package in NPM_PACKAGES.items()
        for path, content in npm_files(package, folder).items()
    }


def npm_files(package: Package, folder: Path) -> dict[str, bytes]:
    """Its wanted files, by their names alone."""
    with tarfile.open(folder / package.file) as archive:
        members = {path: archive.extractfile(f"package/{path}") or io.BytesIO() for path in package.wanted}
        return {Path(path).name: member.read() for path, member in members.items()}


def numpy_files(folder: Path) -> dict[str, bytes]:
    """NumPy without its tests, headers and type stubs, which are half of it."""
    with zipfile.ZipFile(folder / NUMPY.file) as wheel:
        return {
            name: wheel.read(name)
            for name in wheel.namelist()
            if not name.endswith(("/", ".pyi", ".a", ".pxd")) and _UNUSED_BY_NUMPY.isdisjoint(name.split("/"))
        }


def _is_whole(folder: Path, package: Package) -> bool:
    file = folder / package.file
    return file.is_file() and hashlib.sha256(file.read_bytes()).hexdigest() == package.sha256


def _fetch(package: Package, folder: Path) -> Path:
    if package is NUMPY:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", *_FOR_THE_BROWSER]
    elif npm := shutil.which("npm"):
        command = [npm, "pack", "--ignore-scripts"]
    else:
        raise InputError("Install Node.js with its npm. They fetch and compile the site's runtime.")
    run = subprocess.run([*command, package.requirement], cwd=folder, capture_output=True, errors="replace")
    if run.returncode:
        cause = next(
            (line for line in run.stderr.splitlines() if "error" in line.lower()), run.stderr.strip()
        )
        raise InputError(
            f"Could not fetch {package.requirement} ({cause[:200]}). "
            "Check the network, or pass --runtime FOLDER."
        )
    if not _is_whole(folder, package):
        raise InputError(
            f"{package.requirement} arrived with the wrong checksum, so it was not used. Try again."
        )
    return folder / package.file
