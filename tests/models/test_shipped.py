from dataclasses import replace

import numpy as np
import pytest

from explainer.errors import InputError
from explainer.models import shipped
from explainer.models.recipe import Recipe
from explainer.models.runs import train_fast
from explainer.pictures.preparing import SIDES
from explainer.pictures.sets import picture_set
from scripts.shipped_results import COMPARED


@pytest.fixture
def real(real_data_dir, monkeypatch):
    monkeypatch.setenv("EXPLAINER_DATA_DIR", str(real_data_dir))
    return picture_set("real")


@pytest.mark.parametrize("side", SIDES)
def test_each_model_is_the_default_recipe_and_scores_what_it_says(side, real):
    model, recipe = shipped.pixel_model(side), Recipe(downscale=300 // side)
    assert model.about["recipe"] == recipe.to_json()
    np.testing.assert_allclose(train_fast(real, recipe).model().weights, model.weights, atol=1e-5)
    for split, claim in [(real.train, "train_accuracy"), (real.test, "test_accuracy")]:
        said = model.logits(split.inputs(recipe.downscale))[:, 0] > 0
        assert np.mean(said == split.labels) == model.about[claim]


def test_the_stored_test_results_are_the_models(real):
    labels, logits = shipped.test_results()
    assert np.array_equal(labels, real.test.labels)
    assert logits == pytest.approx(shipped.pixel_model(100).logits(real.test.inputs(3))[:, 0], abs=1e-9)


def test_the_results_need_no_download():
    labels, logits = shipped.test_results()
    assert np.sum((logits > 0) == labels) == shipped.pixel_model(100).about["test_correct"] == 203


def test_another_side_is_refused():
    with pytest.raises(InputError, match="100, 50, 30, 15, 10, 5"):
        shipped.pixel_model(20)


def test_the_stored_seed_results_can_be_trained_again(real):
    for name, results in shipped.seed_results().items():
        assert len(results) == 100
        for seed in (0, 99):
            assert (
                train_fast(real, replace(COMPARED[name], seed=seed)).scores[-1].test_correct == results[seed]
            )
