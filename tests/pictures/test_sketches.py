from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.paths import ASSETS
from explainer.pictures.sketches import BACKGROUNDS, KINDS, draw_sketch


@pytest.mark.filterwarnings("error")
@given(st.sampled_from(KINDS), st.integers(0, 2**64))
def test_the_figure_is_large_and_wholly_in_view(kind, seed):
    picture = draw_sketch(kind, seed, "white")
    assert picture.shape == (300, 300, 3) and picture.dtype == np.uint8
    rows, columns = np.nonzero(picture.min(axis=2) < 200)  # darker than the shadow
    assert min(rows.min(), columns.min()) > 5 and max(rows.max(), columns.max()) < 295
    assert max(np.ptp(rows), np.ptp(columns)) > 150


def test_a_seed_gives_its_own_sketch_in_any_thread():
    alone = [draw_sketch("horse", seed) for seed in range(16)]
    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal(list(pool.map(draw_sketch, ["horse"] * 16, np.arange(16))), alone)
    assert len({picture.tobytes() for picture in alone}) == 16


@pytest.mark.parametrize("kind", KINDS)
def test_the_figure_is_the_same_on_every_background(kind):
    on_white = draw_sketch(kind, 3, "white")
    figure = on_white.min(axis=2) < 150
    for background in BACKGROUNDS:
        same = (draw_sketch(kind, 3, background) == on_white).all(axis=2)
        assert same[figure].mean() > 0.8  # Its edges blend with the background.
        assert background == "white" or same[~figure].mean() < 0.2


def test_the_background_does_not_depend_on_the_kind():
    for seed in range(20):
        np.testing.assert_array_equal(draw_sketch("horse", seed)[:8], draw_sketch("human", seed)[:8])


@pytest.mark.parametrize("arguments", [("cat", 0), ("horse", -1), ("horse", 1.5), ("horse", 0, "moon")])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        draw_sketch(*arguments)


@pytest.mark.parametrize(
    "name", ["watermelon", "fried-egg", "mug", "no-target-object", "horse", "human", "other"]
)
def test_each_drawing_is_a_square_svg(name):
    assert ElementTree.parse(ASSETS / "drawings" / f"{name}.svg").getroot().get("viewBox") == "0 0 160 160"
