import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from explainer.views.lesson.lesson import BUILT_IN
from explainer.views.lesson.loading import read_lesson
from explainer.views.lesson.problems import first_problem
from explainer.views.lesson.questions import SHOWN, question_of
from tests.browser.driving import (
    Server,
    go_to,
    point_on,
    serious_violations,
    settle,
    touch,
    until,
)
from tests.views.lesson.answering import ANSWERS
from tests.views.lesson.terms import ROUTES, unexplained_in

LESSON = read_lesson(BUILT_IN)
STORED = Path(__file__).parent.parent / "views" / "lesson" / "stored"
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# The parts of a step that are not wholly on screen, above its foot.
OUT_OF_SIGHT = """() => {
  const box = (name) => document.querySelector(name).getBoundingClientRect();
  const foot = box('.lesson-foot');
  const parts = ['.lesson-stage', '.lesson-grid', '.lesson-ask form', '.lesson-outcome'];
  const top = Math.max(box('.lesson-top').bottom, 0);
  const isOut = (part) => part.height && (part.top < top - 1 || part.bottom > foot.top + 1);
  return [...parts.filter((name) => isOut(box(name))), ...(foot.bottom > innerHeight + 1 ? ['foot'] : [])];
}"""
CLICKER_KEYS = ("PageDown", "PageUp", "b", "r")
BUTTON_STEPS = {"downhill", "first-step", "no-error", "line-learns", "epochs", "two-lines"}


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        if key in CLICKER_KEYS:
            expect(page.locator("[data-keys-waiting]")).to_have_count(0)
            settle(page)
    settle(page)


def button(page, name):
    return page.locator(".live.lesson").get_by_role("button", name=name, exact=True)


def title(page):
    return page.locator(".live.lesson h1")


def answer_by_keyboard(page, kind, answer):
    """Starts from the title, where Next leaves the focus."""
    press(page, *["Tab"] * (1 + page.locator(".lesson-recap, .lesson-read-on").filter(visible=True).count()))
    if kind == "pick":
        press(page, *["Tab"] * (int(answer) - 1), "Enter")
    elif kind == "bar":
        press(page, *["ArrowRight"] * int(answer), "Tab", "Enter")
    elif kind == "one-hot":
        for digit in answer.replace("-", ""):
            press(page, *["Space"] * int(digit), "Tab")
        press(page, "Enter")
    elif kind == "line":
        for _ in range(4):
            press(page, "b")
            if answer.replace("_", ",") in unquote(unquote(page.url)):
                break
        press(page, "Enter")
    else:
        page.keyboard.type(answer)
        press(page, "Enter")


def next_step(page):
    button(page, "Next").press("Enter")
    settle(page)


def present_by_clicker(page, steps, gives_answers):
    """Gives whatever was out of sight on the way."""
    hidden = []
    for step in steps:
        while page.locator(".lesson-top .badge").count():
            press(page, "PageDown", "PageDown")
        expect(title(page)).to_have_text(step.title)
        expect(page.locator(".lesson-step:is([data-answered], :has([data-solved]))")).to_have_count(0)
        hidden += [(step.id, part) for part in page.evaluate(OUT_OF_SIGHT)]
        if step.question:
            press(page, *["b"] * gives_answers, "PageDown")
            said = "You had it|Not quite" if gives_answers else "The answer"
            expect(page.locator(".lesson-outcome")).to_contain_text(re.compile(said))
        if step.id in BUTTON_STEPS:
            press(page, *["PageDown"] * len(step.press or "1"))
            expect(page.get_by_text("★ Solved")).to_be_visible()
        settle(page)
        hidden += [(step.id, "after", part) for part in page.evaluate(OUT_OF_SIGHT)]
        for _ in range(3):  # a view may have a button for the clicker still to press
            if page.locator(".lesson-top .badge").count() or title(page).inner_text() != step.title:
                break
            press(page, "PageDown")
    return hidden


def test_both_routes_twice_in_one_browser_by_clicker_alone(visit, server):
    page = visit("/lesson?at=highest")
    button(page, "watermelon").click()
    settle(page)
    for gives_answers in (True, False):
        for route, address in (("whole", "present=1"), ("short", "present=1&route=short")):
            page.goto(f"{server.url}/lesson?{address}")
            expect(page).to_have_url(re.compile(r"at=logit(&route=short)?&showing=1"))
            settle(page)
            hidden = present_by_clicker(page, ROUTES[route], gives_answers)
            assert not hidden, str(hidden)
            expect(title(page)).to_contain_text("The room’s answers")
    page.get_by_role("switch", name="Present").uncheck()
    expect(title(page)).to_contain_text("Your record")
    expect(page.locator(".revisit li")).to_have_text(LESSON.by_id["highest"].idea)
    expect(page.locator(".tallies b").last).to_have_text(re.compile("^0 of"))
    assert not [path for path in server.data_dir.rglob("*") if path.is_file()], "it needs no download"


def test_the_short_route_twice_by_clicker_on_the_static_site(visit, site):
    page = visit("/lesson/", on=site)
    for gives_answers in (True, False):
        page.goto(f"{site.url}/lesson/#present=1&route=short")
        expect(page).to_have_url(re.compile("at=logit&route=short&showing=1"))
        settle(page)
        hidden = present_by_clicker(page, ROUTES["short"], gives_answers)
        assert not hidden, str(hidden)
        expect(title(page)).to_contain_text("The room’s answers")


def test_a_rehearsed_step_is_taken_again_when_its_link_is_opened_again(visit, site):
    page = visit("/lesson/", on=site)
    for _ in range(2):
        page.goto(f"{site.url}/lesson/#at=first-step&present=1")
        expect(page).to_have_url(re.compile("at=first-step&showing=1"))
        settle(page)
        press(page, "PageDown")
        expect(page.get_by_text("★ Solved")).to_be_visible()


@pytest.mark.parametrize("mode", ["", "&present=1"], ids=["laptop", "projector"])
def test_the_contents_fit_the_screen(visit, mode):
    page = visit(f"/lesson?screen=contents{mode}")
    expect(page.locator(".lesson-contents")).to_be_in_viewport(ratio=1)


@pytest.mark.on_both_hosts
def test_a_showing_survives_a_reload_and_ends_when_its_link_is_opened_again(visit):
    page = visit("/lesson?at=highest&present=1")
    expect(page).to_have_url(re.compile("showing=1"))
    press(page, "b", "PageDown")
    expect(page.locator(".lesson-outcome")).to_contain_text("Not quite")
    settle(page)
    page.reload()
    expect(page.locator(".lesson-outcome")).to_contain_text("Not quite")
    press(page, "PageDown")
    expect(title(page)).to_have_text("Right or wrong")
    page.goto(re.sub(r"([?#]).*", r"\1present=1", page.url))
    expect(title(page)).to_have_text("The highest score wins")
    press(page, "PageDown")
    expect(button(page, "watermelon")).to_be_visible()

    press(page, "PageDown")
    go_to(page, "Scores")
    page.get_by_role("switch", name="Present").uncheck()
    page.get_by_role("switch", name="Present").check()
    go_to(page, "Lesson")
    expect(button(page, "watermelon")).to_be_visible()


@pytest.mark.parametrize(
    ("route", "is_right", "host"), [("whole", False, "server"), ("short", True, "site")], indirect=["host"]
)
def test_on_a_small_phone_all_is_in_sight_and_no_word_comes_before_its_explanation(visit, route, is_right):
    page = visit(f"/lesson?route={route}", **PHONE)
    faults, known, second_looks = [], "", 0

    def look(step):
        faults.extend((step.id, part) for part in page.evaluate(OUT_OF_SIGHT))
        on_screen = page.locator(".lesson-stage").inner_text()
        faults.extend((step.id, term) for term in unexplained_in(on_screen, known))

    for step in ROUTES[route]:
        while page.locator(".lesson-top .badge").count():
            second_looks += 1
            next_step(page)
        expect(title(page)).to_have_text(step.title)
        known += step.text
        look(step)
        if page.locator(".lesson-read-on").is_visible():
            faults.append((step.id, "its text is cut"))
        if step.question:
            answer_by_keyboard(
                page, step.guess.kind if step.guess else "pick", ANSWERS[step.id][0 if is_right else 1]
            )
            expect(page.locator(".lesson-outcome")).to_contain_text("You had it" if is_right else "Not quite")
            known += step.guess.reply if step.guess else ""
            look(step)
        if step.id in BUTTON_STEPS:
            for name in step.press or [first_problem(step).view.main_action]:
                button(page, name).tap()
                settle(page)
            expect(page.get_by_text("★ Solved")).to_be_in_viewport()
            look(step)
        next_step(page)
    assert not faults, str(faults)

    asked = [step for step in ROUTES[route] if step.question]
    assert second_looks == (0 if is_right else sum(bool(step.vary) for step in asked))
    page.reload()
    tally = f"{len(asked) * is_right} of {len(asked)} first answers right"
    expect(page.locator(".lesson-record")).to_contain_text(tally)
    expect(page.locator(".revisit li")).to_have_count(0 if is_right else len(asked))


@pytest.mark.parametrize(("options", "mode"), [(PHONE, ""), ({}, "&present=1")], ids=["phone", "projector"])
def test_the_extra_is_in_sight_too(visit, options, mode):
    page = visit(f"/lesson?at=heat{mode}", **options)
    for step in LESSON.chapters[-1].steps:
        expect(title(page)).to_have_text(step.title)
        if step.question:
            button(page, "Show me").click()
            settle(page)
        assert page.evaluate(OUT_OF_SIGHT) == [], step.id
        next_step(page)


def test_the_record_has_a_key_lists_what_was_given_up_and_prints_on_one_page(visit):
    answers = ",".join(f"{name}.{wrong}" for name, (_, wrong) in ANSWERS.items() if name != "bias")
    page = visit(f"/lesson?screen=record&answers=bias.-,{answers}")
    expect(page.locator(".revisit")).to_contain_text(LESSON.by_id["bias"].idea)
    expect(page.locator(".key")).to_contain_text("✓right✕wrong?shown without a guess")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1


def test_for_a_student_next_checks_a_typed_answer_and_page_down_gives_nothing_away(visit):
    page = visit("/lesson?at=weights")
    press(page, "PageDown", "PageDown")
    page.get_by_label("Your answer").fill("-1.9")
    button(page, "Back").click()
    settle(page)
    next_step(page)
    button(page, "Next").click()
    expect(page.locator(".lesson-outcome")).to_contain_text("You had it")


def test_an_answer_of_0_percent_needs_no_drag(visit):
    page = visit("/lesson?at=ground")
    button(page, "Check").click()
    expect(page.locator(".lesson-outcome")).to_contain_text("You had it")


def test_next_is_one_tab_away_once_a_challenge_is_solved_and_an_open_hint_is_in_the_link(visit):
    page = visit("/lesson")
    page.get_by_text("Hint").click()
    expect(page).to_have_url(re.compile("open=hint"))
    page.get_by_role("slider", name="watermelon logit").press("Home")
    page.get_by_role("slider", name="fried egg logit").press("Home")
    expect(page.get_by_text("★ Solved")).to_be_visible()
    press(page, "Tab")
    expect(button(page, "Next")).to_be_focused()


@pytest.mark.parametrize("route", ROUTES)
def test_on_a_laptop_no_result_comes_before_its_reveal_and_no_word_before_its_explanation(visit, route):
    page, known, unexplained = visit(f"/lesson?route={route}"), "", []
    stage = page.locator(".lesson-stage")
    for step in ROUTES[route]:
        known += step.text
        unexplained += [(step.id, term) for term in unexplained_in(stage.inner_text(), known)]
        if step.question:
            truth = question_of(first_problem(step)).judge(SHOWN).worded(LESSON.words).truth
            kind = step.guess.kind if step.guess else "pick"
            if kind == "pick":
                assert not re.search("predicted|first|tied", stage.inner_text())
            elif step.id not in ("raise-all", "filter-moved"):  # whose point is that a number stays as it is
                assert not re.search(
                    rf"(?<![\d.]){re.escape(truth)}", page.locator(".lesson-step").inner_text()
                )
            if stage.is_visible() and kind != "line":
                expect(stage.locator("input:enabled, button:enabled, select:enabled")).to_have_count(0)
            button(page, "Show me").press("Enter")
            settle(page)
            known += step.guess.reply if step.guess else ""
            unexplained += [(step.id, term) for term in unexplained_in(stage.inner_text(), known)]
        next_step(page)
    assert not unexplained, str(unexplained)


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
    next_step(page)
    expect(page.locator(".lesson-outcome")).to_contain_text("You had it")


@pytest.mark.on_both_hosts
def test_by_touch_on_a_phone_the_reply_and_solved_are_in_sight(visit):
    page = visit("/lesson?at=shares", **PHONE)
    bar = page.get_by_role("slider", name="Your answer")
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
        settle(page)
        page.reload()
        settle(page)
        press(page, "PageDown", "PageDown")
        expect(notes.locator("h1")).to_have_text("A tie")
        notes.keyboard.press("PageUp")
        expect(title(page)).to_have_text("A gap")


def test_a_format_1_file_can_be_presented(visit, tmp_path):
    with Server(tmp_path, f"--lesson={STORED / 'format-1.toml'}") as server:
        page = visit("/lesson?present=1", on=server)
        for step in read_lesson(STORED / "format-1.toml").steps:
            expect(title(page)).to_have_text(step.title)
            press(page, "PageDown")
            expect(page.locator(".lesson-stage .live").first).to_be_visible()
            expect(page.locator(".lesson-outcome")).to_contain_text("The answer:")
            next_step(page)
        expect(page.locator(".lesson-record")).to_contain_text("0 of 9 challenges solved")


def test_a_step_can_show_own_classes_with_that_pages_numbers(visit, tmp_path):
    with Server(tmp_path, f"--lesson={STORED / 'own-classes.toml'}") as server:
        own = visit("/classes?try=2", on=server)
        own.get_by_role("button", name="Train", exact=True).click()
        expect(own.locator(".classes tbody tr")).to_have_count(3)
        page = visit("/lesson", on=server)
        expect(page.get_by_alt_text("A test sketch")).to_be_visible()
        expect(page.locator(".lesson-stage tbody tr")).to_have_count(0)
        button(page, "Show me").click()
        settle(page)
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
    expect(page.locator(".lesson-record")).to_contain_text("Your answer: watermelon")


def test_someone_elses_record_sets_the_learners_own_aside(visit, server):
    page = visit("/lesson?at=highest")
    button(page, "watermelon").click()
    settle(page)
    mine = page.url
    page.goto(f"{server.url}/lesson?at=equal&screen=record&answers=equal.1")
    expect(page.locator(".lesson-record")).to_contain_text("An exact tie Your answer: watermelon")
    expect(page.locator(".revisit li")).to_have_count(1)
    button(page, "Return to your own").click()
    expect(page).to_have_url(mine)


def test_on_a_small_projector_every_step_fits(visit):
    page, hidden = visit("/lesson?present=1", viewport={"width": 1024, "height": 768}), []
    while page.locator(".lesson-step").count():
        hidden += [(title(page).inner_text(), part) for part in page.evaluate(OUT_OF_SIGHT)]
        press(page, "PageDown")
    assert not hidden, str(hidden)
