import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.links import Link
from explainer.models.experiment import CELLS, RUNS_KEPT, Experiment, ready_run, shared_run
from explainer.models.playback import full_colour, weight_film
from explainer.models.presets import PRESETS
from explainer.models.recipe import Recipe
from explainer.models.shortcut import shortcut_result
from explainer.pictures.sets import picture_set


def opened(query):
    return Experiment.from_link(Link.parse(query))


recipes = st.builds(
    Recipe,
    learning_rate=st.floats(1e-9, 1000),
    epochs=st.integers(20, 500),
    batch_size=st.integers(1, 2000),
    downscale=st.sampled_from([3, 10, 60]),
    seed=st.integers(0, 99),
    start=st.sampled_from(["zero", "random"]),
    keep_short_batch=st.booleans(),
    pictures=st.none() | st.integers(2, 50),
)
presets = st.builds(
    lambda name, size: PRESETS[name].recipe_at(size), st.sampled_from(list(PRESETS)), st.sampled_from([3, 20])
)


@given(
    st.builds(
        Experiment,
        recipes | presets,
        st.booleans(),
        st.none() | st.integers(0, 19),
        st.floats(-1e6, 1e6),
        st.sampled_from(["mistakes", *CELLS]),
        st.booleans(),
    )
)
def test_a_link_holds_the_whole_experiment(experiment):
    assert Experiment.from_link(Link(experiment.to_link())) == experiment


def test_links_are_short():
    assert Experiment().to_link() == {}
    link = {"preset": "too-high", "side": "10", "seed": "3"}
    assert Experiment.from_link(Link(link)).to_link() == link
    assert Experiment.from_link(Link(link)).recipe.rate == 10


@pytest.mark.parametrize(
    "query",
    ["epochs=501", "epochs=5&epoch=6", "rate=0", "rate=nan", "side=7", "preset=x", "pictures=1", "cell=x"],
)
def test_a_damaged_link_names_the_setting(query):
    with pytest.raises(InputError, match=query.split("&")[-1].split("=")[0]):
        opened(query)


def test_the_numbers_are_those_of_the_epoch_and_threshold_on_show():
    start = opened("side=5&epochs=500&epoch=0")
    assert start.score().loss == pytest.approx(np.log(2))
    assert start.confusion().tolist() == [[128, 0], [128, 0]]
    assert opened("side=5&epoch=0&threshold=-1").confusion().tolist() == [[0, 128], [0, 128]]
    assert opened("side=5").accuracy() == opened("side=5").score().test_accuracy > 0.6


def test_mistakes_come_most_confident_first():
    run = opened("side=5").run()
    wrong = np.flatnonzero((run.test_logits[3] > 0) != run.pictures.test.labels)
    assert run.mistakes(3).tolist() == sorted(wrong, key=lambda index: -abs(run.test_logits[3, index]))


def test_visitors_who_ask_together_share_one_run_and_old_runs_are_dropped():
    sketches, recipe, trainers = picture_set("sketches"), Recipe(downscale=60, seed=77), set()

    def ask(_):
        return shared_run(sketches, recipe, lambda *_: trainers.add(threading.get_ident()))

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(ask, range(4)))) == len(trainers) == 1
    assert ready_run(sketches, recipe)
    for seed in range(RUNS_KEPT):
        shared_run(sketches, Recipe(epochs=1, downscale=60, seed=seed))
    assert ready_run(sketches, recipe) is None


@pytest.mark.parametrize("preset", PRESETS)
def test_the_film_shows_each_epochs_weights(preset):
    run = opened(f"preset={preset}&side=30").run()
    film = weight_film(run)
    limit = full_colour(film.amounts[-1] @ film.layers)
    for epoch in (0, 1, 7, run.recipe.epochs):
        exact = run.model(epoch).weights.reshape(900, 3).sum(axis=1)
        assert np.abs(film.amounts[epoch] @ film.layers - exact).max() < 0.05 * limit


def test_the_shortcut_works_until_the_backgrounds_are_swapped():
    assert shortcut_result(swapped=False).accuracy > 0.95
    assert shortcut_result(swapped=True).accuracy < 0.2
