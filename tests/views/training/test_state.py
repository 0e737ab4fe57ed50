from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.models.recipe import Recipe
from explainer.views.common.work import Work
from explainer.views.training.stages import TrainingState
from explainer.views.training.state import RunState
from explainer.views.training.view import PAGE
from tests.views.training.strategies import messages
from tests.views.visiting import opened, reopened, words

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
    state = TrainingState(experiment=RunState(recipe))
    for message in edits:
        with suppress(InputError):
            state = PAGE.edit(state, message)
    assert reopened(PAGE, state) == state


def test_links_are_short():
    assert opened(PAGE).to_link() == {}
    state = opened(PAGE, "preset=too-high&side=10&seed=3&epochs=40&threshold=0")
    assert state.to_link() == {"preset": "too-high", "side": "10", "seed": "3"}
    assert state.experiment.recipe.rate == 10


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
    state = opened(PAGE, "threshold=1&epoch=3&seed=2&open=none")
    state = PAGE.edit(state, {"do": "setting", "name": "side", "value": "10"})
    assert (state.to_link(), state.experiment.recipe.rate) == ({"side": "10", "seed": "2"}, 0.01)
    state = PAGE.edit(state, {"do": "setting", "name": "preset", "value": "tutorial"})
    assert state.to_link() == {"preset": "tutorial", "side": "10", "seed": "2"}


def test_only_a_visited_page_hands_over_a_model():
    never = RunState.from_link(*Work().elsewhere("training"))
    assert never.its_model() is None
    assert never.its_results() is None
    assert opened(PAGE, "side=5&epoch=7").experiment.its_model().about["recipe"]["epochs"] == 7


@pytest.mark.parametrize(
    ("query", "stage"),
    [
        ("", "step"),
        ("present=1", "step"),
        ("stage=plane&side=10", "plane"),
        ("stage=step&swapped=1", "step"),
        *(
            (query, "run")
            for query in ("preset=steady", "set=real", "epoch=200", "cell=mistakes", "swapped=0")
        ),
    ],
)
def test_it_opens_on_one_step_unless_the_link_names_a_run(query, stage):
    state = opened(PAGE, query)
    assert state.stage == reopened(PAGE, state).stage == stage


def test_each_stage_keeps_its_place_and_only_an_untouched_run_plays_by_itself():
    stepped = PAGE.edit(opened(PAGE), {"do": "step", "part": "step"})
    running = PAGE.edit(stepped, {"do": "stage", "stage": "run"})
    assert running.starts_playing
    assert reopened(PAGE, running).steps == stepped.steps != opened(PAGE).steps
    assert not PAGE.edit(opened(PAGE, "stage=step&epoch=3"), {"do": "stage", "stage": "run"}).starts_playing


def after(query, *edits):
    state = opened(PAGE, query)
    for message in edits:
        state = reopened(PAGE, PAGE.edit(state, message))
    return state


def test_the_run_is_my_model_only_once_it_has_been_opened():
    elsewhere = [
        {"do": "step", "part": "step"},
        {"do": "stage", "stage": "hidden"},
        {"do": "swap", "swapped": True},
    ]
    state = after("", *elsewhere)
    assert state.experiment.its_model() is None
    assert "no model to keep yet" in words(PAGE.tabs["Your model"](state))
    assert after("", {"do": "stage", "stage": "run"}, *elsewhere).experiment.was_visited


@pytest.mark.parametrize(
    ("query", "toggled", "link", "panels"),
    [
        ("stage=run", "threshold", {"stage": "run", "open": "threshold"}, {"threshold"}),
        ("threshold=1", "roc", {"threshold": "1", "open": "threshold,roc"}, {"threshold", "roc"}),
        ("threshold=1", "threshold", {"threshold": "1", "open": "none"}, set()),
        ("", "pixel", {"open": "pixel"}, {"pixel"}),
        ("pixel=3,4&open=none", "pixel", {"pixel": "3,4"}, {"pixel"}),
    ],
)
def test_what_is_open_is_in_the_link(query, toggled, link, panels):
    state = after(query, {"do": "open", "name": toggled})
    assert (state.to_link(), state.open_panels) == (link, panels)


def test_back_remembers_which_mistake_was_opened():
    left = after("side=5&open=threshold", {"do": "look", "index": 17})
    assert opened(PAGE, "side=5&open=threshold").arriving_after(left).experiment.looked_at == 17
    assert opened(PAGE, "side=10&open=threshold").arriving_after(left).experiment.looked_at is None
