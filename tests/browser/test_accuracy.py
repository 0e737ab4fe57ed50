import io
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from explainer.evaluation.reading.reader import read_table
from tests.browser.driving import go_to, settle

# The editor's text in the same instant as an edit, before Python can have answered.
EDIT_AND_PREVIEW = """(input, text) => {
  input.value = text;
  input.dispatchEvent(new Event('input'));
  const root = input.closest('.live');
  return [root.dataset.source, root.innerText.replaceAll('↗', '')];
}"""

QUICK_EDITS = """async (input, milliseconds) => {
  for (const text of ['1', '2', '3', `${milliseconds}`]) {
    input.focus();
    input.value = text;
    input.dispatchEvent(new Event('input'));
    input.blur();
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
  }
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


def paste(page, first, second=""):
    field(page, "A table, or the true labels").fill(first)
    field(page, "The predictions, if they are apart").fill(second)
    press(page, "Read")


def upload(page, box, content):
    file = {"name": "table", "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").nth(box).set_input_files(file)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize(
    ("example", "result"),
    [
        ("article", "5 / 8 = 0.625"),
        ("three", "6 / 8 = 0.75"),
        ("imbalance", "9 / 10 = 0.9"),
        ("horses", "203 / 256"),
    ],
)
def test_an_example_fits_the_first_screen(visit, example, result):
    page = visit(f"/accuracy?example={example}")
    expect(fraction(page)).to_contain_text(result)
    box = page.locator(".live.accuracy").bounding_box()
    assert box["y"] + box["height"] <= 720
    assert page.locator(".scroller").evaluate(
        "e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight"
    )


def test_editing_cells_and_keeping_them(visit):
    page = visit("/accuracy")
    field(page, "Row 3 score for female").fill("")
    field(page, "Row 3 score for female").press_sequentially("1,5", delay=150)
    field(page, "Row 5 true class").select_option(label="female")
    settle(page)
    expect(fraction(page)).to_have_text("Accuracy: 7 / 8 = 0.875")
    expect(rows(page).nth(4).get_by_role("img")).to_have_accessible_name("[0, 1]")
    expect(page.locator(".above .dot")).to_have_count(7)

    go_to(page, "Scores")
    go_to(page, "Accuracy")
    expect(field(page, "Row 3 score for female")).to_have_value("1,5")
    address = urlsplit(page.url)
    expect(fraction(visit(f"{address.path}?{address.query}"))).to_contain_text("7 / 8")
    press(page, "Ties")
    press(page, "Previous table")
    expect(fraction(page)).to_contain_text("7 / 8")


def test_the_preview_equals_pythons_answer(visit):
    page = visit("/accuracy")
    for text in ("1.4101", "1.41010000001", "", "-", "1e", "inf", "−2,5", "1e999", "nan"):
        source, previewed = field(page, "Row 3 score for female").evaluate(EDIT_AND_PREVIEW, text)
        settle(page)
        answered = page.locator(".accuracy-editor").inner_text().replace("↗", "")
        assert (source, previewed.split()) == ("preview", answered.split()), text


def test_rows_and_classes_come_and_go(visit):
    page = visit("/accuracy")
    press(page, "+ row")
    expect(rows(page).last).to_contain_text("left out")
    expect(fraction(page)).to_contain_text("5 / 8")
    press(page, "+ class")
    odd = "<b>*x*</b>"
    field(page, "Name of class 2").fill("male")
    expect(page.locator(".accuracy-editor").get_by_role("alert")).to_contain_text("name of its own")
    field(page, "Name of class 2").fill(odd)
    field(page, "Row 9 true class").select_option(label=odd)
    for name, score in (("male", "0"), ("female", "0"), (odd, "1")):
        field(page, f"Row 9 score for {name}").fill(score)
    press(page, "Delete row 1")
    expect(fraction(page)).to_contain_text("5 / 8")
    press(page, "Delete class 0")
    expect(fraction(page)).to_contain_text("4 / 4")
    assert parse_qs(urlsplit(page.url).query)["class"] == ["female", odd]


def test_edits_that_overtake_each_other_leave_the_last(visit):
    page = visit("/accuracy")
    for milliseconds in range(1, 60, 5):
        field(page, "Row 1 score for male").evaluate(QUICK_EDITS, milliseconds)
        settle(page)
        assert parse_qs(urlsplit(page.url).query)["row"][0] == f"1:{milliseconds},0.1989"


def test_pasting_with_a_remedy_and_a_correction(visit):
    page = visit("/accuracy")
    paste(page, "[1 2 2]", "tensor([[2., 1.], [0., 3.], [5., 4.]])")
    expect(page.locator(".accuracy-account").get_by_role("alert")).to_contain_text("the labels start at 1")
    expect(fraction(page)).to_contain_text("5 / 8")
    press(page, "Count the labels from 1")
    expect(fraction(page)).to_contain_text("2 / 3")

    paste(page, "id\tlabel\tscore\tother\n7\t0\t0.2\t0.9\n9\t1\t0.7\t0.1")
    expect(fraction(page)).to_contain_text("2 / 2")
    press(page, "Take it as logits")
    expect(fraction(page)).to_contain_text("1 / 2")
    page.get_by_role("combobox", name="other", exact=True).select_option(label="Scores")
    expect(fraction(page)).to_contain_text("0 / 2")


def test_no_correction_or_page_change_loses_what_was_typed(visit):
    page = visit("/accuracy")
    field(page, "A table, or the true labels").fill("label,cat,dog\ncat,.8,.2\ndog,.7,.3\ndog,0,1")
    go_to(page, "Scores")
    go_to(page, "Accuracy")
    press(page, "Read")
    field(page, "Row 2 score for dog").fill("9")
    account = page.locator(".accuracy-account")
    expect(account.get_by_role("status")).to_contain_text("no longer the one read")
    for scale in ("logits", "work it out"):
        page.get_by_role("combobox", name="The scores are", exact=True).select_option(label=scale)
        settle(page)
    expect(fraction(page)).to_contain_text("2 / 3")
    press(page, "Previous table")
    press(page, "Previous table")
    expect(fraction(page)).to_contain_text("3 / 3")
    press(page, "Show that one")
    expect(account.get_by_role("status")).to_contain_text("from the pasted text. Accuracy: 2 / 3")


def test_recovering_from_a_bad_upload_and_downloading(visit, cases):
    page = visit("/accuracy")
    page.get_by_text("Upload", exact=True).click()
    settle(page)
    upload(page, 0, (cases / "tables" / "pets12_wide_missing_cell.csv").read_bytes())
    expect(page.locator(".accuracy-account").get_by_role("alert")).to_contain_text("Row 5, column “pred_dog”")
    expect(fraction(page)).to_contain_text("5 / 8")
    upload(page, 0, (cases / "tables" / "pets12_wide.xlsx").read_bytes())
    expect(fraction(page)).to_contain_text("9 / 12 = 0.75")
    settle(page)
    press(page, "Code and downloads", "tab")
    for name in ("Download CSV", "Download xlsx"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        table = read_table(download.value.path()).table
        assert (table.classes, table.correct) == (("cat", "dog", "bird"), 9)


def test_a_large_upload_is_paged_filtered_and_left_out_of_the_address(visit):
    truth = np.arange(3000) % 1000
    predicted = np.where(truth == 7, 8, truth)
    page = visit("/accuracy")
    page.get_by_text("Upload", exact=True).click()
    settle(page)
    upload(page, 0, npy(truth))
    upload(page, 1, npy(np.eye(1000, dtype=np.float32)[predicted] * 9))
    expect(fraction(page)).to_contain_text("2,997 / 3,000 = 0.999")
    settle(page)
    press(page, "Next page")
    expect(rows(page).first.get_by_role("rowheader")).to_have_text("11")
    press(page, "Confusions", "tab")
    press(page, "7 taken for 8: 3 rows")
    expect(rows(page).get_by_role("rowheader")).to_have_text(["8", "1,008", "2,008"])
    page.reload()
    expect(page.get_by_text("an address cannot hold")).to_be_visible()


def test_a_cell_filters_the_rows_and_a_row_opens_on_scores(visit):
    page = visit("/accuracy?example=ties")
    press(page, "Confusions", "tab")
    press(page, "paper taken for rock: 2 rows")
    expect(rows(page).get_by_role("rowheader")).to_have_text(["2", "8"])
    press(page, "Open row 2 on Scores", "link")
    expect(page.locator(".board").get_by_role("status")).to_contain_text("rock and paper tie")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_tab_draws_and_is_accessible(visit, scheme):
    page = visit("/accuracy?example=horses", color_scheme=scheme)
    paste(page, "label,a,b\n1,2,1\n2,1,2")
    shows = {
        "Import": ".accuracy-account fieldset",
        "Confusions": ".accuracy-confusion table",
        "Why other tools differ": ".accuracy-relatives .comparisons",
        "Confidence": ".mark-rect path",
    }
    for tab, drawn in shows.items():
        press(page, tab, "tab")
        expect(page.locator(drawn).first).to_be_attached()
        found = Axe().run(page, context=".st-key-page-accuracy .live").response["violations"]
        assert not [each for each in found if each["impact"] in ("serious", "critical")], tab
