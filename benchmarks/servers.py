"""The app and the minimal baseline, served on loopback, and a browser to open them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from explainer.paths import data_dir
from explainer.pictures.sets import default_set_name
from tests.browser.driving import Server, find_browser


class App(Server):
    def __init__(self) -> None:
        super().__init__(data_dir())


class Minimal(App):
    def command(self) -> list[str]:
        options = {
            "server.port": self.port,
            "server.address": "127.0.0.1",
            "server.headless": "true",
            "server.fileWatcherType": "none",
            "logger.level": "warning",
            "browser.gatherUsageStats": "false",
            # The same as the app's, so that the baseline is Streamlit at its best.
            "runner.postScriptGC": "false",
        }
        script = Path(__file__).parent / "minimal" / "slider.py"
        return [
            sys.executable,
            "-m",
            "streamlit",
            "run",
            str(script),
            *(f"--{k}={v}" for k, v in options.items()),
        ]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_browser(whole=True) or sys.exit("This needs Chromium.")
        )


def pictures_in_use() -> str:
    return "the real data set" if default_set_name() == "real" else "sketches (no data set here)"
