import io
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from explainer.errors import InputError
from explainer.pictures.opening import open_picture, open_with_preview

pytestmark = pytest.mark.filterwarnings("error::PIL.Image.DecompressionBombWarning")

FILES = Path(__file__).parent / "files"
COLOURS = np.array([[(220, 40, 40), (40, 180, 60)], [(40, 60, 220), (240, 220, 60)]], np.uint8)
QUARTERS = COLOURS.repeat(64, axis=0).repeat(96, axis=1)
FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIC"]


def saved(picture, format="PNG", **options):
    file = io.BytesIO()
    (Image.fromarray(picture) if isinstance(picture, np.ndarray) else picture).save(file, format, **options)
    return file


def quarters_as(format):
    return (FILES / "quarters.heic").read_bytes() if format == "HEIC" else saved(QUARTERS, format).getvalue()


def assert_quarters(opened):
    assert opened.picture.shape == (300, 300, 3) and opened.picture.dtype == np.uint8
    np.testing.assert_allclose(opened.picture[75::150, 75::150].astype(int), COLOURS, atol=6)
    np.testing.assert_allclose(opened.preview[32::64, 48::96].astype(int), COLOURS, atol=6)
    assert opened.size == (192, 128)


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_is_known_by_its_content(format, tmp_path):
    path = tmp_path / "misnamed.txt"
    path.write_bytes(quarters_as(format))
    assert_quarters(open_with_preview(path))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_upright_once(format, orientation):
    across = QUARTERS.transpose(1, 0, 2)
    stored = [QUARTERS, QUARTERS[:, ::-1], QUARTERS[::-1, ::-1], QUARTERS[::-1]]
    stored += [across, across[::-1], across[::-1, ::-1], across[:, ::-1]]
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert_quarters(open_with_preview(saved(stored[orientation - 1], format, exif=exif)))


def test_a_turned_heic_is_upright():
    assert_quarters(open_with_preview(FILES / "quarters-turned.heic"))


def test_the_nine_exif_examples_agree(shared_data):
    opened = [open_with_preview(shared_data / f"picture-formats/exif/Portrait_{n}.jpg") for n in range(9)]
    for each in opened:
        assert each.size == (1200, 1800) and each.preview.shape == (300, 200, 3)
        assert np.abs(each.picture.astype(int) - opened[1].picture).mean() < 3  # Each shows its own digit.


@pytest.mark.parametrize(
    ("name", "mean"), {"0g16": 143.8, "4a08": 191.2, "4a16": 214.2, "6a08": 192.2, "6a16": 208.5}.items()
)
def test_pngsuite_means(shared_data, name, mean):
    picture = open_picture(shared_data / f"picture-formats/pngsuite/basn{name}.png")
    assert picture.mean() == pytest.approx(mean, abs=0.5)


def test_the_centre_is_kept_exactly():
    noise = np.random.default_rng(0).integers(0, 256, (300, 500, 3), dtype=np.uint8)
    np.testing.assert_array_equal(open_picture(saved(noise)), noise[:, 100:400])


@pytest.mark.parametrize("size", [(1, 1), (1, 5000), (5000, 2), (301, 300), (2501, 1703)])
@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_any_shape(size, format):
    opened = open_with_preview(saved(Image.new("L", size, 90), format))
    assert (opened.picture == 90).all() and opened.size == size
    assert max(opened.preview.shape[:2]) == min(300, max(size))


@pytest.mark.parametrize(
    ("mode", "fill", "format", "options", "expected"),
    [
        ("RGBA", (255, 0, 0, 0), "PNG", {}, (255, 255, 255)),
        ("RGBA", (0, 0, 0, 51), "TIFF", {}, (204, 204, 204)),
        ("LA", (0, 51), "PNG", {}, (204, 204, 204)),
        ("RGB", (1, 2, 3), "PNG", {"transparency": (1, 2, 3)}, (255, 255, 255)),
        ("P", 0, "GIF", {"transparency": 0}, (255, 255, 255)),
        ("P", (10, 20, 30), "PNG", {}, (10, 20, 30)),
        ("1", 1, "BMP", {}, (255, 255, 255)),
        ("I;16", 100 * 257, "PNG", {}, (100, 100, 100)),
        ("I;16", 999, "PNG", {"transparency": 999}, (255, 255, 255)),
        ("I;16B", 100 * 257, "TIFF", {}, (100, 100, 100)),
        ("I", 100 * 257, "TIFF", {}, (100, 100, 100)),
        ("F", float("nan"), "TIFF", {}, (0, 0, 0)),
        ("F", float("inf"), "TIFF", {}, (255, 255, 255)),
        ("F", 0.2, "TIFF", {}, (51, 51, 51)),
        ("CMYK", (255, 0, 0, 0), "JPEG", {}, (0, 255, 255)),
        ("CMYK", (0, 255, 0, 0), "TIFF", {}, (255, 0, 255)),
        ("RGB", (10, 20, 30), "PNG", {"icc_profile": b"broken"}, (10, 20, 30)),
    ],
)
def test_colour_modes(mode, fill, format, options, expected):
    picture = open_picture(saved(Image.new(mode, (8, 8), fill), format, **options))
    assert (picture == expected).all()


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    picture = open_picture(saved(Image.new("RGB", (8, 8), (200, 90, 10)), icc_profile=red_for_blue))
    np.testing.assert_allclose(picture[0, 0].astype(int), (10, 90, 200), atol=1)


@pytest.mark.parametrize("format", ["GIF", "PNG", "TIFF", "MPO"])
def test_the_first_frame_is_used(format):
    assert_quarters(
        open_with_preview(
            saved(QUARTERS, format, save_all=True, append_images=[Image.new("RGB", (192, 128))])
        )
    )


def test_an_upload_can_be_opened_twice_and_stays_open():
    upload = saved(QUARTERS)
    np.testing.assert_array_equal(open_picture(upload), open_picture(upload))


def test_many_threads_get_the_same_pictures():
    files = [quarters_as(format) for format in FORMATS] * 3
    with ThreadPoolExecutor(8) as pool:
        for opened in pool.map(lambda content: open_with_preview(io.BytesIO(content)), files):
            assert_quarters(opened)


def test_the_limit_on_bytes():
    content = quarters_as("PNG").ljust(64 * 2**20, b"\0")
    assert_quarters(open_with_preview(io.BytesIO(content)))
    with pytest.raises(InputError, match="larger than 64 MB"):
        open_picture(io.BytesIO(content + b"\0"))


@pytest.mark.parametrize(
    ("options", "limit"),
    [({"format": "PNG"}, 40), ({"format": "BMP"}, 25), ({"format": "JPEG", "progressive": True}, 52)],
)
def test_the_limit_on_pixels(options, limit):
    assert (open_picture(saved(Image.new("1", (5000, 200 * limit), 1), **options)) == 255).all()
    with pytest.raises(InputError, match=rf"5,001 × .* pixels.* {limit} megapixels"):
        open_picture(saved(Image.new("1", (5001, 200 * limit)), **options))


def test_the_limit_on_a_jpegs_pixels():
    content = saved(Image.new("L", (15000, 14000), 90), "JPEG").getvalue()
    assert (open_picture(io.BytesIO(content)) == 90).all()
    taller = content.replace(struct.pack(">HH", 14000, 15000), struct.pack(">HH", 14001, 15000), 1)
    with pytest.raises(InputError, match="210 megapixels"):
        open_picture(io.BytesIO(taller))
    assert Image.MAX_IMAGE_PIXELS < 100_000_000  # Other code keeps Pillow's own limit.


@pytest.mark.parametrize("side", [10_000, 2**31 - 1])
def test_a_huge_size_is_refused_from_the_header(side):
    content = bytearray(quarters_as("PNG"))
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    with pytest.raises(InputError, match="40 megapixels"):
        open_picture(io.BytesIO(content))


@pytest.mark.parametrize("format", FORMATS)
def test_a_file_that_is_cut_short_is_refused(format):
    content = quarters_as(format)
    with pytest.raises(InputError, match="cut short"):
        open_picture(io.BytesIO(content[: len(content) * 2 // 3]))


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.sampled_from(FORMATS), st.integers(0, 250), st.binary(min_size=1, max_size=4))
def test_damage_gives_a_picture_or_one_line(format, place, noise):
    content = bytearray(quarters_as(format))
    content[place : place + len(noise)] = noise
    try:
        assert open_picture(io.BytesIO(content)).shape == (300, 300, 3)
    except InputError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (io.BytesIO(), "empty"),
        (io.BytesIO(b"<svg></svg>"), "not a picture"),
        (saved(QUARTERS, "EPS"), "not a picture"),
        (FILES / "missing.png", "'missing.png' cannot be read"),
        (FILES, "'files' cannot be read"),
        (io.StringIO("text"), "binary mode"),
        (None, "path"),
    ],
)
def test_what_is_not_a_picture_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        open_picture(source)


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_blocks": 1}], ids=str)
@pytest.mark.parametrize("side", [200, 2400])
def test_a_jpeg_that_lacks_only_its_end_marker_opens_and_one_cut_short_does_not(options, side):
    noise = np.random.default_rng(0).integers(0, 256, (40, 40, 3), dtype=np.uint8)
    file = io.BytesIO()
    Image.fromarray(noise).resize((side, side)).save(file, "JPEG", **options)
    whole = file.getvalue()
    for lacking in (1, 2):
        assert np.array_equal(open_picture(io.BytesIO(whole[:-lacking])), open_picture(file))
    middle = len(whole) // 2
    for length in (300, *range(middle, middle + (40 if side == 200 else 1))):
        with pytest.raises(InputError, match="cut short"):
            open_picture(io.BytesIO(whole[:length]))
