import math
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from tests.browser.driving import drag, go_to, link_of, open_tab, point_on, settle


def slider(page, label):
    return page.get_by_role("slider", name=f"{label} logit")


def verdict(page):
    return page.locator(".scores").get_by_role("status")


def link(page):
    return parse_qs(link_of(page))


def type_into(page, name, text):
    page.get_by_label(name, exact=True).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def open_settings(page):
    page.locator(".scores").get_by_role("button", name="Settings").click()


def shares(page):
    return page.locator(".scores .share").all_inner_texts()


@pytest.mark.parametrize(
    ("example", "sentence"),
    [
        ("A", "✓ Right. The predicted class is watermelon with 65.7%, and that is the true class."),
        ("B", "✓ Right, with under half. The predicted class is watermelon with 39.7%"),
        ("D", "✓ Right, by the tie rule. watermelon and no target object tie, and the first one wins"),
        ("E", "✕ Confidently wrong. The predicted class is fried egg with 76.0%"),
    ],
)
def test_each_example_is_one_click(visit, example, sentence):
    page = visit("/?logits=0,0,0,1")
    page.get_by_role("group", name="Examples").get_by_role("button").filter(
        has=page.get_by_text(example, exact=True)
    ).click()
    settle(page)
    expect(verdict(page)).to_contain_text(sentence)
    assert link(page) == {"example": [example]}


@pytest.mark.parametrize("name", ["mug logit", "Temperature"])
@pytest.mark.on_both_hosts
def test_a_drag_redraws_as_it_goes_and_python_agrees(visit, name):
    page = visit("/")
    open_settings(page)
    assert drag(page, page.get_by_role("slider", name=name), 0.3, 0.9, page.locator(".scores .sum")) >= 0.9
    expect(page.locator(".host-stage")).to_have_attribute("data-source", "preview")
    previewed = shares(page), verdict(page).inner_text()
    page.mouse.up()
    settle(page)
    assert (shares(page), verdict(page).inner_text()) == previewed
    logits = [float(text) for text in link(page).get("logits", ["2.1,0.4,-0.6,0.8"])[0].split(",")]
    powers = [math.exp(logit / float(link(page).get("temperature", [1])[0])) for logit in logits]
    assert shares(page) == [f"{power / sum(powers):.1%}" for power in powers]


def test_a_tie_is_easy_to_hit_even_with_a_logit_between_steps(visit):
    page = visit("/?logits=1.837,0,0,0")
    drag(page, slider(page, "mug"), 0.5, 0.67, verdict(page))
    expect(verdict(page)).to_contain_text("watermelon and mug tie")
    previewed = verdict(page).inner_text()
    page.mouse.up()
    settle(page)
    assert verdict(page).inner_text() == previewed
    assert link(page)["logits"] == ["1.837,0,1.837,0"]


def test_a_tie_survives_the_input_that_firefox_fires_on_release(visit):
    page = visit("/?logits=1.837,0,0,0")
    slider(page, "mug").evaluate("""slider => slider.addEventListener('mouseup', () => {
      slider.value = 1.78;
      slider.dispatchEvent(new Event('input'));
    })""")
    drag(page, slider(page, "mug"), 0.5, 0.67, verdict(page))
    page.mouse.up()
    settle(page)
    assert link(page)["logits"] == ["1.837,0,1.837,0"]


def test_shares_that_only_look_equal_are_no_tie(visit):
    page = visit("/?logits=0,1e-17&label=a&label=b&reference=a")
    assert shares(page) == ["50.0%", "50.0%"]
    expect(verdict(page)).to_have_attribute("data-verdict", "wrong")
    expect(verdict(page)).to_contain_text("Only rounding makes a look level")


@pytest.mark.on_both_hosts
def test_keyboard_and_touch(visit):
    page = visit("/?example=B", has_touch=True)
    slider(page, "no target object").press("ArrowRight")
    settle(page)
    expect(verdict(page)).to_have_attribute("data-verdict", "right-by-tie")

    touch = page.context.new_cdp_session(page)
    for kind, across in [("touchStart", 0.5), ("touchMove", 0.6), ("touchMove", 0.8), ("touchMove", 0.95)]:
        x, y = point_on(slider(page, "mug"), across)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    expect(verdict(page)).to_contain_text("predicted class is mug")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page)
    assert float(link(page)["logits"][0].split(",")[2]) > 4


def test_typed_values_are_kept_exactly_and_bad_ones_are_explained(visit):
    page = visit("/")
    type_into(page, "Typed value for mug", "1234,56789")
    slider(page, "fried egg").press("ArrowLeft")
    settle(page)
    assert link(page)["logits"] == ["2.1,0.3,1234.56789,0.8"]
    type_into(page, "Typed value for mug", "lots")
    expect(page.get_by_role("alert")).to_contain_text("“lots” is not a number")
    assert link(page)["logits"] == ["2.1,0.3,1234.56789,0.8"]


def test_reordering_shows_the_tie_rule_and_classes_can_be_edited(visit):
    page = visit("/?logits=1,1&label=a&label=b&reference=a")
    open_settings(page)
    page.get_by_role("button", name="Move b up").click()
    expect(verdict(page)).to_have_attribute("data-verdict", "wrong-by-tie")
    page.get_by_role("button", name="Add a class").click()
    type_into(page, "Name of class 2", "c")
    type_into(page, "Name of class 1", "apple")
    page.get_by_role("button", name="Remove b").click()
    settle(page)
    assert link(page) == {
        "logits": ["1,0"],
        "label": ["apple", "c"],
        "reference": ["apple"],
        "open": ["settings"],
    }
    page.get_by_role("combobox", name="true class").select_option(label="c")
    expect(verdict(page)).to_contain_text("but the true class is c")


def test_adding_a_constant_leaves_the_pinned_shares_where_they_were(visit):
    page = visit("/?example=D")
    before = shares(page)
    open_settings(page)
    page.get_by_role("button", name="Pin shares").click()
    page.get_by_role("button", name="Add +10 to every logit").click()
    settle(page)
    assert link(page)["logits"] == ["11.1,9.8,10.3,11.1"]
    assert shares(page) == before
    assert page.locator(".scores .tag small").all_inner_texts() == [f"was {share}" for share in before]
    assert slider(page, "mug").input_value() == "10.3"


@pytest.mark.on_both_hosts
def test_reload_another_page_and_back_lose_nothing(visit):
    page = visit("/")
    type_into(page, "Typed value for mug", "3.25")
    address, sentence = page.url, verdict(page).inner_text()
    page.reload()
    settle(page)
    assert verdict(page).inner_text() == sentence
    for come_back in (lambda: go_to(page, "Scores"), page.go_back):
        go_to(page, "Accuracy")
        come_back()
        expect(verdict(page)).to_have_text(sentence)
        expect(page).to_have_url(address)


@pytest.mark.on_both_hosts
def test_a_damaged_link_opens_the_default_and_says_why(visit):
    page = visit("/?logits=1,banana")
    expect(page.get_by_role("alert")).to_contain_text(
        "“logits” should be numbers with commas between them, not “1,banana”"
    )
    expect(verdict(page)).to_contain_text("65.7%")


@pytest.mark.on_both_hosts
def test_the_working_and_the_code_follow_the_board(visit):
    page = visit("/?example=E")
    expect(open_tab(page, "The working")).to_contain_text("−ln(0.08424) ≈ 2.474")
    page.get_by_role("tab", name="Two shortcuts that fail").click()
    expect(page.get_by_role("region", name="Dividing by the plain sum")).to_contain_text("−0.4 ÷ 3 ≈ −13.3%")
    expect(page.get_by_role("region", name="The naive formula")).to_contain_text("undefined")
    page.get_by_role("tab", name="The code").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download script").first.click()
    assert "[0.3, 2.5, -0.4, 0.6]" in download.value.path().read_text()
    expect(page.get_by_role("group", name="What it prints").first).to_contain_text("0.760228")


def test_an_arrow_key_moves_on_from_a_value_beyond_its_slider(visit):
    page = visit("/?logits=50,0,0,0&temperature=50")
    slider(page, "watermelon").press("ArrowLeft")
    page.get_by_role("slider", name="Temperature").press("ArrowRight")
    settle(page)
    assert link(page) == {"logits": ["49.9,0,0,0"], "temperature": ["56"]}


def test_the_curve_carries_the_boards_numbers_and_follows_a_drag(visit):
    page = visit("/")
    page.get_by_role("button", name="What is e").click()
    curve = page.locator(".scores .curve")
    on_the_board = page.locator(".scores .lines .exponential").all_inner_texts()
    assert on_the_board == [f"{math.exp(logit):.3f}" for logit in (2.1, 0.4, -0.6, 0.8)]
    assert sorted(curve.locator("tspan").all_text_contents()) == sorted(on_the_board)
    assert drag(page, slider(page, "mug"), 0.45, 0.75, curve, moves=10) >= 0.9
