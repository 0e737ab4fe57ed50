import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from explainer.own_classes.examples import DOWNSCALE
from explainer.own_classes.splitting import copy_groups, held_out
from explainer.pictures.opening import open_picture
from explainer.pictures.preparing import prepare
from explainer.pictures.sketches import draw_sketch
from tests.picture_files import encoded


def test_saved_and_resized_copies_are_grouped_and_different_pictures_are_not():
    files = [
        encoded(picture, *how)
        for picture in (draw_sketch("horse", seed) for seed in range(8))
        for how in (["PNG"], ["JPEG"], ["WEBP"], ["JPEG", 640], ["PNG", 150])
    ]
    groups = copy_groups(prepare([open_picture(io.BytesIO(file)) for file in files], DOWNSCALE))
    assert groups.tolist() == [5 * (index // 5) for index in range(40)]


@given(st.lists(st.tuples(st.integers(0, 25), st.integers(0, 2)), min_size=1, max_size=60), st.randoms())
def test_the_split_keeps_copies_together_takes_at_most_a_quarter_and_ignores_order(pairs, chance):
    originals, classes = np.array(pairs).T
    pixels = np.random.default_rng(0).uniform(-1, 1, (26, 48)).astype(np.float32)[originals]
    digests = np.array([f"{chance.random()}-{index}" for index in range(len(pairs))])
    chosen = held_out(pixels, classes, digests)
    assert not set(originals[chosen]) & set(originals[~chosen])
    assert all(4 * chosen[classes == each].sum() <= (classes == each).sum() for each in range(3))
    np.testing.assert_array_equal(held_out(pixels[::-1], classes[::-1], digests[::-1]), chosen[::-1])


def test_without_copies_exactly_a_quarter_is_held_out():
    classes = np.repeat([0, 1, 2], [3, 4, 23])
    pixels = np.random.default_rng(0).uniform(-1, 1, (30, 48)).astype(np.float32)
    assert classes[held_out(pixels, classes, list(map(str, range(30))))].tolist() == [1, 2, 2, 2, 2, 2]
