import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.pictures.preparing import DOWNSCALES, prepare

NOISE = np.random.default_rng(0).integers(0, 256, (2, 300, 300, 3), dtype=np.uint8)
PICTURES = np.concatenate([NOISE, np.full_like(NOISE[:1], 255), np.zeros_like(NOISE[:1])])


@pytest.mark.parametrize("downscale", DOWNSCALES)
def test_equals_the_tutorials_arithmetic(downscale):
    side = 300 // downscale
    means = PICTURES.reshape(4, side, downscale, side, downscale, 3).mean((2, 4))
    inputs = prepare(PICTURES, downscale)
    assert inputs.dtype == np.float32
    np.testing.assert_allclose(inputs, means.reshape(4, -1) / 127.5 - 1, rtol=0, atol=2e-7)
    assert (inputs[2] == 1).all() and (inputs[3] == -1).all()


@given(st.integers(0, 299), st.integers(0, 299), st.integers(0, 2))
def test_a_pixel_lands_in_row_column_channel_order(row, column, channel):
    pictures = np.zeros((1, 300, 300, 3), np.uint8)
    pictures[0, row, column, channel] = 255
    assert np.flatnonzero(prepare(pictures) > -1).tolist() == [(row // 3 * 100 + column // 3) * 3 + channel]


@pytest.mark.parametrize("convert", [list, np.asfortranarray, np.float32, np.int64])
def test_any_array_of_the_same_numbers_will_do(convert):
    np.testing.assert_array_equal(prepare(convert(NOISE)), prepare(NOISE))


def test_no_pictures_give_no_rows():
    assert prepare(NOISE[:0]).shape == (0, 30000)


@pytest.mark.parametrize(
    ("pictures", "downscale", "message"),
    [
        *[(NOISE, downscale, "divides 300") for downscale in (0, -3, 7, 600, 3.0, "3", True, None)],
        (NOISE[0], 3, "in a list"),
        (NOISE[:, :150], 3, r"not \[2, 150, 300, 3\]"),
        ([NOISE[0], NOISE[0, :150]], 3, "differ in shape"),
        (["horse.png"], 3, "open_picture"),
        (NOISE - 1.0, 3, "from 0 to 255"),
        (NOISE + 1.0, 3, "from 0 to 255"),
        (NOISE * np.nan, 3, "nan"),
    ],
)
def test_bad_input_is_refused(pictures, downscale, message):
    with pytest.raises(InputError, match=message):
        prepare(pictures, downscale)
