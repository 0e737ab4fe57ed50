import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from explainer.links import Link
from explainer.models.explaining import explain
from explainer.models.presets import PRESETS
from explainer.models.recipe import Recipe
from explainer.pictures.sets import picture_set
from explainer.views.common.host import Host, current_host
from explainer.views.training import run, shortcut
from explainer.views.training.roc import roc_curve
from explainer.views.training.shared_runs import shared_run
from explainer.views.training.state import RunState
from explainer.views.training.tutorial import tutorial_tab
from tests.views.visiting import words


def opened(query=""):
    return RunState.from_link(Link.parse(f"stage=run&{query}"))


def logits_from_weights(state):
    model = state.its_model()
    return state.pictures().test.inputs(model.downscale) @ model.weights[:, 0] + model.bias[0]


@pytest.mark.parametrize("place", ["", "epoch=0", "epoch=0&threshold=-1", "epoch=9&threshold=0.1"])
def test_the_matrix_counts_the_epoch_and_threshold_on_show(place):
    state = opened(f"side=5&{place}")
    expected = metrics.confusion_matrix(
        state.pictures().test.labels, logits_from_weights(state) > state.threshold
    )
    assert run.show(state)["counts"]["confusion"].tolist() == expected.tolist()
    assert state.its_results().correct == expected.trace()


def test_mistakes_come_most_confident_first():
    state = opened("side=5&epoch=3")
    logits = logits_from_weights(state)
    wrong = np.flatnonzero((logits > 0) != state.pictures().test.labels)
    assert run.show(state)["counts"]["inCell"] == sorted(wrong, key=lambda index: -abs(logits[index]))


def test_a_picture_has_its_cells_verdict_with_the_model_and_threshold_handed_over():
    state = opened("side=30&threshold=1.25&cell=human-as-horse")
    nearest = run.show(state)["counts"]["inCell"][-1]
    explanation = explain(state.its_model(), state.pictures().test.picture(nearest))
    assert explanation.decision().label == "human"
    assert explanation.decision(threshold=state.threshold).label == "horse"
    assert not state.its_results().right[nearest]


def test_asking_for_real_pictures_that_are_not_here_is_said():
    assert "these numbers are for sketches" in words(run.show(opened("side=5&set=real"))["notices"])
    assert run.show(opened("side=5"))["notices"] == []


def test_the_real_pictures_are_used_when_they_are_here_and_saved_work_says_so(real_data_dir, monkeypatch):
    monkeypatch.setenv("EXPLAINER_DATA_DIR", str(real_data_dir))
    state = run.edit(opened("side=30"), {"do": "cell", "cell": "mistakes"})
    assert (state.its_results().correct, state.to_link()["set"]) == (201, "real")
    assert opened("set=sketches").pictures().name == "sketches"


def test_parts_that_are_left_out_are_not_sent():
    data = run.show(opened("side=5"), parts=("player", "train"))
    assert [curve["name"] for curve in data["curves"]] == ["training"]
    assert not data.keys() & {"test", "counts", "weights", "gallery", "settings", "roc", "samples"}
    assert shortcut.show(opened(), parts=("swap",))["score"] is None


def test_a_blow_up_is_explained():
    assert "blew up from 0.69" in run.show(opened("side=5&rate=1000&epochs=20"))["blowUp"]
    assert run.show(opened("side=5"))["blowUp"] is None


@pytest.mark.parametrize("preset", PRESETS)
def test_the_film_shows_each_epochs_weights(preset):
    state = opened(f"preset={preset}&side=30")
    film = run.show(state)["weights"]
    layers = np.frombuffer(film["layers"].content, np.int8).reshape(-1, 900)
    amounts = np.frombuffer(film["amounts"].content, np.float32).reshape(-1, len(layers))
    for epoch in (0, 1, 7, state.recipe.epochs):
        exact = state.run().model(epoch).weights.reshape(900, 3).sum(axis=1)
        assert np.abs(amounts[epoch] @ layers - exact).max() < 0.05 * film["fullColour"]


def test_visitors_who_ask_together_share_one_run():
    turn = threading.Lock()

    def ask(_):
        current_host.set(Host(wait_for_turn=lambda: turn))
        return shared_run(picture_set("sketches"), Recipe(downscale=60, seed=77))

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(ask, range(4)))) == 1


def test_the_shortcut_works_until_the_backgrounds_are_swapped():
    state = opened()
    swapped = shortcut.edit(state, {"do": "swap", "swapped": True})
    assert shortcut.show(state)["score"]["correct"] > 0.95 * 80
    assert shortcut.show(swapped)["score"]["correct"] < 0.2 * 80


def test_the_tutorials_figure_is_explained_with_no_download():
    assert "95% interval of 73.9% to 83.8%" in words(tutorial_tab(opened(), is_on_show=False))


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(-3, 3) | st.floats(-9, 9, width=32)), max_size=40))
def test_the_roc_curve_is_scikit_learns_with_ties_too(rows):
    truth, logits = (np.array(column) for column in zip((0, 0.0), (1, 0.0), *rows, strict=True))
    curve = roc_curve(truth, logits)
    false_rates, recalls, _ = metrics.roc_curve(truth, logits, drop_intermediate=False)
    assert curve.counts / curve.counts[-1] == pytest.approx(np.column_stack([false_rates, recalls]))
    assert curve.area == pytest.approx(metrics.roc_auc_score(truth, logits))


def test_the_samples_are_pictures_that_it_trains_on():
    samples = run.show(opened("side=5&pictures=4"))["samples"]
    assert samples["train"]["trueClasses"] == [0, 0, 1, 1]
    assert "only 4" in samples["reason"]


def test_the_real_gap_is_put_down_to_white_backgrounds_which_do_push_toward_human(real_data_dir, monkeypatch):
    monkeypatch.setenv("EXPLAINER_DATA_DIR", str(real_data_dir))
    state = opened("side=30")
    assert "tested on white" in run.show(state)["samples"]["reason"]
    white_logit = state.model().logits(np.ones((1, 2700)))[0, 0]
    assert white_logit > 1
    gap = state.score().train_accuracy - state.accuracy()
    assert opened(f"side=30&threshold={white_logit}").accuracy() > state.accuracy() + gap / 2
