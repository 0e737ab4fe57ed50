from dataclasses import replace

import numpy as np
import pytest

from explainer.models.influence import pushes
from explainer.models.recipe import Recipe
from explainer.models.runs import train_fast, train_with_objax
from explainer.models.shipped import pixel_model
from explainer.pictures.sets import picture_set

RECIPE = Recipe(epochs=10, downscale=10, start="random", pictures=50, batch_size=16, keep_short_batch=True)


@pytest.mark.parametrize("train", [train_with_objax, lambda *given: train_fast(*given).model()])
def test_pushes_start_and_bias_add_up_to_the_logit(train):
    sketches = picture_set("sketches")
    model, inputs = train(sketches, RECIPE), sketches.test.inputs(10)[3]
    pushed = pushes(model, inputs)
    start = float(inputs @ RECIPE.start_weights(len(inputs))[:, 0])
    assert start + pushed.sum() + model.bias[0] == pytest.approx(model.logits([inputs])[0, 0], abs=1e-5)
    assert np.array_equal(np.flatnonzero(pushed), RECIPE.chosen_pictures(sketches.train.labels))


@pytest.mark.parametrize("side", [100, 5])
def test_the_shipped_models_can_be_taken_apart(side, real_data_dir, monkeypatch):
    monkeypatch.setenv("EXPLAINER_DATA_DIR", str(real_data_dir))
    model = pixel_model(side)
    inputs = picture_set("real").test.inputs(model.downscale)[17]
    assert pushes(model, inputs).sum() + model.bias[0] == pytest.approx(
        model.logits([inputs])[0, 0], abs=1e-4
    )


def test_there_are_no_pushes_without_the_very_pictures_trained_on():
    model = train_fast(picture_set("sketches"), RECIPE).model()
    inputs = np.ones(2700, np.float32)
    assert pushes(model, inputs) is not None
    for other in [
        pixel_model(30),  # the data set is not here
        replace(model, coefficients=None),
        replace(model, coefficients=model.coefficients[::-1]),
        replace(model, about=model.about | {"trained_on": "shortcut"}),
        replace(model, about=model.about | {"trained_on": ["sketches"]}),
        replace(model, about=model.about | {"recipe": 3}),
    ]:
        assert pushes(other, inputs) is None
