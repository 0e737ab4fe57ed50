import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from explainer.pictures.opening import open_picture
from explainer.pictures.preparing import prepare
from explainer.pictures.sketches import draw_sketch
from explainer.views.classes.pictures import DOWNSCALE
from explainer.views.classes.splitting import alike_groups, choose_test
from tests.picture_files import encoded


def groups_of(pictures):
    count = len(pictures)
    return alike_groups(prepare(pictures, DOWNSCALE), np.zeros(count, int), [None] * count).tolist()


def test_saved_and_resized_copies_are_grouped_and_different_pictures_are_not():
    files = [
        encoded(picture, *how)
        for picture in (draw_sketch("horse", seed) for seed in range(8))
        for how in (["PNG"], ["JPEG"], ["WEBP"], ["JPEG", 640], ["PNG", 150])
    ]
    assert groups_of([open_picture(io.BytesIO(file)) for file in files]) == [5 * (n // 5) for n in range(40)]


def test_an_uploaded_burst_from_a_shaky_hand_is_grouped():
    frames = [np.roll(draw_sketch("mug", seed), 2 * n, axis=1) for seed in range(8) for n in range(5)]
    assert groups_of(frames) == [5 * (n // 5) for n in range(40)]


def test_a_burst_lasts_until_a_pause_however_much_its_frames_differ():
    pixels = np.random.default_rng(0).uniform(-1, 1, (7, 480)).astype(np.float32)
    classes, taken = np.array([0, 0, 0, 0, 0, 1, 1]), [100, 104, 108, 114, None, 115, 116]
    assert alike_groups(pixels, classes, taken).tolist() == [0, 0, 0, 3, 4, 5, 5]


@given(st.integers(0, 2**32 - 1))
def test_groups_are_the_connected_near_pairs_of_a_plain_comparison(seed):
    chance = np.random.default_rng(seed)
    originals = chance.uniform(-1, 1, (12, 75))[chance.integers(0, 12, 40)]
    pixels = (originals + chance.normal(size=(40, 75)) * chance.uniform(0, 0.15, (40, 1))).astype(np.float32)
    distances = cdist(pixels, pixels, "sqeuclidean")
    _, expected = connected_components(distances <= np.median(distances) / 36)
    groups = alike_groups(pixels, np.zeros(40, int), [None] * 40)
    assert np.unique(groups, return_inverse=True)[1].tolist() == expected.tolist()


@given(st.lists(st.tuples(st.integers(0, 25), st.integers(0, 2)), min_size=1, max_size=60))
def test_a_group_stays_on_one_side_and_most_of_each_class_is_trained_on(pairs):
    groups, classes = np.array(pairs).T
    is_test = choose_test(groups, classes)
    assert not set(groups[is_test]) & set(groups[~is_test])
    assert all(2 * is_test[classes == each].sum() <= (classes == each).sum() for each in range(3))


def test_of_different_pictures_exactly_a_quarter_is_tested():
    classes = np.repeat([0, 1, 2], [3, 4, 23])
    assert classes[choose_test(np.arange(30), classes)].tolist() == [1, 2, 2, 2, 2, 2]


@pytest.mark.parametrize(("bursts", "tested"), [([10], 0), ([10, 10], 10), ([12, 8, 10], 8), ([10] * 8, 20)])
def test_whole_bursts_are_tested(bursts, tested):
    groups = np.repeat(range(len(bursts)), bursts)
    assert choose_test(groups, np.zeros_like(groups)).sum() == tested
