# ruff: noqa: F811 (fixtures are imported, then named as arguments)
import json
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from explainer.cli import main
from explainer.models.shipped import pixel_model_path
from explainer.wording import fixed
from tests.browser.driving import Server, go_to, settle
from tests.network import network_dir  # noqa: F401
from tests.picture_files import encoded, sketch_file, zipped

CAMERAS_ON = "window.cameras?.filter((stream) => stream.active).length ?? 0"
WATCH_CAMERAS = """() => {
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.cameras = [];
  navigator.mediaDevices.getUserMedia = async (wish) => {
    window.cameras.push(await open(wish));
    return window.cameras.at(-1);
  };
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def payloads(files):
    return [
        {"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()
    ]


def drop(page, view, files):
    chooser = page.locator(f".st-key-classes-{view}-files input").element_handle()
    chooser.set_input_files(payloads(files))
    page.wait_for_function("(chooser) => !chooser.isConnected", arg=chooser, timeout=90_000)
    settle(page)


def rename(page, index, name):
    page.get_by_label(f"Name of class {index}").fill(name)
    page.keyboard.press("Enter")
    settle(page)


def classes(page):
    names = [field.input_value() for field in page.locator(".classes-shelf .name").all()]
    counts = [int(text.split()[0]) for text in page.locator(".classes-shelf .count").all_inner_texts()]
    return dict(zip(names, counts, strict=True))


def result(page):
    return page.locator(".classes-trainer").get_by_role("status")


def linked_logits(page):
    link = page.get_by_role("link", name="Open these logits on Scores").get_attribute("href")
    return [float(logit) for logit in parse_qs(urlsplit(link).query)["logits"][0].split(",")]


def test_three_classes_one_from_the_camera_are_trained_and_followed_to_scores(visit, tmp_path, capsys):
    page = visit("/classes")
    page.evaluate(WATCH_CAMERAS)
    drop(page, "shelf", {"all.zip": zipped({f"all/pony/{n}.png": sketch_file("horse", n) for n in range(8)})})
    rename(page, 1, "cup")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload pictures for cup").click()
    chooser.value.set_files(payloads({f"{n}.png": sketch_file("mug", n) for n in range(8)}))
    expect(page.locator(".classes-shelf .count").nth(1)).to_have_text("8 pictures")
    press(page, "Add a class")
    rename(page, 2, "me")
    assert page.evaluate(CAMERAS_ON) == 0
    press(page, "Camera for me")
    for _ in range(4):
        press(page, "Take a picture")
    assert page.evaluate(CAMERAS_ON) == 1
    press(page, "Close camera")
    assert page.evaluate(CAMERAS_ON) == 0
    assert classes(page) == {"pony": 8, "cup": 8, "me": 4}

    press(page, "Train")
    expect(result(page)).to_contain_text("Too few to tell")
    press(page, "Camera for a picture to try")
    press(page, "Take a picture")
    expect(page.locator(".classes-trial").get_by_role("status")).to_contain_text("me with")

    (tmp_path / "new.png").write_bytes(sketch_file("mug", 50))
    drop(page, "trial", {"new.png": (tmp_path / "new.png").read_bytes()})
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save the model").click()
    assert main(["classify", str(tmp_path / "new.png"), "--model", str(saving.value.path()), "--json"]) == 0
    logits = json.loads(capsys.readouterr().out)[0]["logits"]
    assert linked_logits(page) == pytest.approx(logits, abs=1e-9)
    assert page.locator(".classes-trial .logit").all_inner_texts() == [f"≈ {fixed(each)}" for each in logits]

    shares = [text.strip() for text in page.locator(".classes-trial .share").all_inner_texts()]
    page.get_by_role("link", name="Open these logits on Scores").click()
    expect(page.get_by_role("slider", name="pony logit")).to_be_visible()
    settle(page)
    assert page.locator(".board .share").all_inner_texts() == shares
    assert page.evaluate(CAMERAS_ON) == 0
    go_to(page, "Own classes")
    assert classes(page) == {"pony": 8, "cup": 8, "me": 4} and linked_logits(page) == pytest.approx(logits)
    assert classes(visit("/classes")) == {"horse": 40, "human": 40, "mug": 40}


def test_one_click_trains_the_sketches_and_the_result_opens_on_accuracy(visit):
    page = visit("/classes")
    assert linked_logits(page) == [0, 0, 0]
    press(page, "Train")
    right = page.locator(".classes-trainer .judged .right").count()
    expect(result(page)).to_contain_text(f"{right} / 30 right")
    cards = page.locator(".st-key-classes-steps").bounding_box()
    assert cards["y"] + cards["height"] <= 720
    found = Axe().run(page, context=".st-key-classes-steps .live").response["violations"]
    assert not [each for each in found if each["impact"] in ("serious", "critical")]
    page.get_by_role("link", name="Open these results on Accuracy").click()
    expect(page.locator(".st-key-page-accuracy")).to_contain_text(f"{right} / 30")


def test_mistakes_lose_nothing_and_a_stale_model_says_so(visit):
    page = visit("/classes")
    press(page, "Train")
    logits, odd = linked_logits(page), "<img src=x> **b** [c](d)"
    rename(page, 0, odd)
    rename(page, 1, "MUG")
    expect(page.get_by_role("alert")).to_contain_text("already a class")
    drop(page, "shelf", {"bad.zip": b"?", "bad.png": b"?"})
    expect(page.get_by_role("alert")).to_contain_text("bad.zip is not a zip")
    expect(page.get_by_role("list", name="Left out")).to_contain_text("bad.png")
    drop(page, "trial", {"bad.png": b"?"})
    drop(page, "file", {"bad.safetensors": b"?"})
    expect(page.get_by_role("alert")).to_have_count(3)
    assert classes(page) == {odd: 40, "human": 40, "mug": 40} and linked_logits(page) == logits
    expect(page.locator(".classes-trial").get_by_role("rowheader").first).to_have_text(odd)
    expect(result(page)).not_to_contain_text("Out of date")

    press(page, "Remove the class mug")
    expect(result(page)).to_contain_text("Out of date")
    press(page, "Undo")
    expect(result(page)).not_to_contain_text("Out of date")

    drop(page, "file", {"saved.safetensors": pixel_model_path(10).read_bytes()})
    expect(page.locator(".classes-trial").get_by_role("rowheader")).to_have_text(["horse", "human"])
    press(page, "Train again")
    assert linked_logits(page) == logits


def test_clicking_and_leaving_during_a_long_upload_lose_nothing(visit):
    noise = np.random.default_rng(0).integers(0, 256, (300, 8, 8, 3), dtype=np.uint8)
    archive = zipped({f"{'ab'[n % 2]}/{n}.png": encoded(each) for n, each in enumerate(noise)})
    page = visit("/classes")
    page.locator(".st-key-classes-shelf-files input").set_input_files(payloads({"noise.zip": archive}))
    expect(page.get_by_text("Opening picture")).to_be_visible()
    page.get_by_role("button", name="Train", exact=True).click()
    page.wait_for_timeout(500)
    expect(page.get_by_role("alert")).to_have_count(0)
    go_to(page, "Scores")
    go_to(page, "Own classes")
    assert classes(page) == {"a": 150, "b": 150}
    expect(result(page)).to_contain_text("/ 74 right")


def test_a_name_typed_just_before_training_is_kept(visit):
    page = visit("/classes")
    page.get_by_label("Name of class 2").fill("cup")
    press(page, "Train")
    expect(page.locator(".classes-trainer .tested b")).to_have_text(["horse", "human", "cup"])


def test_features_are_offered_imported_and_trained_on(visit, network_dir, tmp_path):
    with Server(tmp_path / "fresh") as fresh:
        page = visit("/classes?inputs=features", on=fresh)
        expect(page.get_by_role("button", name="Download it (47 MB)")).to_be_visible()
        expect(page.get_by_role("button", name="Train", exact=True)).to_be_disabled()
        page.get_by_text("Or use a copy").click()
        page.get_by_role("textbox", name="The folder with").fill(str(tmp_path / "nowhere"))
        press(page, "Import")
        expect(page.get_by_role("alert")).to_contain_text("There is nothing at")

        remote = visit(
            "/classes?inputs=features", on=fresh, extra_http_headers={"X-Forwarded-For": "192.0.2.1"}
        )
        expect(remote.get_by_role("button", name="Download it")).to_be_visible()
        expect(remote.get_by_text("Or use a copy")).to_have_count(0)

        page.get_by_role("textbox", name="The folder with").fill(f'"{network_dir}"')
        press(page, "Import")
        expect(page.get_by_role("button", name="Download it")).to_have_count(0)
        press(page, "Train")
        expect(result(page)).to_contain_text("/ 30 right")
        expect(page.locator(".classes-trial").get_by_role("status")).to_contain_text("✓ horse")
