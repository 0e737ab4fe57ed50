"""What is done in the lesson while the static site's Python is still on its way."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import HeldPython, link_of, settle
from tests.browser.test_lesson import button, title


@pytest.fixture
def before_python(browser, site):
    """Opens a link, and gives the page and the function that lets Python arrive."""
    with browser.new_context(service_workers="block") as context:
        python, page, errors = HeldPython(context), context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))

        def release():
            python.release()
            settle(page)
            expect(page.locator("[data-waiting], [data-keys-waiting]")).to_have_count(0)
            settle(page)

        def open_link(link):
            page.goto(f"{site.url}/lesson/#{link}")
            expect(title(page)).to_be_visible()
            return page, release

        yield open_link
    assert not errors


def test_the_first_choice_is_marked_and_next_does_not_skip_its_reply(before_python):
    page, release = before_python("at=highest")
    for name in ("mug", "watermelon", "Next"):
        button(page, name).click()
    expect(page.locator(".lesson [aria-busy]")).to_have_text("mug")
    release()
    expect(page.locator(".lesson-outcome")).to_contain_text("You had it")
    assert link_of(page) == "at=highest&answers=highest.3"


def test_a_hint_opens_at_once_and_a_challenge_says_that_it_is_being_checked(before_python):
    page, release = before_python("at=logit")
    page.get_by_text("Hint").click()
    expect(page.get_by_text("Raise mug")).to_be_visible()
    page.get_by_role("slider", name="mug logit").press("End")
    expect(page.get_by_text("Checking…")).to_be_visible()
    release()
    expect(page.get_by_text("★ Solved")).to_be_visible()


def test_next_checks_a_line_that_python_has_not_yet_heard_of(before_python):
    page, release = before_python("at=place-line")
    settle(page)
    page.locator(".lesson-stage button.knob").press("ArrowRight")
    button(page, "Next").click()
    release()
    expect(page.locator(".lesson-outcome")).to_contain_text("Your answer:")


def test_an_impatient_clicker_reveals_once_and_keeps_the_rooms_guess(before_python):
    page, release = before_python("at=shares&present=1")
    page.get_by_role("slider", name="Your answer").fill("86")
    page.keyboard.press("PageDown")
    expect(page.locator(".lesson")).to_have_attribute("data-waiting", re.compile("key"))
    page.keyboard.press("PageDown")
    release()
    expect(page.locator(".lesson-outcome")).to_contain_text("You had it")
    assert link_of(page).startswith("at=shares&")
