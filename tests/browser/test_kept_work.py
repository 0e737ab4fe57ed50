"""Nothing that a visitor makes is lost, and nobody else can open it."""

import base64
import json
import random
import re
import zipfile
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

from explainer.models.shipped import pixel_model_path
from explainer.views.common.files import File
from explainer.views.pages import MENU
from tests.browser.driving import (
    Server,
    SlowNetwork,
    await_answer,
    drag,
    go_to,
    link_of,
    open_tab,
    point_on,
    settle,
    touch,
    until,
)
from tests.browser.test_tabs_model import IN_STORE, LET_TIME_PASS
from tests.host.work import TABLE, pets
from tests.picture_files import sketch_file

TITLES = [entry.title for entry in MENU.values()]
STORED = Path(__file__).parent.parent / "host" / "stored" / "browser-store-1.zip"

# Every word, typed value and picture in a page's view.
SCREEN = """async () => {
  const view = document.querySelector('.host-stage > div');
  const shown = (selector) => [...view.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const sizes = shown('img').map(async (picture) => (await (await fetch(picture.src)).blob()).size);
  return [view.innerText, shown('input, select').map((field) => field.value), await Promise.all(sizes)];
}"""
RECORDS = IN_STORE % "return done(records.getAll());"
FILES = IN_STORE % "return done(files.getAllKeys());"
NOTHING_IS_UNDER_WAY = """() => {
  try {
    return !JSON.parse(sessionStorage["logits-to-labels.visit"]).unfinished.length;
  } catch { return true; }
}"""
# Whether closing would ask first.
WARNS = "() => !dispatchEvent(new Event('beforeunload', { cancelable: true }))"
FULL = "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }"
BLOCKED = """for (const name of ["indexedDB", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });"""
FILL_FIRST_STORE = """async (store) => {
  const opening = indexedDB.open("logits-to-labels", 1);
  opening.onupgradeneeded = () => ["pages", "files"].map((name) => opening.result.createObjectStore(name));
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  const both = opening.result.transaction(["pages", "files"], "readwrite");
  const blob = (digest) => new Blob([Uint8Array.from(atob(store.contents[digest]), (c) => c.charCodeAt())]);
  for (const [key, record] of store.pages) both.objectStore("pages").put(record, key);
  for (const key of store.files) both.objectStore("files").put(blob(key[2]), key);
  sessionStorage.clear();
  Object.assign(localStorage, store.localStorage);
  Object.assign(sessionStorage, store.sessionStorage);
  await new Promise((resolve) => { both.oncomplete = resolve; });
}"""
FILL_RECORDS = """async (store) => {
  const opening = indexedDB.open(store.database, 1);
  opening.onupgradeneeded = () => {
    const records = opening.result.createObjectStore("records", { keyPath: "id" });
    const files = opening.result.createObjectStore("files");
    for (const record of store.records) records.put(record);
    for (const digest in store.files) files.put(new TextEncoder().encode(store.files[digest]).buffer, digest);
  };
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  Object.assign(localStorage, store.localStorage);
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def upload(page, name, content, within=".host-stage"):
    file = {"name": name, "mimeType": "", "buffer": content}
    page.locator(f"{within} input[type=file]").first.set_input_files(file)
    page.wait_for_function(NOTHING_IS_UNDER_WAY)
    settle(page)


def type_logit(page, text):
    page.get_by_label("Typed value for mug").fill(text)
    page.keyboard.press("Enter")


def answer_a_question(page):
    press(page, "Next")
    page.locator(".guess-choice button").first.click()
    settle(page)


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
    answer_a_question(page)


def screen(page):
    page.mouse.move(0, 0)
    settle(page)
    return link_of(page), page.evaluate(SCREEN)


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
    page.get_by_role("button", name="My work", exact=True).click()
    return page.get_by_role("dialog", name="My work").get_by_text(name, exact=True)


def saved(page):
    with page.expect_download() as saving:
        my_work(page, "Save my work").click()
    page.keyboard.press("Escape")
    return saving.value.path()


def question(page):
    return page.get_by_role("group", name="Keep your work?")


def keep(page):
    question(page).get_by_role("button", name="Yes").click()
    until(page, lambda: not page.evaluate(WARNS))


def with_a_picture(visit, seed=3):
    page = visit("/pictures")
    upload(page, "mine.png", sketch_file("human", seed))
    return page


def dialogs_of(page, answer):
    texts = []
    page.on("dialog", lambda dialog: (texts.append(dialog.message), getattr(dialog, answer)()))
    return texts


def test_work_on_every_page_survives_everything(visit, tmp_path):
    with Server(tmp_path) as server:
        page, blank = visit("/", on=server), screens(visit("/", on=server))
        make_work(page)
        made = screens(page)
        assert [title for title in TITLES if made[title] == blank[title]] == []
        assert screens(visit("/", on=server)) == blank, "another visitor"
        assert screens(new_tab(page, server)) == blank, "another tab"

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

        for first, second in pairwise([*TITLES, TITLES[0]]):
            go_to(page, first)
            go_to(page, second)
            page.go_back()
            assert screen(page) == made[first], f"Back from {second} to {first}"
            page.go_forward()
            assert screen(page) == made[second], f"Forward from {first} to {second}"

        for title in TITLES:  # a zip leaves out which tab is open
            go_to(page, title)
            for tab in page.get_by_role("tab", selected=True).all():
                tab.click()
        made = screens(page)
        elsewhere = visit("/", on=server)
        upload(elsewhere, "work.zip", saved(page).read_bytes(), ".host-panel")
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


def test_rows_can_be_deleted_offline(visit):
    page = visit("/accuracy?open=editing")
    page.context.set_offline(True)
    for _ in range(2):
        page.get_by_role("button", name="Delete row 1", exact=True).click()
    expect(page.get_by_role("button", name="Delete row")).to_have_count(6)
    page.context.set_offline(False)
    settle(page)
    expect(page.locator(".fraction")).to_contain_text("3 / 6")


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


def test_two_tabs_that_change_one_page_both_keep_their_work(visit, server):
    older = with_a_picture(visit)
    keep(older)
    newer = new_tab(older, server)
    go_to(newer, "Pictures")
    assert screen(newer) == screen(older)
    upload(older, "second.png", sketch_file("mug", 3))
    upload(newer, "third.png", sketch_file("horse", 3))
    olders, newers = screen(older), screen(newer)
    for tab in (older, newer):
        until(tab, lambda: not tab.evaluate(WARNS))  # noqa: B023
    later = new_tab(older, server)
    older.close()
    newer.close()
    go_to(later, "Pictures")
    assert screen(later) == newers
    go_to(later, "Scores")
    my_work(later, "Open").click()
    expect(later).to_have_url(re.compile("/pictures"))
    assert screen(later) == olders

    asked = dialogs_of(later, "accept")
    my_work(later, "Forget").click()
    expect(later.get_by_text("Other work on this device")).to_be_hidden()
    assert "Pictures: your" in asked[0]
    assert screen(later) == olders


def test_removed_pictures_come_back_with_undo_in_a_later_visit(visit, server):
    page = visit("/classes")
    upload(page, "pets.zip", pets())
    press(page, "Remove my 10 pictures")
    assert page.evaluate(WARNS)
    my_work(page, "Keep on this device").click()
    until(page, lambda: not page.evaluate(WARNS))
    later = new_tab(page, server)
    page.close()
    go_to(later, "Own classes")
    press(later, "Undo")
    expect(later.get_by_role("button", name="Remove my 10 pictures")).to_be_visible()


def test_an_older_lesson_tab_does_not_replace_a_newer_ones_answers(visit, server):
    older = visit("/lesson")
    answer_a_question(older)
    keep(older)
    newer = new_tab(older, server)
    go_to(newer, "Lesson")
    press(newer, "Next")
    answer_a_question(newer)
    press(older, "Next")
    older.reload()
    settle(older)
    later = new_tab(older, server)
    expect(my_work(later, "Lesson: 2 lesson answers")).to_be_visible()
    go_to(later, "Lesson")
    assert link_of(later) == link_of(newer)


@pytest.mark.on_both_hosts
def test_a_change_of_view_is_no_step_and_undo_names_what_it_undid(visit):
    page = visit("/")
    start, undo = link_of(page), page.get_by_role("button", name="Undo")
    type_logit(page, "7")
    expect(undo).to_have_attribute("title", re.compile(r"Undo \w+ing a logit"))
    press(page, "Undo")
    expect(page.get_by_text(re.compile(r"Undid \w+ing a logit"))).to_be_visible()
    press(page, "Settings")
    assert link_of(page) != start
    expect(undo).to_be_disabled()
    press(page, "Redo")
    assert "0.4,7," in link_of(page)


@pytest.mark.parametrize("answer", ["Yes", "No", None])
def test_lesson_answers_reach_the_next_visit_only_after_a_yes(visit, server, answer):
    page = visit("/lesson")
    expect(question(page)).to_have_count(0)
    answer_a_question(page)
    expect(question(page)).to_be_visible()
    if answer:
        press(page, answer)
        expect(question(page)).to_have_count(0)
    page.reload()
    go_to(page, "Scores")
    go_to(page, "Lesson")
    assert "answers=" in link_of(page)
    expect(question(page)).to_have_count(0 if answer else 1)
    later = new_tab(page, server)
    go_to(later, "Lesson")
    assert ("answers=" in link_of(later)) == (answer == "Yes")


def test_a_yes_that_was_taken_back_does_not_hold_for_the_next_visitor(visit, server):
    page = visit("/lesson")
    answer_a_question(page)
    keep(page)
    my_work(page, "Keep on this device").click()
    expect(page.get_by_text("What was kept before is listed below")).to_be_visible()
    later = new_tab(page, server)
    go_to(later, "Lesson")
    assert "answers=" not in link_of(later)
    answer_a_question(later)
    expect(question(later)).to_be_visible()


def test_saving_does_not_cover_what_only_redo_holds(visit):
    page = with_a_picture(visit)
    press(page, "Undo")
    saved(page)
    assert page.evaluate(WARNS)


def test_on_a_phone_the_question_gives_way_to_the_next_step(visit):
    page = visit("/lesson", viewport={"width": 390, "height": 664})
    answer_a_question(page)
    expect(question(page)).to_be_visible()
    press(page, "Next")
    expect(question(page)).to_be_hidden()


def test_closing_and_forgetting_ask_about_a_table(visit):
    page = visit("/accuracy")
    assert not page.evaluate(WARNS)
    open_tab(page, "Import")
    upload(page, "pets.csv", TABLE, "[role=tabpanel]")
    assert page.evaluate(WARNS)
    asked = dialogs_of(page, "dismiss")
    my_work(page, "Forget my work").click()
    until(page, lambda: asked)
    assert re.search("Accuracy: .+", asked[0])
    page.keyboard.press("Escape")
    expect(page.get_by_role("status").first).to_contain_text("2 / 3")
    saved(page)
    assert not page.evaluate(WARNS)


def test_an_upload_that_a_reload_cuts_short_is_reported(visit):
    page = visit("/pictures")
    network = SlowNetwork(page)
    file = {"name": "mine.png", "mimeType": "", "buffer": sketch_file("human", 3)}
    page.locator(".host-stage input[type=file]").first.set_input_files(file)
    until(page, lambda: network.requests)
    assert page.evaluate(WARNS)
    network.is_holding = False
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Your upload of “mine.png” was cut short")


def test_an_upload_that_is_on_screen_but_not_yet_stored_is_reported_too(visit):
    page = visit("/pictures")
    page.evaluate(IN_STORE % "(async () => { for (;;) await done(files.count()); })();")  # a slow disk
    file = {"name": "mine.png", "mimeType": "", "buffer": sketch_file("human", 3)}
    page.locator(".host-stage input[type=file]").first.set_input_files(file)
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    await_answer(page)
    page.goto(page.url.partition("pictures")[0])
    expect(page.get_by_role("alert")).to_contain_text("Your last change on Pictures was cut short")


def test_a_reload_reports_nothing_once_the_work_is_stored(visit):
    page = with_a_picture(visit)
    for _ in range(2):
        page.reload()
        await_answer(page)
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_missing_picture_costs_no_other_and_saving_still_works(visit, server):
    page = visit("/classes")
    upload(page, "pets.zip", pets())
    with zipfile.ZipFile(saved(page)) as whole:
        pictures = {whole.read(name) for name in whole.namelist() if name.endswith(".jpg")}
    lost = File(min(pictures))
    until(page, lambda: lost.digest in page.evaluate(FILES))
    page.evaluate(IN_STORE % "await done(files.delete(argument));", lost.digest)
    page.goto(server.url)
    expect(page.get_by_role("alert")).to_contain_text("lost 1 file of your work on Own classes")
    with zipfile.ZipFile(saved(page)) as rest:
        assert {rest.read(name) for name in rest.namelist() if name.endswith(".jpg")} == pictures - {
            lost.content
        }


def test_saving_needs_no_connection(visit):
    page = with_a_picture(visit)
    go_to(page, "Scores")
    page.context.set_offline(True)
    type_logit(page, "9")
    expect(page.get_by_role("alert")).to_contain_text("The connection is down")
    with zipfile.ZipFile(saved(page)) as work:
        assert work.testzip() is None
        assert any(name.startswith("pictures/") for name in work.namelist())
    expect(page.get_by_text("The file lacks 1 change")).to_be_visible()


@pytest.mark.parametrize("can_store", [True, False])
def test_an_upgraded_server_never_freezes_a_tab(visit, can_store):
    page = visit("/pictures")
    if not can_store:
        page.evaluate(f"() => {{ {FULL} }}")
    upload(page, "mine.png", sketch_file("human", 3))
    go_to(page, "Scores")
    asked = dialogs_of(page, "dismiss")
    page.route("**/ui/answer", lambda route: route.fulfill(status=409))
    if can_store:
        with page.expect_event("framenavigated"):
            type_logit(page, "9")
        page.unroute_all()
        expect(page).to_have_url(re.compile("0.4,9,"))
    else:
        type_logit(page, "9")
        expect(page.get_by_text("The app has been upgraded")).to_be_visible()
    assert any(name.startswith("pictures/") for name in zipfile.ZipFile(saved(page)).namelist())
    assert asked == []


def test_a_server_that_refuses_is_not_called_a_lost_connection(visit):
    page = visit("/")
    page.route("**/ui/answer", lambda route: route.fulfill(status=403))
    type_logit(page, "9")
    expect(page.get_by_role("alert")).to_contain_text("The server refuses this page's requests (error 403)")
    page.unroute_all()
    expect(page).to_have_url(re.compile("0.4,9,"))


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


def test_what_a_closed_tab_did_not_keep_is_deleted(visit, server):
    first = with_a_picture(visit)
    second = new_tab(first, server)
    assert second.evaluate(FILES)
    with first.expect_event("dialog") as asking:
        first.close(run_before_unload=True)
    assert asking.value.type == "beforeunload"
    asking.value.accept()
    until(second, lambda: ".left." in second.evaluate("Object.keys(localStorage).join()"))
    second.evaluate(LET_TIME_PASS)
    second.reload()
    until(second, lambda: not second.evaluate(FILES))


def test_forgetting_empties_browser_and_server(visit):
    page = visit("/pictures")
    blank = screen(page)
    upload(page, "mine.png", sketch_file("human", 3))
    keep(page)
    dialogs_of(page, "accept")
    with page.expect_response("**/ui/release?now"), page.expect_event("load"):
        my_work(page, "Forget my work").click()
    assert screen(page) == blank
    assert page.evaluate(FILES) == []
    assert not any(record["isKept"] for record in page.evaluate(RECORDS))
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


@pytest.mark.parametrize("fault", [BLOCKED, FULL], ids=["blocked", "full"])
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


@pytest.mark.parametrize("owner", ["the device", "the tab"])
def test_the_first_releases_store_opens_whole(visit, server, owner):
    with zipfile.ZipFile(STORED) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    store = json.loads(files.pop("store.json"))
    store["contents"] = {digest: base64.b64encode(content).decode() for digest, content in files.items()}
    if owner == "the device":
        store["sessionStorage"] = {}
    else:
        del store["localStorage"]["logits-to-labels.keeps"]
        store["pages"] = [(key, record) for key, record in store["pages"] if key[0] != "device"]
    page = visit("/")
    page.goto(f"{server.url}/_stcore/health")
    page.evaluate(FILL_FIRST_STORE, store)
    page.goto(server.url)
    settle(page)
    if owner == "the device":
        page = new_tab(page, server)
    assert link_of(page) == "logits=2.1,0.4,3.25,0.8"
    with zipfile.ZipFile(saved(page)) as work:
        assert json.loads(work.read("manifest.json"))["links"] == {
            key[1]: record["present"]["link"] for key, record in store["pages"]
        }
        for (_, name), record in store["pages"]:
            index = json.loads(files.get(record["present"]["work"], "{}"))
            assert [
                path for path, digest in index.items() if work.read(f"{name}/{path}") != files[digest]
            ] == []
    for title in TITLES:
        go_to(page, title)
        expect(page.get_by_role("alert")).to_have_count(0)
    go_to(page, "Accuracy")
    expect(page.get_by_role("status").first).to_contain_text("2 / 3")
    if owner == "the tab":
        press(page, "Undo")
        expect(page.get_by_role("status").first).to_contain_text("5 / 8")
        expect(question(page)).to_be_visible()


def test_stored_records_open_whole(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}/_stcore/health")
        page.evaluate(FILL_RECORDS, json.loads(STORED.with_name("browser-records-1.json").read_bytes()))
        page = new_tab(page, server)
        assert link_of(page) == "logits=2.1,0.4,3.25,0.8"
        go_to(page, "Lesson")
        assert "answers=highest.1" in link_of(page)
        go_to(page, "Accuracy")
        expect(page.get_by_role("status").first).to_contain_text("2 / 3")
        press(page, "Undo")
        expect(page.get_by_role("status").first).to_contain_text("5 / 8")


@pytest.mark.parametrize("name", MENU)
def test_random_clicks_and_keys_can_be_undone_and_redone(visit, name):
    page, chance = visit(f"/{MENU[name].path}"), random.Random(0)
    controls = page.locator(".host-stage > div :is(button, [type=range]):enabled:visible:not(.term)")
    harmless = controls.filter(has_not_text=re.compile("Camera|Upload|file|Play|Print"))
    for _ in range(12):
        control = harmless.nth(chance.randrange(harmless.count()))
        control.press("ArrowRight" if control.get_attribute("type") == "range" else "Enter")
        page.keyboard.press("Escape")
        settle(page)
    last, undo = page.url, page.get_by_role("button", name="Undo")
    steps = 0
    while undo.is_enabled():
        press(page, "Undo")
        steps += 1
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
    assert link_of(page).startswith("example=A")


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
