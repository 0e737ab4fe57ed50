import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.pictures.alterations import Alteration, alter
from explainer.pictures.preparing import prepare

PICTURE = np.random.default_rng(0).integers(0, 256, (300, 300, 3), dtype=np.uint8)
PICTURE.flags.writeable = False
PADDED = np.pad(PICTURE, ((300, 300), (300, 300), (0, 0)), mode="edge")


def test_no_alteration_changes_nothing():
    np.testing.assert_array_equal(alter(PICTURE, Alteration()), PICTURE, strict=True)


@given(st.integers(-300, 300), st.integers(-300, 300))
def test_a_shift_repeats_the_edge(x, y):
    np.testing.assert_array_equal(
        alter(PICTURE, Alteration(x, y)), PADDED[300 - y : 600 - y, 300 - x : 600 - x]
    )


@pytest.mark.parametrize("brightness", [-255, -40, 40, 255])
def test_brightness_stops_at_black_and_white(brightness):
    expected = np.clip(PICTURE.astype(int) + brightness, 0, 255)
    np.testing.assert_array_equal(alter(PICTURE, Alteration(brightness=brightness)), expected)


def test_right_is_still_right_in_a_mirror():
    altered = alter(PICTURE, Alteration(shift_x=10, mirror=True))
    np.testing.assert_array_equal(altered[:, 10:], np.fliplr(PICTURE)[:, :-10])


def test_a_blank_prepares_to_about_zero_whatever_else_is_done():
    others = {"shift_x": 20, "mirror": True, "brightness": 90}
    altered = alter(PICTURE, Alteration(**others, blank=(30, 60, 90, 300)))
    assert np.abs(prepare([altered]).reshape(100, 100, 3)[20:, 10:30]).max() < 0.004
    changed = (altered != alter(PICTURE, Alteration(**others))).any(axis=2)
    assert changed[60:, 30:90].sum() == changed.sum() == 60 * 240


@pytest.mark.parametrize(
    "fields",
    [
        {"shift_x": 301},
        {"shift_y": -301},
        {"shift_x": 1.5},
        {"brightness": 256},
        {"blank": (0, 0, 301, 10)},
        {"blank": (20, 0, 10, 10)},
        {"blank": (0, 0, 10)},
    ],
)
def test_bad_alterations_are_refused(fields):
    with pytest.raises(InputError, match=next(iter(fields))):
        Alteration(**fields)
