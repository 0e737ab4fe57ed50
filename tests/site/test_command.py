"""`explainer site`, and the folder that it writes."""

import io
import json
import re
import shutil
import tarfile
from pathlib import Path

import pytest

from explainer.cli import main
from explainer.cli import site as command
from explainer.site import runtime


@pytest.fixture
def packages(built_site):
    return built_site.parents[2] / "data" / "site-runtime"


@pytest.fixture
def build(monkeypatch, packages, tmp_path):
    """Runs the command, but with these files in place of the real ones."""

    def run(files):
        monkeypatch.setattr(command, "site_files", lambda *_: files)
        return main(["site", str(tmp_path / "out"), "--runtime", str(packages)])

    return run


def listing(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*") if path.is_file())


def test_a_new_build_replaces_the_last_and_a_failed_one_leaves_it_whole(build, tmp_path):
    assert build({"index.html": b"first", "old/file": b""}) == 0
    assert build({"index.html": b"second", "new/file": b""}) == 0
    assert build({"index.html": b"third", "index.html/impossible": b""}) == 2
    assert listing(tmp_path) == ["out/index.html", "out/new/file"]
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


def test_a_changed_runtime_is_refused(packages, tmp_path, capsys):
    shutil.copytree(packages, tmp_path / "copy")
    (tmp_path / "copy" / runtime.NUMPY.file).write_bytes(b"something else")
    assert main(["site", str(tmp_path / "out"), "--runtime", str(tmp_path / "copy")]) == 2
    assert "is not the published file" in capsys.readouterr().err


def test_a_lesson_that_needs_the_full_app_is_refused(packages, tmp_path, capsys, monkeypatch):
    lesson = Path(__file__).parents[1] / "views" / "lesson" / "stored" / "own-classes.toml"
    monkeypatch.setenv("EXPLAINER_LESSON", str(lesson))
    assert main(["site", str(tmp_path / "out"), "--runtime", str(packages)]) == 2
    assert "Step 1 of the lesson shows Own classes" in capsys.readouterr().err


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
    arrays = [path for path in listing(built_site) if "/arrays/" in path]
    assert arrays and not [path for path in arrays if not re.search("sketches|shortcut", path)]


def test_it_holds_the_lesson_already_checked(built_site):
    (python,) = built_site.glob("*/python.tar.xz")
    with tarfile.open(fileobj=io.BytesIO(python.read_bytes())) as archive:
        assert json.load(archive.extractfile("explainer/bundled/assets/lesson.json"))["steps"]
