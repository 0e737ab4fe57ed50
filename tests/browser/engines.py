"""Firefox and WebKit as Debian ships them. Playwright drives only its own builds of those, so this does."""

import base64
import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.command import Command
from websockets.sync.client import connect

from tests.browser.driving import SETTLED, free_port

ENTER = "\ue007"
# The first element on screen that matches a selector and has these words as its name or its text.
FIND = """(selector, words) => [...document.querySelectorAll(selector)].find((each) =>
  each.getClientRects().length && !each.disabled
  && (!words || [each.getAttribute('aria-label'), each.textContent.trim()].includes(words)))"""
FIREFOX_SETTINGS = {
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
}


class Engine:
    """What a person does. A subclass supplies `_go`, `_evaluate`, `_act`, `reload` and `screenshot`."""

    def open(self, address):
        self._go("about:blank")
        self._go(address)
        self.settle()

    def run(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        return json.loads(self._evaluate(f"(async () => JSON.stringify((await {call}) ?? null))()"))

    def wait_for(self, function, *arguments):
        deadline = time.monotonic() + 120
        while not (result := self.run(function, *arguments)):
            assert time.monotonic() < deadline, f"{arguments} never came. The page says: {self.text('body')}"
            time.sleep(0.02)
        return result

    def settle(self):
        self.wait_for(SETTLED)

    def text(self, selector):
        return self.run("(selector) => document.querySelector(selector)?.textContent ?? ''", selector)

    def wait_for_text(self, selector, words):
        self.wait_for(
            "(selector, words) => document.querySelector(selector)?.textContent.includes(words)",
            selector,
            words,
        )

    def link(self):
        return self.run("() => (location.hash || location.search).slice(1)")

    def drag(self, selector, words, *fractions):
        """Presses at the first fraction of the element's width, and lets go at the last."""
        box_of = f"""(...which) => {{
          const element = ({FIND})(...which);
          element?.scrollIntoView({{ block: 'center', behavior: 'instant' }});
          return element?.getBoundingClientRect();
        }}"""
        box = self.wait_for(box_of, selector, words)
        y = round(box["y"] + box["height"] / 2)
        first, *later = [
            {"type": "pointerMove", "x": round(box["x"] + each * box["width"]), "y": y} for each in fractions
        ]
        moves = [first, {"type": "pointerDown", "button": 0}, *later, {"type": "pointerUp", "button": 0}]
        self._act(
            {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": moves}
        )
        self.settle()

    def click(self, words, selector="button"):
        self.drag(selector, words, 0.5)

    def fill(self, name, text):
        self.run(
            f"(name) => {{ const field = ({FIND})('input', name); field.focus(); field.select(); }}", name
        )
        keys = [{"type": way, "value": key} for key in text + ENTER for way in ("keyDown", "keyUp")]
        self._act({"type": "key", "id": "keyboard", "actions": keys})
        self.settle()

    def upload(self, selector, content):
        give = """(selector, encoded) => {
          const [input, files] = [document.querySelector(selector), new DataTransfer()];
          const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
          files.items.add(new File([bytes], 'photo.png', { type: 'image/png' }));
          input.files = files.files;
          input.dispatchEvent(new Event('change', { bubbles: true }));
        }"""
        self.run(give, selector, base64.b64encode(content).decode())


class WebKit(Engine):
    PROGRAMS = ("WebKitWebDriver", "Xvfb")

    @classmethod
    @contextmanager
    def started(cls, scratch):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
        options.add_argument("--automation")
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
        with _running(screen, stdout=subprocess.PIPE) as display:
            environment = os.environ | {"DISPLAY": f":{int(display.stdout.readline())}", "HOME": str(scratch)}
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                driver.set_window_size(1280, 800)
                yield cls(driver)

    def __init__(self, driver):
        self.driver = driver

    def _go(self, address):
        self.driver.get(address)

    def reload(self):
        self.driver.refresh()

    def _evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def _act(self, device):
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [device]})

    def screenshot(self):
        return self.driver.get_screenshot_as_png()


class Firefox(Engine):
    """Over WebDriver BiDi, which Firefox speaks itself: Debian has no geckodriver."""

    PROGRAMS = ("firefox-esr",)

    @classmethod
    @contextmanager
    def started(cls, scratch):
        settings = [f'user_pref("{name}", {json.dumps(value)});' for name, value in FIREFOX_SETTINGS.items()]
        (scratch / "user.js").write_text("\n".join(settings))
        port = free_port()
        command = ["firefox-esr", "--headless", "--profile", scratch, f"--remote-debugging-port={port}"]
        with _running(command, env=os.environ | {"HOME": str(scratch)}, stdout=subprocess.DEVNULL) as process:
            while not (scratch / "WebDriverBiDiServer.json").exists():
                assert process.poll() is None, "Firefox did not start"
                time.sleep(0.05)
            with connect(
                f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None, ping_interval=None
            ) as socket:
                yield cls(socket)

    def __init__(self, socket):
        self.socket, self.numbers = socket, count()
        self._send("session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}})
        self.tab = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self.tab, viewport={"width": 1280, "height": 720})

    def _send(self, method, **parameters):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": parameters}))
        reply = json.loads(self.socket.recv(timeout=180))
        assert reply["type"] == "success", reply
        return reply["result"]

    def _go(self, address):
        self._send("browsingContext.navigate", context=self.tab, url=address, wait="interactive")

    def reload(self):
        self._send("browsingContext.reload", context=self.tab, wait="interactive")

    def _evaluate(self, expression):
        ran = self._send(
            "script.evaluate", expression=expression, target={"context": self.tab}, awaitPromise=True
        )
        assert ran["type"] == "success", ran["exceptionDetails"]["text"]
        return ran["result"]["value"]

    def _act(self, device):
        self._send("input.performActions", context=self.tab, actions=[device])

    def screenshot(self):
        return base64.b64decode(self._send("browsingContext.captureScreenshot", context=self.tab)["data"])


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
