import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from explainer.views.lesson.loading import read_lesson
from explainer.views.lesson.problems import first_problem
from explainer.views.lesson.questions import SHOWN, question_of
from explainer.views.lesson.source import BUILT_IN
from tests.browser.driving import Server, point_on, serious_violations, settle, touch, until
from tests.views.lesson.answering import ANSWERS

LESSON = read_lesson(BUILT_IN)
STORED = Path(__file__).parent.parent / "views" / "lesson" / "stored"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LOWEST_EDGE = "document.querySelector('.live.lesson').getBoundingClientRect().bottom"


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    settle(page)


def button(page, name):
    return page.locator(".live.lesson").get_by_role("button", name=name, exact=True)


def title(page):
    return page.locator(".live.lesson h1")


def answer_by_keyboard(page, kind, answer):
    """Starts from the title, where Next leaves the focus."""
    press(page, *["Tab"] * (2 if page.locator(".lesson-recap").is_visible() else 1))
    if kind == "pick":
        press(page, *["Tab"] * (int(answer) - 1), "Enter")
    elif kind == "bar":
        press(page, "ArrowRight", "Home", *["ArrowRight"] * int(answer), "Tab", "Enter")
    elif kind == "one-hot":
        for digit in answer.replace("-", ""):
            press(page, *["Space"] * int(digit), "Tab")
        press(page, "Enter")
    elif kind == "line":
        while f"line%3D{answer.replace('_', '%2C')}" not in page.url.replace(",", "%2C"):
            with page.expect_navigation():
                page.keyboard.press("b")
        press(page, "Enter")
    else:
        page.keyboard.type(answer)
        press(page, "Enter")


@pytest.mark.parametrize("is_right", [True, False], ids=["all-right", "all-wrong"])
@pytest.mark.on_both_hosts
def test_the_whole_lesson_by_keyboard_fits_the_projector_and_needs_no_download(visit, server, is_right):
    page = visit("/lesson?present=1")
    second_looks = 0
    for step in LESSON.steps:
        while page.locator(".lesson-top .badge").count():
            second_looks += 1
            press(page, "PageDown", "PageDown")
        expect(title(page)).to_have_text(step.title)
        assert page.evaluate(LOWEST_EDGE) <= 720, step.id
        if step.question:
            answer_by_keyboard(page, step.guess.kind, ANSWERS[step.id][0 if is_right else 1])
            expect(page.locator(".lesson-outcome")).to_contain_text("You had it" if is_right else "Not quite")
            assert page.evaluate(LOWEST_EDGE) <= 720, step.id
        press(page, "PageDown")

    assert second_looks == (0 if is_right else sum(bool(step.vary) for step in LESSON.steps))
    page.reload()
    tally = f"{len(ANSWERS) * is_right} of {len(ANSWERS)} first answers right"
    expect(page.locator(".lesson-record")).to_contain_text(tally)
    expect(page.locator(".revisit button")).to_have_count(0 if is_right else len(ANSWERS))
    assert (
        len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter", margin={"top": "1cm", "bottom": "1cm"})))
        == 1
    )
    assert not [path for path in server.data_dir.rglob("*") if path.is_file()]


def test_no_result_is_on_screen_before_its_reveal(visit):
    page = visit("/lesson")
    for step in LESSON.steps:
        if step.question:
            stage = page.locator(".lesson-stage")
            truth = question_of(first_problem(step)).judge(SHOWN).truth
            if step.guess.kind == "pick":
                assert not re.search("predicted|first|tied", stage.inner_text())
            elif step.id != "raise-all":  # whose point is that the share stays as it is
                assert not re.search(
                    rf"(?<![\d.]){re.escape(truth)}", title(page).locator("../..").inner_text()
                )
            if stage.is_visible() and step.guess.kind != "line":
                expect(stage.locator("input:enabled, button:enabled, select:enabled")).to_have_count(0)
        button(page, "Next").press("Enter")
        settle(page)
    expect(title(page)).to_contain_text("Your record")


@pytest.mark.parametrize(
    ("name", "presses"), [("highest", 3), ("by-hand", 1), ("sigmoid", 2), ("one-hot", 1), ("place-line", 3)]
)
def test_a_clicker_alone_can_give_each_kind_of_answer(visit, name, presses):
    page = visit(f"/lesson?at={name}&present=1")
    for _ in range(presses):
        press(page, "b")
    press(page, "PageDown")
    expect(page.locator(".lesson-outcome")).to_contain_text("You had it")


def test_on_a_slow_line_revealing_waits_for_the_clickers_proposal(visit):
    page, waiting = visit("/lesson?at=by-hand&present=1"), []
    page.route("**/ui/answer", lambda route: waiting.append(route), times=1)
    page.keyboard.press("b")
    until(page, lambda: waiting)
    page.keyboard.press("PageDown")
    waiting.pop().fallback()
    expect(page.locator(".lesson-outcome")).to_contain_text("You had it")


def test_the_clicker_works_from_a_slider_and_reset_keeps_the_first_answer(visit):
    page = visit("/lesson?at=highest&present=1")
    button(page, "fried egg").click()
    settle(page)
    page.get_by_role("slider", name="mug logit").focus()
    press(page, "ArrowRight", "r")
    expect(page.get_by_role("slider", name="mug logit")).to_have_value("-0.4")
    button(page, "mug").click()
    expect(page.locator(".lesson-outcome")).to_contain_text("You had it")
    assert "answers=highest.2" in page.url


def test_a_double_click_on_next_moves_once_and_back_keeps_later_answers(visit):
    page = visit("/lesson")
    button(page, "Next").dblclick()
    settle(page)
    button(page, "mug").click()
    settle(page)
    page.go_back()
    expect(title(page)).to_have_text("The highest score wins")
    settle(page)
    press(page, "PageDown")
    expect(page.locator(".lesson-outcome")).to_contain_text("You had it")


@pytest.mark.on_both_hosts
def test_by_touch_on_a_phone_the_reply_and_solved_are_in_sight(visit):
    page = visit("/lesson?at=shares", **PHONE)
    button(page, "Check").tap()
    expect(page.get_by_text("Drag the bar to your prediction first.")).to_be_visible()
    bar = page.get_by_role("slider", name="Your answer")
    bar.evaluate("bar => bar.scrollIntoView({block: 'center'})")
    touch(page, *(point_on(bar, across) for across in (0.03, 0.3, 0.6, 0.86)))
    button(page, "Check").tap()
    expect(page.locator(".lesson-outcome")).to_contain_text("You had it")
    expect(page.locator(".lesson-outcome")).to_be_in_viewport(ratio=1)

    page = visit("/lesson", **PHONE)
    slider = page.get_by_role("slider", name="mug logit")
    touch(page, *(point_on(slider, across) for across in (0.4, 0.6, 0.9)))
    expect(page.get_by_text("★ Solved")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    "query", ["at=shares", "at=one-hot&again=-", "screen=contents", "screen=record&answers=bias.1"]
)
def test_no_serious_accessibility_finding(visit, query):
    assert serious_violations(visit(f"/lesson?{query}")) == []


def test_a_lecturers_own_file_is_text_and_its_notes_stay_off_the_projector(visit, tmp_path):
    with Server(tmp_path, f"--lesson={STORED / 'format-2.toml'}") as server:
        page = visit("/lesson?present=1", on=server)
        expect(title(page)).to_have_text("Überblick <img src=x>")
        expect(page.locator(".lesson-idea")).to_contain_text("costs $0. <b>Plain.</b>")
        expect(page.get_by_role("link", name="the notes")).to_have_attribute(
            "href", "https://example.org/notes"
        )
        with page.expect_popup() as opening:
            page.keyboard.press("n")
        notes = opening.value
        expect(notes.locator("main")).to_contain_text("For the lecturer's eyes.")
        assert "lecturer's eyes" not in page.content()
        notes.keyboard.press("PageDown")
        expect(title(page)).to_have_text("A gap")
        expect(notes.locator("main")).to_contain_text("The answer: 4")
        expect(button(page, "Weiter")).to_be_visible()


def test_a_format_1_file_can_be_walked_with_a_clicker(visit, tmp_path):
    with Server(tmp_path, f"--lesson={STORED / 'format-1.toml'}") as server:
        page = visit("/lesson", on=server)
        for step in read_lesson(STORED / "format-1.toml").steps:
            expect(title(page)).to_have_text(step.title)
            press(page, "PageDown")
            expect(page.locator(".lesson-stage .live").first).to_be_visible()
            expect(page.locator(".lesson-outcome")).to_contain_text("The answer:")
            press(page, "PageDown")
        expect(page.locator(".lesson-record")).to_contain_text("0 of 9 challenges solved")


def test_a_step_can_show_own_classes_with_that_pages_numbers(visit, tmp_path):
    with Server(tmp_path, f"--lesson={STORED / 'own-classes.toml'}") as server:
        own = visit("/classes?try=2", on=server)
        own.get_by_role("button", name="Train", exact=True).click()
        expect(own.locator(".classes tbody tr")).to_have_count(3)
        page = visit("/lesson", on=server)
        expect(page.get_by_alt_text("A test sketch")).to_be_visible()
        expect(page.locator(".lesson-stage tbody tr")).to_have_count(0)
        press(page, "PageDown")
        assert page.locator(".lesson-stage tbody").inner_text() == own.locator(".classes tbody").inner_text()
        expect(page.locator(".lesson-replies")).to_contain_text(own.locator(".predicted .share").inner_text())
        button(page, "Next picture").click()
        expect(page.locator(".lesson-stage tbody")).not_to_have_text(
            own.locator(".classes tbody").text_content()
        )


@pytest.mark.on_both_hosts
def test_undo_opens_a_question_again_but_keeps_its_first_answer(visit):
    page = visit("/lesson?at=highest")
    button(page, "watermelon").click()
    settle(page)
    press(page, "Control+Z")
    button(page, "mug").click()
    expect(page.locator(".lesson-outcome")).to_contain_text("You had it")
    page.get_by_role("button", name="Contents").click()
    button(page, "Your record").click()
    expect(page.locator(".lesson-record")).to_contain_text("○ watermelon → mug")


def test_someone_elses_record_leaves_the_learners_own_on_the_device(visit, server):
    page = visit("/lesson?at=highest")
    button(page, "watermelon").click()
    settle(page)
    mine = page.url
    page.goto(f"{server.url}/lesson?at=equal&screen=record&answers=equal.1")
    expect(page.locator(".lesson-record")).not_to_contain_text("○ watermelon → mug")
    expect(button(page, "Return to your own")).to_be_visible()
    later = page.context.new_page()
    later.goto(f"{server.url}/lesson")
    button(later, "Return to your own").click()
    expect(later).to_have_url(mine)


def test_on_a_small_projector_every_step_fits(visit):
    page = visit("/lesson?present=1", viewport={"width": 1024, "height": 768})
    while page.locator(".lesson-step").count():
        assert page.evaluate(LOWEST_EDGE) <= 768 + 4, page.url
        press(page, "PageDown")
