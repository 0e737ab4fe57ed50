"""The live camera. Chromium takes a generated video for its camera."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from explainer import open_picture
from explainer.cli import main
from explainer.views.pictures.names import named_picture
from tests.browser.driving import Server, SlowNetwork, find_browser, go_to, open_tab, settle, until
from tests.browser.test_pictures import plain_logit, the_sum, upload, verdict
from tests.network import network, network_dir  # noqa: F401

FRAMES = [np.roll(named_picture("sketches:test:2"), 10 * at, axis=0) for at in range(30)]
WATCH_STREAMS = """() => {
  const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.cameras = [];
  navigator.mediaDevices.getUserMedia = async (wishes) => {
    const stream = await ask(wishes);
    cameras.push({ facing: wishes.video.facingMode, track: stream.getVideoTracks()[0] });
    return stream;
  };
  navigator.mediaDevices.enumerateDevices = async () => Array(2).fill({ kind: 'videoinput' });
}"""
CAMERAS = "cameras.map(({ facing, track }) => `${facing} ${track.readyState}`)"
SEE_LOGITS = """(count) => new Promise((resolve) => {
  const [logit, seen] = [document.querySelector('.amount.logit'), new Set()];
  const look = () => seen.add(logit.textContent).size >= count && resolve();
  new MutationObserver(look).observe(logit, { subtree: true, characterData: true });
  setTimeout(resolve, 60000, 'the logit does not follow the camera');
})"""


@pytest.fixture(scope="module")
def browser(browser, tmp_path_factory):
    """Its camera sees FRAMES in a loop, between black margins."""
    video = tmp_path_factory.mktemp("camera") / "horse.y4m"
    content = [b"YUV4MPEG2 W400 H300 F30:1 Ip A1:1 C420jpeg\n"]
    for frame in FRAMES:
        light, *colours = Image.fromarray(np.pad(frame, ((0, 0), (50, 50), (0, 0)))).convert("YCbCr").split()
        content += [b"FRAME\n", light.tobytes(), *(colour.reduce(2).tobytes() for colour in colours)]
    video.write_bytes(b"".join(content))
    camera = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={video}",
    ]
    with browser.browser_type.launch(executable_path=find_browser(), args=camera) as launched:
        yield launched


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def see_logits(page, count):
    assert page.evaluate(SEE_LOGITS, count) is None


def saved_picture(page):
    press(page, "My work")
    with page.expect_download() as download:
        press(page, "Save my work")
    content = zipfile.ZipFile(io.BytesIO(Path(download.value.path()).read_bytes())).read(
        "pictures/picture.npy"
    )
    return np.load(io.BytesIO(content))


def classified(picture, model, folder, capsys):
    Image.fromarray(picture).save(folder / "frame.png")
    capsys.readouterr()
    assert main(["classify", str(folder / "frame.png"), "--json", "--model", model]) == 0
    return json.loads(capsys.readouterr().out)[0]


@pytest.mark.on_both_hosts
def test_pixels_follow_without_the_server_and_freeze_to_the_commands_logit(visit, tmp_path, capsys):
    page = visit("/pictures")
    slow = SlowNetwork(page)
    press(page, "Camera")
    see_logits(page, 15)
    assert not slow.requests
    expect(verdict(page)).not_to_contain_text("Right")  # that was said of the sketch
    press(page, "Freeze")
    previewed = the_sum(page)
    slow.deliver()
    assert the_sum(page) == previewed

    frame = saved_picture(page)
    assert max(np.corrcoef(frame.ravel(), each.ravel())[0, 1] for each in FRAMES) > 0.97
    answer = classified(frame, "pixels", tmp_path, capsys)
    assert previewed[2] == round(answer["logit"], 4)
    expect(verdict(page)).to_contain_text(f"says {answer['label']} with {answer['share']:.1%}")


def test_features_follow_one_frame_at_a_time(visit, network, tmp_path, capsys):  # noqa: F811
    with Server(network) as server:
        page = visit("/pictures?picture=sketches:test:2", on=server)
        press(page, "Change the model")
        press(page, "learned features")
        settle(page)
        still = classified(FRAMES[0], "features", tmp_path, capsys)
        assert the_sum(page)[2] == pytest.approx(still["logit"], abs=1e-4)
        expect(verdict(page)).to_contain_text("The model of learned features says horse")
        expect(verdict(page)).to_contain_text("Pixels alone say horse")
        expect(
            page.locator(".pictures .feature").get_by_role("img", name="A patch of training")
        ).to_have_count(9)

        slow = SlowNetwork(page)
        press(page, "Camera")
        until(page, lambda: slow.requests)
        page.wait_for_function("document.querySelector('video').currentTime > 1")
        expect(verdict(page)).to_have_text("Finding the features…")
        assert len(slow.requests) == 1
        slow.is_holding = False
        slow.requests.pop().fallback()
        see_logits(page, 5)
        press(page, "Freeze")
        settle(page)
        frozen = classified(saved_picture(page), "features", tmp_path, capsys)
        assert the_sum(page)[2] == pytest.approx(frozen["logit"], abs=1e-4)


def test_the_camera_turns_round_and_goes_off_when_hidden_or_left(visit):
    page = visit("/pictures?picture=sketches:test:2")
    before, tab = the_sum(page), open_tab(page, "The sigmoid is a softmax")
    page.evaluate(WATCH_STREAMS)
    press(page, "Camera")
    press(page, "Switch camera")
    see_logits(page, 3)
    assert page.evaluate(CAMERAS) == ["user ended", "environment live"]
    expect(page.get_by_text("These tabs explain a still picture")).to_be_visible()
    expect(tab).to_be_hidden()

    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange')); delete document.hidden")
    assert page.evaluate(CAMERAS)[1] == "environment ended"
    assert the_sum(page) == before
    expect(tab).to_be_visible()

    press(page, "Camera")
    see_logits(page, 3)
    go_to(page, "Scores")
    assert page.evaluate(CAMERAS)[2] == "environment ended"


def test_on_a_plain_http_address_the_camera_says_why_it_cannot_start(visit):
    page = visit("/pictures")
    page.evaluate("Object.defineProperty(window, 'isSecureContext', { value: false }).length")
    press(page, "Camera")
    expect(page.get_by_role("alert")).to_contain_text("only on an https:// address")


def test_a_frozen_frame_that_a_reload_cuts_short_is_reported(visit):
    page = visit("/pictures")
    press(page, "Camera")
    see_logits(page, 2)
    slow = SlowNetwork(page)
    press(page, "Freeze")
    until(page, lambda: slow.requests)
    slow.is_holding = False
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Your camera picture was cut short")


def test_on_the_static_site_the_browser_opens_a_photo(visit, site):
    sideways, turn = io.BytesIO(), Image.Exif()
    turn[0x0112] = 6  # as a phone stores an upright photo
    photo = Image.fromarray(np.pad(FRAMES[0], ((50, 50), (0, 0), (0, 0)))).resize((3000, 4000))
    photo.rotate(90, expand=True).save(sideways, "JPEG", exif=turn)
    page = visit("/pictures", on=site)
    upload(page, "notes.png", b"not a picture")
    expect(page.get_by_role("alert")).to_contain_text("this browser can open")
    upload(page, "photo.jpg", sideways.getvalue())
    expect(page.locator(".pictures .panels .picture")).to_contain_text("centre of your 3000×4000 picture")
    picture = saved_picture(page)
    assert the_sum(page)[2] == pytest.approx(plain_logit(picture), abs=1e-4)
    assert np.abs(picture.astype(int) - open_picture(sideways)).mean() < 2
