"""Each page's main job, on both hosts, in Safari's engine and in Firefox."""

import base64
import io
import shutil

import numpy as np
import pytest
from PIL import Image

from explainer.views.pictures.names import named_picture
from tests.browser.engines import Firefox, WebKit
from tests.picture_files import sketch_file

VERDICT = ".host-stage [role=status]"
FOLLOW = """(href) => {
  const link = Object.assign(document.createElement('a'), { href, className: 'go' });
  document.querySelector('.host').appendChild(link).click();
  link.remove();
}"""
CATCH_THE_FIGURE = """() => {
  window.figure = null;
  HTMLAnchorElement.prototype.click = async function () {
    delete HTMLAnchorElement.prototype.click;
    const reader = new FileReader();
    reader.onload = () => { window.figure = reader.result.split(',')[1]; };
    reader.readAsDataURL(await (await fetch(this.href)).blob());
  };
}"""


@pytest.fixture(scope="module", params=[WebKit, Firefox], ids=["webkit", "firefox"])
def engine(request, tmp_path_factory):
    if not all(map(shutil.which, request.param.PROGRAMS)):
        pytest.skip(f"needs {' and '.join(request.param.PROGRAMS)}")
    with request.param.started(tmp_path_factory.mktemp("profile")) as running:
        yield running


@pytest.fixture(params=["server", "site"])
def go(engine, request):
    """Goes to a page within one visit to the host, so that its Python starts only once."""
    address = request.getfixturevalue(request.param).url
    if not engine.run("() => location.href").startswith(address):
        engine.open(f"{address}/")
        assert engine.run("() => performance.getEntriesByType('navigation')[0].type") == "navigate"

    def follow(link):
        engine.run(FOLLOW, f"./{link}")
        engine.settle()

    return follow


def upload_a_picture(engine, content):
    engine.upload(".host-stage input[type=file]", content)
    engine.wait_for("() => location.href.includes('picture=upload')")
    engine.settle()


def test_each_page_does_its_main_job(engine, go):
    for job in (scores, pictures, training, accuracy, classes, lesson):
        job(engine, go)
        assert engine.text(".host [role=alert]") == "", job.__name__


def test_an_upload_comes_back_from_the_store_with_its_undo(engine, go):
    go("pictures?picture=sketches:test:2")
    before = engine.text(VERDICT)
    upload_a_picture(engine, sketch_file("horse", 5))
    mine = engine.text(VERDICT)
    engine.reload()
    engine.settle()
    assert engine.text(VERDICT) == mine != before
    engine.click("Undo")
    assert engine.text(VERDICT) == before


def test_a_figure_has_its_picture_and_its_canvases(engine, go):
    go("pictures?picture=sketches:test:2")
    engine.run(CATCH_THE_FIGURE)
    engine.click("Link")
    engine.click("Save figure")
    figure = Image.open(io.BytesIO(base64.b64decode(engine.wait_for("() => window.figure")))).convert("RGB")
    engine.run("() => document.querySelector(':popover-open').hidePopover()")
    sky = np.abs(np.asarray(figure, int) - named_picture("sketches:test:2")[5, 150]).max(axis=2) < 6
    assert figure.width >= 2400
    assert sky.mean() > 0.02


def scores(engine, go):
    go("?example=A")
    engine.drag("input[type=range]", "mug logit", 0.5, 0.8, 0.99)
    engine.wait_for_text(VERDICT, "mug")
    assert "logits=2.1,0.4," in engine.link()
    engine.click("Undo")
    engine.wait_for_text(VERDICT, "65.7%")


def pictures(engine, go):
    go("pictures")
    before = engine.text(VERDICT)
    upload_a_picture(engine, sketch_file("human", 3))
    assert engine.text(VERDICT) != before


def training(engine, go):
    go("training")
    before = engine.link()
    engine.click("Take a step")
    assert engine.link() != before
    go("training?stage=run&epochs=199")
    engine.wait_for_text(".host-stage", "234 of 256")


def accuracy(engine, go):
    go("accuracy?example=article")
    engine.wait_for_text(".fraction", "5 / 8")
    engine.fill("Row 5 score for male", "3")
    engine.wait_for_text(".fraction", "6 / 8")


def classes(engine, go):
    go("classes")
    engine.click("Train")
    engine.wait_for_text(".host-stage", "27 / 30")


def lesson(engine, go):
    go("lesson?at=highest")
    engine.click("", ".lesson-ask form button")
    assert "answers=highest.1" in engine.link()
    engine.click("Next")
    assert "at=highest&" not in engine.link()
