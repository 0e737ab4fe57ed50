from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.models.recipe import Recipe
from explainer.views.common.work import Work
from explainer.views.training.view import PAGE
from tests.views.training.strategies import messages
from tests.views.visiting import opened, reopened

recipes = st.builds(
    Recipe,
    learning_rate=st.floats(1e-9, 1000),
    epochs=st.integers(1, 500),
    batch_size=st.integers(1, 2000),
    downscale=st.sampled_from([3, 10, 60]),
    seed=st.integers(0, 99),
    start=st.sampled_from(["zero", "random"]),
    keep_short_batch=st.booleans(),
    pictures=st.none() | st.integers(2, 50),
)


@given(recipes, st.lists(messages, max_size=6))
def test_the_link_and_the_files_hold_the_whole_state(recipe, edits):
    state = replace(opened(PAGE), recipe=recipe)
    for message in edits:
        with suppress(InputError):
            state = PAGE.edit(state, message)
    assert reopened(PAGE, state) == state


def test_links_are_short():
    assert opened(PAGE).to_link() == {}
    state = opened(PAGE, "preset=too-high&side=10&seed=3&epochs=40&threshold=0")
    assert state.to_link() == {"preset": "too-high", "side": "10", "seed": "3"}
    assert state.recipe.rate == 10


def test_a_link_for_others_names_its_pictures():
    assert opened(PAGE, "side=10").link_for_others() == {"side": "10", "set": "sketches"}


@pytest.mark.parametrize(
    "query",
    ["epochs=501", "epochs=5&epoch=6", "rate=0", "rate=nan", "side=7", "preset=x", "pictures=1", "cell=x"],
)
def test_a_damaged_link_names_the_setting(query):
    with pytest.raises(InputError, match=query.split("&")[-1].split("=")[0]):
        opened(PAGE, query)


def test_the_rate_follows_the_size_and_a_preset_keeps_the_size():
    state = opened(PAGE, "threshold=1&epoch=3&seed=2")
    state = PAGE.edit(state, {"do": "setting", "name": "side", "value": "10"})
    assert (state.to_link(), state.recipe.rate) == ({"side": "10", "seed": "2"}, 0.01)
    state = PAGE.edit(state, {"do": "setting", "name": "preset", "value": "tutorial"})
    assert state.to_link() == {"preset": "tutorial", "side": "10", "seed": "2"}


def test_only_a_visited_page_hands_over_a_model():
    never = PAGE.state.from_link(*Work().elsewhere("training"))
    assert never.its_model() is None
    assert never.its_results() is None
    assert opened(PAGE, "side=5&epoch=7").its_model().about["recipe"]["epochs"] == 7
