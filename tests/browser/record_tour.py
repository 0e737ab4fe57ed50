"""Records docs/tour.webp for the README: `make screenshots`. With no downloads, it shows sketches."""

import io
import tempfile

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from explainer.paths import APP_FOLDER
from tests.browser.driving import Server, find_browser, go_to, point_on, settle

MOVING_MS, RESTING_MS = 70, 1100


def record(page):
    frames = []

    def shoot(duration):
        frames.append((Image.open(io.BytesIO(page.screenshot())).convert("RGB"), duration))

    def sweep(control, start, end):
        page.mouse.move(*point_on(control, start))
        page.mouse.down()
        for across in np.linspace(start, end, 14):
            page.mouse.move(*point_on(control, across))
            shoot(MOVING_MS)
        page.mouse.up()
        settle(page)
        shoot(RESTING_MS)

    def press(name):
        page.locator("button, label").filter(has_text=name, visible=True).first.click()
        settle(page)
        page.wait_for_function("document.getAnimations().every((each) => each.playState === 'finished')")
        shoot(RESTING_MS)

    shoot(RESTING_MS)
    sweep(page.get_by_role("slider", name="mug logit"), 0.445, 0.69)
    sweep(page.get_by_role("slider", name="mug logit"), 0.69, 0.86)
    press("Loss and step")
    for _ in range(2):
        press("Take a step")
    go_to(page, "Pictures")
    shoot(RESTING_MS)
    press("Slide a filter")
    sweep(page.get_by_role("slider", name="Move the picture"), 0.5, 0.17)
    go_to(page, "Training")
    shoot(RESTING_MS)
    for name in ["Take a step", "Take a step", "The slope", "Take a step", "Take a step", "A hidden layer"]:
        press(name)
    press("Add two hidden units")
    sweep(page.get_by_role("slider", name="Step"), 0.02, 0.3)
    sweep(page.get_by_role("slider", name="Step"), 0.3, 0.99)
    go_to(page, "Accuracy")
    shoot(2 * RESTING_MS)
    return frames


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty, Server(empty) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser(whole=True)).new_page()
        page.goto(server.url)
        settle(page)
        (first, *rest), durations = zip(*record(page), strict=True)
    first.save(
        APP_FOLDER / "docs" / "tour.webp",
        save_all=True,
        append_images=rest,
        duration=durations,
        loop=0,
        quality=70,
    )
