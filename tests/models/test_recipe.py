import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.models.presets import PRESETS
from explainer.models.recipe import Recipe


def test_the_default_rate_grows_with_the_square_of_the_downscale():
    assert [Recipe(downscale=factor).rate for factor in (3, 6, 30, 60)] == [0.0001, 0.0004, 0.01, 0.04]
    assert Recipe(learning_rate=0.5, downscale=60).rate == 0.5


def test_the_tutorial_preset_is_the_tutorial():
    assert PRESETS["tutorial"].recipe_at() == Recipe(0.0001, 20, 256, 3, 0, "random", keep_short_batch=True)


@pytest.mark.parametrize(
    ("name", "fine", "refused"),
    [
        ("learning_rate", [1e-12, 1000], [0, -1, 1000.001, float("nan"), float("inf"), "fast"]),
        ("epochs", [1, 10_000], [0, 10_001, 2.5, True]),
        ("batch_size", [1, 1_000_000], [0, 1_000_001]),
        ("downscale", [1, 300], [0, 7, 301, 3.0]),
        ("seed", [0, 2**32 - 1], [-1, 2**32]),
        ("start", ["zero", "random"], ["ones"]),
        ("pictures", [2, None], [1]),
    ],
)
def test_each_limit_from_both_sides(name, fine, refused):
    for value in fine:
        assert getattr(Recipe(**{name: value}), name) == value
    for value in refused:
        with pytest.raises(InputError, match=name.split("_")[0]):
            Recipe(**{name: value})


@given(st.integers(1, 60), st.integers(1, 70), st.booleans())
def test_batches_use_a_picture_at_most_once_an_epoch(count, size, keep):
    for batches in Recipe(epochs=2, batch_size=size, keep_short_batch=keep).batches(np.arange(count)):
        seen = np.concatenate(batches)
        assert len(set(seen)) == len(seen) == (count if keep or size > count else count // size * size)
        assert all(len(batch) == min(size, count) for batch in batches[: -1 if keep else None])


def test_shuffles_depend_on_the_seed_and_the_epoch_but_not_on_the_start():
    def orders(**settings):
        return [
            np.concatenate(epoch).tolist() for epoch in Recipe(epochs=2, **settings).batches(np.arange(30))
        ]

    assert orders() == orders(start="random") != orders(seed=1)
    assert orders()[0] != orders()[1]


@given(st.integers(0, 99), st.integers(1, 10))
def test_few_pictures_come_evenly_from_uneven_classes(seed, pairs):
    labels = np.array([0] * 10 + [1] * 90)
    chosen = Recipe(seed=seed, pictures=2 * pairs).chosen_pictures(labels)
    assert np.bincount(labels[np.unique(chosen)]).tolist() == [pairs, pairs]
