# ruff: noqa: F811 (fixtures are imported, then named as arguments)
import io
import json
from mimetypes import guess_type
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from explainer.cli import main
from explainer.models.shipped import pixel_model_path
from explainer.number_format import fixed
from explainer.pictures.opening import open_picture
from explainer.pictures.preparing import prepare
from explainer.pictures.sketches import draw_sketch
from tests.browser.driving import Server, SlowNetwork, go_to, open_tab, settle
from tests.network import network_dir  # noqa: F401
from tests.picture_files import encoded, sketch_file, zipped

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


def content_of(picture):
    return bytes(picture.evaluate("async ({ src }) => [...await (await fetch(src)).bytes()]"))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()
    settle(page)


def upload(page, name, files):
    with page.expect_file_chooser() as chooser:
        button(page, name).click()
    chooser.value.set_files(
        [{"name": each, "mimeType": guess_type(each)[0] or "", "buffer": files[each]} for each in files]
    )


def rename(page, number, name):
    page.get_by_label(f"Name of class {number}").fill(name)
    page.keyboard.press("Enter")
    settle(page)


def classes(page):
    rows = page.locator(".class-list > li").all()
    counts = ["".join(filter(str.isdigit, "".join(row.locator(".count").all_inner_texts()))) for row in rows]
    return {
        row.locator(".name").input_value(): int(count or 0) for row, count in zip(rows, counts, strict=True)
    }


def verdict(page):
    return page.locator(".classes").get_by_role("status")


def linked_logits(page):
    link = page.get_by_role("link", name="Open these logits on Scores").get_attribute("href")
    return [float(logit) for logit in parse_qs(urlsplit(link).query)["logits"][0].split(",")]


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

    (tmp_path / "new.png").write_bytes(sketch_file("mug", 50))
    upload(page, "Try a file", {"new.png": (tmp_path / "new.png").read_bytes()})
    expect(page.get_by_alt_text("your picture")).to_be_visible()
    open_tab(page, "Save and load")
    with page.expect_download() as saving:
        press(page, "Save the model")
    assert main(["classify", str(tmp_path / "new.png"), "--model", str(saving.value.path()), "--json"]) == 0
    logits = json.loads(capsys.readouterr().out)[0]["logits"]
    assert page.locator(".classes .logit").all_inner_texts() == [fixed(each) for each in logits]

    page.get_by_role("link", name="Open these logits on Scores").click()
    expect(page.get_by_role("slider", name="pony logit")).to_be_visible()
    for come_back in page.go_back, page.reload:
        come_back()
        settle(page)
        assert classes(page) == {"pony": 8, "cup": 8, "me": 10}
        assert linked_logits(page) == pytest.approx(logits, abs=1e-9)
    assert classes(visit("/classes")) == SKETCHES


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
    expect(page.get_by_role("dialog")).to_contain_text("39 pictures")
    press(page, "Close")
    undo_restores_all()
    button(page, "Start empty").dblclick()
    undo_restores_all()

    open_tab(page, "Save and load")
    upload(page, "Load a model", {"saved.safetensors": pixel_model_path(10).read_bytes()})
    expect(page.locator(".classes").get_by_role("rowheader")).to_have_text(["horse", "human"])
    go_to(page, "Scores")
    page.go_back()
    expect(button(page, "Loaded model")).to_have_attribute("aria-pressed", "true")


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
    frozen = page.get_by_alt_text("your picture")
    (tmp_path / "frame").write_bytes(content_of(frozen))
    open_tab(page, "Save and load")
    with page.expect_download() as saving:
        press(page, "Save the model")
    assert main(["classify", str(tmp_path / "frame"), "--model", str(saving.value.path()), "--json"]) == 0
    assert linked_logits(page) == pytest.approx(json.loads(capsys.readouterr().out)[0]["logits"], abs=1e-9)
    assert page.evaluate(CAMERAS_ON) == 0


def test_a_phone_photo_is_shrunk_before_it_travels_to_what_python_would_keep(visit):
    upright = Image.fromarray(draw_sketch("horse", 0)).resize((1500, 2000))
    grainy = np.asarray(upright.rotate(90, expand=True)) + np.random.default_rng(0).normal(
        0, 8, (1500, 2000, 1)
    )
    exif = Image.Exif()
    exif[0x0112] = 6  # it lies on its side
    photo = encoded(grainy.clip(0, 255).astype(np.uint8), "JPEG", exif=exif, quality=95)
    page = visit("/classes")
    network = SlowNetwork(page)
    with page.expect_request("**/ui/answer") as asking:
        upload(page, "Upload pictures for horse", {"photo.jpg": photo})
    network.deliver()
    assert asking.value.sizes()["requestBodySize"] < 100_000 < len(photo) / 10
    files = photo, content_of(page.locator(".strip img"))
    by_python, by_browser = prepare([open_picture(io.BytesIO(file)) for file in files], 10)
    assert 127.5 * np.abs(by_python - by_browser).mean() < 1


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
