from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from explainer.links import Link
from explainer.views.training.state import Experiment
from explainer.models.files import load_model, model_to_bytes
from explainer.models.model import Model
from explainer.models.shipped import pixel_model_path
from explainer.wording import fixed
from tests.browser.driving import drag, go_to, point_on, settle


def link(page):
    return {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}


def player(page):
    return page.locator(".live.training")


def verdict(page):
    return player(page).get_by_role("status")


def counts(page):
    return [int(text) for text in page.locator(".matrix button b").all_inner_texts()]


def choose(page, setting, option):
    page.get_by_label(setting, exact=True).select_option(label=option)
    settle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def worked_out(page):
    """The test labels and logits for the page's address, from that epoch's weights."""
    experiment = Experiment.from_link(Link(link(page)))
    test = experiment.pictures().test
    model = experiment.run().model(experiment.epoch)
    return test.labels, model.logits(test.inputs(model.downscale))[:, 0]


@pytest.mark.parametrize("query", ["", "?preset=too-high", "?preset=too-high&present=1"])
def test_it_opens_on_a_finished_run_that_fits_the_first_screen(visit, query):
    page = visit(f"/training{query}")
    expect(player(page)).to_contain_text("400 sketches")
    expect(verdict(page)).to_contain_text("of 256 test sketches are right")
    expect(verdict(page)).to_be_in_viewport(ratio=1)


def test_the_real_pictures_are_used_when_they_are_here(visit, real_server):
    page = visit("/training?set=sketches", on=real_server)
    page.get_by_role("link", name="Use the real pictures").click()
    expect(player(page)).to_contain_text("1,027 Horses or Humans pictures")
    expect(verdict(page)).to_contain_text("203 of 256 test pictures are right: 79.3%")
    expect(verdict(page)).to_contain_text("73.9% to 83.8%")


@pytest.mark.parametrize(
    ("name", "start", "end", "watched"),
    [("Epoch", 0.9, 0.1, ".panels"), ("Epoch", 0.9, 0.2, ".axis svg"), ("Threshold", 0.3, 0.6, ".judging")],
)
def test_a_drag_redraws_as_it_goes_and_python_agrees(visit, name, start, end, watched):
    page = visit("/training", viewport={"width": 1280, "height": 900})  # with the cell's pictures in sight
    assert drag(page, page.get_by_role("slider", name=name), start, end, page.locator(watched)) >= 0.9
    expect(player(page)).to_have_attribute("data-source", "preview")
    previewed = player(page).text_content()
    page.mouse.up()
    settle(page)
    assert player(page).text_content() == previewed
    assert list(link(page)) == [name.lower()]
    labels, logits = worked_out(page)
    said = logits > float(link(page).get("threshold", 0))
    assert counts(page) == [
        np.sum((labels == truth) & (said == answer)) for truth, answer in np.ndindex(2, 2)
    ]


def test_the_weights_emerge_from_nothing(visit):
    page = visit("/training?epoch=0")
    ink = """() => document.querySelector('.weights canvas').getContext('2d').getImageData(0, 0, 100, 100)
        .data.reduce((sum, value, at) => sum + (at % 4 == 3 ? value : 0), 0)"""
    amounts = [page.evaluate(ink)]
    for epoch in ("20", "200"):
        page.get_by_role("slider", name="Epoch").fill(epoch)
        amounts.append(page.evaluate(ink))
    assert 0 == amounts[0] < amounts[1] < amounts[2]


def test_play_pause_and_play_to_the_end(visit):
    page = visit("/training?epochs=10")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("/epoch [1-5] of/.test(document.querySelector('.counter').textContent)")
    page.get_by_role("button", name="Pause").click()
    settle(page)
    expect(page.locator(".counter")).to_have_text(f"epoch {link(page)['epoch']} of 10")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".counter")).to_have_text("epoch 10 of 10")
    settle(page)
    assert link(page) == {"epochs": "10"}


def test_a_run_is_sent_once_and_survives_leaving_and_reloading(visit):
    page = visit("/training?seed=5")
    sizes = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    page.reload()
    settle(page)
    assert sum(sizes) > 200_000
    sizes.clear()
    page.get_by_role("slider", name="Epoch").fill("12")
    settle(page)
    assert 0 < sum(sizes) < 20_000
    before = player(page).text_content()
    go_to(page, "Scores")
    go_to(page, "Training")
    assert (player(page).text_content(), link(page)) == (before, {"seed": "5", "epoch": "12"})


def test_a_run_that_the_browser_missed_is_sent_again(visit):
    page = visit("/training?side=10")
    # While a slider is held, the browser ignores Python, and so the run that comes with the answer.
    page.evaluate("""() => {
        document.querySelectorAll('.presets button')[3].click();
        document.querySelector('[aria-label=Epoch]').dispatchEvent(new PointerEvent('pointerdown'));
    }""")
    page.wait_for_url("**preset=too-few**")
    page.wait_for_timeout(500)
    page.evaluate("window.dispatchEvent(new PointerEvent('pointerup'))")
    expect(player(page)).to_contain_text("one pass over 10 sketches")


def test_a_blow_up_is_explained_without_a_nan(visit):
    page = visit("/training?rate=1000&epochs=20")
    expect(verdict(page)).to_contain_text("The training loss blew up from 0.69")
    assert not any(word in player(page).inner_html() for word in ("NaN", "Infinity", "∞", "undefined"))


def test_the_rate_follows_the_size_and_a_preset_keeps_the_size(visit):
    page = visit("/training?threshold=1&epoch=3")
    choose(page, "pixels", "10 × 10")
    assert link(page) == {"side": "10"}
    expect(page.get_by_label("learning rate", exact=True).locator("option:checked")).to_have_text("0.01")
    page.get_by_role("button", name="Tutorial as written").click()
    settle(page)
    assert link(page) == {"preset": "tutorial", "side": "10"}


def test_from_a_changed_setting_to_a_mistake_to_its_traced_pixel(visit):
    page = visit("/training")
    choose(page, "pixels", "30 × 30")
    choose(page, "epochs", "20")
    labels, logits = worked_out(page)
    worst = int(np.argmax(np.where(labels == 0, logits, -np.inf)))
    page.get_by_role("button", name="horses called human").click()
    settle(page)
    expect(page.locator(".gallery a")).to_have_count(int(np.sum((labels == 0) & (logits > 0))))
    page.locator(".gallery a").first.click()
    page.wait_for_url("**/pictures?**")
    settle(page)
    assert link(page).items() >= {"picture": f"sketches:test:{worst}", "model": "mine"}.items()
    expect(page.locator(".flow")).to_contain_text(fixed(logits[worst]))

    page.mouse.move(*point_on(page.locator(".flow .frame").nth(2), 12.5 / 30, 20.5 / 30))
    expect(page.locator(".flow .trace")).to_contain_text("row 20, column 12")
    index, _, _, weight, _ = page.locator(".flow .trace tr").nth(1).locator("td").all_inner_texts()
    trained = Experiment.from_link(Link({"side": "30", "epochs": "20"})).run().model()
    assert int(index.replace(",", "")) == (20 * 30 + 12) * 3
    assert float(weight.replace("−", "-")) == pytest.approx(trained.weights[(20 * 30 + 12) * 3, 0], abs=6e-6)


def test_one_visitors_run_never_changes_anothers(visit):
    first, second = visit("/training?side=10"), visit("/training?side=10")
    before = player(first).text_content()
    choose(second, "epochs", "5")
    open_tab(second, "Your model")
    second.locator("input[type=file]").set_input_files(pixel_model_path(5))
    expect(second.get_by_text("Your model is the file")).to_be_visible()
    open_tab(first, "Your model")
    assert player(first).text_content() == before != player(second).text_content()
    expect(first.get_by_text("Your model is the run above at epoch 200: 300 weights")).to_be_visible()


def test_download_a_model_and_load_it_again(visit, tmp_path):
    page = visit("/training?side=15&epoch=30")
    right = sum(counts(page)[::3])
    open_tab(page, "Your model")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the model").click()
    download.value.save_as(saved := tmp_path / "mine.safetensors")
    assert load_model(saved).about["recipe"]["epochs"] == 30

    page = visit("/training")
    open_tab(page, "Your model")
    page.locator("input[type=file]").set_input_files(saved)
    expect(
        page.get_by_text(f"mine.safetensors: 675 weights and a bias. It gets {right} of 256")
    ).to_be_visible()
    choose(page, "epochs", "5")
    expect(page.get_by_text("Your model is the run above at epoch 5")).to_be_visible()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"not a model", "is not a model file"),
        (model_to_bytes(Model(("a", "b"), "features", None, [[1.0]], [0.0])), "not a horse-or-human model"),
    ],
    ids=["text", "features"],
)
def test_a_wrong_file_is_refused_and_the_run_is_kept(visit, content, message):
    page = visit("/training?side=10")
    open_tab(page, "Your model")
    page.locator("input[type=file]").set_input_files({"name": "**x**", "mimeType": "a/b", "buffer": content})
    expect(page.get_by_role("alert").filter(has_text=message)).to_contain_text("**x**")
    expect(page.get_by_text("Your model is the run above")).to_be_visible()


def test_swapping_the_backgrounds_breaks_the_shortcut(visit):
    page = visit("/training?side=10")
    result = page.locator(".live.shortcut").get_by_role("status")
    expect(result).to_contain_text("✓")
    page.get_by_role("button", name="Swap the backgrounds").click()
    settle(page)
    expect(result).to_contain_text("✕")
    assert link(page)["swapped"] == "1"


def test_the_tutorials_figure_is_explained_with_no_download(visit):
    page = visit("/training?side=10")
    open_tab(page, "Why not the tutorial’s 83.6%?")
    expect(page.get_by_text("95% interval of 73.9% to 83.8%")).to_be_visible()
    expect(page.get_by_test_id("stVegaLiteChart")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, scheme):
    page = visit("/training?preset=too-high&threshold=1&swapped=1", color_scheme=scheme)
    found = Axe().run(page, context=".live.training, .live.shortcut").response["violations"]
    assert [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")] == []


def test_a_slow_run_shows_progress(visit):
    page = visit("/training?side=10&epochs=500")
    page.get_by_label("batch size", exact=True).select_option(label="1")
    expect(page.get_by_role("progressbar")).to_be_in_viewport()
    settle(page)
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert link(page)["batch"] == "1"


def test_the_results_open_on_accuracy(visit):
    page = visit("/training?side=10&epoch=40")
    right = sum(counts(page)[::3])
    open_tab(page, "Your model")
    page.get_by_role("link", name="Score it on Accuracy").click()
    page.wait_for_url("**/accuracy**")
    expect(page.get_by_test_id("stMain")).to_contain_text(f"{right} / 256")
