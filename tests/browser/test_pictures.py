import io
import math
from decimal import Decimal
from urllib.parse import parse_qs

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from explainer import open_picture
from explainer.models.shipped import pixel_model
from explainer.views.pictures.names import named_picture
from tests.browser.driving import (
    SlowNetwork,
    drag,
    go_to,
    link_of,
    open_tab,
    point_on,
    serious_violations,
    settle,
)

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True}


def number(text):
    return float(text.replace("−", "-").replace(",", ""))


def the_sum(page):
    """Evidence, bias and logit, as shown. They must add up as written."""
    texts = page.locator(".pictures .sum .terms .amount").all_inner_texts()
    evidence, bias, logit = (Decimal(text.replace("−", "-")) for text in texts)
    assert evidence + bias == logit
    return [float(evidence), float(bias), float(logit)]


def verdict(page):
    return page.locator(".pictures").get_by_role("status")


def plain_logit(picture, side=100):
    model, block = pixel_model(side), 300 // side
    inputs = picture.reshape(side, block, side, block, 3).mean((1, 3)).ravel() / 127.5 - 1
    return float(inputs @ model.weights[:, 0] + model.bias[0])


def upload(page, name, content):
    file = {"name": name, "mimeType": "image/png", "buffer": content}
    page.locator(".pictures input[type=file]").set_input_files(file)


def test_a_traced_pixel_is_spelled_out_without_the_server(visit):
    page = visit("/pictures?picture=sketches:test:9&side=30")
    assert the_sum(page)[2] == pytest.approx(plain_logit(named_picture("sketches:test:9"), 30), abs=1e-4)
    slow = SlowNetwork(page)
    frames = page.locator(".pictures .frame:has(.mark)")
    frames.nth(2).click()
    page.mouse.move(*point_on(frames.nth(2), 12.5 / 30, 20.5 / 30))
    page.get_by_role("group", name="Trace a pixel").press("ArrowRight")
    expect(page.locator(".pictures .trace")).to_contain_text("row 20, column 13")

    means = named_picture("sketches:test:9")[200:210, 130:140].mean((0, 1))
    for channel, row in enumerate(page.locator(".pictures .trace tr").all()[1:]):
        index, mean, value, weight, product = map(number, row.locator("td").all_inner_texts())
        true_value, true_weight = means[channel] / 127.5 - 1, pixel_model(30).weights[int(index), 0]
        assert index == (20 * 30 + 13) * 3 + channel
        assert mean == pytest.approx(means[channel], abs=0.051)
        assert value == pytest.approx(true_value, abs=6e-4)
        assert (weight, product) == pytest.approx((true_weight, true_value * true_weight), abs=6e-6)
    products = map(number, page.locator(".pictures .trace .product").all_inner_texts())
    expect(page.locator(".pictures .trace b")).to_contain_text(f"adds {sum(products):+.5f}".replace("-", "−"))
    boxes = [(frame.bounding_box(), frame.locator(".mark").bounding_box()) for frame in frames.all()]
    offsets = [(mark["x"] - frame["x"], mark["y"] - frame["y"]) for frame, mark in boxes]
    assert np.ptp(offsets, axis=0).max() < 1

    traced = page.locator(".pictures .trace").inner_text()
    slow.deliver()
    assert visit(f"/pictures?{link_of(page)}").locator(".pictures .trace").inner_text() == traced


@pytest.mark.on_both_hosts
def test_the_tabs_give_the_same_logit_as_a_whole_sum_and_as_a_softmax(visit):
    page = visit("/pictures?picture=sketches:test:5")
    open_tab(page, "The whole sum")
    page.get_by_role("button", name="Switch to the built-in 5×5 model").click()
    expect(verdict(page)).to_contain_text("The 5×5 pixel model says")
    evidence, _, logit = the_sum(page)
    assert logit == pytest.approx(plain_logit(named_picture("sketches:test:5"), 5), abs=1e-4)
    terms = page.locator(".pictures .evidence .numbers span").all_inner_texts()
    assert sum(map(number, terms)) == pytest.approx(evidence, abs=0.06)
    assert number(page.get_by_role("region", name="The whole sum").locator("td").last.inner_text()) == logit

    open_tab(page, "The sigmoid is a softmax")
    page.get_by_role("link", name="on Scores").click()
    expect(page.locator(".scores .share").last).to_have_text(f"{1 / (1 + math.exp(-logit)):.1%}")


@pytest.mark.on_both_hosts
def test_breaking_it_redraws_during_the_drag_and_python_agrees(visit):
    page = visit("/pictures?picture=sketches:test:2&mirror=1&blank=20,30,120,130")
    logit = page.locator(".pictures .amount.logit")
    for name in ("shift right", "shift down", "brighten"):
        assert drag(page, page.get_by_role("slider", name=name), 0.5, 0.85, logit, moves=20) >= 0.9
        previewed = the_sum(page), verdict(page).inner_text()
        page.mouse.up()
        settle(page)
        assert (the_sum(page), verdict(page).inner_text()) == previewed
    before = plain_logit(named_picture("sketches:test:2"))
    expect(page.locator(".pictures .earlier")).to_contain_text(f"z = {before:.2f}".replace("-", "−"))


def test_a_blank_patch_can_be_dragged_and_removed(visit):
    page = visit("/pictures?picture=empty")
    page.get_by_role("button", name="Break it").click()
    page.get_by_role("button", name="Blank a patch").click()
    frame = page.locator(".pictures .frame").first
    page.mouse.move(*point_on(frame, 0.5))
    page.mouse.down()
    page.mouse.move(*point_on(frame, 0.01, 0.01))
    page.mouse.up()
    settle(page)
    picture = np.full((300, 300, 3), 255)
    picture[:100, :100] = 128
    assert the_sum(page)[2] == pytest.approx(plain_logit(picture), abs=1e-4)
    page.get_by_role("button", name="Restore the picture").click()
    settle(page)
    assert parse_qs(link_of(page)) == {"picture": ["empty"], "open": ["break"]}


def test_an_upload_is_cropped_private_and_survives_bad_ones(visit, server, tmp_path):
    page, file = visit("/pictures?mirror=1&brighten=40"), io.BytesIO()
    Image.fromarray(named_picture("sketches:test:7")).resize((800, 400)).save(file, "PNG")
    expect(page.locator(".pictures .panels .picture")).to_contain_text("mirrored, brightened")
    upload(page, "wide.png", file.getvalue())
    expect(page.locator(".pictures .panels .picture")).to_contain_text("centre of your 800×400 picture")
    expect(verdict(page)).to_contain_text("must answer horse or human")

    upload(page, "**notes**.png", b"not a picture")
    expect(page.get_by_role("alert")).to_contain_text("**notes**.png")
    (tmp_path / "huge.png").write_bytes(bytes(65 * 2**20))
    page.locator(".pictures input[type=file]").set_input_files(tmp_path / "huge.png")
    expect(page.get_by_role("alert")).to_contain_text("is 65 MB, and the limit is 64 MB")
    go_to(page, "Scores")
    go_to(page, "Pictures")
    assert the_sum(page)[2] == pytest.approx(plain_logit(open_picture(file)), abs=1e-4)

    stranger = visit("/pictures?picture=upload")
    expect(stranger.get_by_text("Upload it again")).to_be_visible()
    assert not [path for path in server.data_dir.rglob("*") if path.is_file()]


def test_real_pictures_are_classified_and_traced_to_training_pictures(visit, real_server, shared_data):
    page = visit("/pictures?picture=real:test:0", on=real_server)
    first = sorted((shared_data / "horses-or-humans" / "validation" / "horses").glob("*.png"))[0]
    logit = plain_logit(open_picture(first))
    assert the_sum(page)[2] == pytest.approx(logit, abs=1e-4)
    expect(verdict(page)).to_contain_text("✕ Wrong" if logit > 0 else "✓ Right")
    open_tab(page, "Which training pictures pushed")
    page.locator(".picture-cards a").first.click()
    expect(page.locator(".pictures .panels .picture")).to_contain_text("training picture")


def test_a_bias_of_zero_tilts_nothing(visit):
    page = visit("/pictures?model=mine&run=set%3Dsketches%26side%3D5%26epochs%3D1%26epoch%3D0")
    expect(verdict(page)).to_contain_text("The link’s model (the run at epoch 0) says horse with 50.0%")
    expect(page.locator(".pictures .sum")).to_contain_text("favours neither class")


def test_on_a_phone_each_control_shows_with_what_it_changes_and_is_accessible(visit):
    page = visit("/pictures?picture=sketches:test:2", **PHONE)
    expect(page.get_by_role("button", name="test sketch 3")).to_be_in_viewport(ratio=1)
    expect(verdict(page)).to_be_in_viewport(ratio=1)
    together = {
        "Trace a pixel": (".evidence .frame", ".trace"),
        "Break it": (".evidence .frame", ".breaking"),
        "Slide a filter": (".map .frame", ".steering"),
        "Change the model": (".evidence .frame", ".models"),
    }
    for drawer, (upper, lower) in together.items():
        page.get_by_role("button", name=drawer).click()
        settle(page)
        for part in (upper, lower, ".verdict"):
            expect(page.locator(f".pictures {part}")).to_be_in_viewport(ratio=0.99)
        page.locator(f".pictures {upper}").tap(trial=True)  # nothing covers it
        assert page.locator(".pictures").evaluate("view => view.scrollWidth <= view.clientWidth")
        assert not serious_violations(page)


def test_two_steps_on_training_make_no_run_my_model(visit):
    page = visit("/training")
    for _ in range(2):
        page.get_by_role("button", name="Take a step").click()
        settle(page)
    go_to(page, "Pictures")
    page.get_by_role("button", name="Change the model").click()
    expect(page.get_by_role("button", name="learned features")).to_be_visible()
    expect(page.get_by_role("button", name="my model")).to_be_hidden()
