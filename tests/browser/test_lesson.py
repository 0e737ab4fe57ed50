import pytest
from playwright.sync_api import expect

from explainer.views.lesson.problems import Problem
from explainer.views.lesson.reading import BUILT_IN, read_lesson
from tests.browser.driving import Server, settle
from tests.views.lesson.test_reading import FORMAT_1

STEPS = read_lesson(BUILT_IN).steps
NUMBER = {step.id: number for number, step in enumerate(STEPS, start=1)}
LOWEST_EDGE = "document.querySelector('.lesson-step').getBoundingClientRect().bottom"


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    settle(page)


def tab_to(page, target):
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail("Tab never reached it")


def test_the_whole_lesson_by_keyboard_alone_with_no_downloads(visit, server):
    page = visit("/lesson")
    guide = page.locator(".guide")
    for step in STEPS:
        expect(guide.get_by_role("heading")).to_have_text(step.title)
        if step.veils_results:
            assert page.locator(".result").count() and not page.locator(".result:visible").count(), step.id
        assert page.evaluate(LOWEST_EDGE) <= 720, step.id
        answer = next(each for each in step.answers if each.right == (step.id != "tie"))
        tab_to(page, guide.get_by_role("button", name=Problem(step).fill(answer.text), exact=True))
        press(page, "Enter")
        expect(guide).to_contain_text(Problem(step).fill(answer.reply))
        assert page.evaluate(LOWEST_EDGE) <= 720, step.id
        if step.id == "half":
            for label, presses in (("watermelon", 10), ("no target object", 9)):
                tab_to(page, page.get_by_role("slider", name=f"{label} logit"))
                press(page, *["ArrowLeft"] * presses)
            expect(guide).not_to_contain_text("Solved")
            tab_to(page, page.get_by_role("slider", name="mug logit"))
            press(page, "ArrowRight")
            expect(guide).to_contain_text("✓ Solved")
        press(page, "PageDown")

    page.reload()
    expect(guide).to_contain_text(f"{len(STEPS) - 1} of {len(STEPS)}predictions right")
    expect(guide).to_contain_text("1 of 9challenges solved")
    expect(guide.get_by_role("button", name="12. An exact tie")).to_contain_text("Not quite")
    assert not [path for path in server.data_dir.rglob("*") if path.is_file()]


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_a_clicker_walks_the_lesson_and_every_step_fits_the_projector(visit, width, height):
    page = visit("/lesson?present=1", viewport={"width": width, "height": height})
    for step in STEPS:
        for _ in ("asking", "revealed"):
            expect(page.locator(".guide h1")).to_have_text(step.title)
            assert page.evaluate(LOWEST_EDGE) <= height, step.id
            press(page, "PageDown")
    expect(page.locator(".guide h1")).to_have_text("What to revisit")


def test_the_clicker_works_from_a_slider_and_r_resets(visit):
    page = visit(f"/lesson?step={NUMBER['add-ten']}&present=1")
    typed = page.get_by_label("Typed value for mug")
    page.get_by_role("slider", name="mug logit").focus()
    press(page, "PageDown")
    expect(typed).to_have_value("9.4")
    page.get_by_role("slider", name="mug logit").focus()
    press(page, "ArrowRight")
    page.reload()
    expect(typed).to_have_value("9.5")
    page.get_by_role("slider", name="mug logit").focus()
    press(page, "r")
    expect(typed).to_have_value("-0.6")
    expect(page.get_by_role("button", name="It grows")).to_be_visible()
    press(page, "PageDown", "PageDown", "PageDown", "PageDown", "PageUp")
    expect(page.locator(".guide h1")).to_have_text("Turn up the temperature")


def test_a_lecturers_own_file_is_served_as_text(visit, tmp_path):
    awkward = "<img src=x> **Überblick**"
    (tmp_path / "mine.toml").write_text(FORMAT_1.replace("Überblick", awkward), encoding="utf-8")
    with Server(tmp_path / "data", f"--lesson={tmp_path / 'mine.toml'}") as server:
        page = visit("/lesson", on=server)
        expect(page.locator(".guide h1")).to_have_text(awkward)
        expect(page.get_by_role("slider", name="Threshold")).to_be_attached()
        page.get_by_role("button", name="Weiter").click()
        settle(page)
        expect(page.locator(".guide")).to_contain_text("Both hold 36.7%.")
