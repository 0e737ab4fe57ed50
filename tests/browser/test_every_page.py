"""What must hold on every page: cold links, accessibility, small screens and presenter mode."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.driving import Server, go_to, open_tab, serious_violations, settle

PATHS = ["/", "/pictures", "/training", "/accuracy", "/classes", "/lesson"]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def bottom_of_view(page):
    box = page.locator(".host-stage > div").bounding_box()
    return box["y"] + box["height"]


@pytest.mark.parametrize("path", PATHS)
def test_a_deep_link_to_a_cold_server_fits_the_first_screen(visit, tmp_path, path):
    with Server(tmp_path) as server:
        page = visit(path, on=server)
        expect(page.get_by_role("link", name="Lesson", exact=True)).to_be_visible()
        assert "".join(page.get_by_role("alert").all_inner_texts()) == ""
        assert bottom_of_view(page) <= 720


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", PATHS)
def test_axe_finds_nothing_serious(visit, path, scheme):
    page = visit(path, color_scheme=scheme)
    expect(page.locator("html")).to_have_attribute("data-theme", scheme)
    assert serious_violations(page) == []
    for title in page.get_by_role("tab").all_text_contents():
        open_tab(page, title)
        assert serious_violations(page) == [], title


@pytest.mark.parametrize("path", PATHS)
def test_a_phone_shows_the_verdict_and_needs_no_sideways_scrolling(visit, path):
    page = visit(path, **PHONE, reduced_motion="reduce")
    assert page.locator(".stMain").evaluate("main => main.scrollWidth") <= 390
    assert page.evaluate("document.getAnimations().length") == 0
    if path != "/lesson":
        verdict = (
            page.locator(".fraction .decimal") if path == "/accuracy" else page.get_by_role("status").first
        )
        expect(verdict).to_be_in_viewport(ratio=0.99)


def test_a_phones_menu_closes_after_a_choice(visit):
    page = visit("/", **PHONE)
    page.get_by_test_id("stExpandSidebarButton").click()
    go_to(page, "Accuracy")
    expect(page.get_by_role("link", name="Lesson", exact=True)).not_to_be_in_viewport()


def test_presenter_mode_follows_from_page_to_page(visit):
    page = visit("/")
    font_size = "parseFloat(getComputedStyle(document.documentElement).fontSize)"
    size = page.evaluate(font_size)
    page.get_by_role("switch", name="Present").click()
    assert page.evaluate(font_size) > size
    for title in ["Pictures", "Training", "Accuracy", "Own classes", "Lesson", "Scores"]:
        go_to(page, title)
        assert "present=1" in page.url
        assert page.get_by_role("tab").count() == page.locator(".prose:visible").count() == 0
        assert bottom_of_view(page) <= 720, title


def test_a_file_that_the_network_dropped_can_be_fetched_again(visit):
    page = visit("/")
    page.route("**/pictures/view.css", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Pictures", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Part of this page did not arrive")
    with page.expect_event("load"):
        page.get_by_role("button", name="Try again").click()
    settle(page)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_awkward_names_stay_text(visit):
    names = ["![x](http://example.invalid/x.png)", "<img src=x onerror=alert(1)>", "\"'`$a$ =1+1 :red[x]"]
    page = visit("/?" + urlencode({"logits": "1,1,0", "label": names, "reference": names[1]}, doseq=True))
    expect(page.get_by_role("status")).to_contain_text(f"{names[0]} and {names[1]} tie")
    for title in page.get_by_role("tab").all_text_contents():
        open_tab(page, title)
        assert page.locator(".host img").count() == 1  # the drawing
    damaged = visit("/?" + urlencode({"example": names[1]}))
    assert damaged.get_by_role("alert").inner_text().count(names[1]) == 1


def test_a_state_too_long_for_an_address_survives_a_reload(visit):
    page = visit(
        "/?" + urlencode({"logits": "1,2,3,4", "label": [f"{n}{'🐎' * 199}" for n in range(4)]}, True)
    )
    page.wait_for_function("location.search === ''")
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("3🐎")


def test_the_link_panel_copies_the_current_state_with_no_clipboard_api(visit, server):
    page = visit("/?example=E&present=1", permissions=["clipboard-read"])
    page.evaluate("window.clipboard = navigator.clipboard; delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Link").click()
    expect(page.get_by_text("It works on this machine only")).to_be_visible()
    assert serious_violations(page) == []
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("window.clipboard.readText()") == f"{server.url}/?example=E"


def test_a_word_opens_the_glossary_at_its_entry(visit):
    page = visit("/")
    word = page.locator(".term").first
    word.click()
    expect(page.locator(".glossary .asked dt")).to_have_text(word.get_attribute("data-term"))
    expect(page.locator(".glossary .asked")).to_be_in_viewport()
    assert serious_violations(page) == []
