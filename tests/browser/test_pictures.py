import io
import math
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from explainer import open_picture
from explainer.inspection.names import named_picture
from explainer.models.shipped import pixel_model
from tests.browser.driving import drag, go_to, point_on, settle


def number(text):
    return float(text.replace("−", "-").replace(",", ""))


def the_sum(page):
    """Evidence, bias and logit, as shown."""
    return [number(text) for text in page.locator(".flow dd").all_inner_texts()]


def verdict(page):
    return page.locator(".flow").get_by_role("status").first


def plain_logit(picture, side=100):
    model, block = pixel_model(side), 300 // side
    inputs = picture.reshape(side, block, side, block, 3).mean((1, 3)).ravel() / 127.5 - 1
    return float(inputs @ model.weights[:, 0] + model.bias[0])


def upload(page, name, content):
    page.get_by_role("button", name="Upload", exact=False).first.click()
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "image/png", "buffer": content}
    )


def test_a_traced_pixel_is_spelled_out_without_the_server(visit):
    page = visit("/pictures?picture=sketches:test:4&side=30")
    sent = []
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.on("Network.webSocketFrameSent", sent.append)
    page.mouse.move(*point_on(page.locator(".flow .frame").nth(2), 12.5 / 30, 20.5 / 30))
    page.get_by_role("group", name="Trace a pixel").press("ArrowRight")
    expect(page.locator(".flow .trace")).to_contain_text("row 20, column 13")
    assert not sent

    means = named_picture("sketches:test:4")[200:210, 130:140].mean((0, 1))
    for channel, row in enumerate(page.locator(".flow .trace tr").all()[1:]):
        index, mean, value, weight, product = map(number, row.locator("td").all_inner_texts())
        true_value, true_weight = means[channel] / 127.5 - 1, pixel_model(30).weights[int(index), 0]
        assert index == (20 * 30 + 13) * 3 + channel
        assert mean == pytest.approx(means[channel], abs=0.051)
        assert value == pytest.approx(true_value, abs=6e-4)
        assert (weight, product) == pytest.approx((true_weight, true_value * true_weight), abs=6e-6)
    offsets = [
        (
            mark.bounding_box()["x"] - frame.bounding_box()["x"],
            mark.bounding_box()["y"] - frame.bounding_box()["y"],
        )
        for mark, frame in zip(
            page.locator(".flow .mark").all(), page.locator(".flow .frame").all(), strict=True
        )
    ]
    assert np.ptp(offsets, axis=0).max() < 1


def test_at_five_by_five_the_terms_add_up_to_the_logit(visit):
    page = visit("/pictures?picture=sketches:test:5")
    page.get_by_role("tab", name="The whole sum").click()
    page.get_by_role("button", name="Switch to 5×5").click()
    expect(page.locator(".flow .terms span")).to_have_count(25)
    settle(page)
    evidence, bias, logit = the_sum(page)
    assert evidence + bias == pytest.approx(logit, abs=1e-9)
    assert logit == pytest.approx(plain_logit(named_picture("sketches:test:5"), 5), abs=1e-4)
    assert sum(map(number, page.locator(".flow .terms span").all_inner_texts())) == pytest.approx(
        evidence, abs=0.06
    )
    expect(page.get_by_role("region", name="The whole sum")).to_contain_text(
        f"z = {logit:.3f}".replace("-", "−")
    )


@pytest.mark.parametrize("name", ["shift right", "shift down", "brighten"])
def test_breaking_it_redraws_during_the_drag_and_python_agrees(visit, name):
    page = visit("/pictures?picture=sketches:test:2&mirror=1&blank=20,30,120,130")
    assert (
        drag(page, page.get_by_role("slider", name=name), 0.5, 0.85, page.locator(".flow dl"), moves=20)
        >= 0.9
    )
    previewed = the_sum(page), verdict(page).inner_text()
    page.mouse.up()
    settle(page)
    assert (the_sum(page), verdict(page).inner_text()) == previewed
    before = plain_logit(named_picture("sketches:test:2"))
    expect(page.locator(".flow .earlier")).to_contain_text(f"z = {before:+.2f}".replace("-", "−"))


def test_a_blank_patch_can_be_dragged_and_undone(visit):
    page = visit("/pictures?picture=empty")
    page.get_by_role("button", name="Blank a patch").click()
    frame = page.locator(".flow .frame").first
    page.mouse.move(*point_on(frame, 0.5))
    page.mouse.down()
    page.mouse.move(*point_on(frame, 0.01, 0.01))
    page.mouse.up()
    settle(page)
    picture = np.full((300, 300, 3), 255)
    picture[:100, :100] = 128
    assert the_sum(page)[2] == pytest.approx(plain_logit(picture), abs=1e-4)
    page.get_by_role("button", name="Undo all").click()
    settle(page)
    assert parse_qs(urlsplit(page.url).query) == {"picture": ["empty"]}


def test_the_sigmoid_opens_on_scores_as_a_softmax(visit):
    page = visit("/pictures?picture=sketches:test:5")
    logit = the_sum(page)[2]
    page.get_by_role("link", name="on Scores").click()
    expect(page.locator(".board .share").last).to_have_text(f"{1 / (1 + math.exp(-logit)):.1%}")
    expect(page.get_by_role("combobox", name="reference")).to_have_value("1")


def test_an_upload_is_cropped_private_and_survives_a_bad_one(visit, server):
    page, file = visit("/pictures"), io.BytesIO()
    Image.fromarray(named_picture("sketches:test:7")).resize((800, 400)).save(file, "PNG")
    upload(page, "wide.png", file.getvalue())
    expect(page.locator(".flow .note")).to_contain_text("must answer horse or human")
    expect(page.locator(".flow .note")).to_contain_text("centre square of your 800×400 picture")
    settle(page)
    logit = plain_logit(open_picture(io.BytesIO(file.getvalue())))
    assert the_sum(page)[2] == pytest.approx(logit, abs=1e-4)

    upload(page, "**notes**.png", b"not a picture")
    expect(page.get_by_role("alert")).to_contain_text("**notes**.png")
    go_to(page, "Scores")
    go_to(page, "Pictures")
    assert the_sum(page)[2] == pytest.approx(logit, abs=1e-4)
    page.get_by_role("button", name="Link").click()
    expect(page.get_by_text("A link cannot carry your uploaded picture")).to_be_visible()

    stranger = visit("/pictures?picture=upload")
    expect(stranger.get_by_text("Upload it again")).to_be_visible()
    assert not [path for path in server.data_dir.rglob("*") if path.is_file()]


def test_the_camera_takes_a_picture(visit):
    page = visit("/pictures", permissions=["camera"])
    page.get_by_role("button", name="Camera").click()
    page.wait_for_function("document.querySelector('video')?.currentTime > 0.2")
    page.get_by_role("button", name="Take Photo").click()
    expect(page.locator(".flow figure").first).to_contain_text("your picture")


def test_without_downloads_the_page_says_how_to_get_them(visit):
    page = visit("/pictures?picture=real:test:3&model=features")
    expect(page.get_by_text("the data set is not here")).to_be_visible()
    expect(page.get_by_role("button", name="Download it (47 MB)")).to_be_visible()
    expect(verdict(page)).to_contain_text("The model says")
    page.get_by_role("tab", name="The data set").click()
    expect(page.get_by_role("button", name="Download the data set")).to_be_visible()


def test_real_pictures_are_classified_and_traced_to_training_pictures(visit, real_server, shared_data):
    page = visit("/pictures?picture=real:test:0", on=real_server)
    first = sorted((shared_data / "horses-or-humans" / "validation" / "horses").glob("*.png"))[0]
    logit = plain_logit(open_picture(first))
    assert the_sum(page)[2] == pytest.approx(logit, abs=1e-4)
    expect(verdict(page)).to_contain_text("✕ Wrong" if logit > 0 else "✓ Right")
    page.get_by_role("tab", name="Which training pictures pushed").click()
    page.locator(".picture-cards a").first.click()
    expect(page.locator(".flow figure").first).to_contain_text("training picture")
