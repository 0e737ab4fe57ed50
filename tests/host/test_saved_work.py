"""The zip from Save my work."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from explainer.host import archive
from explainer.models.files import load_model
from explainer.views.pages import MENU
from tests.host.tab import Tab
from tests.host.work import TABLE, give_work_to
from tests.picture_files import zipped
from tests.views.visiting import uploaded

FORMAT_1 = Path(__file__).parent / "stored" / "work-1.zip"


def contents(saved):
    with zipfile.ZipFile(io.BytesIO(saved)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def opened(saved):
    tab = Tab()
    assert "refusal" not in tab.open_saved(uploaded("work.zip", saved))
    return tab


def test_another_machine_shows_the_same_pages():
    first = Tab()
    give_work_to(first)
    first.cached_files.clear()
    second = opened(first.save())
    assert second.snapshots == first.snapshots
    for page in MENU:
        assert second.show(page) == first.show(page), page


def test_a_stored_zip_opens_whole():
    stored = contents(FORMAT_1.read_bytes())
    tab = opened(FORMAT_1.read_bytes())
    assert [tab.show(page)["refusal"] for page in MENU] == [None] * len(MENU)
    assert tab.snapshots["scores"]["link"] == "logits=0,1.84&label=horse&label=human&reference=human"
    again = contents(tab.save())
    assert [name for name in stored if not name.endswith(".json") and again[name] != stored[name]] == []


def test_unzipped_it_is_ordinary_files(tmp_path):
    tab = Tab()
    give_work_to(tab)
    zipfile.ZipFile(io.BytesIO(tab.save())).extractall(tmp_path)
    folders = tmp_path / "classes" / "pictures"
    sizes = {each.name: [Image.open(file).size for file in each.iterdir()] for each in folders.iterdir()}
    assert sizes == {"cat": [(300, 300)] * 5, "dog": [(300, 300)] * 5}
    assert load_model(tmp_path / "classes" / "models" / "pixels.safetensors").labels == ("cat", "dog")
    assert [file.read_bytes() for file in tmp_path.rglob("*.csv")] == [TABLE]


def test_it_opens_after_being_unzipped_and_zipped_again():
    files = {f"my work/{name}": content for name, content in contents(FORMAT_1.read_bytes()).items()}
    clutter = {"my work/classes/pictures/.DS_Store": b"?", "__MACOSX/my work/._manifest.json": b"?"}
    assert opened(zipped(files | clutter)).snapshots == opened(FORMAT_1.read_bytes()).snapshots


def manifest(**changes):
    return {"manifest.json": json.dumps({"format": 1, "links": {}} | changes)}


def damaged(method):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as written:
        written.writestr("manifest.json", manifest()["manifest.json"])
    return content.getvalue()[:50] + bytes(8) + content.getvalue()[58:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"not a zip", "is damaged"),
        (FORMAT_1.read_bytes()[:5000], "is damaged"),
        (zipped({"cat/1.png": b"?"}), "not a zip from Save my work"),
        (zipped(manifest(format=2)), "newer release"),
        (zipped(manifest(links={"elsewhere": ""})), "is damaged"),
        (zipped(manifest(links={"scores": "logits=1,x"})), "“logits” should be"),
        (zipped(manifest() | {"scores/zeros": bytes(3 * 2**20)}), "It holds more than"),
        (damaged(zipfile.ZIP_BZIP2), "packed in an unusual way"),
        (damaged(zipfile.ZIP_LZMA), "packed in an unusual way"),
        (damaged(zipfile.ZIP_DEFLATED), "is damaged"),
    ],
    ids=range(10),
)
def test_a_bad_zip_is_named_and_changes_nothing(monkeypatch, content, cause):
    monkeypatch.setattr(archive, "MOST_WORK_MB", 2)
    tab = Tab()
    tab.open("scores", "example=E")
    refusal = tab.open_saved(uploaded("work.zip", content))["refusal"]
    assert refusal.startswith("“work.zip”") and cause in refusal
    assert tab.snapshots == {"scores": {"link": "example=E", "work": None}}


def paths_of(tab, page):
    work = tab.snapshots[page]["work"]
    return json.loads(tab.files[work]) if work else {}


def test_a_file_that_the_browser_has_lost_costs_only_what_it_was_part_of():
    tab = opened(FORMAT_1.read_bytes())
    tab.edit("accuracy", {"do": "upload", "files": [uploaded("more.csv", TABLE + b"cat,5,1\n")]})
    whole = tab.snapshots
    for page in MENU:
        tab.snapshots = whole
        paths = paths_of(tab, page)
        for path, lost in paths.items():
            tab.snapshots = whole | {page: whole[page] | {"lost": [lost]}}
            tab.cached_files.pop(lost, None)
            assert tab.show(page)["data"], path
            folder = path if path.endswith(".jpg") else path.rpartition("/")[0]
            others = {digest for other, digest in paths.items() if not other.startswith(folder)}
            notes = {digest for other, digest in paths.items() if other.endswith(".json")}  # are written anew
            assert others - notes <= set(paths_of(tab, page).values()), path
            assert "refusal" not in Tab().open_saved(uploaded("work.zip", tab.save())), path


def test_every_page_with_files_says_what_the_visitor_made():
    tab = opened(FORMAT_1.read_bytes())
    for page, snapshot in tab.snapshots.items():
        tab.show(page)  # which brings its files to Python
        reply = tab.send({"kind": "show", "page": page, "snapshots": tab.snapshots})
        assert reply["snapshot"]["made"] or not snapshot["work"], page
