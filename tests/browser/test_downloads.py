"""The optional parts in the running app. The data set comes from a server of our own on 127.0.0.1."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import segno
from playwright.sync_api import expect
from tests.pictures.test_dataset import ZIPS, archives_at

from explainer.models import features
from explainer.views.pictures.names import named_picture
from tests.browser.driving import Server, drag, settle
from tests.browser.test_pictures import the_sum
from tests.network import network, network_dir  # noqa: F401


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
    redirect = f"from explainer.pictures import fetching; fetching.ARCHIVES = {mirror.archives!r}"
    with Server(tmp_path / "data", first=redirect) as server:
        page, other = visit("/pictures", on=server), visit("/pictures", on=server)
        page.get_by_role("tab", name="The data set").click()
        page.get_by_role("button", name="Download the data set").click()
        expect(page.get_by_role("alert")).to_contain_text("did not hand over the file", timeout=90_000)

        mirror.refusing = False
        page.get_by_role("button", name="Download the data set").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        other.get_by_role("tab", name="The data set").click()
        expect(other.get_by_role("progressbar")).to_be_visible()
        page.get_by_role("button", name="Mirror").click()  # using the page must not stop the download
        mirror.go_on.set()
        page.get_by_role("button", name="show the real pictures").click(timeout=180_000)
        expect(page.locator(".flow figure").first).to_contain_text("test picture")
        expect(other.get_by_role("button", name="show the real pictures")).to_be_visible()
    assert len(mirror.served) == 2


def test_pixels_and_features_give_their_verdicts_side_by_side(visit, network):  # noqa: F811
    head = features.head()
    logit = head.logits(features.pooled_features([named_picture("sketches:test:2")]))[0, 0]
    with Server(network) as server:
        page = visit("/pictures?picture=sketches:test:2", on=server)
        page.get_by_role("button", name="learned features").click()
        settle(page)
        verdicts = page.locator(".flow").get_by_role("status")
        expect(verdicts).to_contain_text(["Pixels say", "Features say"])
        evidence, bias, shown = the_sum(page)
        assert shown == pytest.approx(logit, abs=1e-4) == evidence + bias

        assert drag(page, page.get_by_role("slider", name="brighten"), 0.5, 0.9, verdicts.first, 15) >= 0.9
        page.mouse.up()
        settle(page)
        expect(verdicts.last).to_contain_text("Before:")
        page.get_by_role("button", name="a sketch of a mug").click()
        expect(page.locator(".flow .note")).to_contain_text("must answer horse or human")


def test_a_room_gets_a_reachable_link_and_its_qr_code(visit, tmp_path):
    pretend = "from explainer import hosting; hosting.room_hosts = lambda host: ['192.0.2.7']"
    with Server(tmp_path, first=pretend) as server:
        page = visit("/lesson?step=8&answers=half.2,tie.1&solved=tie&present=1", on=server)
        page.get_by_role("button", name="Link").click()
        link = f"http://192.0.2.7:{server.port}/lesson?step=8&answers=half.0"
        expect(page.get_by_test_id("stCode")).to_have_text(link)
        expect(page.get_by_role("img", name="QR code")).to_have_attribute(
            "src", segno.make(link, micro=False).png_data_uri(scale=8, border=3)
        )


def test_heavy_work_queues_visibly_while_the_rest_goes_on(visit, tmp_path):
    release = tmp_path / "release"
    occupy = f"""
import pathlib, threading, time
from explainer.ui import work
def occupy():
    with work._turns:
        while not pathlib.Path({str(release)!r}).exists():
            time.sleep(0.05)
for _ in range(work._AT_ONCE):
    threading.Thread(target=occupy, daemon=True).start()
"""
    with Server(tmp_path / "data", first=occupy) as server:
        waiting = visit("/", on=server)
        waiting.get_by_test_id("stTopNavLink").filter(has_text="Training").first.click()
        expect(waiting.get_by_text("waiting for a turn")).to_be_visible()
        expect(visit("/?example=E", on=server).locator(".board .verdict")).to_contain_text(
            "Confidently wrong"
        )
        release.touch()
        expect(waiting.get_by_role("slider", name="Epoch")).to_be_visible(timeout=90_000)
