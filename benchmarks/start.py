"""From process start to a slider that can be dragged, and each page's first screen on a warm server."""

import time
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.servers import App, Minimal, chromium, pictures_in_use
from explainer.views.pages import MENU
from tests.browser.driving import NEXT_FRAME, await_answer

REPEATS = 5
SLIDER = "input[type=range], [role=slider]"
# Python's answer is on screen, with its pictures, under Streamlit's menu.
FIRST_SCREEN = '.stApp .host-stage[data-source="python"][data-page="{}"]'
IS_SHOWN = """(selector) => document.querySelector(selector) &&
  [...document.images].every((each) => each.complete || each.loading === "lazy")"""


def painted(page: Page, selector: str) -> None:
    page.wait_for_function(IS_SHOWN, arg=selector, timeout=60_000)
    page.evaluate(NEXT_FRAME)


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


def first_and_repeat_load(browser: Browser, address: str, selector: str) -> tuple[float, float]:
    """With an empty browser cache, and with a full one."""
    with browser.new_context() as context:
        page = context.new_page()
        return load(page, address, selector), load(page, address, selector)


def from_the_menu(browser: Browser, site: str, name: str) -> float:
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(site + ("/accuracy" if name == "scores" else "/"))
        await_answer(page)
        link = page.get_by_test_id("stTopNavLink").filter(has_text=MENU[name].title).last.element_handle()
        began = time.perf_counter()
        link.dispatch_event("click")
        painted(page, FIRST_SCREEN.format(name))
        return time.perf_counter() - began


def main() -> None:
    with chromium() as browser:
        starts = [(cold_start(browser, Minimal()), cold_start(browser, App())) for _ in range(REPEATS)]
        baseline, ours = median(pair[0] for pair in starts), median(pair[1] for pair in starts)
        print(f"Process start to a slider: {ours:.2f} s, one-slider app {baseline:.2f} s")
        print(f"  ratio {ours / baseline:.2f} (at most 1.25); medians of {REPEATS}")

        with Minimal() as minimal, App() as app:
            screens = {"one slider": (minimal.url, SLIDER)} | {
                name: (f"{app.url}/{entry.path}", FIRST_SCREEN.format(name)) for name, entry in MENU.items()
            }
            # The screens take turns, so that a busy moment falls on all alike.
            rounds = [
                [first_and_repeat_load(browser, *screen) for screen in screens.values()]
                for _ in range(REPEATS)
            ]
            loads = np.median(rounds, axis=0)
            print(f"First screen on a warm server, in seconds, with {pictures_in_use()}")
            print(f"  {'':12}{'empty cache':>12}{'ratio':>8}{'reload':>8}{'from the menu':>15}")
            for name, (first, again) in zip(screens, loads, strict=True):
                menu = f"{from_the_menu(browser, app.url, name):15.2f}" if name in MENU else ""
                print(f"  {name:12}{first:12.2f}{first / loads[0, 0]:8.2f}{again:8.2f}{menu}")


if __name__ == "__main__":
    main()
