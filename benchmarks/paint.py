"""Input to paint for every control that is dragged or hovered, beside a bare range input. Then Play."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Locator, Page

from benchmarks.inputs import photo, two_folders
from benchmarks.restore import add, new_visitor
from benchmarks.servers import App, chromium, pictures_in_use
from tests.browser.driving import go_to, point_on, settle
from tests.site.serving import FileServer

MOVES = 240
KEPT = 300  # own pictures in the browser's store, for the last row
HANDLE_PX = 100  # a control that is narrower is a handle, and is dragged this far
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
MUG = '[aria-label="mug logit"]'
PLANE = "/training?stage=plane"
# Each control's page and selector. Tracing is a hover, and the rest are dragged.
CONTROLS = {
    "a logit": ("/", MUG),
    "a logit, with loss": ("/?loss=1", MUG),
    "temperature": ("/?temperature=2", '[aria-label="Temperature"]'),
    "tracing a pixel": ("/pictures", ".pictures .frame"),
    "shift": ("/pictures?mirror=1", '[aria-label="shift right"]'),
    "brighten": ("/pictures?mirror=1", '[aria-label="brighten"]'),
    "the blank patch": ("/pictures?blank=0,0,100,100", ".pictures .handle"),
    "the plane's line": (PLANE, ".knob.middle"),
    "the plane's bias": (PLANE, '[aria-label="bias"]'),
    "the slope's point": ("/training?stage=slope", ".of-valley input"),
    "a picture, 2 units": ("/training?stage=hidden&units=2&hidden-steps=200", "[data-movable] .point.horse"),
    "epoch": ("/training?stage=run", '[aria-label="Epoch"]'),
    "threshold": ("/training?cell=horse-as-human", '[aria-label="Threshold"]'),
}

PLAYED = {
    "the plane": PLANE,
    "the slope": "/training?stage=slope&slope-rate=50",
    "2 hidden units": "/training?stage=hidden&units=2",
    "8 hidden units": "/training?stage=hidden&units=8",
}
# Presses Play, and gives the time of each frame until it stops.
FRAMES = """(button) => new Promise((done) => {
  const times = [];
  const note = (time) => {
    times.push(time);
    'playing' in button.dataset ? requestAnimationFrame(note) : done(times);
  };
  button.click();
  requestAnimationFrame(note);
})"""


def sweep(page: Page, control: Locator, is_hover: bool = False) -> list[float]:
    control.scroll_into_view_if_needed()
    start, end = np.array(point_on(control, 0.1)), np.array(point_on(control, 0.9))
    if end[0] - start[0] < HANDLE_PX:
        start = np.array(point_on(control, 0.5))
        end = start + HANDLE_PX
    page.mouse.move(*start)
    page.mouse.down()
    if is_hover:
        page.mouse.up()
    page.evaluate(RECORDER)
    # A hand does not move in step with the screen, so each move comes at a random moment of a frame.
    pauses = np.random.default_rng(0).uniform(0, FRAME_SECONDS, MOVES)
    for point, pause in zip(np.linspace(start, end, MOVES), pauses, strict=True):
        page.mouse.move(*point)
        time.sleep(FRAME_SECONDS + pause)
    delays = page.evaluate("delays")
    page.mouse.up()
    return delays


def report(name: str, delays: list[float], baseline: list[float]) -> None:
    middle, high = np.percentile(delays, [50, 95])
    print(f"  {name:20}{middle:8.1f}{high:8.1f}{high - np.percentile(baseline, 95):+8.1f}{len(delays):9}")


def report_playing(browser: Browser, host: str, url: str) -> None:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    print(f"Play, {host}\n  {'':20}{'frames a second':>16}{'p95 frame, ms':>16}")
    for name, path in PLAYED.items():
        page.goto(url + path)
        settle(page)
        gaps = np.diff(page.locator(".play").evaluate(FRAMES))
        print(f"  {name:20}{1000 / gaps.mean():16.1f}{np.percentile(gaps, 95):16.1f}")
    page.close()


def report_playing_on_the_site(browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder, "course", "site")
        subprocess.run([sys.executable, "-m", "explainer", "site", site], check=True, capture_output=True)
        with FileServer(site) as files:
            report_playing(browser, "on the static site", files.url)


def main() -> None:
    print(f"Input to paint in ms (p95 at most 2 above the bare input), {MOVES} moves, {pictures_in_use()}")
    print(f"  {'':20}{'median':>8}{'p95':>8}{'above':>8}{'redraws':>9}")
    with chromium() as browser, App() as server:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_content(BARE)
        baseline = sweep(page, page.locator("input"))
        report("bare range input", baseline, baseline)
        for name, (path, selector) in CONTROLS.items():
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(server.url + path)
            settle(page)
            page.wait_for_timeout(1000)
            report(name, sweep(page, page.locator(selector).first, name == "tracing a pixel"), baseline)
            page.close()
        page = new_visitor(browser, server)
        add(page, {"pictures.zip": two_folders([photo(seed) for seed in range(KEPT)])}, KEPT)
        go_to(page, "Scores")
        page.wait_for_timeout(1000)
        report(f"a logit, {KEPT} kept", sweep(page, page.locator(MUG)), baseline)
        page.close()
        report_playing(browser, "in the app", server.url)
        report_playing_on_the_site(browser)


if __name__ == "__main__":
    main()
