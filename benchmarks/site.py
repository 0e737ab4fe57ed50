"""The static site with an empty cache, beside the app: first screen, Python's start, size and stalls."""

import gzip
import subprocess
import sys
import tempfile
import threading
import time
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.servers import App, chromium
from tests.browser.driving import go_to, settle

REPEATS = 5
BYTES_A_SECOND = 50e6 / 8
WATCH = """
window.stalls = [0];
new PerformanceObserver((list) => stalls.push(...list.getEntries().map((task) => task.duration)))
  .observe({ type: "longtask" });
new MutationObserver(() => {
  const slider = document.querySelector('.host-stage[data-source="python"] [type=range]');
  if (slider) window.draggable ??= performance.now();
  if (document.documentElement.dataset.python) window.ready ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-source", "data-python"] });
"""
SIZE_SO_FAR = """() => performance.getEntries()
  .filter((each) => each.responseEnd <= draggable)
  .reduce((sum, each) => sum + (each.decodedBodySize ?? 0), 0)"""


@cache
def compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class SlowLine(SimpleHTTPRequestHandler):
    """Compresses as web hosts do, and sends all files down one 50 Mbit/s line."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    line, sent = threading.Lock(), {}

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        content = self.sent[path] = compressed(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        for start in range(0, len(content), 2**16):
            piece = content[start : start + 2**16]
            with self.line:
                time.sleep(len(piece) / BYTES_A_SECOND)
            self.wfile.write(piece)

    def log_message(self, *_: object) -> None:
        pass


def first_visit(browser: Browser, address: str, is_throttled: bool = False) -> Page:
    page = browser.new_page()
    page.add_init_script(WATCH)
    if is_throttled:  # the site's own server does this, as the browser cannot slow down a worker
        line = {"offline": False, "latency": 0, "downloadThroughput": BYTES_A_SECOND, "uploadThroughput": -1}
        page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", line)
    page.goto(address)
    page.wait_for_function("window.draggable")
    return page


def times(browser: Browser, address: str, *moments: str, is_throttled: bool = False) -> list[float]:
    visits = []
    for _ in range(REPEATS):
        page = first_visit(browser, address, is_throttled)
        visits.append([page.wait_for_function(f"window.{moment}").json_value() / 1000 for moment in moments])
        page.close()
    return [median(column) for column in zip(*visits, strict=True)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        subprocess.run(
            [sys.executable, "-m", "explainer", "site", f"{folder}/site"], check=True, capture_output=True
        )
        for path in filter(Path.is_file, Path(folder).rglob("*")):
            compressed(path)
        files = ThreadingHTTPServer(("127.0.0.1", 0), partial(SlowLine, directory=folder))
        files.handle_error = lambda *_: None  # a closed page drops its connections
        threading.Thread(target=files.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{files.server_port}/site/"

        with App() as app:
            (on_loopback,) = times(browser, app.url, "draggable")
            (in_the_app,) = times(browser, app.url, "draggable", is_throttled=True)
        draggable, ready = times(browser, address, "draggable", "ready")
        print(f"Scores can be dragged after {draggable:.2f} s at 50 Mbit/s; in the app, {in_the_app:.2f} s")
        print(f"  ratio {draggable / in_the_app:.2f} (at most 0.25); medians of {REPEATS}")
        print(
            f"  against the app with no limit on its line, {on_loopback:.2f} s: {draggable / on_loopback:.2f}"
        )
        print(f"Python is ready after {ready:.1f} s at 50 Mbit/s (at most 6)")

        SlowLine.sent.clear()
        page = first_visit(browser, address)
        print(
            f"Loaded by the first drag, uncompressed: {page.evaluate(SIZE_SO_FAR) / 1e3:.0f} kB (at most 150)"
        )
        page.wait_for_selector("html[data-offline]", timeout=180_000)
        megabytes = sum(map(len, SlowLine.sent.values())) / 1e6
        print(f"All that Scores loads, with every page kept for offline: {megabytes:.1f} MB (under 15)")
        stall = page.evaluate("Math.max(0, ...stalls.splice(1))")
        print(f"Longest stall while Python loads: {stall:.0f} ms (at most 100)")
        go_to(page, "Training")
        began = time.perf_counter()
        page.get_by_role("button", name="Let it run").click()
        settle(page)
        stall = page.evaluate("Math.max(...stalls)")
        print(
            f"The first run takes {time.perf_counter() - began:.1f} s, with a longest stall of {stall:.0f} ms"
        )


if __name__ == "__main__":
    main()
