"""Importing and downloading a miniature data set. Downloads come from a server on 127.0.0.1."""

import errno
import hashlib
import io
import json
import os
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from explainer.downloads import copies, dataset, fetching
from explainer.errors import InputError
from explainer.pictures.sets import default_set_name, picture_set
from explainer.pictures.store import Store, store_folder
from tests.host.tab import Tab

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
    pixels = b"".join(bytes([grey]) * 270_000 for grey in range(10, 80, 10))
    monkeypatch.setattr(dataset, "PIXELS_SHA256", hashlib.sha256(pixels).hexdigest())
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
            start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            server.requests.append((self.path[1:], start))
            fault = server.fault
            if fault == "missing" or (fault == "second missing" and "validation" in self.path):
                self.send_error(404)
                return
            content = (zips[0].parent / self.path[1:]).read_bytes()[0 if fault == "no ranges" else start :]
            self.send_response(200 if fault in ("no ranges", "sign-in") else 206)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Content-Type", "text/html" if fault == "sign-in" else "application/zip")
            self.end_headers()
            if fault in ("cut", "stall") or (fault == "cut once" and len(server.requests) == 1):
                content = content[: len(content) // 2]
            with suppress(ConnectionError):
                self.wfile.write(content[::-1] if fault == "altered" else content)
            if fault == "stall":
                finished.wait()

        def log_message(self, *arguments):
            pass

    finished = threading.Event()
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.fault, server.requests = None, []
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
    assert not Store(store_folder()).exists() and set(leftovers()) <= {f"{store_folder().name}.zips"}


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


def test_a_copy_with_a_changed_picture_is_refused_zipped_or_not(folder, tmp_path):
    (folder / "train/horses/a.png").write_bytes(png(11))
    for copy in folder, shutil.make_archive(tmp_path / "horses", "zip", folder):
        assert_refused(lambda copy=copy: dataset.import_from(copy), "wrong checksum")


def test_the_published_zips_are_known_by_their_own_checksums(zips, monkeypatch):
    monkeypatch.setattr(dataset, "PIXELS_SHA256", "")
    assert_refused(lambda: dataset.import_from(zips), "wrong checksum")
    monkeypatch.setattr(fetching, "ARCHIVES", archives_at(0, zips))
    dataset.import_from(zips)
    assert_installed()


def test_damage_that_a_link_comes_upon_is_named_and_the_link_still_opens(folder):
    dataset.import_from(folder)
    (store_folder() / "train/sums-60.npy").write_bytes(b"?")
    tab = Tab()
    assert tab.open("training", "side=5&epochs=3")["refusal"].startswith("The stored data set is damaged")
    assert "epochs=3" in tab.snapshots["training"]["link"]


def test_damage_in_a_read_only_folder_gives_the_sketches_from_the_start(folder, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    dataset.import_from(folder)
    (store_folder() / "train/3.png").write_text("damage")
    with monkeypatch.context() as read_only:
        read_only.setattr(Path, "unlink", refuse)
        read_only.setattr(os, "access", lambda *arguments: False)
        assert default_set_name() == "sketches"
    assert default_set_name() == "sketches"
    dataset.import_from(folder)
    assert_installed()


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
    one_is_waiting = threading.Event()

    def progress(fraction, doing):
        if doing == "Waiting for another download of the data set":
            one_is_waiting.set()
        assert one_is_waiting.wait(60)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(dataset.download, [progress] * 2))
    assert_installed()
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("altered", "wrong checksum"),
        ("missing", "did not hand over"),
        ("sign-in", "sign-in page"),
        ("cut", "broke"),
        ("stall", "stalled"),
    ],
)
def test_a_bad_download_gives_one_line_with_both_addresses_and_can_be_run_again(
    server, monkeypatch, fault, message
):
    server.fault = fault
    if fault == "stall":
        monkeypatch.setattr(fetching, "STALL_SECONDS", 0.5)
    assert_refused(dataset.download, f"{message}.*{' and '.join(fetching.ARCHIVES)}")
    server.fault = None
    dataset.download()
    assert_installed()


def test_no_network_gives_one_line(zips, monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        monkeypatch.setattr(fetching, "ARCHIVES", archives_at(not_listening.getsockname()[1], zips))
        assert_refused(dataset.download, "cannot be reached.*--from")


def test_an_untrusted_certificate_is_called_by_its_name(server, monkeypatch):
    def distrust(*arguments, **options):
        raise ssl.SSLCertVerificationError(1, "self-signed certificate")

    archives = {address.replace("http:", "https:"): info for address, info in fetching.ARCHIVES.items()}
    monkeypatch.setattr(fetching, "ARCHIVES", archives)
    monkeypatch.setattr(ssl.SSLContext, "wrap_socket", distrust)
    assert_refused(dataset.download, "certificate is not trusted")


def test_a_disk_that_refuses_the_download_gives_one_line(server):
    code = (
        "import sys, json, resource; from explainer.cli import main;"
        "from explainer.downloads import fetching; fetching.ARCHIVES = json.loads(sys.argv[1]);"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (10**5, 10**5)); sys.exit(main(['dataset']))"
    )
    command = [sys.executable, "-B", "-c", code, json.dumps(fetching.ARCHIVES)]
    run = subprocess.run(command, capture_output=True, text=True)
    (line,) = run.stderr.splitlines()
    assert run.returncode == 2 and "Cannot store the data set" in line


def test_a_finished_zip_is_not_fetched_again(server):
    server.fault = "second missing"
    assert_refused(dataset.download, "404")
    server.fault, server.requests = None, []
    dataset.download()
    assert_installed()
    assert server.requests == [(ZIPS["validation"], 0)]


def test_a_connection_that_breaks_once_is_resumed_unasked(server):
    server.fault = "cut once"
    dataset.download()
    assert_installed()
    assert [start > 0 for _, start in server.requests] == [False, True, False]


@pytest.mark.parametrize("fault", [None, "no ranges"])
def test_an_interrupted_download_carries_on_where_it_stopped(server, fault):
    def interrupt(fraction, doing):
        if fraction > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        dataset.download(interrupt)
    server.fault, server.requests = fault, []
    dataset.download()
    assert_installed()
    assert server.requests[0][1] > 500_000


def test_tensorflow_datasets_has_both_zips_on_record(monkeypatch):
    monkeypatch.setattr(fetching, "ARCHIVES", None)
    published = fetching.published_zips().values()
    assert [info.filename for info in published if len(info.checksum) == 64] == list(ZIPS.values())
