"""Importing and downloading a miniature data set. Downloads come from a server on 127.0.0.1."""

import errno
import hashlib
import io
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image

from explainer.downloads import copies, dataset, fetching
from explainer.errors import InputError
from explainer.pictures.sets import default_set_name, picture_set
from explainer.pictures.store import Store, store_folder

# Each picture is one flat grey, which identifies it.
GREYS = {
    "train": {
        "humans/b.png": 50,
        "horses/b.png": 20,
        "humans/a.png": 40,
        "horses/a.png": 10,
        "horses/c.png": 30,
    },
    "validation": {"humans/a.png": 70, "horses/a.png": 60},
}
ZIPS = {"train": "horse-or-human.zip", "validation": "validation-horse-or-human.zip"}


def png(grey, side=300):
    file = io.BytesIO()
    Image.new("RGBA", (side, side), (grey, grey, grey, 255)).save(file, "PNG", compress_level=0)
    return file.getvalue()


@pytest.fixture(autouse=True)
def miniature(monkeypatch):
    monkeypatch.setattr(copies, "COUNTS", {"train": (3, 2), "test": (1, 1)})
    monkeypatch.setattr(fetching, "ARCHIVES", {})  # No test can reach for the real addresses.
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def folder(tmp_path):
    for split, files in GREYS.items():
        for name, grey in files.items():
            path = tmp_path / "copy" / split / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(png(grey))
    return tmp_path / "copy"


@pytest.fixture
def zips(tmp_path):
    (tmp_path / "zips").mkdir()
    for split, files in GREYS.items():
        with zipfile.ZipFile(tmp_path / "zips" / ZIPS[split], "w") as archive:
            for name, grey in files.items():
                archive.writestr(name, png(grey))
            archive.writestr("__MACOSX/horses/._a.png", "litter")
    return [tmp_path / "zips" / name for name in ZIPS.values()]


def archives_at(port, zips):
    return {
        f"http://127.0.0.1:{port}/{path.name}": {
            "size": path.stat().st_size,
            "checksum": hashlib.sha256(path.read_bytes()).hexdigest(),
            "filename": path.name,
        }
        for path in zips
    }


@pytest.fixture
def server(zips, monkeypatch):
    """Serves the zips, with the fault that a test sets."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            fault = server.fault
            if fault == "missing":
                self.send_error(404)
                return
            content = (zips[0].parent / self.path[1:]).read_bytes()
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            if fault in ("cut", "stall"):
                content = content[: len(content) // 2]
            self.wfile.write(content[::-1] if fault == "altered" else content)
            if fault == "stall":
                server.stalling.set()
                finished.wait()

        def log_message(self, *arguments):
            pass

    finished = threading.Event()
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.fault, server.requests, server.stalling = None, [], threading.Event()
        monkeypatch.setattr(fetching, "ARCHIVES", archives_at(server.server_port, zips))
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        finished.set()
        server.shutdown()


def leftovers():
    return sorted(path.name for path in store_folder().parent.iterdir() if path.suffix != ".lock")


def assert_installed():
    assert Store(store_folder()).exists() and leftovers() == [store_folder().name]
    real = picture_set("real")
    assert real.train.labels.tolist() == [0, 0, 0, 1, 1] and real.test.labels.tolist() == [0, 1]
    assert [real.train.picture(index)[0, 0, 0] for index in range(5)] == [10, 20, 30, 40, 50]
    np.testing.assert_allclose(real.test.inputs(60)[:, 0], np.array([60, 70]) / 127.5 - 1, atol=1e-6)


def assert_refused(action, message):
    with pytest.raises(InputError, match=message) as refusal:
        action()
    assert "\n" not in str(refusal.value)
    assert not Store(store_folder()).exists() and leftovers() == []


@pytest.mark.parametrize("form", ["folder", "splits", "zips", "zips reversed", "folder of zips", "one zip"])
def test_every_form_of_copy_gives_the_same_data_set(form, folder, zips, tmp_path):
    (folder / "train/horses/.DS_Store").write_text("litter")
    (zips[0].parent / "unrelated.zip").write_text("litter")
    forms = {
        "folder": str(folder),
        "splits": [folder / "validation", folder / "train"],
        "zips": zips,
        "zips reversed": zips[::-1],
        "folder of zips": zips[0].parent,
        "one zip": shutil.make_archive(tmp_path / "all", "zip", tmp_path, "copy"),
    }
    dataset.import_from(forms[form])
    assert_installed()


def test_a_running_app_survives_the_import_of_another_copy(folder):
    dataset.import_from(folder)
    assert_installed()
    Image.new("RGB", (300, 300), (10, 10, 10)).save(folder / "train/horses/a.png")
    dataset.import_from(folder)
    assert_installed()


def test_an_incomplete_copy_is_refused(folder, zips):
    assert_refused(lambda: dataset.import_from(zips[0]), "test split needs 1 horses and 1 humans")
    (folder / "train/horses/b.png").unlink()
    assert_refused(lambda: dataset.import_from(folder), "needs 3 horses and 2 humans, but there are 2 and 2")


def test_what_is_not_a_copy_is_refused(folder, zips):
    assert_refused(lambda: dataset.import_from(folder / "nowhere"), "Cannot read .*nowhere")
    assert_refused(lambda: dataset.import_from(folder / "train/horses"), "no horses or humans folder")
    content = zips[0].read_bytes()
    zips[0].write_bytes(content[:5000] + b"damage" + content[5006:])
    assert_refused(lambda: dataset.import_from(zips), r"b\.png: it is damaged")
    zips[0].write_bytes(content[:5000])
    assert_refused(lambda: dataset.import_from(zips), "cut short")


@pytest.mark.parametrize(
    ("content", "message"),
    [(png(9)[:999], "damaged"), (png(9, 150), "150 × 150"), (png(9, 600), "too large")],
    ids=["cut", "small", "large"],
)
def test_a_bad_picture_is_named_and_the_earlier_import_is_kept(folder, content, message):
    dataset.import_from(folder)
    (folder / "validation/humans/a.png").write_bytes(content)
    with pytest.raises(InputError, match=rf"a\.png .*{message}"):
        dataset.import_from(folder)
    assert_installed()


@pytest.mark.parametrize("name", ["checksums.json", "train/labels.npy", "train/3.png", "test/sums-60.npy"])
@pytest.mark.parametrize(
    "damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:-1] + b"?")]
)
def test_a_corrupt_cache_gives_one_line_then_the_sketches_then_recovers(folder, name, damage):
    dataset.import_from(folder)
    damage(store_folder() / name)
    with pytest.raises(InputError, match="explainer dataset"):
        picture_set("real").train.picture(3)
        picture_set("real").test.inputs(60)
    assert default_set_name() == "sketches" and not Store(store_folder()).exists()
    dataset.import_from(folder)
    assert_installed()


@pytest.mark.parametrize(
    ("method", "number", "message"),
    [("write_bytes", errno.ENOSPC, "Free some space"), ("mkdir", errno.EROFS, "Make it writable")],
)
def test_a_full_or_read_only_folder_gives_one_line(
    folder, empty_data_dir, monkeypatch, method, number, message
):
    def fail(*arguments, **options):
        raise OSError(number, os.strerror(number))

    empty_data_dir.mkdir()
    monkeypatch.setattr(Path, method, fail)
    assert_refused(lambda: dataset.import_from(folder), message)


def test_a_file_in_place_of_the_folder_gives_one_line(empty_data_dir):
    empty_data_dir.write_text("in the way")
    assert default_set_name() == "sketches"
    with pytest.raises(InputError, match="EXPLAINER_DATA_DIR"):
        dataset.download()


def test_a_download_is_quiet_shows_progress_and_replaces_a_corrupt_cache(server, folder, capfd):
    dataset.import_from(folder)
    (store_folder() / "train/3.png").write_text("damage")
    fractions = []
    dataset.download(lambda fraction, doing: fractions.append(fraction))
    assert_installed()
    assert fractions == sorted(fractions) and (fractions[0], fractions[-1]) == (0, 1) and len(fractions) > 3
    assert capfd.readouterr() == ("", "")


def test_two_downloads_at_once_fetch_each_zip_once(server):
    steps = []
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(dataset.download, [lambda fraction, doing: steps.append(doing)] * 2))
    assert_installed()
    assert len(server.requests) == 2 and "Waiting for another download of the data set" in steps


@pytest.mark.parametrize(
    ("fault", "message"),
    [("altered", "wrong checksum"), ("missing", "did not hand over"), ("cut", "broke"), ("stall", "stalled")],
)
def test_a_bad_download_gives_one_line(server, monkeypatch, fault, message):
    server.fault = fault
    if fault == "stall":
        monkeypatch.setattr(fetching, "STALL_SECONDS", 1)
    assert_refused(dataset.download, message)


def test_no_network_gives_one_line(zips, monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        monkeypatch.setattr(fetching, "ARCHIVES", archives_at(not_listening.getsockname()[1], zips))
        assert_refused(dataset.download, "cannot be reached.*--from")


def download_elsewhere(before=""):
    code = (
        "import sys, json; from explainer.cli import main; from explainer.downloads import fetching;"
        f"fetching.ARCHIVES = json.loads(sys.argv[1]); {before} sys.exit(main(['dataset']))"
    )
    command = [sys.executable, "-c", code, json.dumps(fetching.ARCHIVES)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def test_a_disk_that_refuses_the_download_gives_one_line(server):
    pytest.importorskip("resource")
    with download_elsewhere(
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10**5, 10**5));"
    ) as run:
        (line,) = run.stderr.readlines()
    assert run.returncode == 2 and "Cannot store the data set" in line and leftovers() == []


def test_a_killed_download_leaves_no_worker_and_can_be_run_again(server):
    server.fault = "stall"
    with download_elsewhere() as run:
        try:
            assert server.stalling.wait(120)
            (worker,) = psutil.Process(run.pid).children()
        finally:
            run.kill()
    assert not Store(store_folder()).exists() and leftovers()
    server.fault = None
    dataset.download()
    assert_installed()
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


def test_an_interrupted_download_cleans_up(server):
    def interrupt(fraction, doing):
        if fraction > 0:
            raise KeyboardInterrupt

    server.fault = "stall"
    with pytest.raises(KeyboardInterrupt):
        dataset.download(interrupt)
    assert leftovers() == []


def test_tensorflow_datasets_has_both_zips_on_record():
    code = (
        "from explainer.downloads.fetching import url_infos;"
        "print(*sorted(info.filename for info in url_infos(None).values() if len(info.checksum) == 64))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == list(ZIPS.values())
