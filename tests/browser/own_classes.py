"""Using Own classes as a person would."""

import json
from mimetypes import guess_type
from urllib.parse import parse_qs, urlsplit

from explainer.cli import main
from tests.browser.driving import open_tab, settle

# Makes the camera show one still picture at a time. `showToCamera(seed)` changes it.
STAGED_CAMERA = """() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 300, height: 300 });
  const context = canvas.getContext("2d");
  window.showToCamera = (seed) => {
    for (let at = 0; at < 36; at++) {
      context.fillStyle = `hsl(${(seed * 97 + at * at * (seed + 3) * 13) % 360} 70% 50%)`;
      context.fillRect(50 * (at % 6), 50 * Math.floor(at / 6), 50, 50);
    }
  };
  showToCamera(0);
  setInterval(() => context.drawImage(canvas, 0, 0), 50);
  navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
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
    link = urlsplit(page.get_by_role("link", name="Open these logits on Scores").get_attribute("href"))
    return [float(logit) for logit in parse_qs(link.query or link.fragment)["logits"][0].split(",")]


def saved_model(page):
    open_tab(page, "Save and load")
    with page.expect_download() as saving:
        press(page, "Save the model")
    return saving.value.path()


def classified(content, model, folder, capsys):
    """The logits that `explainer classify` gives a picture."""
    (folder / "picture").write_bytes(content)
    assert main(["classify", str(folder / "picture"), "--model", str(model), "--json"]) == 0
    return json.loads(capsys.readouterr().out)[0]["logits"]
