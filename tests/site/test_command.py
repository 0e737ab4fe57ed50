"""`explainer site`, and the folder that it writes."""

import gzip
import io
import json
import re
import shutil
import threading
import zipfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock
from PIL import Image

from explainer.cli import main
from explainer.cli import site as command
from explainer.site import late_imports, publishing, runtime
from explainer.site.cache import Cache
from explainer.site.joining import Joined
from explainer.site.sources import module_name
from explainer.site.web_pages import web_page
from explainer.views.accuracy.examples import EXAMPLES as TABLES
from explainer.views.lesson.source import current_lesson
from explainer.views.pages import MENU
from explainer.views.scores.state import EXAMPLES as SCORES
from explainer.views.training.stages import STAGES
from tests.site.serving import data_folder


@pytest.fixture
def packages(built_site):
    return data_folder(built_site) / "site-runtime"


@pytest.fixture
def build(monkeypatch, packages, tmp_path):
    """Runs the command, but with these files in place of the real ones."""

    def run(files):
        monkeypatch.setattr(command, "site_files", lambda *_: files)
        monkeypatch.setattr(command, "network_files", lambda *_: {})
        return main(["site", str(tmp_path / "out"), "--runtime", str(packages)])

    return run


def listing(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*") if path.is_file())


def test_a_new_build_replaces_the_last_and_a_failed_one_leaves_it_whole(build, tmp_path):
    assert build({"index.html": b"first", "old/file": b""}) == 0
    assert build({"index.html": b"second", "new/file": b""}) == 0
    assert build({"index.html": b"third", "index.html/impossible": b""}) == 2
    assert listing(tmp_path / "out") == ["index.html", "new/file"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data-dir", "out"]
    assert (tmp_path / "out" / "index.html").read_text() == "second"


@pytest.mark.parametrize("was_built", [False, True])
def test_a_file_of_someone_elses_is_never_overwritten(build, tmp_path, capsys, was_built):
    (tmp_path / "out").mkdir()
    if was_built:
        assert build({"index.html": b""}) == 0
    (tmp_path / "out" / "notes.txt").write_text("mine")
    assert build({"notes.txt": b""}) == 2
    assert "notes.txt was not written by this command" in capsys.readouterr().err
    assert (tmp_path / "out" / "notes.txt").read_text() == "mine"


def test_no_folder_of_someone_elses_is_deleted(build, tmp_path, capsys):
    (tmp_path / "out.partial").mkdir()
    (tmp_path / "out.partial" / "notes.txt").write_text("mine")
    assert build({"index.html": b""}) == 0
    assert (tmp_path / "out.partial" / "notes.txt").read_text() == "mine"

    (tmp_path / "out" / "empty").mkdir()
    assert build({"index.html": b""}) == 2
    assert "empty was not written by this command" in capsys.readouterr().err


def test_builds_that_overlap_leave_one_whole_site(tmp_path, monkeypatch):
    builds = [{f"{name}/{number}": b"" for number in range(20)} for name in ("a", "b", "c")]
    in_step, write = threading.Barrier(len(builds), timeout=60), Path.write_bytes

    def write_in_step(path, content):
        in_step.wait()
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", write_in_step)
    with ThreadPoolExecutor(len(builds)) as pool:
        list(
            pool.map(
                lambda files: publishing.publish(tmp_path / "out", files, FileLock(tmp_path / "lock")), builds
            )
        )
    assert listing(tmp_path / "out") in [sorted(files) for files in builds]


def test_the_cache_makes_a_part_again_only_if_its_source_changed_or_its_copy_is_damaged(tmp_path):
    cache, made = Cache(tmp_path), []

    def part(source):
        return cache.files("part", [source], lambda: made.append(source) or {"file": source * 2})

    assert [part(source)["file"] for source in (b"a", b"b", b"a")] == [b"aa", b"bb", b"aa"]
    assert made == [b"a", b"b"]
    for kept in tmp_path.glob("part/*.zip"):
        kept.write_bytes(kept.read_bytes().replace(b"aa", b"xy"))
    assert part(b"a") == {"file": b"aa"}


def test_a_changed_runtime_is_refused(packages, tmp_path, capsys):
    shutil.copytree(packages, tmp_path / "copy")
    (tmp_path / "copy" / runtime.NUMPY.file).write_bytes(b"something else")
    assert main(["site", str(tmp_path / "out"), "--runtime", str(tmp_path / "copy")]) == 2
    assert "is not the published file" in capsys.readouterr().err


def test_with_no_runtime_and_no_npm_one_line_says_what_to_install(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", "")
    assert main(["site", str(tmp_path / "out")]) == 2
    assert capsys.readouterr().err.splitlines()[-1].startswith("Install Node.js")
    assert not (tmp_path / "out").exists()


def test_it_carries_its_licences_and_only_sketches(built_site):
    licences = (built_site / "licences.txt").read_text("utf-8")
    for owner in (
        "Logits to Labels",
        "Mozilla Public License",
        "NumPy Developers",
        "Open Font",
        "Washington",
    ):
        assert owner in licences
    (folder,) = (path.parent for path in built_site.glob("*/products"))
    from_sketches = "sketches|shortcut|figures/|one-step|thumbnails"
    assert [path for path in listing(folder) if not re.search(from_sketches, path)] == []


def test_it_holds_the_lesson_already_checked(built_site):
    (python,) = built_site.glob("*/explainer.bin")
    with zipfile.ZipFile(io.BytesIO(gzip.decompress(python.read_bytes()))) as archive:
        assert json.loads(archive.read("explainer/bundled/assets/lesson.json"))["steps"]


def test_every_module_of_the_libraries_is_sent_at_the_start_or_can_be_imported_late(built_site, packages):
    def names(archive):
        return zipfile.ZipFile(io.BytesIO(archive)).namelist()

    (folder,) = (path.parent for path in built_site.glob("*/stdlib.bin"))
    archives = {path: gzip.decompress(path.read_bytes()) for path in folder.rglob("*.bin")}
    index = json.loads(
        zipfile.ZipFile(io.BytesIO(archives[folder / "packages.bin"])).read(late_imports.INDEX)
    )
    first = [*names(archives[folder / "stdlib.bin"]), *names(archives[folder / "packages.bin"])]
    assert all(
        path in names(archives[folder / "late" / f"{archive}.bin"]) for archive, path in index.values()
    )

    published = [
        *names(runtime.npm_files(runtime.PYODIDE, packages)["python_stdlib.zip"]),
        *runtime.numpy_files(packages),
    ]
    wanted = {module_name(path) for path in published if path.endswith((".py", ".so"))}
    assert wanted - {*map(module_name, first), *index} == set()
    assert {"csv", "numpy.fft", "segno"} & index.keys()


def test_a_shared_link_has_a_description_and_a_picture(built_site):
    known, scripts = {"lesson": {"links": {}, "carried": []}}, Joined({}, defaultdict(list))
    html = web_page("lesson", known, scripts, "0123456789ab", "https://example.org/a&b").decode()
    assert '"og:image" content="https://example.org/a&amp;b/preview.png"' in html
    assert '"og:description" content="How does a classifier' in html
    assert Image.open(built_site / "preview.png").size == (1200, 630)


def test_every_example_stage_and_step_has_a_recorded_answer(built_site):
    (index,) = built_site.glob("*/answers/known.json")
    known = json.loads(index.read_bytes())
    wanted = {
        "scores": [f"example={name}" for name in SCORES],
        "accuracy": [f"example={name}" for name in TABLES],
        "training": [f"stage={name}" for name in STAGES],
        "lesson": [f"at={step.id}" for step in current_lesson().steps],
    }
    for page in MENU:
        assert {"", *wanted.get(page, ())} - known[page]["links"].keys() == set()
    assert [link for link in wanted["lesson"] if '{"do":"next"}' not in known["lesson"]["moves"][link]] == []
