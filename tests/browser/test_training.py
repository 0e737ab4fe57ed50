import re
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect
from sklearn import metrics

from explainer.links import Link
from explainer.models.files import load_model
from explainer.number_format import fixed, percent
from explainer.views.training.state import RunState
from tests.browser.driving import drag, link_of, open_tab, point_on, serious_violations, settle, touch
from tests.browser.play_clock import hold_clock, pass_seconds

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True}


def link(page):
    return {name: values[0] for name, values in parse_qs(link_of(page)).items()}


def run(page):
    return page.locator(".training-run")


def verdict(page):
    return run(page).get_by_role("status")


def counts(page):
    return [int(text) for text in page.locator(".matrix button b").all_text_contents()]


def press(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


def worked_out(page):
    """The true classes, the logits and the predicted classes for the page's address, from its weights."""
    experiment = RunState.from_link(Link(link(page)))
    test, model = experiment.pictures().test, experiment.model()
    logits = model.logits(test.inputs(model.downscale))[:, 0]
    return test.labels, logits, logits > experiment.threshold


@pytest.mark.on_both_hosts
def test_it_opens_on_one_step_and_leads_on_to_a_run_that_plays(visit):
    page = visit("/training")
    press(page, "Take a step")
    expect(page.locator(".live.training")).not_to_contain_text("tutorial", ignore_case=True)
    press(page, "Two numbers")
    expect(page.locator(".training-plane")).to_be_visible()
    hold_clock(page)
    press(page, "Let it run")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    pass_seconds(page, 1)
    expect(page.locator(".counter")).to_have_text("epoch 28 of 200")
    press(page, "One step")
    expect(page.locator(".training-step")).to_be_visible()
    assert "steps" in link(page)
    page.go_back()
    expect(verdict(page)).to_contain_text("From the run at epoch 28,")


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("stage=run", {}),
        ("preset=too-high&threshold=1", {}),
        ("stage=run", PHONE),
        ("stage=run&present=1", {"viewport": {"width": 1920, "height": 1080}}),
    ],
)
def test_the_runs_control_and_verdict_are_on_the_first_screen(visit, query, options):
    page = visit(f"/training?{query}", **options)
    expect(page.get_by_role("slider", name="Epoch")).to_be_in_viewport(ratio=1)
    expect(verdict(page)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("combobox")).to_have_count(0)


def test_the_real_pictures_are_used_when_they_are_here(visit, real_server):
    page = visit("/training?set=sketches", on=real_server)
    press(page, "Settings")
    press(page, "Real pictures")
    expect(verdict(page)).to_contain_text("203 of 256 test pictures are right: 79.3%")
    press(page, "Threshold and mistakes")
    expect(verdict(page)).to_contain_text("73.9% to 83.8%")


@pytest.mark.parametrize(
    ("name", "start", "end", "watched"),
    [("Epoch", 0.9, 0.1, ".panels"), ("Threshold", 0.3, 0.6, ".judging")],
)
def test_a_drag_redraws_as_it_goes_and_python_agrees(visit, name, start, end, watched):
    page = visit("/training?cell=horse-as-human", viewport={"width": 1280, "height": 1300})
    press(page, "Precision, recall and ROC")
    assert drag(page, page.get_by_role("slider", name=name), start, end, page.locator(watched)) >= 0.9
    expect(page.locator(".host-stage")).to_have_attribute("data-source", "preview")
    previewed = run(page).text_content(), page.locator(".roc").inner_html()
    page.mouse.up()
    settle(page)
    assert (run(page).text_content(), page.locator(".roc").inner_html()) == previewed
    assert link(page).keys() == {"cell", "open", name.lower()}
    truth, logits, predicted = worked_out(page)
    assert counts(page) == metrics.confusion_matrix(truth, predicted).ravel().tolist()
    expect(page.locator(".precision .working b")).to_have_text(
        percent(metrics.precision_score(truth, predicted))
    )
    expect(page.locator(".recall .working b")).to_have_text(percent(metrics.recall_score(truth, predicted)))
    expect(page.locator(".roc")).to_contain_text(f"area {fixed(metrics.roc_auc_score(truth, logits), 3)}")
    point = page.locator(".roc .dot").evaluate("({style}) => [style.left, style.top].map(parseFloat)")
    rates = [predicted[truth == 0].mean(), 1 - predicted[truth == 1].mean()]
    assert point == pytest.approx([100 * rate for rate in rates], abs=0.001)


def test_a_scroll_that_starts_on_the_dots_leaves_the_threshold_and_a_drag_moves_it(visit):
    page = visit("/training?side=10&threshold=0.1", **PHONE)
    dots = page.locator(".field-of-dots")
    dots.scroll_into_view_if_needed()
    x, y = point_on(dots, 0.2)
    touch(page, *[(x + step, y) for step in range(0, 60, 10)])
    settle(page)
    moved = link(page)["threshold"]
    assert float(moved) < 0
    x, y = point_on(dots, 0.8)
    before = dots.bounding_box()["y"]
    touch(page, *[(x, y - step) for step in range(0, 100, 10)])
    settle(page)
    assert dots.bounding_box()["y"] < before
    assert link(page)["threshold"] == moved


def test_play_pause_and_play_to_the_end_as_the_weights_emerge(visit):
    page = visit("/training?epochs=20&epoch=0")
    ink = """() => document.querySelector('.weights canvas').getContext('2d').getImageData(0, 0, 100, 100)
        .data.reduce((sum, value, at) => sum + (at % 4 == 3 ? value : 0), 0)"""
    amounts = [page.evaluate(ink)]
    hold_clock(page)
    page.get_by_role("button", name="Play").click()
    pass_seconds(page, 1)
    expect(page.locator(".counter")).to_have_text("epoch 2 of 20")
    press(page, "Pause")
    assert link(page)["epoch"] == "2"
    amounts.append(page.evaluate(ink))
    page.get_by_role("button", name="Play").click()
    pass_seconds(page, 7)
    page.wait_for_url("**/training?epochs=20")
    assert 0 == amounts[0] < amounts[1] < page.evaluate(ink)


def test_a_blow_up_is_explained_without_a_nan(visit):
    page = visit("/training?rate=1000&epochs=20&threshold=1")
    expect(verdict(page)).to_contain_text("The training loss blew up from 0.69")
    assert not any(word in run(page).inner_html() for word in ("NaN", "Infinity", "∞", "undefined"))


@pytest.mark.on_both_hosts
def test_a_mistake_is_a_mistake_on_pictures_and_on_accuracy_too(visit):
    page = visit("/training?threshold=1.25")
    press(page, "Settings")
    page.get_by_label("pixels", exact=True).select_option(label="30 × 30")
    settle(page)
    assert link(page) == {"side": "30", "open": "settings,threshold"}
    page.get_by_role("slider", name="Threshold").fill("1.2")
    press(page, "humans predicted as horse")
    truth, logits, predicted = worked_out(page)
    nearest = logits[(truth == 1) & ~predicted].max()
    assert nearest > 0
    page.locator(".gallery a").last.click()
    page.wait_for_url(re.compile(r"/pictures/?[?#]"))
    settle(page)
    expect(page.locator(".host-stage")).to_contain_text(fixed(nearest))
    expect(page.locator(".verdict")).to_contain_class("wrong")

    page.go_back()
    settle(page)
    open_tab(page, "Your model").get_by_role("link", name="Score it on Accuracy").click()
    page.wait_for_url(re.compile(r"/accuracy/?[?#]"))
    expect(page.locator(".host-stage")).to_contain_text(f"{sum(truth == predicted)} / 256")


@pytest.mark.on_both_hosts
def test_a_downloaded_model_loads_with_its_own_matrix_and_outlasts_a_reload(visit, tmp_path):
    page = visit("/training?side=15&epoch=30&cell=horse-as-horse")
    saved_counts = counts(page)
    open_tab(page, "Your model")
    with page.expect_download() as download:
        press(page, "Download the model")
    download.value.save_as(saved := tmp_path / "mine.safetensors")
    assert load_model(saved).about["recipe"]["epochs"] == 30

    page = visit("/training?side=5")
    open_tab(page, "Your model").locator("input[type=file]").set_input_files(saved)
    expect(verdict(page)).to_contain_text("From the file mine.safetensors")
    press(page, "horses predicted as human")
    page.reload()
    settle(page)
    assert counts(page) == saved_counts
    press(page, "Back to the run")
    expect(verdict(page)).to_contain_text("From the run at epoch 200")


@pytest.mark.on_both_hosts
def test_the_shortcut_breaks_and_the_seeds_are_drawn(visit):
    page = visit("/training?side=10")
    result = open_tab(page, "The shortcut experiment").get_by_role("status")
    expect(result).to_contain_text("✓")
    press(page, "Swap the backgrounds")
    expect(result).to_contain_text("✕")
    assert link(page)["swapped"] == "1"
    expect(open_tab(page, "The Objax tutorial").locator(".chart svg")).to_contain_text("printed: 83.6%")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, scheme):
    tall = {"width": 1280, "height": 1900}  # so that nothing scrolls under the header
    page = visit("/training?preset=too-high&threshold=1&swapped=1", color_scheme=scheme, viewport=tall)
    press(page, "Settings")
    press(page, "Precision, recall and ROC")
    open_tab(page, "The shortcut experiment")
    assert serious_violations(page) == []


@pytest.mark.on_both_hosts
def test_leaving_while_it_plays_hands_over_the_model_that_was_on_screen(visit):
    page = visit("/training?side=10&epoch=5")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("document.querySelector('[aria-label=Epoch]').value > 20")
    page.get_by_role("link", name="Accuracy", exact=True).first.click()
    settle(page)
    page.get_by_label("Table").select_option("mine")
    expect(page.locator(".accuracy .lead")).to_contain_text(re.compile(r"the run at epoch \d{2,}"))


@pytest.mark.on_both_hosts
def test_a_mistake_has_its_run_in_a_new_tab_and_back_returns_to_it(visit):
    page = visit("/training?side=10&epoch=9")
    press(page, "Threshold and mistakes")
    mistake = page.locator(".gallery a").last
    mistake.scroll_into_view_if_needed()
    logit, address = mistake.text_content().removeprefix("+"), mistake.evaluate("link => link.href")
    new_tab = visit(address[address.index("/pictures") :])
    expect(new_tab.locator(".host-stage")).to_contain_text("the run at epoch 9")
    expect(new_tab.locator(".host-stage")).to_contain_text(logit)
    expect(new_tab.locator(".verdict")).to_contain_class("wrong")

    mistake.click()
    expect(page.locator(".verdict")).to_contain_class("wrong")
    page.go_back()
    expect(page.locator(".matrix")).to_be_visible()
    expect(mistake).to_be_in_viewport()
    expect(mistake).to_be_focused()


def test_during_play_your_model_waits_and_then_saves_the_epoch_that_it_names(visit, tmp_path):
    page = visit("/training?side=5&epochs=40&epoch=1")
    tab = open_tab(page, "Your model")
    hold_clock(page)
    page.get_by_role("button", name="Play").click()
    expect(tab).to_contain_text("The run is playing")
    pass_seconds(page, 1)
    expect(page.locator(".counter")).to_have_text("epoch 6 of 40")
    press(page, "Pause")
    expect(tab).to_contain_text("the run at epoch 6:")
    with page.expect_download() as download:
        press(page, "Download the model")
    download.value.save_as(saved := tmp_path / "mine.safetensors")
    assert load_model(saved).about["recipe"]["epochs"] == 6


def test_the_tutorials_tab_runs_it_and_changes_its_seed(visit):
    page = visit("/training?stage=step&side=10")
    tab = open_tab(page, "The Objax tutorial")
    press(page, "Run the tutorial as written")
    press(page, "Try the next seed")
    assert link(page) == {"preset": "tutorial", "side": "10", "seed": "1", "tab": "The Objax tutorial"}
    truth, _, predicted = worked_out(page)
    expect(tab).to_contain_text(
        f"With seed 1, the run above ends with {percent((truth == predicted).mean())}"
    )
