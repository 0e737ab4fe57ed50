"""What must hold on every page: cold links, accessibility, small screens and presenter mode."""

from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driving import Server, SlowNetwork, drag, go_to, settle

FIRST_SCREENS = {
    "/": ".live.board",
    "/pictures": ".live.flow",
    "/training": ".live.training .verdict",
    "/accuracy": ".st-key-page-accuracy .live",
    "/classes": ".st-key-page-classes .live",
    "/lesson": ".live.guide",
}
OUR_MARKUP = ".live, .stHtml"


def bottom_of(page, path):
    box = page.locator(FIRST_SCREENS[path]).first.bounding_box()
    return box["y"] + box["height"]


def serious_violations(page):
    found = Axe().run(page, context=OUR_MARKUP).response["violations"]
    return [
        (each["id"], node["html"][:150], node["failureSummary"][:200])
        for each in found
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"][:3]
    ]


@pytest.mark.parametrize("path", FIRST_SCREENS)
def test_a_deep_link_to_a_cold_server(visit, tmp_path, path):
    with Server(tmp_path) as server:
        page = visit(path, on=server)
        expect(page.locator(FIRST_SCREENS[path]).first).to_be_visible()
        expect(page.get_by_test_id("stTopNavLink").filter(has_text="Lesson").first).to_be_visible()
        assert "".join(page.get_by_role("alert").all_inner_texts()) == ""
        assert bottom_of(page, path) <= 720


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", FIRST_SCREENS)
def test_axe_finds_nothing_serious(visit, path, scheme):
    page = visit(path, color_scheme=scheme)
    assert serious_violations(page) == []
    for tab in page.get_by_role("tab").all()[1:]:
        tab.click()
        settle(page)
        assert serious_violations(page) == [], tab.inner_text()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "query", ["step=12&answers=tie.1", "step=8&answers=half.3&solved=half", "step=16&answers=tie.1"]
)
def test_axe_finds_nothing_serious_in_replies_or_the_summary(visit, query, scheme):
    assert serious_violations(visit(f"/lesson?{query}", color_scheme=scheme)) == []


@pytest.mark.parametrize("path", FIRST_SCREENS)
def test_a_phone_needs_no_sideways_scrolling(visit, path):
    page = visit(path, viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    assert page.locator(".stMain").evaluate("main => main.scrollWidth") <= 390
    assert page.evaluate("document.getAnimations().length") == 0


def test_presenter_mode_follows_from_page_to_page(visit):
    page = visit("/")
    size = page.locator(".board .verdict").evaluate("e => parseFloat(getComputedStyle(e).fontSize)")
    page.get_by_role("switch", name="Present").click()
    settle(page)
    assert page.locator(".board .verdict").evaluate("e => parseFloat(getComputedStyle(e).fontSize)") > size
    for title, path in zip(
        ["Pictures", "Training", "Accuracy", "Own classes", "Lesson", "Scores"],
        [*list(FIRST_SCREENS)[1:], "/"],
        strict=True,
    ):
        go_to(page, title)
        assert "present=1" in page.url
        assert page.get_by_role("tab").count() == page.locator(".prose:visible").count() == 0
        assert bottom_of(page, path) <= 720, title


def test_the_page_outlives_a_server_restart(visit, tmp_path):
    with Server(tmp_path) as server:
        page = visit("/?example=D&temperature=2", on=server)
        server.stop()
        expect(page.locator(".stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        assert (
            drag(page, page.get_by_role("slider", name="mug logit"), 0.5, 0.99, page.locator(".board .sum"))
            >= 0.9
        )
        page.mouse.up()
        server.start()
        expect(page).to_have_url(f"{server.url}/?logits=1.1%2C-0.2%2C5%2C1.1&temperature=2", timeout=90_000)
        expect(page.locator(".board")).to_have_attribute("data-source", "python")
        expect(page.locator(".board .verdict")).to_contain_text("argmax 2 → mug")


def test_the_address_follows_a_change_that_is_undone_before_python_answers(visit):
    page = visit("/?logits=1%2C2%2C3%2C4")
    start, network = page.url, SlowNetwork(page)
    for runs, key in enumerate(["ArrowRight", "ArrowLeft"], start=1):
        page.get_by_role("slider", name="mug logit").press(key)
        network.wait_for_runs(runs)
    network.deliver()
    assert page.url == start


def test_a_file_that_the_network_dropped_can_be_fetched_again(visit):
    page = visit("/")
    page.route("**/flow.css", lambda route: route.abort(), times=1)
    page.get_by_test_id("stTopNavLink").filter(has_text="Pictures").first.click()
    expect(page.get_by_role("alert")).to_contain_text("Part of this page did not arrive")
    with page.expect_response("**/flow.css"):
        page.get_by_role("button", name="Try again").click()
    settle(page)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert bottom_of(page, "/pictures") <= 720


def test_awkward_labels_stay_text_on_scores(visit):
    names = ["![x](http://example.invalid/x.png)", "<img src=x onerror=alert(1)>", "\"'`$a$ =1+1 :red[x]"]
    page = visit("/?" + urlencode({"logits": "1,1,0", "label": names, "reference": names[1]}, doseq=True))
    expect(page.locator(".board .verdict")).to_contain_text(f"{names[0]} and {names[1]} tie")
    for tab in page.get_by_role("tab").all():
        tab.click()
        settle(page)
        expect(page.get_by_role("tabpanel").filter(visible=True)).to_contain_text(names[1])
        assert page.locator(".stMain img").count() == 1  # the drawing
    assert (
        visit("/?" + urlencode({"example": names[1]})).get_by_role("alert").inner_text().count(names[1]) == 1
    )


def test_the_link_panel_gives_the_current_state(visit, server):
    page = visit("/?example=E&present=1")
    page.get_by_role("button", name="Link").click()
    expect(page.get_by_test_id("stPopoverBody").get_by_test_id("stCode")).to_have_text(
        f"{server.url}/?example=E"
    )
    expect(page.get_by_text("It works on this machine only")).to_be_visible()
