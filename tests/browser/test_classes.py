# ruff: noqa: F811 (fixtures are imported, then named as arguments)
import io

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from explainer.models.shipped import pixel_model_path
from explainer.number_format import fixed
from explainer.pictures.opening import open_picture
from explainer.pictures.preparing import prepare
from explainer.pictures.sketches import draw_sketch
from tests.browser.driving import Server, SlowNetwork, go_to, open_tab, settle
from tests.browser.own_classes import (
    STAGED_CAMERA,
    button,
    classes,
    classified,
    content_of,
    linked_logits,
    press,
    rename,
    saved_model,
    upload,
    verdict,
)
from tests.network import network_dir  # noqa: F401
from tests.picture_files import encoded, sketch_file, zipped

SHOW_AND_WAIT = """async (scene) => {
  showToCamera(scene);
  const video = document.querySelector(".booth video");
  for (let count = 0; count < 4; count++)
    await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
}"""
SKETCHES = {"horse": 40, "human": 40, "mug": 40}
CAMERAS_ON = "window.cameras.filter((stream) => stream.active).length"
WATCH_CAMERAS = """() => {
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.cameras = [];
  navigator.mediaDevices.getUserMedia = async (wish) => {
    window.cameras.push(await open(wish));
    return window.cameras.at(-1);
  };
}"""


@pytest.mark.on_both_hosts
def test_three_classes_one_from_the_camera_are_trained_kept_and_followed_to_scores(visit, tmp_path, capsys):
    page = visit("/classes")
    page.evaluate(WATCH_CAMERAS)
    ponies = zipped({f"{('train', 'test')[n % 2]}/pony/{n}.png": sketch_file("horse", n) for n in range(8)})
    upload(page, "Upload pictures for horse", {"all.zip": ponies})
    expect(page.get_by_text("Added 8 pictures in place of the sketches")).to_be_visible()
    rename(page, 2, "cup")
    upload(page, "Upload pictures for cup", {f"{n}.png": sketch_file("mug", n) for n in range(8)})
    expect(page.get_by_text("Added 8 pictures.")).to_be_visible()
    press(page, "Add a class")
    rename(page, 3, "me")
    press(page, "Camera for me")
    press(page, "Take 10")
    expect(page.get_by_text("Added 10 pictures.")).to_be_visible()
    assert page.evaluate(CAMERAS_ON) == 1
    press(page, "Close camera")
    assert page.evaluate(CAMERAS_ON) == 0
    press(page, "Train")
    expect(verdict(page)).to_contain_text("/ 4 =")  # the one burst is not tested against itself
    expect(verdict(page)).to_contain_text("“me” was never tested")

    upload(page, "Try a file", {"new.png": sketch_file("mug", 50)})
    expect(page.get_by_alt_text("your picture")).to_be_visible()
    logits = classified(sketch_file("mug", 50), saved_model(page), tmp_path, capsys)
    assert page.locator(".classes .logit").all_inner_texts() == [fixed(each) for each in logits]

    page.get_by_role("link", name="Open these logits on Scores").click()
    expect(page.get_by_role("slider", name="pony logit")).to_be_visible()
    for come_back in page.go_back, page.reload:
        come_back()
        settle(page)
        assert classes(page) == {"pony": 8, "cup": 8, "me": 10}
        assert linked_logits(page) == pytest.approx(logits, abs=1e-9)
    assert classes(visit("/classes")) == SKETCHES


@pytest.mark.on_both_hosts
@pytest.mark.parametrize(("width", "height"), [(1280, 720), (390, 664)])
def test_one_click_trains_the_sketches_in_view_and_the_result_opens_on_accuracy(visit, width, height):
    page = visit("/classes", viewport={"width": width, "height": height})
    press(page, "Train")
    assert page.evaluate("scrollY") == 0
    for part in button(page, "Train"), verdict(page), *page.locator(".cards").all()[: width > height]:
        expect(part).to_be_in_viewport(ratio=1)
    tested = open_tab(page, "Test pictures")
    score = f"{tested.locator('.sign.right').count()} / 30"
    expect(verdict(page)).to_contain_text(score)
    found = Axe().run(page, context=".host-stage").response["violations"]
    assert not [each for each in found if each["impact"] in ("serious", "critical")]
    tested.get_by_role("link", name="Open these results on Accuracy").click()
    expect(page.locator('[data-page="accuracy"]')).to_contain_text(score)


@pytest.mark.on_both_hosts
def test_slips_lose_nothing_and_a_stale_model_says_so(visit):
    page = visit("/classes")
    odd = "<img src=x> **b** [c](d)"
    page.get_by_label("Name of class 1").fill(odd)
    press(page, "Train")
    logits = linked_logits(page)
    expect(page.locator(".classes").get_by_role("rowheader").first).to_have_text(odd)
    rename(page, 2, "MUG")
    expect(page.get_by_role("alert")).to_contain_text("already a class")
    upload(page, "Upload pictures for human", {"bad.zip": b"?", "bad.png": b"?"})
    expect(page.get_by_role("list", name="Left out").get_by_role("listitem")).to_have_count(2)

    def undo_restores_all():
        settle(page)
        press(page, "Undo")
        assert classes(page) == {odd: 40, "human": 40, "mug": 40} and linked_logits(page) == logits
        expect(verdict(page)).to_contain_text("/ 30")

    button(page, "Remove the class human").dblclick()
    expect(verdict(page)).to_contain_text("Out of date")
    undo_restores_all()
    button(page, "40 pictures").first.click()
    button(page, "Remove horse sketch 40").dblclick()
    expect(page.locator(".gallery img")).to_have_count(39)
    undo_restores_all()
    button(page, "Start empty").dblclick()
    undo_restores_all()

    open_tab(page, "Save and load")
    upload(page, "Load a model", {"saved.safetensors": pixel_model_path(10).read_bytes()})
    expect(page.locator(".classes").get_by_role("rowheader")).to_have_text(["horse", "human"])
    go_to(page, "Scores")
    page.go_back()
    expect(button(page, "Loaded model")).to_have_attribute("aria-pressed", "true")


@pytest.mark.on_both_hosts
def test_the_answer_follows_the_camera_and_only_a_frozen_frame_is_kept(visit, tmp_path, capsys):
    page = visit("/classes")
    page.evaluate(WATCH_CAMERAS)
    press(page, "Train")
    still = linked_logits(page)
    button(page, "Try the camera").click()
    expect(page.locator(".classes .answer")).to_contain_text("It must pick")
    logit = page.locator(".classes .logit").first
    for _ in range(3):
        expect(logit).not_to_have_text(logit.inner_text())
    expect(page.locator(".classes small.sum").first).to_be_hidden()
    press(page, "Close camera")
    assert linked_logits(page) == still and page.evaluate(CAMERAS_ON) == 0

    button(page, "Try the camera").click()
    button(page, "Freeze").click()
    frozen = content_of(page.get_by_alt_text("your picture"))
    logits = classified(frozen, saved_model(page), tmp_path, capsys)
    assert linked_logits(page) == pytest.approx(logits, abs=1e-9)
    assert page.evaluate(CAMERAS_ON) == 0


@pytest.mark.on_both_hosts
def test_a_phone_photo_is_shrunk_by_the_browser_to_what_pillow_would_keep(visit):
    upright = Image.fromarray(draw_sketch("horse", 0)).resize((1500, 2000))
    grainy = np.asarray(upright.rotate(90, expand=True)) + np.random.default_rng(0).normal(
        0, 8, (1500, 2000, 1)
    )
    exif = Image.Exif()
    exif[0x0112] = 6  # it lies on its side
    photo = encoded(grainy.clip(0, 255).astype(np.uint8), "JPEG", exif=exif, quality=95)
    page = visit("/classes")
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    upload(page, "Upload pictures for horse", {"photo.jpg": photo})
    expect(page.get_by_text("Added 1 picture")).to_be_visible()
    assert sum(each.sizes()["requestBodySize"] for each in requests) < 100_000 < len(photo) / 10
    files = photo, content_of(page.locator(".strip img"))
    by_python, by_browser = prepare([open_picture(io.BytesIO(file)) for file in files], 10)
    assert 127.5 * np.abs(by_python - by_browser).mean() < 1


@pytest.mark.on_both_hosts
def test_the_camera_s_guide_counts_scenes_until_the_class_can_be_tested(visit):
    page = visit("/classes")
    page.evaluate(STAGED_CAMERA)
    upload(page, "Upload pictures for horse", {f"{n}.png": sketch_file("horse", n) for n in range(4)})
    expect(page.get_by_text("Added 4 pictures")).to_be_visible()
    rename(page, 2, "tiles")
    press(page, "Camera for tiles")
    guide = page.locator(".guide")
    expect(guide).to_contain_text("Take 4 different scenes")
    for minute, (scene, advice) in enumerate(
        [
            (0, "3 more scenes"),
            (0.0003, "too like"),
            (1, "another background"),
            (2, "1 more scene"),
            (3, "enough"),
        ]
    ):
        page.evaluate("(minute) => { Date.now = () => 1e12 + 60_000 * minute; }", minute)
        page.evaluate(SHOW_AND_WAIT, scene)
        press(page, "Take 1")
        expect(guide).to_contain_text(advice)
    press(page, "Train")
    expect(verdict(page)).to_contain_text("/ 2 =")
    expect(verdict(page)).not_to_contain_text("never tested")
    expect(verdict(page)).to_contain_text("“mug” was left out")


@pytest.mark.on_both_hosts
def test_removing_all_says_so_and_looking_around_leaves_undo_and_redo_alone(visit):
    page = visit("/classes")
    files = {f"{kind}/{n}.png": sketch_file(kind, n) for kind in ("horse", "mug") for n in range(8)}
    upload(page, "Upload pictures for horse", {"all.zip": zipped(files)})
    expect(page.get_by_text("Added 16 pictures")).to_be_visible()
    press(page, "Train")
    press(page, "Remove my 16 pictures")
    expect(page.get_by_text("Removed 16 pictures")).to_be_visible()
    press(page, "Undo")
    press(page, "Next picture")
    button(page, "8 pictures").last.click()
    settle(page)
    page.reload()
    expect(page.get_by_role("group", name="All the pictures of mug").get_by_role("img")).to_have_count(8)
    expect(verdict(page)).to_contain_text("/ 4 =")
    press(page, "Redo")
    assert classes(page) == SKETCHES


def test_on_a_phone_train_stays_on_the_first_screen_beside_a_refusal(visit):
    page = visit("/classes", viewport={"width": 390, "height": 664})
    upload(page, "Upload pictures for horse", {"pets.zip": zipped({"cat.png": sketch_file("mug", 0)})})
    for part in page.get_by_role("list", name="Left out"), button(page, "Train"), verdict(page):
        expect(part).to_be_in_viewport(ratio=1)
    press(page, "Learned features")
    expect(button(page, "Download it (47 MB)")).to_be_in_viewport(ratio=1)
    button(page, "Download it (47 MB)").click(trial=True)  # nothing covers it


@pytest.mark.on_both_hosts
def test_the_enter_that_confirms_a_japanese_word_does_not_end_the_name(visit):
    page = visit("/classes")
    name = page.get_by_label("Name of class 1")
    name.fill("")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "くろ", "selectionStart": 2, "selectionEnd": 2})
    keyboard.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    keyboard.send("Input.insertText", {"text": "黒"})
    page.keyboard.insert_text("猫")
    page.keyboard.press("Enter")
    settle(page)
    assert "黒猫" in classes(page)


@pytest.mark.on_both_hosts
def test_an_import_of_several_batches_carries_on_through_clicks_and_is_one_step(visit):
    noise = np.random.default_rng(0).integers(0, 256, (250, 8, 8, 3), dtype=np.uint8)
    page = visit("/classes")
    network = SlowNetwork(page)
    upload(page, "Upload pictures for horse", {f"{n}.png": encoded(each) for n, each in enumerate(noise)})
    expect(page.get_by_role("progressbar", name="Adding: 0 of 250")).to_be_visible()
    page.get_by_role("tab", name="How it is trained").click()
    page.get_by_role("link", name="Scores", exact=True).click()
    network.deliver()
    go_to(page, "Own classes")
    expect(page.get_by_text("Added 250 pictures")).to_be_visible()
    assert classes(page) == {"horse": 250, "human": 0, "mug": 0}
    press(page, "Undo")
    assert classes(page) == SKETCHES

    upload(page, "Upload pictures for horse", {f"{n}.png": b"?" for n in range(2001)})
    expect(page.get_by_role("alert")).to_contain_text("there is room for 2,000")


def test_features_are_offered_imported_and_trained_on(visit, network_dir, tmp_path):
    with Server(tmp_path / "fresh") as fresh:
        page = visit("/classes?inputs=features", on=fresh)
        expect(button(page, "Download it (47 MB)")).to_be_visible()
        press(page, "Train")  # the sketches' features come with the app
        expect(verdict(page)).to_contain_text("/ 30 =")
        expect(page.get_by_text("Trying a picture needs the network.")).to_be_visible()
        page.get_by_role("textbox", name="Or use a copy").fill(str(tmp_path / "nowhere"))
        press(page, "Import")
        expect(page.get_by_role("alert")).to_contain_text("There is nothing at")

        page.get_by_role("textbox", name="Or use a copy").fill(f'"{network_dir}"')
        press(page, "Import")
        expect(page.locator(".classes .answer")).to_contain_text("✓")


def test_a_reload_while_photos_are_shrunk_is_asked_about_and_then_explained(visit):
    page, asked = visit("/classes"), []
    page.on("dialog", lambda dialog: asked.append(dialog.type) or dialog.accept())
    page.evaluate("() => { window.createImageBitmap = () => new Promise(() => {}); }")  # a very slow phone
    upload(page, "Upload pictures for horse", {f"{n}.jpg": bytes(300_000) for n in range(3)})
    expect(page.get_by_text("Shrinking: 0 of 3")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Your upload of 3 files was cut short")).to_be_visible()
    assert asked == ["beforeunload"]
