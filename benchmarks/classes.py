"""Own classes on both hosts: training, the live camera, the page's longest stall and the memory it takes."""

import io
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil
from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.camera import CAMERA
from benchmarks.servers import App
from explainer.downloads import network
from explainer.pictures.sketches import KINDS, draw_sketch
from tests.browser.driving import Server, find_browser, settle
from tests.browser.own_classes import button, press
from tests.picture_files import zipped
from tests.site.serving import FileServer

PICTURES = 300
SECONDS = 4
WATCH_STALLS = """() => {
  window.stalls = [0];
  new PerformanceObserver((list) => stalls.push(...list.getEntries().map((each) => each.duration)))
    .observe({ type: "longtask" });
}"""
# From the press to the frame that shows the new score.
TRAIN = """async () => {
  const start = performance.now();
  document.querySelector(".train").click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(".classes .verdict .fraction"));
  return (performance.now() - start) / 1000;
}"""
COUNT_ANSWERS = """async (seconds) => {
  let answers = 0;
  const table = document.querySelector(".classes tbody");
  new MutationObserver(() => answers++).observe(table, { subtree: true, attributes: true });
  await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  return answers / seconds;
}"""


def jpeg(kind: str, seed: int) -> bytes:
    file = io.BytesIO()
    Image.fromarray(draw_sketch(kind, seed)).resize((640, 640)).save(file, "JPEG")
    return file.getvalue()


class PeakMemory(threading.Thread):
    """The most that the browser's largest tab takes with its workers, without what tabs share. For Linux."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.megabytes = 0.0
        self.start()

    def run(self) -> None:
        while True:
            # Looking for the tabs is slow, and the highest peaks last only a tenth of a second.
            tabs = [each for each in psutil.Process().children(recursive=True) if is_a_tab(each)]
            for _ in range(40):
                for tab in tabs:
                    with suppress(psutil.Error):
                        memory = tab.memory_info()
                        self.megabytes = max(self.megabytes, (memory.rss - memory.shared) / 1e6)
                time.sleep(0.025)


def is_a_tab(process: psutil.Process) -> bool:
    try:
        return "--type=renderer" in " ".join(process.cmdline())
    except psutil.Error:  # it has ended
        return False


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def until_ready(page: Page) -> None:
    """Until the background has been quiet for half a second."""
    idle = "() => !Number(document.querySelector('.host-stage').dataset.asking)"
    quiet = 0
    while quiet < 5:
        page.wait_for_timeout(100)
        quiet = (
            quiet + 1
            if page.evaluate(idle) and page.locator(".finding, .offer p").filter(visible=True).count() == 0
            else 0
        )


def measure(page: Page, archive: bytes, folder: Path) -> None:
    def add(name: str, content: bytes, said: str) -> None:
        (folder / name).write_bytes(content)
        page.locator(".class-list input[type=file]").first.set_input_files(folder / name)
        expect(page.get_by_text(said)).to_be_visible(timeout=120_000)
        until_ready(page)

    until_ready(page)
    page.evaluate(WATCH_STALLS)
    taken = seconds(lambda: add("all.zip", archive, f"Added {PICTURES}"))
    print(f"  adding {PICTURES} pictures: {taken:.1f} s")
    for seed, (title, aim) in enumerate([("Pixels", 30), ("Learned features", 8)], start=2000):
        page.get_by_role("button", name=title).click()
        print(f"  {title}: ready in the background after {seconds(lambda: until_ready(page)):.1f} s")
        first = page.evaluate(TRAIN)
        add(f"{seed}.jpg", jpeg("horse", seed), "Added 1 picture.")
        print(f"    Train: {first:.2f} s, and after one more picture {page.evaluate(TRAIN):.2f} s (aim: 1)")
        button(page, "Try the camera").click()
        page.locator(".following").wait_for()
        print(f"    camera: {page.evaluate(COUNT_ANSWERS, SECONDS):.1f} answers a second (aim: {aim})")
        press(page, "Close camera")
    longest = max(page.evaluate("stalls"))
    print(f"  longest stall: {f'{longest:.0f}' if longest else 'under 50'} ms (aim: under 100)")


def on(name: str, server: Server | FileServer, archive: bytes, memory: PeakMemory) -> None:
    print(name, flush=True)
    memory.megabytes = 0
    with server, sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        page = playwright.chromium.launch(executable_path=find_browser(whole=True), args=CAMERA).new_page()
        page.goto(f"{server.url}/classes")
        settle(page)
        measure(page, archive, Path(folder))
    print(f"  the tab's peak memory: {memory.megabytes:.0f} MB (aim: 600)", flush=True)


def main() -> None:
    network.download()
    archive = zipped(
        {f"{kind}/{n}.jpg": jpeg(kind, 1000 + n) for kind in KINDS for n in range(PICTURES // len(KINDS))}
    )
    memory = PeakMemory()
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder) / "course" / "demo"
        subprocess.run([sys.executable, "-m", "explainer", "site", site], check=True, capture_output=True)
        hosts = {"site": FileServer(site), "app": App()}
        for name in sys.argv[1:] or hosts:
            on(f"On the {name}", hosts[name], archive, memory)


if __name__ == "__main__":
    main()
