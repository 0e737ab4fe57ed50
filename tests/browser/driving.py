"""Running the real app, and using it as a person would."""

import os
import shutil
import socket
import subprocess
import sys
import time
from itertools import pairwise
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe

from explainer.views.pages import MENU

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
ANSWERED = """() => {
  const stage = document.querySelector('.host-stage[data-source="python"]');
  const path = location.pathname.split('/').filter(Boolean).at(-1);
  const wanted = PAGES.includes(path) ? path : 'scores';
  return stage?.dataset.page === wanted && !Number(stage.dataset.asking);
}""".replace("PAGES", str(list(MENU)))
SETTLED = f"() => ({ANSWERED})() && !document.querySelector('.host[data-storing]')"
NEXT_FRAME = "() => new Promise(requestAnimationFrame)"


def find_browser(whole=False):
    """The headless shell is a third quicker in tests, but has no settings and is not what people use."""
    names = (os.environ.get("EXPLAINER_BROWSER", ""), "" if whole else "chromium-headless-shell", *BROWSERS)
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """The `explainer` command on a free loopback port. `first` is Python to run in its process beforehand."""

    log = None

    def __init__(self, data_dir, *arguments, first=""):
        self.program = f"{first}\nimport explainer.__main__"
        self.data_dir, self.arguments, self.port = data_dir, arguments, free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self):
        return [sys.executable, "-c", self.program, "--no-browser", f"--port={self.port}", *self.arguments]

    def start(self):
        environment = {**os.environ, "EXPLAINER_DATA_DIR": str(self.data_dir)}
        self.process = subprocess.Popen(
            self.command(), env=environment, stdout=subprocess.DEVNULL, stderr=self.log
        )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.port), timeout=1).close()
                return self
            except OSError:
                time.sleep(0.02)
        self.stop()
        raise RuntimeError("The server did not start.")

    def stop(self, *_):
        self.process.kill()
        self.process.wait()

    __enter__, __exit__ = start, stop


class SlowNetwork:
    """Keeps back what a page asks of Python until `deliver`."""

    def __init__(self, page):
        self.page, self.requests, self.is_holding = page, [], True
        page.route(
            "**/ui/answer", lambda route: self.requests.append(route) if self.is_holding else route.fallback()
        )

    def deliver(self):
        self.is_holding = False
        while self.requests:
            self.requests.pop(0).fallback()
        settle(self.page)


class HeldPython:
    """Keeps back the static site's Python from a context's pages until `release`."""

    def __init__(self, context):
        self.requests, self.is_holding = [], True
        context.route(
            "**/wasm.bin", lambda route: self.requests.append(route) if self.is_holding else route.fallback()
        )

    def release(self):
        self.is_holding = False
        while self.requests:
            self.requests.pop(0).fallback()


def link_of(page):
    """The page's link, which the app keeps after the ? and the static site after the #."""
    address = urlsplit(page.url)
    return address.fragment or address.query


def settle(page):
    """Wait until Python has answered everything, and the page has drawn it and stored it."""
    page.wait_for_function(SETTLED, timeout=120_000)


def await_answer(page):
    """Wait only for what a visitor sees."""
    page.wait_for_function(ANSWERED, timeout=120_000)


def until(page, condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, "it never came about"
        page.wait_for_timeout(50)


def point_on(element, across, down=0.5):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, slider, start, end, watched, moves=40):
    """Drag between two fractions of a slider's width, and keep the button down.

    Returns, of the moves that changed the value, the fraction that redrew `watched` by the next frame.
    """
    slider.scroll_into_view_if_needed()
    page.mouse.move(*point_on(slider, start))
    page.mouse.down()
    seen = [(slider.input_value(), watched.inner_html())]
    for move in range(1, moves + 1):
        page.mouse.move(*point_on(slider, start + (end - start) * move / moves))
        page.evaluate(NEXT_FRAME)
        seen.append((slider.input_value(), watched.inner_html()))
    redrawn = [new[1] != old[1] for old, new in pairwise(seen) if new[0] != old[0]]
    assert len(redrawn) >= 5, "the drag hardly moved the slider"
    return sum(redrawn) / len(redrawn)


def go_to(page, title):
    if page.locator(".site-menu").is_visible():
        page.locator(".site-menu").click()
    page.get_by_role("link", name=title, exact=True).filter(visible=True).first.click()
    settle(page)


def open_tab(page, title):
    page.get_by_role("tab", name=title).click()
    settle(page)
    return page.get_by_role("tabpanel")


def touch(page, *points, release=True):
    """Put a finger down on the first point, and move it through the others."""
    screen = page.context.new_cdp_session(page)
    for at, (x, y) in enumerate(points):
        kind = "touchMove" if at else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        page.evaluate(NEXT_FRAME)
    if release:
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.evaluate(NEXT_FRAME)


def serious_violations(page):
    found = Axe().run(page, context=".host", options={"preload": False}).response["violations"]
    return [
        (each["id"], node["html"][:150], node["failureSummary"][:200])
        for each in found
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"][:3]
    ]
