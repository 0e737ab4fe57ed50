"""Nothing that a visitor makes is lost, and nobody else can open it."""

import json
import random
import re
from itertools import permutations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from explainer.models.shipped import pixel_model_path
from explainer.views.pages import MENU
from tests.browser.driving import Server, SlowNetwork, drag, go_to, open_tab, point_on, settle, touch, until
from tests.host.work import TABLE, pets
from tests.picture_files import sketch_file

TITLES = [entry.title for entry in MENU.values()]
STORED = Path(__file__).parent.parent / "host" / "stored" / "browser-store-1.json"

# Every word, typed value and picture in a page's view.
SCREEN = """async () => {
  const view = document.querySelector('.host-stage > div');
  const shown = (selector) => [...view.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const sizes = shown('img').map(async (picture) => (await (await fetch(picture.src)).blob()).size);
  return [view.innerText, shown('input, select').map((field) => field.value), await Promise.all(sizes)];
}"""
WITH_STORE = """async (argument) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
  const both = (await done(indexedDB.open('logits-to-labels'))).transaction(['pages', 'files'], 'readwrite');
  const [pages, files] = [both.objectStore('pages'), both.objectStore('files')];
  %s
}"""
OWNERS = WITH_STORE % "return (await done(files.getAllKeys())).map(([owner]) => owner);"
KEPT_WORK = WITH_STORE % "return (await done(pages.get(['device', 'pictures']))).present.work;"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def upload(page, name, content, within=".host-stage"):
    file = {"name": name, "mimeType": "", "buffer": content}
    page.locator(f"{within} input[type=file]").first.set_input_files(file)
    settle(page)


def type_logit(page, text):
    page.get_by_label("Typed value for mug").fill(text)
    page.keyboard.press("Enter")


def make_work(page):
    type_logit(page, "3.25")
    go_to(page, "Pictures")
    upload(page, "mine.png", sketch_file("human", 3))
    page.goto(page.url.split("pictures")[0] + "training?side=5&epochs=5")
    settle(page)
    open_tab(page, "Your model")
    upload(page, "five.safetensors", pixel_model_path(5).read_bytes(), "[role=tabpanel]")
    go_to(page, "Accuracy")
    open_tab(page, "Import")
    upload(page, "pets.csv", TABLE, "[role=tabpanel]")
    go_to(page, "Own classes")
    upload(page, "pets.zip", pets())
    press(page, "Train")
    page.reload()  # which clears the remark about the upload
    settle(page)
    go_to(page, "Lesson")
    for _ in range(3):
        page.keyboard.press("PageDown")
        settle(page)


def screen(page):
    page.mouse.move(0, 0)
    settle(page)
    return page.url.partition("?")[2], page.evaluate(SCREEN)


def screens(page):
    found = {}
    for title in TITLES:
        go_to(page, title)
        found[title] = screen(page)
    return found


def new_tab(page, server):
    tab = page.context.new_page()
    tab.goto(server.url)
    settle(tab)
    return tab


def my_work(page, name):
    press(page, "My work")
    return page.get_by_role("dialog", name="My work").get_by_text(name, exact=True)


def test_work_on_every_page_survives_everything(visit, tmp_path):
    with Server(tmp_path) as server:
        page, blank = visit("/", on=server), screens(visit("/", on=server))
        make_work(page)
        made = screens(page)
        assert [title for title in TITLES if made[title] == blank[title]] == []
        assert screens(visit("/", on=server)) == blank, "another visitor"
        # Only lesson progress belongs to the device.
        assert screens(new_tab(page, server)) == blank | {"Lesson": made["Lesson"]}, "another tab"

        page.reload()
        settle(page)
        assert screens(page) == made, "after a reload"

        server.stop()
        server.start()
        assert screens(page) == made, "after a restart"

        server.stop()
        server.program = (
            f"from explainer.host import scripts; scripts.version = lambda: 'newer'{server.program}"
        )
        expect(page.get_by_role("alert")).to_contain_text("The connection is down")
        with page.expect_event("load", timeout=120_000):
            server.start()
        settle(page)
        assert screens(page) == made, "after an upgrade"

        for first, second in permutations(TITLES, 2):
            go_to(page, first)
            go_to(page, second)
            page.go_back()
            assert screen(page) == made[first], f"Back from {second} to {first}"
            page.go_forward()
            assert screen(page) == made[second], f"Forward from {first} to {second}"

        with page.expect_download() as saving:
            my_work(page, "Save my work").click()
        elsewhere = visit("/", on=server)
        upload(elsewhere, "work.zip", saving.value.path().read_bytes(), ".host-panel")
        expect(elsewhere.get_by_role("alert")).to_contain_text("Opened your work")
        assert screens(elsewhere) == made, "from the saved zip"


@pytest.mark.parametrize("reloads", [False, True])
def test_edits_made_offline_arrive_however_late(visit, server, reloads):
    page = visit("/accuracy")
    open_tab(page, "Import")
    upload(page, "pets.csv", TABLE, "[role=tabpanel]")
    go_to(page, "Scores")
    visitor = page.evaluate("sessionStorage['logits-to-labels.visitor']")
    page.context.set_offline(True)
    for text in ("3", "4", "5"):
        type_logit(page, text)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("alert")).to_contain_text("The connection is down")
    network = SlowNetwork(page)
    page.context.set_offline(False)
    # A long silence does no more than this: the server drops its copy of the files.
    page.request.post(f"{server.url}/ui/release?now", headers={"X-Visitor": visitor})
    if reloads:
        page.reload()
    network.deliver()
    expect(page).to_have_url(f"{server.url}/?logits=2.1,0.4,4,0.8")
    expect(page.get_by_role("alert")).to_have_count(0)
    go_to(page, "Accuracy")
    expect(page.get_by_role("status").first).to_contain_text("2 / 3")


def test_while_the_server_is_down_the_page_says_so_and_stays_usable(visit, tmp_path):
    with Server(tmp_path) as server:
        page = visit("/", on=server)
        server.stop()
        expect(page.get_by_role("alert")).to_contain_text("The connection is down")
        page.wait_for_event("requestfailed", lambda request: "health" in request.url)
        for _ in range(8):  # long enough for Streamlit to give up quietly waiting
            page.wait_for_event("requestfailed", lambda request: "answer" in request.url)
        expect(page.get_by_role("dialog")).to_have_count(0)
        type_logit(page, "9")
        expect(page.get_by_role("status")).to_contain_text("The predicted class is mug")
        server.start()
        expect(page).to_have_url(re.compile("logits=2.1,0.4,9,0.8"))


@pytest.mark.parametrize("by", ["the menu", "Back"])
def test_a_change_of_page_waits_for_the_connection(visit, by):
    page = visit("/")
    go_to(page, "Pictures")
    page.context.set_offline(True)
    with page.expect_event("requestfailed", lambda request: request.method == "HEAD"):
        page.evaluate("history.back()") if by == "Back" else page.get_by_role("link", name="Scores").click()
    expect(page.get_by_role("alert")).to_contain_text("The connection is down")
    expect(page.get_by_role("status")).to_contain_text("pixel model")
    page.context.set_offline(False)
    expect(page.get_by_role("status")).to_contain_text("watermelon")


def test_an_older_tab_does_not_replace_what_a_newer_one_kept(visit, server):
    older = visit("/pictures")
    upload(older, "first.png", sketch_file("human", 3))
    my_work(older, "Keep on this device").click()
    until(older, lambda: "device" in older.evaluate(OWNERS))
    first_kept = older.evaluate(KEPT_WORK)
    newer = new_tab(older, server)
    go_to(newer, "Pictures")
    upload(newer, "second.png", sketch_file("horse", 3))
    until(newer, lambda: newer.evaluate(KEPT_WORK) != first_kept)
    upload(older, "third.png", sketch_file("mug", 3))
    expect(older.get_by_role("alert")).to_contain_text("Another tab has kept other work")
    later = new_tab(older, server)
    go_to(later, "Pictures")
    assert screen(later) == screen(newer)
    with older.expect_event("dialog") as asking:
        older.close(run_before_unload=True)
    asking.value.accept()


def test_files_that_the_server_dropped_go_back_with_a_progress_bar(visit, server):
    page, held = visit("/pictures"), []
    upload(page, "mine.png", sketch_file("human", 3))
    mine, visitor = screen(page), page.evaluate("sessionStorage['logits-to-labels.visitor']")
    page.request.post(f"{server.url}/ui/release?now", headers={"X-Visitor": visitor})
    page.route("**/ui/answer", lambda route: held.append(route))
    page.reload()
    until(page, lambda: held)
    held.pop().fallback()  # Python says what it lacks, and the next request brings that
    expect(page.get_by_role("progressbar", name="Bringing your work back")).to_be_visible()
    page.unroute_all()
    assert screen(page) == mine


def test_what_a_closed_tab_left_is_deleted_unless_it_is_kept(visit, server):
    first = visit("/pictures")
    upload(first, "mine.png", sketch_file("human", 3))
    mine = screen(first)
    with first.expect_event("dialog") as asking:
        first.close(run_before_unload=True)
    assert asking.value.type == "beforeunload"
    second = new_tab(first, server)
    assert len(set(second.evaluate(OWNERS))) == 1
    asking.value.accept()
    second.reload()
    settle(second)
    until(second, lambda: not second.evaluate(OWNERS))

    go_to(second, "Pictures")
    upload(second, "mine.png", sketch_file("human", 3))
    my_work(second, "Keep on this device").click()
    until(second, lambda: "device" in second.evaluate(OWNERS))
    third = new_tab(second, server)
    second.close()
    go_to(third, "Pictures")
    assert screen(third) == mine


@pytest.mark.on_both_hosts
def test_a_duplicated_tab_does_not_share_the_first_ones_work(visit):
    page = visit("/pictures")
    upload(page, "mine.png", sketch_file("human", 3))
    with page.expect_popup() as opening:
        page.evaluate("void window.open(location.href)")
    assert screen(opening.value)[1] != screen(page)[1]


def test_forgetting_empties_browser_and_server(visit):
    page = visit("/pictures")
    blank = screen(page)
    upload(page, "mine.png", sketch_file("human", 3))
    page.on("dialog", lambda dialog: dialog.accept())
    my_work(page, "Keep on this device").click()
    with page.expect_response("**/ui/release?now"), page.expect_event("load"):
        page.get_by_role("button", name="Forget my work").click()
    assert screen(page) == blank
    assert page.evaluate(OWNERS) == []
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


@pytest.mark.parametrize(
    "fault",
    [
        "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }",
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }",
    ],
    ids=["blocked", "full"],
)
def test_the_page_says_when_storage_fails_and_carries_on(visit, fault):
    page = visit("/pictures")
    blank = screen(page)
    page.add_init_script(fault)
    page.reload()
    settle(page)
    upload(page, "mine.png", sketch_file("human", 3))
    expect(page.get_by_role("alert")).to_contain_text("storage is full or blocked")
    assert screen(page) != blank
    press(page, "Undo")
    assert screen(page) == blank


def test_a_stored_browser_store_opens(visit):
    page = visit("/")
    fill = """
      for (const [key, record] of argument.pages) pages.put(record, key);
      for (const [key, text] of argument.files) files.put(new Blob([text]), key);
      Object.assign(localStorage, argument.localStorage);
      await new Promise((resolve) => { both.oncomplete = resolve; });"""
    page.evaluate(WITH_STORE % fill, json.loads(STORED.read_text("utf-8")))
    page.reload()
    settle(page)
    go_to(page, "Accuracy")
    expect(page.get_by_role("status").first).to_contain_text("2 / 3")
    press(page, "Undo")
    expect(page.get_by_role("status").first).to_contain_text("5 / 8")


@pytest.mark.parametrize("name", MENU)
def test_undoing_random_clicks_and_keys_gives_the_first_state_back(visit, name):
    page, chance = visit(f"/{MENU[name].path}"), random.Random(0)
    first = screen(page)
    controls = page.locator(".host-stage > div :is(button, [type=range]):enabled:visible:not(.term)")
    harmless = controls.filter(has_not_text=re.compile("Camera|Upload|file|Play|Print"))
    for _ in range(12):
        control = harmless.nth(chance.randrange(harmless.count()))
        control.press("ArrowRight" if control.get_attribute("type") == "range" else "Enter")
        page.keyboard.press("Escape")
        settle(page)
    last, undo = page.url, page.get_by_role("button", name="Undo")
    assert undo.is_enabled()
    steps = 0
    while undo.is_enabled():
        press(page, "Undo")
        steps += 1
    assert screen(page)[0] == first[0]
    for _ in range(steps):
        page.keyboard.press("Control+Shift+Z")
    settle(page)
    assert page.url == last


def test_a_drag_is_one_step_of_more_than_fifty(visit):
    page = visit("/?example=A")
    start, slider = page.url, page.get_by_role("slider", name="mug logit")
    drag(page, slider, 0.3, 0.9, page.get_by_role("status"), moves=10)
    page.mouse.up()
    for value in range(60):
        type_logit(page, str(value))
    for _ in range(60):
        page.keyboard.press("Control+Z")
    settle(page)
    assert page.url != start
    press(page, "Undo")
    assert page.url == start


def test_a_double_click_removes_one_class_from_scores(visit):
    page = visit("/")
    press(page, "Settings")
    page.get_by_role("button", name="Remove fried egg").dblclick()
    settle(page)
    assert page.get_by_role("slider", name="logit").count() == 3
    press(page, "Undo")
    assert page.url.endswith("?example=A")


def test_a_change_that_is_taken_back_before_python_answers_leaves_the_address_right(visit):
    page = visit("/?logits=1,2,3,4")
    start, network = page.url, SlowNetwork(page)
    for text in ("9", "3"):
        type_logit(page, text)
    network.deliver()
    assert page.url == start


def test_a_scroll_that_starts_on_a_slider_changes_nothing(visit):
    page = visit("/?example=A", has_touch=True, viewport={"width": 390, "height": 600})
    before = screen(page)
    x, y = point_on(page.get_by_role("slider", name="mug logit"), 0.9)
    touch(page, *[(x + step, y - 20 * step) for step in range(6)])
    assert page.locator(".stMain").evaluate("main => main.scrollTop") > 0
    assert screen(page) == before
