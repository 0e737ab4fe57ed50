import io
import re
from urllib.parse import parse_qs

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from explainer.evaluation.reading import limits
from explainer.evaluation.reading.reader import read_table
from tests.browser.driving import go_to, link_of, open_tab, point_on, settle

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True}
FIRST_BOX = "A table, or the true classes"

# The page's text in the same instant as an edit, before Python can have answered.
EDIT_AND_PREVIEW = """(input, text) => {
  input.value = text;
  input.dispatchEvent(new Event('input'));
  return input.closest('.card').innerText + input.closest('.live').querySelector('.verdict').innerText;
}"""


def fraction(page):
    return page.locator(".fraction").get_by_role("status")


def rows(page):
    return page.locator(".accuracy tbody tr:visible")


def field(page, name):
    return page.get_by_label(name, exact=True)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()
    settle(page)


def choose(page, title):
    field(page, "Table").select_option(label=title)
    settle(page)


def paste(page, text):
    field(page, FIRST_BOX).fill(text)
    press(page, "Read")


def upload(page, *files, button=0):
    page.locator(".accuracy-importing input[type=file]").nth(button).set_input_files(files)
    settle(page)


def npy(name, array):
    np.save(file := io.BytesIO(), array)
    return {"name": name, "mimeType": "application/octet-stream", "buffer": file.getvalue()}


@pytest.mark.on_both_hosts
def test_each_example_fits_the_first_screen(visit):
    page = visit("/accuracy")
    results = {
        "Three classes": "6 / 8",
        "9 to 1": "9 / 10",
        "Horses and humans": "203 / 256",
        "Ties": "5 / 8",
    }
    for title, result in results.items():
        choose(page, title)
        expect(fraction(page)).to_contain_text(result)
        expect(page.locator(".live.accuracy")).to_be_in_viewport(ratio=1)
        expect(rows(page).last).to_be_in_viewport(ratio=0.99)


def test_typing_then_downloading_leaving_and_coming_back(visit):
    page = visit("/accuracy")
    open_tab(page, "Code and downloads")
    field(page, "Row 5 true class").select_option(label="human")
    field(page, "Row 3 score for human").fill("")
    field(page, "Row 3 score for human").press_sequentially("1,5")
    with page.expect_download() as download:
        press(page, "Download CSV")
    assert read_table(download.value.path()).table.scores[2].tolist() == [1.4101, 1.5]
    expect(fraction(page)).to_have_text("Accuracy: 7 / 8 = 0.875")
    expect(rows(page).nth(4).get_by_role("img").first).to_have_accessible_name("[0, 1]")
    expect(page.locator(".above .dot")).to_have_count(7)

    go_to(page, "Scores")
    page.go_back()
    expect(field(page, "Row 3 score for human")).to_have_value("1,5")
    expect(fraction(visit(f"/accuracy?{link_of(page)}"))).to_contain_text("7 / 8")
    choose(page, "Ties")
    choose(page, "Your table 1")
    expect(fraction(page)).to_contain_text("7 / 8")


def test_the_preview_equals_pythons_answer(visit):
    page = visit("/accuracy")
    box = field(page, "Row 3 score for human")
    box.focus()
    for text in ("1.4101", "1.41010000001", "", "-", "1e", "inf", "−2,5", "1e999", "nan", "1,000"):
        previewed = box.evaluate(EDIT_AND_PREVIEW, text)
        settle(page)
        answered = (
            page.locator(".accuracy .card").inner_text() + page.locator(".accuracy .verdict").inner_text()
        )
        assert previewed.replace("↗", "").split() == answered.replace("↗", "").split(), text
    expect(rows(page).nth(2)).to_contain_text("write 1000 or 1.000")


@pytest.mark.on_both_hosts
def test_rows_and_classes_come_and_go(visit):
    page = visit("/accuracy")
    press(page, "Edit rows and classes")
    press(page, "+ row")
    expect(field(page, "Row 9 true class")).to_be_focused()
    press(page, "+ class")
    odd = "<b>*x*</b>"
    page.keyboard.type(odd)
    page.keyboard.press("Enter")
    field(page, "Row 9 true class").select_option(label=odd)
    for name, score in (("horse", "0"), ("human", "0"), (odd, "1")):
        field(page, f"Row 9 score for {name}").fill(score)
    expect(fraction(page)).to_contain_text("6 / 9")
    field(page, "Delete row 1").dblclick()
    settle(page)
    expect(fraction(page)).to_contain_text("5 / 8")
    press(page, "Delete class 0")
    expect(fraction(page)).to_contain_text("4 / 4")
    assert parse_qs(link_of(page))["class"] == ["human", odd]
    press(page, "Undo")
    expect(fraction(page)).to_contain_text("5 / 8")


def test_on_a_phone_names_and_verdict_stay_in_view_and_a_tap_deletes_nothing(visit):
    page = visit("/accuracy?example=three", **PHONE)
    for row in (rows(page).first, rows(page).last):
        row.scroll_into_view_if_needed()
        expect(page.locator(".class-name").last).to_be_in_viewport()
        expect(page.locator(".decimal")).to_be_in_viewport(ratio=1)
    expect(page.locator(".remove:visible")).to_have_count(0)
    press(page, "Edit rows and classes")
    page.mouse.wheel(0, -2000)
    name = field(page, "Name of class 1")
    name.click(trial=True)
    page.touchscreen.tap(*point_on(name, 0.95))
    expect(name).to_be_focused()
    assert "example=three" in page.url


def test_a_refusal_and_a_question_lose_nothing(visit, cases):
    page = visit("/accuracy")
    press(page, "Bring your own ↓")
    tab = page.get_by_role("tabpanel")
    paste(page, "label,cat,dog\ncat,2,1\ndog,3,")
    expect(tab.get_by_role("alert")).to_contain_text("dog")
    upload(page, cases / "misread" / "lone_score_which_class.csv")
    expect(tab.get_by_role("status")).to_contain_text("Which class")
    settle(page)
    page.reload()
    settle(page)
    if not tab.is_visible():
        open_tab(page, "Import")
    expect(field(page, FIRST_BOX)).to_have_value("label,cat,dog\ncat,2,1\ndog,3,")
    expect(fraction(page)).to_contain_text("5 / 8")
    expect(tab.get_by_role("region", name="First rows")).to_contain_text("spam")
    expect(tab).not_to_contain_text("Accuracy")
    press(page, "A high score means “ham”")
    press(page, "Probabilities: the line is at 0.5")
    expect(fraction(page)).to_contain_text("/ 5")


def test_a_question_is_answered_by_pointing_at_columns(visit):
    page = visit("/accuracy")
    tab = open_tab(page, "Import")
    paste(page, "tree,u,v,net\n0,2.5,1,1\n1,0.5,1.25,1\n1,3.5,1,1\n0,1.5,1,1\n1,0.5,2,0")
    expect(tab.get_by_role("status")).to_have_text("Which column holds the true classes?")
    press(page, "The truth is “tree”")
    for name in "uv":
        tab.get_by_role("checkbox", name=name, exact=True).check()
    press(page, "Use these 2 columns")
    expect(fraction(page)).to_contain_text("4 / 5")


def test_a_yes_or_no_question_has_both_answers(visit):
    page = visit("/accuracy")
    tab = open_tab(page, "Import")
    mistakes = "y_true,y_pred\n" + "a,b\nb,a\n" * 3
    paste(page, mistakes)
    press(page, "No, discard it")
    expect(tab).to_contain_text("Bring what you have.")
    paste(page, mistakes)
    press(page, "Yes, count these rows")
    expect(fraction(page)).to_contain_text("0 / 6")


@pytest.mark.parametrize("width", [1280, 370])
def test_a_number_is_rounded_to_fit_and_a_class_that_was_never_tested_is_named(visit, width):
    scores = [7.484497701e-05, -0.48851234567, 123456.789012]
    link = f"/accuracy?class=a&class=b&class=c&row=0:{','.join(map(str, scores))}&row=1:0,1,0"
    page = visit(link, viewport={"width": width, "height": 720})
    expect(fraction(page)).to_have_text("Accuracy: 1 / 2 = 0.5. “c” was never tested.")
    for name, score in zip("abc", scores, strict=True):
        box = field(page, f"Row 1 score for {name}")
        expect(box).not_to_have_value(str(score))
        assert box.evaluate("input => input.scrollWidth <= input.clientWidth")
        assert float(box.input_value()) == pytest.approx(score, rel=0.03)
        box.focus()
        expect(box).to_have_value(str(score))


def test_tables_that_are_easy_to_misread(visit, cases, tmp_path):
    page = visit("/accuracy")
    tab = open_tab(page, "Import")
    for result, *names in [
        ("6 / 8", "frame_default.y_pred.csv", "frame_default.y_true.csv"),
        ("12 / 15", "label-n.csv"),
        ("7 / 9", "kaggle-usage-truth.csv", "kaggle-usage-pred.csv"),
        ("2 / 4", "hash_labels_short_rows.csv"),
    ]:
        upload(page, *(cases / "misread" / name for name in names))
        expect(fraction(page)).to_contain_text(result)
    paste(page, (cases / "misread" / "frame_printed_spaces.txt").read_text(encoding="utf-8"))
    expect(fraction(page)).to_contain_text("2 / 3")

    paste(page, "label,predicted,second\na,a,b\nb,b,b\nb,a,a\na,a,b")
    for column, result in (("predicted", "3 / 4"), ("second", "1 / 4")):
        tab.get_by_role("combobox", name=column, exact=True).select_option(label="Predicted class")
        expect(fraction(page)).to_contain_text(result)
    expect(tab.get_by_role("combobox", name="predicted", exact=True)).to_have_value("ignore")

    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(limits.MAX_BYTES + 1)
    upload(page, tmp_path / "huge.csv")
    expect(page.get_by_text("“huge.csv” is 257 MB")).to_be_in_viewport()


def test_a_large_upload_keeps_its_filter_and_page_through_reload_and_back(visit):
    truth = np.arange(3000) % 100
    predicted = np.where(truth == 7, 8, truth)
    page = visit("/accuracy")
    open_tab(page, "Import")
    upload(page, npy("truth.npy", truth))
    expect(page.get_by_text("Choose predictions for “truth.npy”")).to_be_visible()
    upload(page, npy("model.npy", np.eye(100, dtype=np.float32)[predicted] * 2), button=1)
    expect(fraction(page)).to_contain_text("2,970 / 3,000 = 0.99")
    open_tab(page, "Confusions")
    press(page, "7 taken for 8: 30 rows")
    press(page, "Next page")
    page.reload()
    press(page, "Open row 1,008 on Scores", "link")
    # e² / (e² + 99)
    expect(page.locator(".scores").get_by_role("status")).to_contain_text("6.9%")
    page.go_back()
    expect(rows(page).first.get_by_role("rowheader")).to_have_text("1,008")


def test_a_typed_table_too_large_for_a_link_survives_reload_and_back(visit):
    scores = np.random.default_rng(0).normal(size=(60, 8))
    page = visit("/accuracy")
    open_tab(page, "Import")
    upload(page, npy("y_true.npy", np.arange(60) % 8), npy("y_pred.npy", scores))
    field(page, "Row 1 score for 0").fill("99")
    expect(page).to_have_url(re.compile("example=typed-1"))
    settle(page)
    choose(page, "Ties")
    field(page, "Row 1 score for rock").fill("5")
    settle(page)
    page.reload()
    settle(page)
    page.evaluate("history.go(-2)")
    expect(field(page, "Row 1 score for 0")).to_have_value("99")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_tab_draws_and_is_accessible(visit, cases, scheme):
    page = visit("/accuracy", color_scheme=scheme)
    open_tab(page, "Import")
    upload(page, cases / "misread" / "lone_score_which_class.csv")
    shows = {
        "Confusions": ".accuracy-confusion table",
        "Import": ".question table",
        "Why other tools differ": ".comparisons",
        "Confidence": ".mark-symbol path",
        "Code and downloads": "pre",
    }
    for title, drawn in shows.items():
        expect(open_tab(page, title).locator(drawn).first).to_be_attached()
        found = Axe().run(page, context=".host-stage").response["violations"]
        assert not [each for each in found if each["impact"] in ("serious", "critical")], title
        choose(page, "Horses and humans")
