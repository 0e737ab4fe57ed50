"""Input to paint for every control that is dragged or hovered, beside a bare range input."""

import time

import numpy as np
from playwright.sync_api import Locator, Page

from benchmarks.servers import App, chromium, pictures_in_use
from tests.browser.driving import point_on, settle

MOVES = 240
FRAME_SECONDS = 1 / 60
BARE = (
    '<input type="range" step="any" style="width: 400px" oninput="out.textContent = value"><p id="out">0</p>'
)

# From the event's own time stamp to just after the frame that follows its change to the page.
RECORDER = """() => {
  window.delays = [];
  let changed = false;
  new MutationObserver(() => (changed = true))
    .observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  addEventListener('pointermove', (event) => {
    changed = false;
    requestAnimationFrame(() => {
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => changed && delays.push(performance.now() - event.timeStamp);
      afterPaint.port2.postMessage(null);
    });
  }, true);
}"""
CONTROLS = (
    ("a logit", "/", '[aria-label="mug logit"]', True),
    ("temperature", "/", '[aria-label="Temperature"]', True),
    ("tracing a pixel", "/pictures", ".flow .frame", False),
    ("shift", "/pictures", '[aria-label="shift right"]', True),
    ("brighten", "/pictures", '[aria-label="brighten"]', True),
    ("the blank patch", "/pictures?blank=0,0,100,100", ".flow .frame", True),
    ("epoch", "/training", '[aria-label="Epoch"]', True),
    ("threshold", "/training", '[aria-label="Threshold"]', True),
)


def sweep(page: Page, control: Locator, pressed: bool) -> str:
    start, end = np.array(point_on(control, 0.1)), np.array(point_on(control, 0.9))
    page.mouse.move(*start)
    if pressed:
        page.mouse.down()
    page.evaluate(RECORDER)
    # A hand does not move in step with the screen, so each move comes at a random moment of a frame.
    pauses = np.random.default_rng(0).uniform(0, FRAME_SECONDS, MOVES)
    for point, pause in zip(np.linspace(start, end, MOVES), pauses, strict=True):
        page.mouse.move(*point)
        time.sleep(FRAME_SECONDS + pause)
    delays = page.evaluate("delays")
    page.mouse.up()
    return f"{np.median(delays):8.1f}{np.percentile(delays, 95):8.1f}{len(delays):9}"


def main() -> None:
    print(f"Input to paint in ms (p95 at most 20), {MOVES} mouse moves, with {pictures_in_use()}")
    print(f"  {'':20}{'median':>8}{'p95':>8}{'redraws':>9}")
    with chromium() as browser, App() as server:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_content(BARE)
        print(f"  {'bare range input':20}{sweep(page, page.locator('input'), True)}")
        for name, path, selector, pressed in CONTROLS:
            page.goto(server.url + path)
            settle(page)
            page.wait_for_timeout(1000)
            print(f"  {name:20}{sweep(page, page.locator(selector).first, pressed)}")


if __name__ == "__main__":
    main()
