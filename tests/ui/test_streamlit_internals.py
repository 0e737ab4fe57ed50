"""Streamlit promises none of what its three internals files use, so these fail when an upgrade moves it."""

import re
import socket
from functools import cache
from pathlib import Path

import pytest
import streamlit as st

from explainer.host.scripts import scripts_and_styles
from explainer.paths import APP_FOLDER
from explainer.ui.streamlit_internals import send_without_delay, vega_loader_path

FRONTEND = Path(st.__file__).parent / "static"
STREAMLIT_NAME = re.compile(r"(?<=[.\"])st[A-Z]\w+|data-stale(?==)|data-collapsed|data-test-connection-state")
INTERNALS = ["ui/streamlit-internals.js", "ui/streamlit-internals.css"]


def names_in(path):
    return set(STREAMLIT_NAME.findall(scripts_and_styles()[path].decode()))


@cache
def frontend():
    return "".join(path.read_text("utf-8") for path in FRONTEND.glob("static/js/index.*.js"))


OTHER_NAMES = {"BACKEND_BASE_URL", "HOST_CONFIG", "blockErrorDialogs", "PINGING_SERVER"}


@pytest.mark.parametrize("name", sorted(OTHER_NAMES.union(*map(names_in, INTERNALS))))
def test_streamlit_still_has(name):
    assert re.search(rf"\b{name}\b", frontend())


def test_the_chart_loader_has_the_one_export_that_we_call():
    source = (FRONTEND / vega_loader_path()).read_text("utf-8")
    assert re.search(r"return\{embed:.*export\{\w+\};?\s*$", source, re.DOTALL)


def test_connections_to_a_socket_that_is_already_listening_send_without_delay():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        send_without_delay()
        with socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_no_other_file_knows_of_them():
    assert [path for path in scripts_and_styles() if names_in(path)] == sorted(INTERNALS)
    private = re.compile(r"^\s*(from|import) streamlit\.", re.MULTILINE)
    users = [
        path.name
        for path in (APP_FOLDER / "explainer").rglob("*.py")
        if private.search(path.read_text("utf-8"))
    ]
    assert users == ["streamlit_internals.py"]
