"""The static site with an empty cache, beside the app: links, known answers, Python's start and its size.

Name parts to run only those: `python -m benchmarks.site links known start webkit`.
"""

import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks.servers import App, chromium
from explainer.views.lesson.source import current_lesson
from explainer.views.training.stages import STAGES
from tests.browser.engines import WebKit

REPEATS = 3
BYTES_A_SECOND = 50e6 / 8
# No answer is recorded for these.
LINKS = (
    "?logits=1,2,3",
    "pictures?picture=sketches:test:9&right=4",
    "training?stage=plane&line=1,-2,0.5",
    "accuracy?class=cat&class=dog&row=1:0.2,0.8",
)
WATCH = """
window.stalls = [0];
new PerformanceObserver((list) => stalls.push(...list.getEntries().map((task) => task.duration)))
  .observe({ type: "longtask" });
window.drawn = [];
new MutationObserver((changes) => {
  if (changes.some(({ target }) => target.dataset.source === "python")) drawn.push(performance.now());
  if (window.pressesNext && drawn.length) {
    window.pressesNext = false;
    [...document.querySelectorAll("button")].find((each) => each.textContent === "Next").click();
  }
  if (document.documentElement.dataset.python) window.ready ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-source", "data-python"] });
"""
DRAWN_BY_NOW = """() => document.querySelector('.host-stage[data-source="python"]') && performance.now()"""


class Line(SimpleHTTPRequestHandler):
    """A server that does not compress. While it `is_slow`, all files share one line of 50 Mbit/s."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    is_slow, free_at, lock = False, 0.0, threading.Lock()
    sent: list[tuple[float, int]] = []  # noqa: RUF012 (when each piece went, and its size)

    def copyfile(self, source: Any, outputfile: Any) -> None:
        while piece := source.read(2**16):
            if Line.is_slow:
                with Line.lock:
                    due = Line.free_at = max(Line.free_at, time.time()) + len(piece) / BYTES_A_SECOND
                time.sleep(max(0, due - time.time()))
            outputfile.write(piece)
            Line.sent.append((time.time(), len(piece)))

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


class Files(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_: object) -> None:
        """A closed page drops its connections."""


@contextmanager
def first_visit(browser: Browser, address: str, presses_next: bool = False) -> Iterator[Page]:
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(f"window.pressesNext = {int(presses_next)}; {WATCH}")
        page.goto(address, wait_until="commit")
        yield page


def when(page: Page, moment: str) -> float:
    return page.wait_for_function(f"window.{moment}", polling=100, timeout=180_000).json_value() / 1000


def until_drawn(browser: Browser, address: str, presses_next: bool = False) -> float:
    with first_visit(browser, address, presses_next) as page:
        return when(page, f"drawn?.[{int(presses_next)}]")


def on_the_site(site: str, link: str) -> str:
    path, _, query = link.partition("?")
    return f"{site}/{path and path + '/'}#{query}"


def compare(
    browser: Browser, site: str, app: str, link: str, repeats: int, presses_next: bool = False
) -> float:
    addresses = on_the_site(site, link), f"{app}/{link}"
    pairs = [[until_drawn(browser, each, presses_next) for each in addresses] for _ in range(repeats)]
    static, served = (median(column) for column in zip(*pairs, strict=True))
    print(f"  {link}: {static:.2f} s; in the app {served:.2f} s; ratio {static / served:.2f}", flush=True)
    return static / served


def links(browser: Browser, site: str, app: str) -> None:
    print(f"Links with a state, on loopback (at most 2 times the app); medians of {REPEATS}")
    for link in LINKS:
        compare(browser, site, app, link, REPEATS)


def known(browser: Browser, site: str, app: str) -> None:
    steps = [f"lesson?at={step.id}" for step in current_lesson().steps]
    chosen = [
        *steps[::6],
        "?example=E",
        "accuracy?example=ties",
        *(f"training?stage={each}" for each in STAGES),
    ]
    print("Every sixth lesson step, examples and stages, on loopback (at most 0.4 times the app)")
    ratios = [compare(browser, site, app, link, 1) for link in chosen]
    print(f"  median ratio {median(ratios):.2f}, worst {max(ratios):.2f}")
    print("Opening a step and pressing Next at once (at most 0.4 times the app)")
    compare(browser, site, app, steps[1], REPEATS, presses_next=True)


def start(browser: Browser, site: str, app: str) -> None:
    Line.is_slow, visits = True, []
    for number in range(REPEATS):
        Line.sent.clear()
        with first_visit(browser, f"{site}/") as page:
            moments = when(page, "drawn?.[0]"), when(page, "ready")
            began = page.evaluate("performance.timeOrigin") / 1000
            sizes = [sum(size for at, size in Line.sent if at <= began + each) / 1e6 for each in moments]
            visits.append([*moments, *sizes, page.evaluate("Math.max(0, ...stalls.slice(2))")])
            if number == REPEATS - 1:
                page.wait_for_selector("html[data-offline]", timeout=180_000)
    Line.is_slow = False
    drawn, ready, first, python, stall = (median(column) for column in zip(*visits, strict=True))
    print(f"At 50 Mbit/s, from a server that does not compress; medians of {REPEATS}")
    print(f"  Scores can be dragged after {drawn:.2f} s and {first * 1000:.0f} kB")
    print(f"  Python is ready after {ready:.1f} s (at most 3) and {python:.1f} MB (at most 9)")
    print(f"  Longest stall while it loads: {stall:.0f} ms (at most 100)")
    print(f"  With every page kept for use offline: {sum(size for _, size in Line.sent) / 1e6:.1f} MB")


def webkit(browser: Browser, site: str, app: str) -> None:
    def seconds(address: str) -> float:
        with tempfile.TemporaryDirectory() as home, WebKit.started(Path(home)) as engine:
            engine.driver.get(address)
            return engine.wait_for(DRAWN_BY_NOW) / 1000

    pairs = [[seconds(on_the_site(site, LINKS[0])), seconds(f"{app}/{LINKS[0]}")] for _ in range(REPEATS)]
    static, served = (median(column) for column in zip(*pairs, strict=True))
    print(f"A link with a state in WebKit, on loopback (at most 2 times the app); medians of {REPEATS}")
    print(f"  {LINKS[0]}: {static:.2f} s; in the app {served:.2f} s; ratio {static / served:.2f}")


def main() -> None:
    parts = {part.__name__: part for part in (links, known, start, webkit)}
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, App() as app:
        command = [sys.executable, "-m", "explainer", "site", f"{folder}/site"]
        subprocess.run(command, check=True, capture_output=True)
        files = Files(("127.0.0.1", 0), partial(Line, directory=folder))
        threading.Thread(target=files.serve_forever, daemon=True).start()
        for link in (*LINKS, "lesson", "training?stage=run"):  # the app is timed once it is warm
            until_drawn(browser, f"{app.url}/{link}")
        for name in sys.argv[1:] or parts:
            parts[name](browser, f"http://127.0.0.1:{files.server_port}/site", app.url)


if __name__ == "__main__":
    main()
