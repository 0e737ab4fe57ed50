import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from explainer.pictures.encoding import encode, thumbnail
from explainer.pictures.sketches import draw_sketch


@given(arrays(np.uint8, st.tuples(st.integers(1, 9), st.integers(1, 9), st.just(3))))
def test_pillow_reads_every_pixel_back_from_a_png(pixels):
    assert np.array_equal(Image.open(io.BytesIO(encode(pixels[:, ::-1]))), pixels[:, ::-1])


def test_a_thumbnail_as_jpeg_is_close_to_pillows_reduction():
    picture = draw_sketch("horse", 0)
    reduced = np.asarray(Image.fromarray(picture).reduce(3), dtype=int)
    assert np.abs(thumbnail(picture) - reduced).max() <= 1
    image = Image.open(io.BytesIO(encode(thumbnail(picture), "jpeg")))
    assert image.format == "JPEG" and np.abs(image - reduced).mean() < 4
