"""The site's way of waiting for the browser, with Pillow standing in for the browser."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from explainer.errors import InputError
from explainer.models import fitting
from explainer.site.supplies import BrowserSupplies
from explainer.views.classes import training
from explainer.views.classes.view import PAGE
from explainer.views.common.host import Host, current_host
from explainer.views.common.supplies import Supplies
from tests.picture_files import zipped
from tests.views.classes.using import FILES, add_zip, do, empty
from tests.views.visiting import reopened, uploaded


def on_the_site(request):
    """Gives the request's result, and how often it ran and the browser was called."""
    calls = Counter()

    async def browser(job, content, setting=None):
        if job == "free":
            return None
        calls[job] += 1
        try:
            if job == "openPicture":
                return SimpleNamespace(
                    to_bytes=Image.fromarray(Supplies().open_picture(content, setting))
                    .convert("RGBA")
                    .tobytes
                )
        except InputError as error:
            return str(error)
        jpeg = Supplies().to_jpeg(np.frombuffer(content, np.uint8).reshape(300, 300, 4)[..., :3])
        return SimpleNamespace(to_bytes=lambda: jpeg)

    def attempt():
        calls["runs"] += 1
        return request()

    def run():
        supplies = BrowserSupplies(browser)
        current_host.set(Host(supplies=supplies, is_full_app=False))
        with ThreadPoolExecutor() as thread:  # Playwright keeps a loop running in this one
            return thread.submit(copy_context().run, asyncio.run, supplies.run(attempt)).result()

    return copy_context().run(run), calls


def test_a_zip_gives_the_same_classes_and_each_picture_is_opened_once():
    files = FILES | {"mug/damaged.png": b"?"}
    message = {"do": "add-pictures", "id": 0, "files": [uploaded("all.zip", zipped(files))]}
    state, calls = on_the_site(lambda: PAGE.edit(empty(), message))
    in_the_app = PAGE.edit(empty(), message)
    assert (state, state.added) == (in_the_app, in_the_app.added) and len(state.added.left_out) == 1
    assert calls == {"runs": 2, "openPicture": 13, "toJpeg": 12}


def test_training_is_not_done_again_when_the_trial_waits_for_its_picture(monkeypatch):
    state, fits = add_zip(empty(), FILES), []
    expected = PAGE.show(do(state, "train"))["trial"]["answer"]["rows"]
    monkeypatch.setattr(fitting, "has_jax", lambda: False)
    monkeypatch.setattr(
        training, "fit_classes", lambda *a, **k: fits.append(1) or fitting.fit_classes(*a, **k)
    )
    state = reopened(PAGE, state)
    shown, calls = on_the_site(lambda: PAGE.show(PAGE.edit(state, {"do": "train"})))
    assert len(fits) == 1 and calls == {"runs": 3, "openPicture": 13}
    logits = [row["logit"] for row in shown["trial"]["answer"]["rows"]]
    assert logits == pytest.approx([row["logit"] for row in expected], abs=1e-3)


def test_a_refusal_inside_a_loop_refuses_the_request():
    state = add_zip(empty(), FILES)
    state = reopened(PAGE, state)
    state.classes[1].pictures[2].file.content = b"?"
    with pytest.raises(InputError, match="not a picture"):
        on_the_site(lambda: PAGE.edit(state, {"do": "train"}))
