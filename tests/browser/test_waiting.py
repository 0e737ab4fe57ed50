"""Nothing that is done while Python is starting, or slow, goes wrong."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import HeldPython, SlowNetwork, go_to, link_of, open_tab, settle, until
from tests.browser.test_kept_work import type_logit

pytestmark = pytest.mark.on_both_hosts


@pytest.fixture
def waiting(visit, host):
    """Opens a path, and gives the page and the function that lets Python answer."""

    def open_page(path):
        if host == "server":
            page = visit(path)
            return page, SlowNetwork(page).deliver
        blank = visit("/?embed=true")  # for its context, and for the fixture's watch over it
        python = HeldPython(blank.context)
        address = blank.url.partition("/?")[0] + path
        blank.goto("about:blank")
        blank.goto(address)
        settle(blank)
        return blank, lambda: (python.release(), settle(blank))

    return open_page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_back_finds_the_change_that_was_made_there(waiting):
    page, answer = waiting("/?example=B")
    type_logit(page, "7")
    page.get_by_role("link", name="Accuracy", exact=True).click()
    expect(page.locator(".host-stage")).to_have_attribute("data-page", "accuracy")
    page.go_back()
    expect(page.locator(".host-stage")).to_have_attribute("data-page", "scores")
    answer()
    expect(page.get_by_label("Typed value for mug")).to_have_value(re.compile("^7"))
    assert ",7," in link_of(page)


def test_undo_shows_at_once_and_redo_follows_it(waiting):
    page, answer = waiting("/")
    verdict = page.get_by_role("status")
    type_logit(page, "7")
    expect(verdict).to_contain_text("class is mug")
    button(page, "Undo").click()
    expect(verdict).to_contain_text("class is watermelon")
    button(page, "Redo").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    answer()
    expect(verdict).to_contain_text("class is mug")
    button(page, "Undo").click()
    expect(verdict).to_contain_text("class is watermelon")


def test_three_taps_on_next_move_one_step_and_the_challenge_counts(waiting):
    page, answer = waiting("/lesson")
    page.get_by_role("slider", name="mug logit").press("End")
    for _ in range(3):
        button(page, "Next").click()
    began = page.evaluate("performance.now()")
    page.wait_for_function(
        "(began) => performance.now() > began + 600", arg=began
    )  # longer than patience lasts
    answer()
    assert "at=highest" in link_of(page)
    button(page, "Back").click()
    expect(page.get_by_text("★ Solved")).to_be_visible()


def test_a_reload_does_not_take_an_unanswered_undo_back(visit, host):
    page = visit("/")
    for text in ("6", "7"):
        type_logit(page, text)
    settle(page)
    network = SlowNetwork(page)
    button(page, "Undo").click()
    until(page, lambda: ",6," in link_of(page))
    network.is_holding = False
    page.reload()
    settle(page)
    expect(page.get_by_label("Typed value for mug")).to_have_value(re.compile("^6"))


def test_the_open_tab_is_in_the_link_and_is_no_step(visit):
    page = visit("/accuracy")
    title = page.get_by_role("tab").first.inner_text()
    open_tab(page, title)
    expect(button(page, "Undo")).to_be_disabled()
    link = link_of(page)
    go_to(page, "Scores")
    page.go_back()
    settle(page)
    framed = visit(f"/accuracy?{link}&embed=true")
    for each in (page, framed):
        expect(each.get_by_role("tabpanel", name=title)).to_be_visible()
    button(page, "Link").click()
    expect(page.get_by_role("dialog", name="Link")).to_contain_text("tab=")


def test_a_frame_adds_nothing_to_back(visit):
    page = visit("/lesson?embed=true")
    entries, first = page.evaluate("history.length"), link_of(page)
    button(page, "Next").click()
    settle(page)
    assert link_of(page) != first
    assert page.evaluate("history.length") == entries
