import io

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from explainer.errors import InputError
from explainer.models.files import load_model, model_to_bytes
from explainer.models.model import Model
from explainer.models.shipped import pixel_model, pixel_model_path
from explainer.pictures.sets import LABELS
from explainer.views.common.files import File
from explainer.views.common.work import Work
from explainer.views.training import run
from explainer.views.training.view import PAGE
from tests.views.visiting import opened, reopened, uploaded, words

FIVE = pixel_model_path(5).read_bytes()


def loaded(content=FIVE, name="five.safetensors"):
    return PAGE.edit(opened(PAGE, "side=10&threshold=2"), {"do": "load", "files": [uploaded(name, content)]})


def test_a_loaded_file_gives_the_matrix_and_the_pictures_and_outlasts_a_click_on_a_cell():
    state = PAGE.edit(loaded(), {"do": "cell", "cell": "horse-as-human"})
    state = reopened(PAGE, PAGE.edit(state, {"do": "threshold", "threshold": 0.25})).experiment
    test, model, data = state.pictures().test, pixel_model(5), run.show(state)
    predicted = test.inputs(60) @ model.weights[:, 0] + model.bias[0] > 0.25
    assert data["counts"]["confusion"].tolist() == confusion_matrix(test.labels, predicted).tolist()
    assert (data["fileTitle"], data["gallery"]["side"], data["curves"]) == (
        "the file five.safetensors (trained on the real pictures)",
        5,
        [],
    )
    assert np.array_equal(state.its_model().weights, model.weights)
    assert state.link_leaves_out() == ["the model file that you loaded"]


def test_the_file_stays_while_the_run_is_on_show_until_it_is_removed():
    state = PAGE.edit(loaded(), {"do": "setting", "name": "epochs", "value": "5"})
    assert state.experiment.model_title == "the run at epoch 5"
    assert state.to_files()["model.safetensors"].content == FIVE
    state = PAGE.edit(state, {"do": "use", "file": True})
    assert "five.safetensors (trained on the real pictures): 75 weights" in words(
        PAGE.tabs["Your model"](state)
    )
    state = PAGE.edit(state, {"do": "remove"})
    assert (state.to_files(), state.experiment.its_model().side) == ({}, 10)


def test_stored_work_opens():
    files = {"model.safetensors": File(FIVE), "model.json": File(b'{"name": "mine.safetensors"}')}
    assert opened(PAGE, "model=file", Work(files)).experiment.model_title.startswith(
        "the file mine.safetensors"
    )
    with pytest.raises(InputError, match=r"model\.json"):
        opened(PAGE, "", Work(files | {"model.json": File(b"[]")}))


def test_a_link_without_its_file_says_so():
    assert "cannot carry a model file" in words(
        run.show(opened(PAGE, "side=5&model=file").experiment)["notices"]
    )


def test_the_download_is_the_model_on_show():
    state = opened(PAGE, "side=15&epoch=30")
    content = PAGE.ask(state, {"do": "download"})["download"].file.content
    assert load_model(io.BytesIO(content)).about["recipe"]["epochs"] == 30
    assert loaded(content).experiment.confusion().tolist() == state.experiment.confusion().tolist()
    assert load_model(io.BytesIO(PAGE.ask(loaded(), {"do": "download"})["download"].file.content)).side == 5


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"not a model", "is not a model file"),
        (model_to_bytes(Model(("a", "b"), "features", None, [[1.0]], [0.0])), "is not a horse-or-human"),
        (model_to_bytes(Model(LABELS, "pixels", 60, np.full((75, 1), 1e38), [0.0])), "has weights too large"),
    ],
    ids=["text", "features", "huge"],
)
def test_a_wrong_file_is_refused_by_name(content, message):
    with pytest.raises(InputError, match=f"odd {message}"):
        loaded(content, "odd")


def test_a_file_of_sketches_scores_as_when_it_was_saved_though_the_real_pictures_are_here(monkeypatch):
    state = opened(PAGE, "side=10&set=sketches")
    content = PAGE.ask(state, {"do": "download"})["download"].file.content
    monkeypatch.setattr("explainer.views.training.state.default_set_name", lambda: "shortcut")
    assert opened(PAGE, "side=10").experiment.pictures().name == "shortcut"
    assert loaded(content).experiment.accuracy() == state.experiment.accuracy()


def test_while_the_run_plays_the_tab_names_no_epoch_and_offers_no_download():
    for message in ({"do": "playing"}, {"do": "stage", "stage": "run"}):
        playing = PAGE.edit(opened(PAGE), message)
        assert "The run is playing" in words(PAGE.tabs["Your model"](playing))
        assert "Download" not in str(PAGE.tabs["Your model"](playing))
    paused = PAGE.edit(reopened(PAGE, opened(PAGE, "side=5")), {"do": "epoch", "epoch": 7})
    assert "the run at epoch 7" in words(PAGE.tabs["Your model"](paused))


def test_the_link_to_a_model_makes_that_model_with_nothing_kept():
    state = opened(PAGE, "side=10&epoch=9&threshold=0.5&cell=horse-as-human&looked-at=3&swapped=1").experiment
    assert state.model_link() == {"side": "10", "set": "sketches", "epoch": "9", "threshold": "0.5"}
