import io

import numpy as np
import pytest

from explainer.errors import InputError
from explainer.links import Link
from explainer.views.accuracy.view import PAGE, show
from explainer.views.common.host import Host, current_host
from explainer.views.common.work import Work
from explainer.views.training.state import RunState
from tests.picture_files import sketch_file
from tests.views.accuracy.using import at, do, fraction
from tests.views.classes import using as classes
from tests.views.visiting import opened, words


@pytest.fixture
def static_site():
    token = current_host.set(Host(is_full_app=False))
    yield
    current_host.reset(token)


@pytest.mark.parametrize(
    ("example", "expected"),
    [("article", (5, 8)), ("three", (6, 8)), ("imbalance", (9, 10)), ("horses", (203, 256))],
)
def test_the_examples(example, expected):
    assert fraction(at(f"example={example}")) == expected


@pytest.mark.parametrize(
    ("example", "advice"), [("mine", "Train one"), ("own", "You have not trained a classifier")]
)
def test_missing_results_show_no_other_table(example, advice):
    state = at(f"example={example}")
    assert fraction(state) is None
    assert advice in words(show(state)["notices"])


def test_results_from_training_use_and_name_its_model_and_threshold():
    link = "set=sketches&side=5&epochs=20&epoch=7&threshold=0.25"
    state = opened(PAGE, "example=mine", Work(elsewhere=lambda _: (Link.parse(link), Work())))
    experiment = RunState.from_link(Link.parse(link))
    called_human = experiment.test_logits() > 0.25
    assert state.shown.table.predicted.tolist() == called_human.tolist()
    human_share = 1 / (1 + np.exp(-experiment.test_logits().astype(float)))
    assert state.shown.table.confidence == pytest.approx(np.where(called_human, human_share, 1 - human_share))
    assert "epoch 7" in show(state)["point"]
    assert "threshold of 0.25" in show(state)["point"]


def test_results_from_own_classes_name_their_model_and_say_when_the_pictures_have_changed():
    def shown(own):
        left = (Link(own.to_link()), Work(own.to_files()))
        return show(opened(PAGE, "example=own", Work(elsewhere=lambda _: left)))

    trained = classes.do(classes.add_zip(classes.empty(), classes.FILES), "train")
    changed = classes.add(trained, {"new.png": sketch_file("mug", 9)})
    assert "model of pixels" in shown(trained)["point"]
    assert shown(trained)["notices"] == []
    assert "have changed" in words(shown(changed)["notices"])


def test_a_part_that_is_left_out_is_not_sent():
    answer = show(at(), parts=("one-hot",))["editor"]["answer"]
    assert answer["rows"][0] == {"lacks": None, "oneHot": [0, 1]}
    assert (answer["fraction"]["decimal"], answer["loss"], answer["byClass"]) == (None, None, ())


def test_a_download_holds_the_table_as_it_now_is():
    state = do(at(), "score", row=0, column=0, text="7,25")
    download = PAGE.ask(state, {"do": "download", "format": "npz"})["download"]
    assert np.load(io.BytesIO(download.file.content))["logits"][0].tolist() == [7.25, 0.1989]


def test_the_confidence_tab_gives_the_loss_and_refuses_what_are_not_shares():
    tab = PAGE.tabs["Confidence"]
    # (−ln 0.25 − ln 0.5) / 2
    assert "mean loss is 1.040" in words(tab(at("row=0:0.25,0.75&row=1:0.5,0.5&scale=probabilities")))
    assert "not shares" in words(tab(at("row=0:0.9,0.8&scale=probabilities")))


@pytest.mark.parametrize("name", PAGE.charts)
def test_a_chart_is_valid_and_holds_no_data(name):
    assert "datasets" not in PAGE.charts[name]().to_dict()


def test_the_static_site_offers_only_what_numpy_can_do(static_site):
    data = show(at())
    assert (data["canImport"], list(data["choices"]["Yours"])) == (False, ["mine", "own"])
    assert "needs the full app" in words(PAGE.tabs["Import"](at()))
    assert "CSV" not in words(PAGE.tabs["Code and downloads"](at()))
    with pytest.raises(InputError):
        PAGE.ask(at(), {"do": "download", "format": "csv"})
