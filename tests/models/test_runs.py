import subprocess
import sys
import weakref
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.metrics import confusion_matrix, log_loss

from explainer.models.presets import PRESETS
from explainer.models.recipe import MAX_RATE, Recipe
from explainer.models.runs import tables, train_fast, train_with_objax
from explainer.models.scoring import blow_up
from explainer.pictures.sets import PictureSet, Split, picture_set

CONVERGING = ["steady", "tutorial", "too-few"]


@pytest.fixture(params=["sketches", "real"])
def pictures(request, monkeypatch):
    if request.param == "real":
        monkeypatch.setenv("EXPLAINER_DATA_DIR", str(request.getfixturevalue("real_data_dir")))
    return picture_set(request.param)


@pytest.fixture(scope="module")
def run():
    return train_fast(picture_set("sketches"), Recipe(epochs=30, downscale=10, keep_short_batch=True))


def assert_engines_agree(pictures, recipe):
    scores = []
    defined = train_with_objax(pictures, recipe, scores.append)
    run = train_fast(pictures, recipe)
    fast = run.model()
    for name in ("weights", "bias", "coefficients"):
        np.testing.assert_allclose(getattr(fast, name), getattr(defined, name), rtol=0, atol=1e-5)
    # The weights are small, so 1e-5 alone would let an error of a few percent through.
    assert np.abs(fast.weights - defined.weights).max() < 1e-4 * np.abs(defined.weights).max()
    assert [score.loss for score in run.scores] == pytest.approx([score.loss for score in scores], abs=1e-5)
    logits = defined.logits(pictures.test.inputs(recipe.downscale))[:, 0]
    assert np.array_equal(run.test_logits[-1] > 0, logits > 0)
    assert run.scores[-1].test_correct == defined.about["test_correct"]


@pytest.mark.parametrize("preset", CONVERGING)
def test_the_engines_agree_on_each_preset_that_converges(pictures, preset):
    assert_engines_agree(pictures, PRESETS[preset].recipe_at(3))


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(epochs=20, downscale=60, start="random", seed=3),  # fewer inputs than pictures
        Recipe(epochs=2, downscale=30, batch_size=1, pictures=31),
        Recipe(epochs=5, downscale=20, batch_size=7, keep_short_batch=True),
    ],
)
def test_the_engines_agree_on_odd_recipes(recipe):
    assert_engines_agree(picture_set("sketches"), recipe)


def test_only_the_high_rate_blows_up_and_only_few_pictures_overfit(pictures):
    runs = {name: train_fast(pictures, preset.recipe_at(3)) for name, preset in PRESETS.items()}
    assert [name for name, run in runs.items() if blow_up(run.scores)] == ["too-high"]
    few, steady = runs["too-few"].scores[-1], runs["steady"].scores[-1]
    assert (few.train_correct, few.train_count) == (10, 10)
    assert few.test_accuracy < steady.test_accuracy - 0.05


@pytest.mark.parametrize("epoch", [0, 7, 30])
def test_an_epochs_score_is_scikit_learns_for_that_epochs_model(run, epoch):
    model, score = run.model(epoch), run.scores[epoch]
    for split, loss, accuracy in [
        (run.pictures.train, score.loss, score.train_accuracy),
        (run.pictures.test, score.test_loss, score.test_accuracy),
    ]:
        logits = model.logits(split.inputs(10))[:, 0]
        assert loss == pytest.approx(log_loss(split.labels, expit(logits)), abs=1e-5)
        assert accuracy == np.mean((logits > 0) == split.labels)


def test_the_recipe_in_a_model_trains_that_model_again(run):
    model = run.model(7)
    again = train_fast(run.pictures, Recipe(**model.about["recipe"])).model()
    assert np.array_equal(again.weights, model.weights)


@given(st.integers(0, 30), st.floats(-1, 1))
def test_the_confusion_matrix(run, epoch, threshold):
    logits, labels = np.array(run.test_logits[epoch].tolist()), run.pictures.test.labels
    expected = confusion_matrix(labels, logits > threshold)
    assert np.array_equal(run.confusion(epoch, threshold), expected)


def test_a_logit_exactly_on_the_threshold_is_a_horse(run):
    assert run.confusion(epoch=0)[:, 1].tolist() == [0, 0]


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_the_highest_rate_blows_up_without_a_nan():
    recipe = Recipe(MAX_RATE, epochs=20, downscale=10, batch_size=32)
    run = train_fast(picture_set("sketches"), recipe)
    assert blow_up(run.scores).loss > 100
    assert np.isfinite([(score.loss, score.test_loss) for score in run.scores]).all()
    assert np.isfinite(train_with_objax(run.pictures, replace(recipe, epochs=2)).about["loss"])


def test_tables_are_made_once_and_nothing_shared_can_be_changed(run):
    assert tables(run.pictures, 10)[0] is tables(picture_set("sketches"), 10)[0]
    shared = (*tables(run.pictures, 10), run.coefficients, run.test_logits)
    assert not any(array.flags.writeable for array in shared)


def test_the_tables_do_not_keep_a_set_of_pictures_alive():
    split = Split("made-up", np.array([0, 1]), lambda index: np.zeros((300, 300, 3), np.uint8))
    pictures = PictureSet("a visitor's", split, split)
    table = weakref.ref(tables(pictures, 60)[0])
    del pictures
    assert table() is None


def test_the_fast_engine_does_not_import_jax():
    code = (
        "import sys; from explainer.cli import main;"
        "assert main('train --sketches --engine fast --side 5 --epochs 1'.split()) == 0;"
        "assert 'jax' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
