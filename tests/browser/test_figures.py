"""A view taken elsewhere: saved as a figure, printed, and framed in notes."""

import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import settle, until

PATHS = ["/", "/pictures", "/training?stage=plane", "/accuracy", "/classes", "/lesson"]


def saved_figure(page):
    page.get_by_role("button", name="Link", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save figure").click()
    return Image.open(download.value.path()).convert("RGB")


def rough(picture):
    return np.asarray(picture.resize((60, 30), Image.Resampling.BILINEAR), float)


def frame_snippet(page):
    page.get_by_role("button", name="Link", exact=True).click()
    page.get_by_text("Put it in notes or a slide").click()
    return page.get_by_label("The frame").text_content()


def notes_with(page, snippet, width):
    page.set_viewport_size({"width": width, "height": 900})
    page.route("**/notes", lambda route: route.fulfill(content_type="text/html", body=snippet))
    page.goto(page.evaluate("location.origin") + "/notes")
    frame = page.frames[1]
    settle(frame)
    return frame


def room_left(frame):
    return frame.evaluate(
        "innerHeight - document.querySelector('.host-stage').getBoundingClientRect().bottom"
    )


@pytest.mark.parametrize("path", PATHS)
def test_a_figure_is_what_the_screen_shows_without_its_buttons(visit, path, tmp_path):
    page = visit(path, color_scheme="dark", reduced_motion="reduce")
    figure = saved_figure(page)
    assert figure.width >= 2400

    page.keyboard.press("Escape")
    page.evaluate("document.querySelector('.host').classList.add('as-figure')")
    stage = page.locator(".host-stage")
    assert stage.locator(".chip:visible").count() == 0
    stage.screenshot(path=tmp_path / "screen.png", style=".host-stage { background: var(--card) }")
    screen = Image.open(tmp_path / "screen.png").convert("RGB")
    margin = 20 * figure.width / (screen.width + 40)
    inside = figure.crop((margin, margin, figure.width - margin, figure.height - margin))
    difference, contrast = float((rough(inside) - rough(screen)).std()), float(rough(screen).std())
    assert difference < 0.25 * contrast


@pytest.mark.on_both_hosts
def test_a_figure_follows_a_drag_and_is_as_wide_from_a_phone(visit):
    page = visit("/", viewport={"width": 390, "height": 664})
    page.get_by_label("Typed value for mug").fill("5")
    page.keyboard.press("Enter")
    settle(page)
    figure = saved_figure(page)
    colours = {colour for count, colour in figure.getcolors(2**24) if count > 5000}
    assert figure.width >= 2400
    assert (0xB8, 0x25, 0x3C) in colours  # the bar of a wrong winner


@pytest.mark.parametrize("path", PATHS)
def test_a_view_prints_on_one_page(visit, path):
    page = visit(path)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1
    expect(page.locator(".as-figure")).to_have_count(0)


@pytest.mark.on_both_hosts
def test_a_frame_shows_what_was_open_and_sizes_itself(visit):
    page = visit("/")
    page.get_by_role("button", name="What is e").click()
    settle(page)
    frame = notes_with(page, frame_snippet(page), 1100)
    expect(frame.locator(".curve")).to_be_visible()
    expect(frame.locator(".page-only:visible, .host-tools:visible")).to_have_count(0)
    until(page, lambda: 0 <= room_left(frame) <= 16)
    page.set_viewport_size({"width": 370, "height": 900})
    until(page, lambda: frame.evaluate("innerWidth") < 370 and 0 <= room_left(frame) <= 16)


@pytest.mark.parametrize("path", PATHS[:4])
def test_a_frame_fits_in_notes_that_allow_no_script(visit, path):
    page = visit(path)
    frame = notes_with(page, frame_snippet(page).partition("<script>")[0], 1100)
    for width in (1100, 656, 386):
        page.set_viewport_size({"width": width, "height": 900})
        frame.wait_for_function(f"innerWidth === {width - 16}")
        assert room_left(frame) >= 0, width
