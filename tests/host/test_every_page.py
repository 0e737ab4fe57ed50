"""What the host relies on from every page."""

import importlib
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explainer.host import exchange
from explainer.host.scripts import chart_specification
from explainer.paths import APP_FOLDER
from explainer.views.pages import MENU, page_named
from tests.host.tab import Tab


@pytest.mark.parametrize("page", MENU)
@settings(max_examples=20)
@given(st.data())
def test_undoing_random_edits_shows_each_earlier_screen_again(page, data):
    messages = importlib.import_module(f"tests.views.{page}.strategies").messages
    tab = Tab()
    tab.open(page)
    past = []
    for message in data.draw(st.lists(messages, min_size=1, max_size=5)):
        past.append((tab.snapshots, tab.show(page)))
        if tab.edit(page, message)["refusal"]:
            assert tab.snapshots == past[-1][0]
    for snapshots, screen in reversed(past):
        tab.cached_files.clear()  # the server has restarted, too
        tab.snapshots = snapshots
        assert tab.show(page) == screen
        assert tab.snapshots == snapshots


@pytest.mark.parametrize("page", MENU)
def test_every_tab_and_chart_can_be_sent(page):
    tab = Tab()
    for title in tab.open(page)["tabs"]:
        reply = tab.show(page, tab=title)
        assert reply["blocks"] and not reply["refusal"], title
    for name in page_named(page).charts:
        assert "vega-lite" in json.loads(chart_specification(page, name))["$schema"]


@pytest.mark.parametrize("page", MENU)
def test_an_unknown_message_changes_nothing(page):
    tab = Tab()
    tab.open(page)
    before = tab.snapshots
    assert tab.edit(page, {"do": "juggle"})["refusal"]
    assert tab.snapshots == before


def run_python(program):
    run = subprocess.run([sys.executable, "-c", program], cwd=APP_FOLDER, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_views_and_the_host_import_with_numpy_alone():
    run_python("""
import importlib, pkgutil, sys

class OnlyNumpy:
    def find_spec(self, name, *_):
        if name.split(".")[0] not in {*sys.stdlib_module_names, "numpy", "explainer"}:
            raise ImportError(f"{name} is not here")

sys.meta_path.insert(0, OnlyNumpy())
import explainer.host, explainer.views
for package in (explainer.views, explainer.host):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
assert "explainer.views.lesson.view" in sys.modules
""")


def test_no_first_screen_waits_for_a_slow_import():
    run_python("""
import sys
from explainer.views.pages import MENU
from tests.host.tab import Tab
assert all(Tab().open(page)["data"] for page in MENU)
assert not {"jax", "objax", "tensorflow_datasets", "pandas", "altair"} & set(sys.modules)
""")


def test_a_browser_cannot_fill_the_server_with_files(monkeypatch):
    monkeypatch.setattr(exchange, "MOST_WORK_MB", 1)
    tab = Tab()
    replies = [tab.send({"kind": "restore", "batch": [bytes([n]) * 2**20]}) for n in range(3)]
    assert ["refusal" in reply for reply in replies] == [False, False, True]
    assert tab.cached_files == {}


def test_back_on_training_keeps_what_was_done_in_the_other_stages():
    tab = Tab()
    tab.open("training", "steps=0,1,2&side=5&epochs=5&stage=step")
    tab.open("training", "stage=plane&point=3")
    assert tab.snapshots["training"]["link"] == "stage=plane&steps=0,1,2&point=3&side=5&epochs=5"
