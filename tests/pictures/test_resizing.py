import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from explainer.pictures.resizing import resize


@settings(max_examples=15)
@given(st.integers(0, 1000), st.integers(1, 300), st.sampled_from([1, 255]))
@example(0, 224, 1)
@example(1, 224, 255)  # only black and white, which overshoots
def test_resizing_gives_pillows_bytes(seed, side, step):
    picture = (np.random.default_rng(seed).integers(0, 256, (300, 300, 3)) % (255 // step + 1) * step).astype(
        np.uint8
    )
    expected = Image.fromarray(picture).resize((side, side), Image.Resampling.BICUBIC)
    assert np.array_equal(resize(picture, side), expected)
