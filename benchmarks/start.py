"""From process start to a slider that can be dragged, and each page's first screen on a warm server."""

import time
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.servers import App, Minimal, chromium, pictures_in_use
from tests.browser.driving import go_to, settle

REPEATS = 7
SLIDER = "input[type=range], [role=slider]"
FIRST_SCREENS = {
    "Scores": ("/", ".board .verdict"),
    "Pictures": ("/pictures", ".flow .verdict"),
    "Training": ("/training", '.live.training[data-source="python"]'),
    "Accuracy": ("/accuracy", '.st-key-page-accuracy .live[data-source="python"]'),
    "Own classes": ("/classes", '.st-key-page-classes .live[data-source="python"]'),
    "Lesson": ("/lesson", ".st-key-page-lesson:has(.guide h1) .flow .verdict"),
}


def painted(page: Page, selector: str) -> None:
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector, timeout=60_000)
    page.evaluate("() => new Promise(requestAnimationFrame)")


def cold_start(browser: Browser, server: App) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        began = time.perf_counter()
        with server:
            page.goto(server.url, wait_until="commit")
            painted(page, SLIDER)
            return time.perf_counter() - began


def load(page: Page, address: str, selector: str) -> float:
    page.goto("about:blank")
    began = time.perf_counter()
    page.goto(address, wait_until="commit")
    painted(page, selector)
    return time.perf_counter() - began


def first_and_repeat_loads(browser: Browser, address: str, selector: str) -> tuple[float, float]:
    """With an empty browser cache, and with a full one."""
    pairs = []
    for _ in range(REPEATS):
        with browser.new_context() as context:
            page = context.new_page()
            pairs.append((load(page, address, selector), load(page, address, selector)))
    return median(first for first, _ in pairs), median(again for _, again in pairs)


def from_the_menu(browser: Browser, site: str, title: str, selector: str) -> float:
    seconds = []
    for _ in range(3):
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(site + ("/accuracy" if title == "Scores" else "/"))
            settle(page)
            began = time.perf_counter()
            page.get_by_test_id("stTopNavLink").filter(has_text=title).first.dispatch_event("click")
            painted(page, selector)
            seconds.append(time.perf_counter() - began)
    return median(seconds)


def changed_setting(browser: Browser, site: str) -> float:
    """A new seed is a run that nobody has asked for yet."""
    page, seconds = browser.new_page(), []
    page.goto(site)
    settle(page)
    go_to(page, "Training")
    for seed in range(1, REPEATS + 1):
        page.get_by_label("seed", exact=False).first.fill(str(seed))
        began = time.perf_counter()
        page.keyboard.press("Enter")
        page.wait_for_function("seed => location.search.includes(`seed=${seed}`)", arg=seed)
        painted(page, FIRST_SCREENS["Training"][1])
        seconds.append(time.perf_counter() - began)
    return median(seconds)


def main() -> None:
    with chromium() as browser:
        starts = [(cold_start(browser, Minimal()), cold_start(browser, App())) for _ in range(REPEATS)]
        baseline, app = median(pair[0] for pair in starts), median(pair[1] for pair in starts)
        print(f"Process start to a slider: {app:.2f} s, minimal app {baseline:.2f} s")
        print(f"  ratio {app / baseline:.2f} (at most 1.25); medians of {REPEATS}")

        print(f"First screen on a warm server, in seconds (at most 1), with {pictures_in_use()}")
        print(f"  {'':12}{'new browser':>12}{'reload':>8}{'from the menu':>15}")
        with Minimal() as server:
            first, again = first_and_repeat_loads(browser, server.url, SLIDER)
            print(f"  {'minimal app':12}{first:12.2f}{again:8.2f}")
        with App() as server:
            for title, (path, selector) in FIRST_SCREENS.items():
                first, again = first_and_repeat_loads(browser, server.url + path, selector)
                from_menu = from_the_menu(browser, server.url, title, selector)
                print(f"  {title:12}{first:12.2f}{again:8.2f}{from_menu:15.2f}")
            seconds = changed_setting(browser, server.url)
            print(f"A changed training setting to its curves: {seconds:.2f} s (at most 1)")


if __name__ == "__main__":
    main()
