"""The real server, asked over HTTP."""

import http.client
import re

import pytest

from explainer.host.scripts import version
from explainer.views.pages import MENU
from tests.browser.driving import Server
from tests.host.tab import Tab, packed
from tests.host.work import give_work_to

# Python announces every file that it opens, so this ends the server at its first temporary one.
NO_TEMPORARY_FILES = """
import os, sys
sys.addaudithook(lambda event, _: event == "tempfile.mkstemp" and "uvicorn" in sys.modules and os._exit(1))
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), first=NO_TEMPORARY_FILES) as running:
        yield running


def fetch(server, path, body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    return response.status, response.read()


def tab_on(server, visitor="one", **headers):
    return Tab(lambda packet: fetch(server, "/ui/answer", packet, **{"X-Visitor": visitor}, **headers)[1])


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"X-Visitor": "one"}, 200),
        ({"X-Visitor": "one", "Host": "localhost:8501"}, 200),
        ({"X-Visitor": "one", "Host": "rebound.test"}, 403),
        ({}, 403),
    ],
)
def test_only_our_own_page_is_answered(server, headers, status):
    packet, _ = packed({"kind": "show", "page": "scores", "snapshots": {}})
    assert fetch(server, "/ui/answer", packet, **headers)[0] == status


@pytest.mark.parametrize("page", MENU)
def test_a_page_names_its_scripts_and_styles_at_once(server, page):
    status, content = fetch(server, f"/{MENU[page].path}")
    named = re.findall(r'<link rel="(?:module)?preload"[^>]*href="([^"]+)"', content.decode())
    assert status == 200
    assert {f"ui/{version()}/views/{page}/view.{kind}" for kind in ("js", "css")} <= set(named)
    assert [path for path in named if fetch(server, f"/{path}")[0] != 200] == []


def test_only_a_visitor_at_the_server_may_name_its_folders(server, tmp_path):
    message = {"do": "fetch", "what": "dataset", "text": str(tmp_path / "absent")}
    assert "absent" in tab_on(server).request("pictures", "ask", message)["refusal"]
    proxied = tab_on(server, **{"X-Forwarded-For": "192.0.2.7"})
    assert "Only someone at the server" in proxied.request("pictures", "ask", message)["refusal"]


def test_an_upload_that_finds_no_room_is_refused_clearly_and_others_are_served(tmp_path):
    impatient = "from explainer.ui import routes; routes._SECONDS_TO_WAIT_FOR_ROOM = 0"
    with Server(tmp_path, first=impatient) as server:
        slow = http.client.HTTPConnection("127.0.0.1", server.port)
        slow.request("POST", "/ui/answer", b"", {"X-Visitor": "slow", "Content-Length": 200 * 2**20})
        assert tab_on(server).show("scores")["data"]
        large = {"kind": "restore", "batch": [bytes(50 * 2**20)]}
        assert "memory is full" in tab_on(server).send(large)["refusal"]
        slow.close()
        assert tab_on(server).show("scores")["data"]
        assert "received" in tab_on(server).send(large)


def test_scripts_are_served_and_python_is_not(server):
    assert fetch(server, f"/ui/{version()}/views/scores/view.js")[0] == 200
    assert fetch(server, f"/ui/{version()}/views/scores/view.py")[0] == 404


def test_a_large_upload_never_touches_the_disk_and_belongs_to_its_visitor(server):
    tab = tab_on(server, "owner")
    tab.send({"kind": "restore", "batch": [bytes(5 * 2**20)]})
    give_work_to(tab)
    screen = tab.show("pictures")
    assert tab.restored == 0

    request = {"kind": "show", "page": "pictures", "snapshots": tab.snapshots}
    assert "missing" in tab_on(server, "stranger").send(request)
    fetch(server, "/ui/release?now", b"", **{"X-Visitor": "owner"})
    assert "missing" in tab.send(request)
    assert tab.show("pictures") == screen
