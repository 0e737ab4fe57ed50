"""The running app as a room meets it."""

import io

import segno
from playwright.sync_api import expect

from tests.browser.driving import Server, go_to, open_tab

BYTES = "async (picture) => [...await (await fetch(picture.src)).bytes()]"


def test_a_room_gets_a_reachable_link_and_its_qr_code_without_the_lecturers_answers(visit, tmp_path):
    pretend = "from explainer import room_addresses; room_addresses.room_hosts = lambda host: ['192.0.2.7']"
    with Server(tmp_path, first=pretend) as server:
        page = visit("/lesson?step=8&answers=half.2,tie.1&solved=tie&present=1", on=server)
        page.get_by_role("button", name="Link").click()
        link = page.get_by_role("group", name="The link").inner_text()
        assert link.startswith(f"http://192.0.2.7:{server.port}/lesson?")
        assert "tie" not in link and "half.2" not in link
        segno.make(link, micro=False).save(code := io.BytesIO(), kind="png", scale=8, border=3)
        assert bytes(page.get_by_role("img", name="QR code").evaluate(BYTES)) == code.getvalue()


def test_it_can_be_served_under_a_path(visit, tmp_path):
    under = "import os; os.environ['STREAMLIT_SERVER_BASE_URL_PATH'] = 'course'"
    with Server(tmp_path, first=under) as server:
        page = visit("/course/accuracy?example=horses", on=server)
        expect(open_tab(page, "Confidence").locator("svg").first).to_be_visible()
        page.get_by_role("link", name="logits", exact=True).click()
        expect(page).to_have_url(f"{server.url}/course/?example=A")
        go_to(page, "Training")
        page.go_back()
        expect(page.get_by_role("status")).to_contain_text("65.7%")


def test_heavy_work_queues_visibly_while_the_rest_goes_on(visit, tmp_path):
    release = tmp_path / "release"
    occupy = f"""
import pathlib, threading, time
from explainer.ui import answering
def occupy():
    with answering._turns:
        while not pathlib.Path({str(release)!r}).exists():
            time.sleep(0.05)
for _ in range(2):
    threading.Thread(target=occupy, daemon=True).start()
"""
    with Server(tmp_path / "data", first=occupy) as server:
        waiting = visit("/training", on=server)
        waiting.get_by_role("button", name="Let it run").click()
        expect(waiting.get_by_text("Waiting for a turn")).to_be_visible()
        expect(visit("/?example=E", on=server).get_by_role("status")).to_contain_text("Confidently wrong")
        release.touch()
        expect(waiting.get_by_role("slider", name="Epoch")).to_be_visible(timeout=90_000)
