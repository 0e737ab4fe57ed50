"""Views in a real JupyterLab."""

import shutil

import nbformat
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import drag, until
from tests.browser.jupyter import JupyterLab

BOARD = """from explainer import notebook
board = notebook.scores([2.1, 0.4, -0.6], ["melon", "<b>egg</b>", "mug"], "<b>egg</b>")
board"""
MANY_ROWS = """import numpy as np
from explainer import notebook
notebook.accuracy(np.load("truth.npy"), np.load("logits.npy"))"""
NOTEBOOKS_LOOK = """() => [...document.querySelectorAll("html, body, .jp-Notebook")]
  .map(getComputedStyle).map((style) => [style.font, style.color, style.getPropertyValue("--ink")])"""


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    with JupyterLab(tmp_path_factory.mktemp("notebooks")) as running:
        yield running


@pytest.fixture
def page(browser, jupyter):
    """A script error in a view, or a request to another host, fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.route(
            lambda url: url.startswith("http") and not url.startswith(jupyter.url),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        page = context.new_page()
        page.on("pageerror", lambda error: "blob:" in (error.stack or "") and faults.append(error.stack))
        yield page
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    assert not faults


def test_a_dragged_logit_is_read_back_and_its_verdict_outlasts_the_kernel(jupyter, page):
    jupyter.write("drag.ipynb", BOARD, "print(board.logits.tolist(), board.decision.correct)", "board")
    notebook = jupyter.open(page, "drag.ipynb")
    notebook.run(0)
    board = notebook.view(0)
    expect(board.get_by_role("status")).to_contain_text("the true class is <b>egg</b>")
    caption = notebook.cells.first.get_by_text("The predicted class is")
    expect(caption).to_have_count(1)
    expect(caption).to_be_hidden()
    notebook.run(2)
    second_copy = notebook.view(2)

    slider = board.get_by_role("slider", name="egg")
    assert drag(page, slider, 0.55, 0.9, board.get_by_role("status"), moves=10) > 0.9
    page.mouse.up()
    dragged = float(slider.input_value())
    assert dragged > 2.1
    expect(second_copy.get_by_role("status")).to_contain_text("Right")
    expect(notebook.run(1)).to_contain_text(f"[2.1, {dragged}, -0.6] True")

    notebook.command("docmanager:save")
    until(page, lambda: nbformat.read(jupyter.folder / "drag.ipynb", 4).cells[0].outputs)
    shutil.copy(jupyter.folder / "drag.ipynb", jupyter.folder / "saved.ipynb")
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    slider.press("Home")
    expect(board.get_by_role("alert")).to_contain_text("Run this cell again")
    saved = jupyter.open(page, "saved.ipynb")
    expect(saved.cells.first.get_by_text("Right. The predicted class is <b>egg</b> with")).to_be_visible()


def test_fifty_thousand_predictions_with_their_charts_and_links(jupyter, page):
    generator = np.random.default_rng(0)
    truth = generator.integers(10, size=50_000)
    logits = generator.normal(size=(50_000, 10)).astype(np.float32) + 2 * np.eye(10)[truth]
    np.save(jupyter.folder / "truth.npy", truth)
    np.save(jupyter.folder / "logits.npy", logits)
    jupyter.write("rows.ipynb", MANY_ROWS)
    notebook = jupyter.open(page, "rows.ipynb")
    notebook.run(0)
    table = notebook.view(0)
    right = f"{np.count_nonzero(logits.argmax(axis=1) == truth):,}"
    expect(table.get_by_role("status").first).to_contain_text(f"{right} / 50,000")

    table.get_by_role("tab", name="Confidence").click()
    expect(table.locator(".chart svg").first).to_be_visible()
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(table.locator("html")).to_have_attribute("data-theme", "dark")
    notebook.command("apputils:change-theme", theme="JupyterLab Light")
    expect(table.locator("html")).to_have_attribute("data-theme", "light")
    until(page, lambda: (table.locator(".chart svg").first.bounding_box() or {"width": 0})["width"] > 200)

    table.locator('a.go[href*="logits="]').first.click()
    expect(table.get_by_role("slider")).to_have_count(10)
    table.get_by_role("button", name="Back to Accuracy").click()
    expect(table.get_by_role("status").first).to_contain_text(f"{right} / 50,000")


def test_several_views_leave_the_notebooks_styles_and_keys_alone(jupyter, page):
    plane, picture = 'notebook.view("/training?stage=plane")', 'shown = notebook.view("/pictures")\nshown'
    jupyter.write(
        "several.ipynb",
        BOARD,
        "print(board.logits[0])",
        plane,
        picture,
        "shown.picture.std() > 0, shown.link",
    )
    notebook = jupyter.open(page, "several.ipynb")
    before = page.evaluate(NOTEBOOKS_LOOK)
    for number in (0, 2, 3):
        notebook.run(number)
        view = notebook.view(number)
        until(
            page, lambda view=view: view.locator("html").evaluate("page => page.scrollHeight <= innerHeight")
        )
    assert page.evaluate(NOTEBOOKS_LOOK) == before

    # Noise does not shrink, so this file is larger than one message to the kernel may be.
    noise = np.random.default_rng(0).integers(256, size=(2000, 2000, 3), dtype=np.uint8)
    Image.fromarray(noise).save(jupyter.folder / "large.tiff")
    view.locator("input[type=file]").set_input_files(jupyter.folder / "large.tiff")
    expect(view.get_by_text("your picture").first).to_be_visible()
    expect(notebook.run(4)).to_contain_text("picture=upload")

    # In the notebook, these keys would delete a cell, add one, and move to another.
    slider = notebook.view(0).get_by_role("slider").first
    slider.focus()
    for key in ("d", "d", "a", "ArrowUp"):
        page.keyboard.press(key)
    expect(notebook.cells).to_have_count(5)
    # Shift+Enter still runs the cell that is chosen, which can then read what the arrow key did.
    notebook.choose(1)
    slider.focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Shift+Enter")
    expect(notebook.cells.nth(1).locator(".jp-OutputArea")).to_contain_text("2.3")
