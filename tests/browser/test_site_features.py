# ruff: noqa: F811 (fixtures are imported, then named as arguments)
"""Learned features on the static site, where the browser runs the network."""

import re
import shutil
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect

from explainer.views.classes.view import PAGE
from explainer.views.common.files import File
from explainer.views.common.work import Work
from tests.browser.driving import settle
from tests.browser.own_classes import (
    button,
    classified,
    content_of,
    linked_logits,
    press,
    saved_model,
    upload,
    verdict,
)
from tests.browser.test_other_engines import engine  # noqa: F401
from tests.network import network, network_dir  # noqa: F401
from tests.picture_files import sketch_file, zipped
from tests.site.serving import FileServer
from tests.views.classes.using import do
from tests.views.visiting import opened, uploaded

MARGIN = 0.1
KEPT_FILES = """async () => {
  const kept = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
  return (await Promise.all(kept)).flat().map(({ url }) => url).join();
}"""


def saved_work(page):
    press(page, "My work")
    with page.expect_download() as saving:
        press(page, "Save my work")
    page.keyboard.press("Escape")
    with zipfile.ZipFile(saving.value.path()) as saved:
        paths = [path for path in saved.namelist() if path.startswith("classes/")]
        return {path.removeprefix("classes/"): File(saved.read(path)) for path in paths}


def test_the_site_and_the_app_give_the_same_pictures_the_same_logits(
    visit, site, network, shared_data, tmp_path, capsys
):
    folder = shared_data / "horses-or-humans" / "train"
    real = {
        f"{kind}/{path.name}": path.read_bytes()
        for kind in ("horses", "humans")
        for path in sorted((folder / kind).iterdir())[::45]
    }
    page = visit("/classes/", on=site)
    upload(page, "Upload pictures for horse", {"real.zip": zipped(real)})
    expect(page.get_by_text(f"Added {len(real)} pictures")).to_be_visible()
    press(page, "Learned features")
    press(page, "Train")
    expect(page.locator(".classes .logit").first).to_be_visible()

    shown = content_of(page.locator(".subject img"))
    assert linked_logits(page) == pytest.approx(
        classified(shown, saved_model(page), tmp_path, capsys), abs=MARGIN
    )

    files = saved_work(page)
    from_the_site = opened(PAGE, "inputs=features", Work(files))
    assert PAGE.show(from_the_site)["withoutFeatures"] == 0 and not from_the_site.its_results().is_stale
    pictures_alone = {
        path: File(file.content) for path, file in files.items() if not path.startswith("features/")
    }
    in_the_app = do(opened(PAGE, "inputs=features", Work(pictures_alone)), "train")
    assert (from_the_site.model.about["engine"], in_the_app.model.about["engine"]) == ("numpy", "objax")
    ours, theirs = (
        {each.digest: each.logits for each in state.result.tested} for state in (from_the_site, in_the_app)
    )
    assert ours.keys() == theirs.keys() and len(ours) >= 4
    np.testing.assert_allclose(list(ours.values()), list(theirs.values()), atol=MARGIN)


def test_from_an_empty_cache_on_a_phone_the_network_comes_when_chosen_and_stays_offline(visit, built_site):
    with FileServer(built_site) as site:
        page = visit("/classes/", on=site, viewport={"width": 390, "height": 664}, service_workers="allow")
        press(page, "Train")
        page.wait_for_selector("html[data-offline=ready]")
        assert "resnet18" not in page.evaluate(KEPT_FILES)
        press(page, "Learned features")
        press(page, "Train")
        expect(page.locator(".classes .answer")).to_contain_text("✓")
        assert "resnet18" in page.evaluate(KEPT_FILES)
    page.reload()
    settle(page)
    upload(page, "Try a file", {"mine.png": sketch_file("mug", 70)})
    expect(page.get_by_alt_text("your picture")).to_be_visible()
    expect(page.locator(".classes .answer b")).to_have_text("mug")


def test_pictures_on_pixels_loads_nothing_of_the_network_or_of_own_classes(visit, built_site):
    with FileServer(built_site) as site:
        page = visit("/pictures/", on=site)
        page.wait_for_selector("html[data-python=ready]")
        paths = [request.split()[1] for request in site.requests]
    assert any(path.endswith("/wasm.bin") for path in paths)
    assert not [path for path in paths if re.search(r"/classes/|/site/network|resnet18|/runtime\.", path)]


def test_a_network_that_does_not_arrive_is_explained_and_can_be_tried_again(visit, site):
    page = visit("/classes/", on=site)
    page.context.route("**/resnet18.bin", lambda route: route.fulfill(status=404))
    button(page, "Learned features").click()
    expect(page.get_by_role("alert")).to_contain_text("404")
    press(page, "Train")
    expect(verdict(page)).to_contain_text("/ 30 =")
    page.context.unroute("**/resnet18.bin")
    page.get_by_role("button", name="Try the download again (25 MB)").click()
    expect(page.locator(".classes .answer")).to_contain_text("✓")


def test_webkit_and_firefox_find_the_same_features_and_then_work_offline(engine, built_site, network):
    mine = sketch_file("mug", 70)
    in_the_app = do(do(opened(PAGE, "inputs=features"), "train"), "try", file=uploaded("mine.png", mine))
    with FileServer(built_site) as site:
        engine.open(f"{site.url}/classes/#inputs=features")
        engine.wait_for(
            "() => document.documentElement.dataset.offline && !document.querySelector('.offer p')"
        )
    engine.open(f"{site.url}/classes/#inputs=features")
    engine.click("Train")
    engine.upload(".classes .top input", mine)
    engine.wait_for_text(".classes .answer", "It must pick")
    written = engine.run("() => [...document.querySelectorAll('.logit')].map((each) => each.textContent)")
    expected = [row["logit"] for row in PAGE.show(in_the_app)["trial"]["answer"]["rows"]]
    assert [float(each.replace("−", "-")) for each in written] == pytest.approx(expected, abs=MARGIN)


def test_a_site_that_was_built_without_the_network_says_so_and_still_trains(visit, built_site, tmp_path):
    folder = shutil.copytree(built_site, tmp_path / "course" / "demo")
    (contents,) = (path for path in folder.rglob("*.js") if '"resnet18.bin":' in path.read_text("utf-8"))
    contents.write_text(
        re.sub(r"sizes:\{[^}]*resnet18[^}]*\}", "sizes:{}", contents.read_text("utf-8")), "utf-8"
    )
    with FileServer(folder) as site:
        page = visit("/classes/#inputs=features", on=site)
        expect(page.get_by_text("This site was built without the network")).to_be_visible()
        press(page, "Train")
        expect(verdict(page)).to_contain_text("/ 30 =")
