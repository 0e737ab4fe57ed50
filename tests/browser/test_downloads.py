"""The running app as a room meets it."""

import segno
from playwright.sync_api import expect

from tests.browser.driving import Server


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
