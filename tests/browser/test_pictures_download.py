"""The data set's button. The zips come from a server of our own on 127.0.0.1."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.driving import Server, open_tab
from tests.downloads.test_dataset import ZIPS, archives_at


@pytest.fixture
def mirror(shared_data, tmp_path):
    """Serves the two zips, refusing at first, and then only once `go_on` is set."""
    for split, name in ZIPS.items():
        shutil.make_archive(
            tmp_path / name.removesuffix(".zip"), "zip", shared_data / "horses-or-humans" / split
        )

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if server.refusing:
                self.send_error(404)
            elif server.go_on.wait(60):
                server.served.append(self.path)
                super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        server.refusing, server.go_on, server.served = True, threading.Event(), []
        server.archives = archives_at(server.server_port, [tmp_path / name for name in ZIPS.values()])
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_the_button_fails_clearly_then_downloads_once_for_two_visitors(visit, mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    redirect = f"from explainer.downloads import fetching; fetching.ARCHIVES = {mirror.archives!r}"
    with Server(tmp_path / "data", first=redirect) as server:
        page, other = visit("/pictures?picture=real:test:3", on=server), visit("/pictures", on=server)
        download = open_tab(page, "The data set").get_by_role("button", name="Download the real pictures")
        download.click()
        expect(page.get_by_role("alert")).to_contain_text(next(iter(mirror.archives)), timeout=90_000)

        mirror.refusing = False
        download.click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        open_tab(other, "The data set").get_by_role("button", name="Download the real pictures").click()
        page.get_by_role("button", name="Break it").click()
        page.get_by_role("button", name="Mirror").click()  # using the page must not stop the download
        mirror.go_on.set()
        expect(page.locator(".pictures .panels .picture")).to_contain_text("test picture 3", timeout=180_000)
        other.get_by_role("button", name="real training pictures").click()
        expect(other.locator(".pictures .panels .picture")).to_contain_text("training picture 0")
    assert len(mirror.served) == 2
