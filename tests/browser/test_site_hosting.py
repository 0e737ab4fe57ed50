"""The static site on unhelpful servers, on lines that drop, and in other people's pages."""

import json
import os
import re
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import find_browser
from tests.site.serving import FileServer, Nginx, build

# No answer is recorded for this link, so its share shows that Python ran: e / (e + 1).
LINK, SHARE = "#logits=1,0", "73.1%"
BYTES = "application/octet-stream"
STRICT = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' blob: data:; base-uri 'none'"
)


@pytest.fixture
def page(browser):
    with browser.new_context(service_workers="block") as context:
        yield context.new_page()


@pytest.fixture
def files(built_site):
    with FileServer(built_site) as running:
        yield running


def framed(page, files, *links, attributes="", notes_at="127.0.0.1"):
    """Opens a page of notes, and gives its frames."""
    page.goto(f"{files.url}/licences.txt".replace("127.0.0.1", notes_at))
    frames = "".join(f'<iframe src="{files.url}/{link}" {attributes}></iframe>' for link in links)
    page.evaluate("frames => { document.body.innerHTML = frames; }", frames)
    return [page.frame_locator("iframe").nth(number) for number in range(len(links))]


def expect_python_to_answer(page):
    expect(page.get_by_role("status").first).to_contain_text(SHARE)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_stock_nginx_serves_it(page, built_site, tmp_path):
    if not shutil.which("nginx"):
        pytest.skip("needs nginx")
    with Nginx(built_site, tmp_path) as nginx:
        page.goto(f"{nginx.url}{LINK}")
        expect_python_to_answer(page)
        page.goto(f"{nginx.url}/training#stage=run&seed=1")
        expect(page.get_by_role("status").first).to_contain_text("of 256")
    assert " 404 " not in (tmp_path / "access.log").read_text().replace('favicon.ico HTTP/1.1" 404', "")


def test_it_needs_no_unusual_type_and_keeps_to_a_strict_policy(page, built_site):
    headers = {"Content-Security-Policy": STRICT, "X-Content-Type-Options": "nosniff"}
    with FileServer(built_site, headers, {".mjs": BYTES, ".wasm": BYTES}) as files:
        page.goto(f"{files.url}/accuracy/")
        page.get_by_role("tab", name="Confidence").click()
        expect(page.get_by_role("tabpanel").locator("svg .role-axis").first).to_be_attached()
        page.get_by_role("link", name="Scores", exact=True).click()
        page.goto(f"{files.url}/{LINK}")
        expect_python_to_answer(page)


def test_frames_on_another_site_work_with_their_cookies_blocked(playwright, files, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"cookie_controls_mode": 1, "block_third_party_cookies": True}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps({"profile": blocked}))
    with playwright.chromium.launch_persistent_context(
        tmp_path, executable_path=find_browser(whole=True)
    ) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(str(error)))
        scores, lesson = framed(page, files, f"?embed=true{LINK}", "lesson/?embed=true", notes_at="localhost")
        expect_python_to_answer(scores)
        expect(lesson.get_by_role("heading", level=1)).to_be_visible()
        expect(lesson.get_by_role("alert")).to_have_count(0)
        storage = "() => { try { return sessionStorage.length; } catch (error) { return error.name; } }"
        assert scores.locator("html").evaluate(storage) == "SecurityError"
        assert faults == []


@pytest.mark.parametrize(
    ("file", "fault", "is_framed"),
    [
        ("wasm.bin", "drop", False),
        ("wasm.bin", 404, False),
        ("wasm.bin", "drop", True),
        ("worker.js", 503, True),
        ("pyodide.js", 503, False),
        ("shared/", 503, False),
        ("page.css", 503, False),
        ("scores/view.js", 503, True),
        ("scores/view.css", 503, False),
    ],
)
def test_it_rides_out_two_bad_seconds(page, files, file, fault, is_framed):
    asked = []

    def fail_for_a_while(path):
        if file in path and not asked:
            asked.append(time.monotonic())
        # Without start.js, which comes first, there is nothing to try again.
        is_failing = asked and time.monotonic() < asked[0] + 2 and not path.endswith("/start.js")
        return fault if is_failing and (file in path or fault == 503) else None

    files.fault = fail_for_a_while
    if is_framed:
        (page,) = framed(page, files, f"?embed=true{LINK}")
    else:
        page.goto(f"{files.url}/{LINK}")
    expect_python_to_answer(page)
    expect(page.locator("body")).to_have_css("margin", "0px")  # so the page has its styles
    assert asked


def test_a_file_that_a_school_filter_has_replaced_is_called_damaged(page, files):
    page.context.route("**/packages.bin", lambda route: route.fulfill(body="<h1>Blocked</h1>"))
    page.goto(f"{files.url}/{LINK}")
    expect_one_line(page, "packages.bin arrives damaged")


def test_a_module_that_is_imported_late_waits_for_the_connection(page, files):
    files.fault = lambda path: "/late/" in path and 503
    page.goto(f"{files.url}/training/#stage=run&seed=1")
    expect(page.get_by_role("alert")).to_contain_text("connection")
    files.fault = lambda path: None
    expect(page.get_by_role("status").first).to_contain_text("of 256")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_frames_move_on_to_a_new_build(page, built_site, tmp_path):
    folder = shutil.copytree(built_site, tmp_path / "course" / "demo", copy_function=os.link)
    lesson = Path(__file__).parents[1] / "views" / "lesson" / "stored" / "format-2.toml"
    title = re.search(r'\[\[\S*step\S*\]\].*?title = "(.*?)"', lesson.read_text("utf-8"), re.DOTALL)[1]
    with FileServer(folder, {"Cache-Control": "max-age=3600"}) as files:
        (frame,) = framed(page, files, "lesson/?embed=true")
        expect(frame.locator("html")).to_have_attribute("data-python", "ready")
        # This one is still waiting for the old build's Python when that is deleted.
        files.fault = lambda path: "explainer.bin" in path and 503
        with page.context.browser.new_context(service_workers="block") as other:
            (waiting,) = framed(other.new_page(), files, f"?embed=true{LINK}")
            expect(waiting.get_by_text("Waiting for the connection")).to_be_visible()
            build(folder, built_site, "--lesson", lesson)
            files.fault = lambda path: None
            expect_python_to_answer(waiting)

        (frame,) = framed(page, files, "lesson/?embed=true")
        expect(frame.get_by_role("heading", level=1)).to_have_text(title)
        expect(frame.locator("html")).to_have_attribute("data-python", "ready")


def test_a_visitor_who_stays_on_an_old_build_is_told_so_and_can_save(page, files):
    files.fault = lambda path: "explainer.bin" in path and 404
    page.goto(f"{files.url}/")
    page.evaluate("self.checkTheBuild = async () => true")  # it asked for a reload, which they cancelled
    page.get_by_role("slider", name="mug logit").press("End")
    expect(page.get_by_role("alert")).to_contain_text("This site has been updated. Save your work")
    page.get_by_role("button", name="My work", exact=True).click()
    with page.expect_download():
        page.get_by_role("button", name="Save my work").click()


def expect_one_line(page, words):
    expect(page.get_by_role("alert")).to_have_text([re.compile(words)])
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.get_by_text("connection")).to_be_hidden()


def test_opened_as_a_file_it_says_how_to_serve_it(page, built_site):
    page.goto((built_site / "lesson" / "index.html").as_uri())
    expect_one_line(page, "cannot run from a file.*http.server")


def test_a_sandbox_with_no_origin_is_told_what_to_allow(page, files):
    (frame,) = framed(page, files, "?embed=true", attributes='sandbox="allow-scripts"')
    expect_one_line(frame, "allow-same-origin")


def test_an_old_browser_is_told_which_ones_work(page, files):
    page.add_init_script("delete HTMLElement.prototype.popover")
    page.goto(files.url)
    expect_one_line(page, "too old.*Safari 17")


def test_a_policy_against_webassembly_is_named_and_known_answers_still_show(page, built_site):
    with FileServer(built_site, {"Content-Security-Policy": "script-src 'self'"}) as files:
        page.goto(f"{files.url}/#example=E")
        expect_one_line(page, "wasm-unsafe-eval")
        expect(page.get_by_role("status").first).to_contain_text("76.0%")
        page.goto(f"{files.url}/{LINK}")
        expect_one_line(page, "wasm-unsafe-eval")


def test_scripts_sent_as_bytes_are_named(page, built_site):
    with FileServer(built_site, types={".js": BYTES}) as files:
        page.goto(files.url)
        expect_one_line(page, "text/javascript")


@pytest.mark.parametrize("file", ["wasm.bin", "site/host.js"])
def test_a_file_that_stays_missing_is_no_lost_connection(page, files, file):
    files.fault = lambda path: file in path and 404
    page.goto(f"{files.url}/{LINK}")
    expect_one_line(page, "Copy .*whole folder")
