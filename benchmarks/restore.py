"""How long until a visitor's own pictures are back after a reload, and how long adding and training take.

Each reload is compared with one of the same page with no work. A restart's time begins once the port is open.
"""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.inputs import phone_photo, photo, two_folders
from benchmarks.servers import App, chromium
from tests.browser.driving import NEXT_FRAME, await_answer, settle

COUNTS = (300, 2_000)
PHONE_PHOTOS = 20
PATIENCE_MS = 600_000
PICTURES_ARE_SHOWN = """(count) => {
  const numbers = [...document.querySelectorAll(".class-list .count")].map((each) => each.textContent);
  const pictures = [...document.querySelectorAll(".class-list img")];
  const total = numbers.reduce((sum, text) => sum + Number(text.replace(/\\D/g, "")), 0);
  return document.querySelector(".class-list li") && total === count &&
    pictures.every((picture) => picture.complete);
}"""


def seconds_until_shown(page: Page, count: int, action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    page.wait_for_function(PICTURES_ARE_SHOWN, arg=count, timeout=PATIENCE_MS)
    return time.perf_counter() - start


def seconds_until_idle(page: Page, action: Callable[[], object] = lambda: None) -> float:
    """Once the pictures are shown, the page has Python decode them all, so that Train need not."""
    start = time.perf_counter()
    action()
    await_answer(page)
    return time.perf_counter() - start


def add(page: Page, files: dict[str, bytes], count: int) -> float:
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        chooser = page.locator(".class-list input[type=file]").first
        return seconds_until_shown(
            page, count, lambda: chooser.set_input_files(sorted(Path(folder).iterdir()))
        )


def list_opens(page: Page) -> float:
    start = time.perf_counter()
    page.locator(".class-list .count").first.click()
    page.wait_for_function("document.querySelector('.classes .gallery img')?.naturalWidth")
    page.evaluate(NEXT_FRAME)
    return time.perf_counter() - start


def reloads(page: Page, app: App, count: int) -> tuple[float, float]:
    """With a warm server, and with one that has just started and holds nothing."""
    settle(page)
    warm = seconds_until_shown(page, count, page.reload)
    await_answer(page)
    page.goto("about:blank")  # or the page would begin to come back by itself
    app.stop()
    app.start()
    return warm, seconds_until_shown(page, count, lambda: page.goto(f"{app.url}/classes"))


def new_visitor(browser: Browser, app: App) -> Page:
    page = browser.new_context().new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{app.url}/classes")
    page.get_by_role("button", name="Start empty").click()
    await_answer(page)
    return page


def main() -> None:
    with App() as app, chromium() as browser:
        page = new_visitor(browser, app)
        empty = reloads(page, app, 0)
        print(f"No pictures: back in {empty[0]:.1f} s, and in {empty[1]:.1f} s after a restart")
        photos = {f"{seed}.jpg": phone_photo(seed) for seed in range(PHONE_PHOTOS)}
        loose = add(page, photos, PHONE_PHOTOS) / PHONE_PHOTOS
        print(f"Adding phone photos of {len(photos['0.jpg']) / 1e6:.1f} MB: {1000 * loose:.0f} ms each")
        page.context.close()

        for count in COUNTS:
            page = new_visitor(browser, app)
            archive = two_folders([photo(seed) for seed in range(count)])
            adding = add(page, {"pictures.zip": archive}, count)
            await_answer(page)
            train = page.get_by_role("button", name="Train", exact=True)
            training = seconds_until_idle(page, train.click)
            print(f"{count:,} pictures, {len(archive) / 1e6:.0f} MB:")
            print(f"  added from a zip in {adding:.1f} s, and trained on in {training:.1f} s")
            print(f"  a class's list opens in {list_opens(page):.1f} s")
            times = zip(("a reload", "a restart"), reloads(page, app, count), empty, strict=True)
            for when, taken, baseline in times:
                print(f"  back {taken:.1f} s after {when}, {taken / baseline:.2f}× as long as with none")
            print(f"  ready to train {seconds_until_idle(page):.1f} s after that")
            page.context.close()


if __name__ == "__main__":
    main()
