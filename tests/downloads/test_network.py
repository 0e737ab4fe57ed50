"""Getting the network, against a stand-in for the Hub on this machine and a small stand-in for its file."""

import errno
import hashlib
import os
import queue
import shutil
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import huggingface_hub
import pytest
from filelock import FileLock

from explainer.downloads import network
from explainer.errors import InputError

CONTENT = bytes(range(256)) * 10_000
REAL_DOWNLOAD = huggingface_hub.hf_hub_download


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.command, self.path, dict(self.headers)))
        self.send_response(
            self.server.first_statuses.pop() if self.server.first_statuses else self.server.status
        )
        self.send_header("X-Repo-Commit", network.REVISION)
        self.send_header("ETag", network.SHA256)
        self.send_header("Content-Length", str(len(self.server.content)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.content)

    def log_message(self, *_):
        pass


def point_at(port, monkeypatch):
    monkeypatch.setattr(
        huggingface_hub, "hf_hub_download", partial(REAL_DOWNLOAD, endpoint=f"http://127.0.0.1:{port}")
    )


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)  # the client waits between its retries
    monkeypatch.setattr(network, "FILE_BYTES", len(CONTENT))
    monkeypatch.setattr(network, "SHA256", hashlib.sha256(CONTENT).hexdigest())
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.content, server.status, server.requests = CONTENT, 200, []
        server.first_statuses = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        point_at(server.server_port, monkeypatch)
        yield server
        server.shutdown()


def refusal(action, *arguments):
    with pytest.raises(InputError) as caught:
        action(*arguments)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def left_behind():
    return {path.name for path in network.weights_path().parent.iterdir()} - {"model.safetensors.lock"}


def test_download_reports_progress_and_then_needs_no_network(hub):
    fractions = []
    assert not network.is_ready()
    network.download(lambda fraction, _: fractions.append(fraction))
    assert network.is_ready() and network.weights_path().read_bytes() == CONTENT
    assert fractions == sorted(fractions) and fractions[-1] == 1 and len(fractions) > 2
    assert left_behind() == {"model.safetensors"}
    hub.requests.clear()
    network.download()
    assert not hub.requests


def test_only_the_pinned_file_is_asked_for_and_no_token_is_sent(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    network.download()
    assert {path for _, path, _ in hub.requests} == {
        f"/{network.REPOSITORY}/resolve/{network.REVISION}/model.safetensors"
    }
    assert "hf_made_up" not in str(hub.requests)
    assert os.environ["HF_HUB_DISABLE_TELEMETRY"] == "1"


def test_simultaneous_downloads_fetch_once(hub):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: network.download(), range(4)))
    assert [method for method, _, _ in hub.requests].count("GET") == 1 and network.is_ready()


def test_a_wrong_download_is_never_installed(hub):
    hub.content = CONTENT[::-1]
    assert "damaged" in refusal(network.download)
    assert not network.is_ready() and not left_behind()


@pytest.mark.parametrize("status", [403, 404, 500])
def test_a_refusing_server_is_one_line(hub, status):
    hub.status = status
    said = refusal(network.download)
    assert "--network-from" in said and f"(HTTP {status})" in said and "Error" not in said


def test_a_server_that_fails_twice_is_asked_again(hub):
    hub.first_statuses = [503, 503]
    network.download()
    assert network.is_ready()


def test_no_network_is_one_line(monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        point_at(not_listening.getsockname()[1], monkeypatch)
        assert "Check the connection" in refusal(network.download)


def test_an_interrupted_download_leaves_nothing_and_can_be_repeated():
    def interrupt(fraction, _):
        if fraction > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        network.download(interrupt)
    assert not left_behind()
    network.download()
    assert network.is_ready()


def test_what_a_killed_download_left_is_cleared():
    incoming = network.weights_path().parent / "incoming"
    incoming.mkdir(parents=True)
    (incoming / "model.safetensors").write_bytes(CONTENT[:999])
    (incoming.parent / "model.safetensors.lock").touch()
    network.download()
    assert network.is_ready() and left_behind() == {"model.safetensors"}


@pytest.mark.parametrize(
    "damaged", [b"", CONTENT[:-1], CONTENT[:-1] + b"x"], ids=["empty", "short", "changed"]
)
def test_a_damaged_copy_is_noticed_and_replaced(damaged):
    network.download()
    assert network.is_ready()
    network.weights_path().write_bytes(damaged)
    os.utime(network.weights_path(), (0, 0))  # the clock may not have ticked since the download
    assert not network.is_ready()
    network.download()
    assert network.weights_path().read_bytes() == CONTENT


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_full_or_read_only_folder_is_one_line(monkeypatch, tmp_path, code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    (tmp_path / "model.safetensors").write_bytes(CONTENT)
    monkeypatch.setattr(huggingface_hub.file_download, "http_get", fail)
    monkeypatch.setattr(shutil, "copyfile", fail)
    for message in refusal(network.download), refusal(network.import_from, tmp_path):
        assert os.strerror(code) in message and "EXPLAINER_DATA_DIR" in message
    assert not left_behind()


def test_a_data_folder_that_is_a_file_is_one_line(empty_data_dir):
    empty_data_dir.touch()
    assert not network.is_ready()
    assert "EXPLAINER_DATA_DIR" in refusal(network.download)


def test_a_download_elsewhere_is_waited_for_with_a_message(hub):
    network.weights_path().parent.mkdir(parents=True)
    messages = queue.Queue()
    with ThreadPoolExecutor(1) as elsewhere:
        with FileLock(network.weights_path().parent / "model.safetensors.lock"):
            waiting = elsewhere.submit(network.download, lambda _, doing: messages.put(doing))
            assert messages.get(timeout=30) == "Waiting for another download of the network"
        waiting.result()
    assert network.is_ready()


@pytest.mark.parametrize(
    ("stored_as", "given"),
    [
        ("model.safetensors", ""),
        ("model (1).safetensors", ""),
        ("model.safetensors", "model.safetensors"),
        ("resnet18/model.safetensors", ""),
        ("snapshots/491b/model.safetensors", ""),
    ],
)
def test_import_finds_the_file_as_people_keep_it(tmp_path, hub, stored_as, given):
    file = tmp_path / "usb" / stored_as
    file.parent.mkdir(parents=True)
    file.write_bytes(CONTENT)
    (tmp_path / "usb" / "another.safetensors").write_bytes(b"something else")
    network.import_from(tmp_path / "usb" / given)
    assert network.is_ready() and file.exists() and not hub.requests


def test_a_bad_import_says_why_and_keeps_the_good_copy(tmp_path):
    network.download()
    folder = tmp_path / "usb"
    assert "nothing at" in refusal(network.import_from, folder)
    folder.mkdir()
    assert "no .safetensors" in refusal(network.import_from, folder)
    Path(folder, "model.safetensors").write_bytes(CONTENT[::-1])
    assert "another model" in refusal(network.import_from, folder)
    assert network.is_ready()
