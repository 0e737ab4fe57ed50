"""What is particular to the static site. Tests marked `on_both_hosts` cover the rest."""

import os
import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    HeldPython,
    drag,
    go_to,
    link_of,
    open_tab,
    serious_violations,
    settle,
    until,
)
from tests.picture_files import sketch_file
from tests.site.serving import FileServer

LINKS = [
    "/?example=D&temperature=2&loss=1",
    "/?logits=1000,-inf,999.5&label=a&label=b&label=c&reference=c",
    "/pictures?picture=sketches:test:9&side=30",
    "/pictures?picture=mug&right=12&mirror=1&brighten=40&blank=0,10,90,99",
    "/training?stage=plane&line=1,-2,0.5",
    "/training?stage=run",
    "/training?preset=tutorial&side=30&seed=7&epoch=3&threshold=-0.5&cell=horse-as-human",
    "/accuracy?example=horses",
    "/accuracy?class=cat&class=dog&row=1:0.2,0.8:Rex&row=0:0.5,0.5&scale=probabilities",
    "/lesson?step=12&answers=tie.2,half.1&solved=half",
]
FOLLOW = """href => {
  const link = Object.assign(document.createElement('a'), { href, className: 'go' });
  document.querySelector('.host').appendChild(link).click();
}"""


def numbers(page, link):
    page.evaluate(FOLLOW, f".{link}")
    settle(page)
    assert page.get_by_role("alert").all_inner_texts() == [], link
    return re.findall(r"−?\d[\d,.]*%?", page.locator(".host-stage > div").inner_text())


def agree(one, other):
    """Without BLAS, float32 sums differ by about a millionth, which can tip a rounding."""
    if one == other or not re.fullmatch(r"−?\d+\.\d\d+", one):
        return one == other
    digits = [int(text.replace("−", "-").replace(".", "")) for text in (one, other)]
    return abs(digits[0] - digits[1]) <= 1


def test_both_hosts_show_the_same_numbers_for_the_same_links(visit, site):
    app, static = visit("/"), visit("/", on=site)
    for link in LINKS:
        pairs = list(zip(numbers(static, link), numbers(app, link), strict=True))
        assert pairs and [pair for pair in pairs if not agree(*pair)] == [], link


def test_it_can_be_dragged_before_python_is_here_and_loses_no_edit(browser, site):
    with browser.new_context(service_workers="block") as context:
        python, page = HeldPython(context), context.new_page()
        page.goto(site.url)
        settle(page)
        assert (
            drag(page, page.get_by_role("slider", name="mug logit"), 0.5, 1, page.get_by_role("status")) > 0.9
        )
        page.mouse.up()
        page.get_by_label("Typed value for fried egg").fill("-2")
        page.keyboard.press("Enter")

        linked = context.new_page()
        linked.goto(f"{site.url}/?logits=0.3,2.5,-0.4,0.601")
        expect(linked.get_by_text("Loading Python")).to_be_visible()
        assert "%" not in linked.locator(".host-stage").inner_text()

        python.release()
        expect(page).to_have_url(f"{site.url}/#logits=2.1,-2,5,0.8")
        expect(linked.get_by_role("status")).to_contain_text("76.0%")


def test_the_lesson_the_pages_and_the_stages_open_without_python(browser, site):
    with browser.new_context(service_workers="block") as context:
        python, page = HeldPython(context), context.new_page()
        page.goto(f"{site.url}/lesson/#at=logit")
        settle(page)
        while "screen=record" not in link_of(page):
            before = page.url
            page.get_by_role("button", name="Next", exact=True).click()
            expect(page).not_to_have_url(before)
            settle(page)
        for link in ("/?example=E", "/pictures", "/accuracy?example=ties", "/training?stage=plane"):
            assert numbers(page, link), link
        page.get_by_role("button", name="Let it run").click()
        expect(page.get_by_role("status").first).to_contain_text("234 of 256")
        assert python.requests and page.locator("html").get_attribute("data-python") is None


def test_a_known_answer_is_not_given_to_someone_whose_own_work_would_change_it(visit, site):
    page = visit("/lesson/#at=highest&answers=highest.2", on=site)
    numbers(page, "/lesson?at=logit")
    assert "answers=highest.2" in link_of(page)

    for link in ("/training?stage=run", "/training?stage=plane"):
        numbers(page, link)
    assert "ran=1" in link_of(page)


@pytest.mark.parametrize("size", [(1280, 720), (390, 664)], ids=["desk", "phone"])
def test_the_wait_shows_its_progress_and_covers_nothing(browser, site, size):
    with browser.new_context(
        service_workers="block", viewport={"width": size[0], "height": size[1]}
    ) as context:
        python, page = HeldPython(context), context.new_page()
        page.goto(site.url)
        page.get_by_role("slider", name="mug logit").press("End")
        waiting = page.locator(".site-waiting")
        expect(waiting).to_contain_text(re.compile(r"[1-9]\.\d of \d+\.\d MB"))
        assert 0 < waiting.get_by_role("progressbar").evaluate("bar => bar.position") < 1
        line, view = waiting.bounding_box(), page.locator(".host-stage").bounding_box()
        assert line["y"] + line["height"] <= view["y"]
        python.release()
        expect(waiting).to_be_hidden()


def test_nothing_that_a_visitor_types_reaches_the_servers_log(visit, built_site):
    with FileServer(built_site) as files:
        page = visit("/?logits=1,2&label=older&label=link", on=files)
        files.requests.clear()  # a link with a ? has to be sent, once

        def fill(label, text):
            page.get_by_label(label, exact=True).fill(text)
            page.keyboard.press("Enter")
            settle(page)

        def reload_and_find(words):
            page.reload()
            settle(page)
            assert words in link_of(page) + page.locator(".host-stage").inner_text()

        fill("Typed value for link", "3.14159")
        reload_and_find("3.14159")
        numbers(page, "/accuracy?class=cat&class=dog&row=1:0.2,0.8:Rexford")
        fill("Row 1 score for cat", "0.27182")
        reload_and_find("0.27182")
        with page.context.expect_page() as opened:
            page.get_by_role("link", name="on Scores").click(modifiers=["ControlOrMeta"])
        expect(opened.value.get_by_role("slider", name="dog logit")).to_be_visible()
        opened.value.close()
        numbers(page, "/pictures?brighten=41")
        reload_and_find("brighten=41")
        numbers(page, "/training?stage=plane&line=1.41421,-2,0.5")
        reload_and_find("1.41421")
        numbers(page, "/classes")
        fill("Name of class 1", "Pegasus")
        page.reload()
        expect(page.get_by_label("Name of class 1")).to_have_value("Pegasus")
        numbers(page, "/lesson?at=highest")
        page.get_by_role("button", name="mug", exact=True).click()
        expect(page).to_have_url(re.compile("answers="))
        reload_and_find("answers=highest")

    assert any("/lesson/ " in request for request in files.requests)
    typed = r"older|3\.14159|Rexford|0\.27182|dog|brighten|1\.41421|Pegasus|highest|^\S+ \S*\?"
    assert [request for request in files.requests if re.search(typed, request)] == []


def test_a_photo_is_kept_and_undone_and_never_leaves_the_device(visit, site):
    page = visit("/pictures/", on=site)
    first, sent = page.get_by_role("status").inner_text(), []
    page.context.on("request", lambda request: request.method == "GET" or sent.append(request.url))
    photo = {"name": "me.png", "mimeType": "image/png", "buffer": sketch_file("human", 3)}
    page.locator(".host-stage input[type=file]").set_input_files(photo)
    expect(page).to_have_url(re.compile("picture=upload"))
    settle(page)
    mine = page.locator(".host-stage").inner_text()
    page.reload()
    settle(page)
    assert page.locator(".host-stage").inner_text() == mine
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("status")).to_have_text(first)
    assert sent == []


def test_no_tab_or_download_is_dead(visit, site):
    page = visit("/", on=site)
    for title in ["Scores", "Pictures", "Training", "Accuracy"]:
        go_to(page, title)
        for tab in page.get_by_role("tab").all_text_contents():
            for button in open_tab(page, tab).get_by_role("button", name="Download").all():
                with page.expect_download():
                    button.click()
            assert page.get_by_role("alert").all_inner_texts() == [], tab
    assert serious_violations(page) == []


def test_after_one_visit_it_works_offline_and_a_new_build_replaces_it(visit, built_site, tmp_path):
    folder = shutil.copytree(built_site, tmp_path / "course" / "demo")
    (build,) = (path.parent for path in folder.glob("*/icon.png"))
    with FileServer(folder) as site:
        page = visit("/", on=site, service_workers="allow")
        expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=180_000)

        old_tab, newer = page, "0123456789ab"
        build.rename(folder / newer)
        for path in [folder / "offline.js", *folder.rglob("index.html")]:
            path.write_text(path.read_text("utf-8").replace(build.name, newer), "utf-8")
        old_tab.evaluate("navigator.serviceWorker.oncontrollerchange = () => (window.isReplaced = true); 0")
        page = old_tab.context.new_page()
        page.goto(site.url)
        old_tab.wait_for_function("window.isReplaced", polling=200, timeout=180_000)
        old_tab.bring_to_front()
        go_to(old_tab, "Accuracy")
        expect(old_tab.get_by_role("status")).to_contain_text("5 / 8")
        old_tab.close()

        stalled = threading.Event()  # bad Wi-Fi, on which a page neither comes nor fails
        site.fault = lambda path: path.endswith("/accuracy/") and stalled.wait(120) and 503
        page.goto(f"{site.url}/accuracy/")
        expect(page.get_by_role("status")).to_contain_text("5 / 8")
        stalled.set()

    assert "MIT" in page.goto(f"{site.url}/licences.txt").text()
    page.goto(f"{site.url}/training?stage=run")
    settle(page)
    expect(page.get_by_role("status")).to_contain_text("234 of 256")
    expect(open_tab(page, "The shortcut experiment")).to_contain_text("%")
    go_to(page, "Accuracy")
    expect(open_tab(page, "Confidence").locator("svg").first).to_be_visible()


def test_a_mark_at_the_end_of_a_guess_bar_does_not_widen_a_phones_page(visit, site):
    page = visit("/lesson/?at=ground", on=site, viewport={"width": 390, "height": 844}, is_mobile=True)
    expect(page.locator(".pin.mark")).to_contain_text("100%")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_two_sites_on_one_origin_keep_their_own_lesson_progress(browser, built_site, tmp_path):
    ours, _ = (
        shutil.copytree(built_site, tmp_path / "course" / name, copy_function=os.link)
        for name in ("demo", "other")
    )
    with FileServer(ours) as site, browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(f"{site.url}/lesson/#at=highest")
        page.get_by_role("button", name="mug", exact=True).click()
        page.get_by_role("group", name="Keep your work?").get_by_role("button", name="Yes").click()

        def has_answers(name):
            with context.new_page() as later:
                later.goto(f"{site.url}/../{name}/lesson/")
                settle(later)
                return "answers=highest" in link_of(later)

        until(page, lambda: has_answers("demo"))
        assert not has_answers("other")


def test_frames_in_a_page_of_notes_each_show_their_own_view(visit, site):
    page, frames = visit("/?example=E", on=site), []
    for each in (page, visit("/?example=B")):
        each.get_by_role("button", name="Link").click()
        each.get_by_text("Put it in notes or a slide").click()
        frames.append(each.get_by_role("group", name="The frame").inner_text())
    notes = page.context.browser.new_page()
    notes.goto(f"{site.url}/licences.txt")
    notes.evaluate(
        "frames => { document.body.innerHTML = frames; }",
        frames[0] + frames[0].replace("=E", "=D") + frames[1],
    )
    for number, share in enumerate(["76.0%", "36.7%", "39.7%"]):
        notes.locator("iframe").nth(number).scroll_into_view_if_needed()
        frame = notes.frame_locator("iframe").nth(number)
        expect(frame.get_by_role("status")).to_contain_text(share)
        assert frame.get_by_role("link", name="Lesson").count() == frame.get_by_role("tab").count() == 0
    notes.close()
