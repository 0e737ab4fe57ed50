import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import Server, find_browser, settle
from tests.site.serving import FileServer

expect.set_options(timeout=60_000)
FAULT = re.compile("BidiComponent Error|Traceback")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    found = find_browser()
    if not found:
        pytest.skip("needs Chromium or Chrome on the PATH, or named in EXPLAINER_BROWSER")
    fake_camera = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return playwright.chromium.launch(executable_path=found, args=fake_camera)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The app with an empty data folder."""
    with Server(tmp_path_factory.mktemp("no-downloads")) as running:
        yield running


@pytest.fixture(scope="session")
def real_server(real_data_dir):
    """The app with the real data set."""
    with Server(real_data_dir) as running:
        yield running


@pytest.fixture(scope="session")
def site(built_site):
    with FileServer(built_site) as running:
        yield running


@pytest.fixture
def host(request):
    """What `visit` opens, unless it is told otherwise."""
    return getattr(request, "param", "server")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("on_both_hosts"):
        metafunc.parametrize("host", ["server", "site"], indirect=True)


@pytest.fixture
def visit(browser, host, request):
    """Opens a path as a new visitor. A script error or a request to another host fails the test."""
    contexts, faults = [], []

    def open_page(path="/", on=None, **options):
        site = (on or request.getfixturevalue(host)).url
        usual = {"viewport": {"width": 1280, "height": 720}, "service_workers": "block"}
        context = browser.new_context(**usual | options)
        contexts.append(context)

        def refuse(route):
            faults.append(f"asked another host for {route.request.url}")
            route.abort()

        context.route(lambda url: url.startswith("http") and not url.startswith(site), refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: FAULT.search(line.text) and faults.append(line.text))
        page.goto(site + path)
        settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
