"""Several tabs do random things, and a simple model says what each must show.

Two rules hold throughout: whatever was kept and not forgotten can be opened again, and whatever was not kept
never reaches another visit. The host and the browser's store are real. The page is a toy that loads quickly.
"""

import json
import random
import threading
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from explainer.host import exchange
from explainer.host.scripts import host_settings, scripts_and_styles
from explainer.views.common.files import File
from explainer.views.common.page import ONLY_THE_VIEW, Page, PageState
from explainer.views.common.work import NO_WORK
from tests.browser.driving import settle, until

STEPS = 60
MOST_TABS = 3
NOT_KEPT = "work that was not kept has reached another visit"


@dataclass(frozen=True)
class Notes(PageState):
    """Each note is a file that holds its own name."""

    files: dict
    looks: int

    @classmethod
    def from_link(cls, link, work=NO_WORK):
        return cls(dict(work.files), link.integer("looks", 0, 0, 1000))

    def to_link(self):
        return {"looks": str(self.looks)}

    def to_files(self):
        return self.files

    def work_made(self):
        return sorted(file.content.decode() for file in self.files.values())


def edit(state, message):
    if message["do"] == "look":
        return replace(state, looks=state.looks + 1)
    name = message.get("name")
    return replace(state, files=state.files | {name: File(name.encode())} if name else {})


NOTES = Page(Notes, lambda state: {"notes": state.work_made()}, edit, undo_names={"look": ONLY_THE_VIEW})
FILES = {
    "": f"""<!doctype html><html><head><meta charset="utf-8"></head><body><script type="module">
      import {{ Visit }} from "./host/visit.js";
      addEventListener("pagehide", (event) => window.crashes && event.stopImmediatePropagation());
      window.visit = new Visit({json.dumps(host_settings(["scores", "lesson"]))}, {{
        site: location.origin + "/", links: "a.go", release() {{}},
        post: async (body) => (await fetch("/", {{ method: "POST", body }})).body,
      }});
      document.body.append(visit.element);
      visit.arrive("scores");
    </script>""".encode(),
    "views/scores/view.js": b"export const mount = (root) => ({ notes }) => { window.notes = notes; };",
    "views/scores/view.css": b"",
}
TYPES = {"": "text/html", "js": "text/javascript", "css": "text/css"}
IN_STORE = """async (argument) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const database = await done(indexedDB.open("logits-to-labels.records"));
  const both = database.transaction(["records", "files"], "readwrite");
  const [records, files] = [both.objectStore("records"), both.objectStore("files")];
  %s
}"""
STORED_TEXT = IN_STORE % "return (await done(files.getAll())).map((file) => new TextDecoder().decode(file));"
# Every state that a new tab could reach, in the record that opens and in those that My work lists.
OFFERED = """async () => {
  const { keptInOrder, otherWork } = await import("./host/records.js");
  const records = await visit.keeper.store.records();
  const latest = keptInOrder(records).slice(0, 1);
  return [...latest, ...otherWork(records, latest.map(({ id }) => id))]
    .flatMap(({ past, present, future }) => [...past, present, ...future].map(({ made }) => made));
}"""
# As if the tabs that have closed had done so a while ago.
LET_TIME_PASS = """() => {
  for (const key of Object.keys(localStorage)) if (key.includes(".left.")) localStorage[key] -= 60_000;
}"""


class ToyServer(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0].removeprefix("/")
        self.reply((scripts_and_styles() | FILES).get(path, b""), TYPES.get(path.rpartition(".")[2], ""))

    def do_POST(self):
        packet = self.rfile.read(int(self.headers["Content-Length"]))
        self.reply(exchange.answer(packet, self.server.files), "")

    def reply(self, content, mimetype):
        self.send_response(200)
        self.send_header("Content-Type", mimetype)
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def toy(monkeypatch):
    for module in ("exchange", "visit"):
        monkeypatch.setattr(f"explainer.host.{module}.page_named", lambda _: NOTES)
    with ThreadingHTTPServer(("127.0.0.1", 0), ToyServer) as server:
        server.files, server.url = {}, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def rest(page):
    settle(page)
    page.evaluate("visit.keeper.written()")
    return page


def send(page, **message):
    page.evaluate("(message) => visit.stage.python.send(message).then(() => null)", message)
    rest(page)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).dispatch_event("click")
    rest(page)


def on_screen(page):
    return frozenset(page.evaluate("notes"))


def history_of(page):
    """The states behind Undo, on screen and behind Redo, and the place of the one on screen."""
    past, present, future = page.evaluate(
        """() => { const { past, present, future } = visit.stage.session.history;
        return [past, [present], future].map((list) => list.map(({ made }) => made)); }"""
    )
    return [frozenset(made) for made in [*past, *present, *reversed(future)]], len(past)


def my_work(page):
    panel = page.locator(".my-work")
    panel.evaluate("(panel) => { panel.hidePopover(); panel.showPopover(); }")
    count = page.evaluate("visit.keeper.others().then((others) => others.length)")
    expect(panel.locator("time")).to_have_count(count)
    return panel


@dataclass
class Tab:
    page: object
    states: list = field(default_factory=lambda: [frozenset()])
    at: int = 0
    keeps: bool = False

    def make(self, notes):
        if notes != self.states[self.at]:
            self.states = [*self.states[: self.at + 1], notes]
            self.at += 1


class Device:
    """Each method with no underscore is something that happens, to the browser and to the model alike."""

    def __init__(self, page, toy, chance):
        self.context, self.toy, self.chance = page.context, toy, chance
        self.tabs = [Tab(self._watched(page))]
        self.left_kept = set()  # the states that were kept by tabs which have closed, or stopped keeping
        self.ever_kept = set()
        self.damaged = set()
        self.is_keeping = False
        self.count = 0

    def add(self, tab):
        self.count += 1
        send(tab.page, do="add", name=f"note-{self.count}")
        tab.make(tab.states[tab.at] | {f"note-{self.count}"})

    def clear(self, tab):
        if tab.states[tab.at] - self.damaged:
            send(tab.page, do="clear")
            tab.make(frozenset())

    def look(self, tab):
        send(tab.page, do="look")

    def undo(self, tab):
        if tab.at:
            click(tab.page, "Undo")
            tab.at -= 1

    def redo(self, tab):
        if tab.at < len(tab.states) - 1:
            click(tab.page, "Redo")
            tab.at += 1

    def reload(self, tab):
        self.toy.files.clear()
        tab.page.reload()
        rest(tab.page)

    def keep(self, tab):
        if not tab.keeps:
            self.answer(tab)

    def answer(self, tab):
        self._leave_kept(tab)
        my_work(tab.page).get_by_label("Keep on this device").dispatch_event("click")
        tab.keeps = not tab.keeps
        tab.page.wait_for_function("(keeps) => visit.keeper.keeps === keeps", arg=tab.keeps)
        self.is_keeping = tab.keeps

    def duplicate(self, tab):
        with tab.page.expect_popup() as opening:
            tab.page.evaluate("void window.open(location.href)")
        self.tabs.append(replace(tab, page=self._watched(opening.value)))

    def new_tab(self, _tab=None):
        self.toy.files.clear()
        page = self.context.new_page()
        page.goto(self.toy.url)
        self.tabs.append(Tab(self._watched(page), *history_of(page), keeps=self.is_keeping))
        assert self._intact(self.tabs[-1].states) <= self._intact(self.ever_kept), NOT_KEPT

    def open_other(self, tab):
        buttons = my_work(tab.page).locator("li").get_by_role("button", name="Open")
        if not buttons.count():
            return
        self._leave_kept(tab)
        before = self._intact(tab.states)
        tab.page.evaluate("window.before = visit.stage.session.history")
        buttons.nth(self.chance.randrange(buttons.count())).dispatch_event("click")
        tab.page.wait_for_function("visit.stage.session.history !== before")
        tab.states, tab.at = history_of(rest(tab.page))
        assert tab.keeps or before <= self._intact(tab.states), "opening other work has lost this tab's"

    def close(self, tab):
        self._leave_kept(tab)
        self.tabs.remove(tab)
        tab.page.close()
        if not self.tabs:
            self.new_tab()

    def crash(self, tab):
        tab.page.evaluate("window.crashes = true")
        self.close(tab)

    def time_passes(self, tab):
        tab.page.evaluate(LET_TIME_PASS)
        tab.page.evaluate("visit.keeper.tidy()")

    def damage(self, tab):
        if self.count:
            name = f"note-{self.chance.randint(1, self.count)}"
            self.damaged.add(name)
            tab.page.evaluate(IN_STORE % "await done(files.delete(argument));", File(name.encode()).digest)

    def forget(self, tab):
        with tab.page.expect_event("load"):
            my_work(tab.page).get_by_role("button", name="Forget my work").dispatch_event("click")
        self.left_kept, self.ever_kept, self.is_keeping = set(), set(), False
        tab.states, tab.at = [frozenset()], 0
        for each in self.tabs:
            each.keeps = False
            each.page.wait_for_function("window.visit?.keeper.keeps !== true")

    def check(self):
        for tab in self.tabs:
            assert on_screen(rest(tab.page)) - self.damaged == tab.states[tab.at] - self.damaged
            self.ever_kept |= set(tab.states) if tab.keeps else set()
        offered = self._intact(map(frozenset, self.tabs[0].page.evaluate(OFFERED)))
        assert self._kept(self.tabs) <= offered, "kept work cannot be opened"
        assert offered <= self._intact(self.ever_kept), NOT_KEPT

    def _watched(self, page):
        page.on("dialog", lambda dialog: dialog.accept())
        return rest(page)

    def _leave_kept(self, tab):
        self.left_kept |= set(tab.states) if tab.keeps else set()

    def _kept(self, tabs):
        return self._intact([*self.left_kept, *(state for tab in tabs if tab.keeps for state in tab.states)])

    def _intact(self, states):
        return {state - self.damaged for state in states} - {frozenset()}


HOW_OFTEN = {
    **{"add": 10, "clear": 2, "look": 1, "undo": 4, "redo": 2, "keep": 5, "answer": 1, "open_other": 3},
    **{"reload": 3, "duplicate": 3, "new_tab": 3, "close": 1, "crash": 1},
    **{"time_passes": 2, "damage": 1, "forget": 1},
}


@pytest.mark.parametrize("seed", range(3))
def test_kept_work_can_be_opened_and_other_work_reaches_nobody(visit, toy, seed):
    chance = random.Random(seed)
    device = Device(visit("/", on=toy), toy, chance)
    for action in chance.choices(list(HOW_OFTEN), list(HOW_OFTEN.values()), k=STEPS):
        print(action)  # shown if the test fails
        getattr(device, action)(chance.choice(device.tabs))
        device.check()
        if len(device.tabs) > MOST_TABS:
            device.close(chance.choice(device.tabs))

    for tab in list(device.tabs):
        device.close(tab)
    page = device.tabs[0].page
    a_day_passes = """for (const record of await done(records.getAll()))
        await done(records.put({ ...record, savedAt: record.savedAt - 25 * 3600_000 }));"""
    page.evaluate(IN_STORE % a_day_passes)
    page.evaluate("visit.keeper.tidy()")
    stored = {text for text in page.evaluate(STORED_TEXT) if text.startswith("note-")}
    assert set().union(*device._kept([])) <= stored <= set().union(*device.ever_kept)
    device.new_tab()
    device.check()


@pytest.mark.parametrize("harm", ["files.delete(key)", "files.put(new ArrayBuffer(9), key)"])
def test_damage_to_any_one_file_costs_that_file_and_no_more(visit, toy, harm):
    names = {"first", "second"}
    index = File.of_json({name: File(name.encode()).digest for name in sorted(names)})
    for file, expected in [(File(b"first"), {"second"}), (index, names)]:
        page = visit("/", on=toy)
        for name in sorted(names):
            send(page, do="add", name=name)
        page.evaluate(IN_STORE % f"const key = argument; await done({harm});", file.digest)
        toy.files.clear()
        page.reload()
        assert on_screen(rest(page)) == expected
        expect(page.get_by_text("lost 1 file of your work on Scores")).to_have_count(len(names - expected))

        send(page, do="add", name="first")
        toy.files.clear()
        page.reload()
        assert on_screen(rest(page)) == names, "it can be added again"


def test_a_closed_tab_that_is_reopened_later_shows_nothing_that_was_not_kept(visit, toy):
    page = visit("/", on=toy)
    send(page, do="add", name="private")
    page.goto(f"{toy.url}/elsewhere")  # which keeps the tab's notes, as "Reopen closed tab" does
    page.evaluate(LET_TIME_PASS)
    page.go_back()
    assert on_screen(rest(page)) == set()
    until(page, lambda: not page.evaluate(STORED_TEXT))


def test_a_store_that_cannot_be_read_for_once_loses_nothing(visit, toy):
    page = visit("/", on=toy)
    send(page, do="add", name="note")
    page.add_init_script(
        """if (!sessionStorage.hasFailed) IDBObjectStore.prototype.getAll = () => { throw new Error(); };
        sessionStorage.hasFailed = true;"""
    )
    page.reload()
    expect(rest(page).get_by_role("alert")).to_contain_text("could not be read")
    page.reload()
    assert on_screen(rest(page)) == {"note"}


def test_an_open_tab_does_not_block_an_upgrade_of_the_store(visit, toy):
    page = visit("/", on=toy)
    send(page, do="add", name="note")
    upgrade = """() => new Promise((resolve) => {
      const request = indexedDB.open("logits-to-labels.records", 2);
      request.onblocked = request.onsuccess = ({ type }) => resolve(type); })"""
    assert page.evaluate(upgrade) == "success"
