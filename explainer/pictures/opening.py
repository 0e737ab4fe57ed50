"""From a picture file to 300×300 pixels: upright, on white, in sRGB and cropped to its centre."""

import io
import os
import threading
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
import pi_heif
from PIL import (
    AvifImagePlugin,
    BmpImagePlugin,
    ExifTags,
    GifImagePlugin,
    Image,
    ImageCms,
    ImageOps,
    JpegImagePlugin,
    PngImagePlugin,
    TiffImagePlugin,
    WebPImagePlugin,
)

from explainer.errors import InputError
from explainer.pictures.preparing import FULL_SIDE, Picture

PathOrFile = str | os.PathLike[str] | IO[bytes]

MAX_MEGABYTES = 64
MAX_MEGAPIXELS = 64
MAX_JPEG_MEGAPIXELS = 210  # a JPEG can be decoded at an eighth of its size
FORMAT_NAMES = "PNG, JPEG, WebP, GIF, BMP, TIFF, AVIF or HEIC"
# For file choosers only: a file's format is known by its content.
EXTENSIONS = ("png", "jpg", "jpeg", "jfif", "webp", "gif", "bmp", "tif", "tiff", "avif", "heic", "heif")

# A picture near the limits can take a gigabyte to decode, so large ones take turns.
_LARGE_PIXELS = 13_000_000  # just above a phone's usual photograph
_decoding_a_large_one = threading.Lock()

pi_heif.register_heif_opener()
_FORMATS = (
    PngImagePlugin.PngImageFile.format,
    JpegImagePlugin.JpegImageFile.format,
    WebPImagePlugin.WebPImageFile.format,
    GifImagePlugin.GifImageFile.format,
    BmpImagePlugin.BmpImageFile.format,
    TiffImagePlugin.TiffImageFile.format,
    AvifImagePlugin.AvifImageFile.format,
    pi_heif.HeifImageFile.format,
)


@dataclass(frozen=True, eq=False)
class OpenedPicture:
    """A picture, and where it was cut from."""

    picture: Picture
    preview: Picture  # the whole upright picture, at most 300 a side
    crop: tuple[float, float, float, float]  # left, top, right, bottom, as fractions of the whole
    size: tuple[int, int]  # width and height of the upright original


def open_picture(path_or_file: PathOrFile) -> Picture:
    """Read a picture file as uint8 [300, 300, 3]: upright, on white and cropped to its centre."""
    return open_with_crop(path_or_file).picture


def open_with_crop(path_or_file: PathOrFile) -> OpenedPicture:
    """Like open_picture, with what is needed to show which part was kept."""
    content, name = _read(path_or_file)
    try:
        image = _identify(content, name)
        with _decoding_a_large_one if image.width * image.height > _LARGE_PIXELS else nullcontext():
            return _decode(image)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"{name} has over {MAX_MEGAPIXELS} megapixels. Save a smaller copy.") from None
    except MemoryError:
        raise InputError(f"{name} needs more memory than is free. Save a smaller copy.") from None
    except Exception as error:  # Decoders report damage with almost any kind of exception.
        raise InputError(f"{name} is damaged or cut short. Save or download it again.") from error


def _read(source: PathOrFile) -> tuple[bytes, str]:
    """The file's bytes, and what to call it in a message."""
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    name = repr(Path(path).name or str(path)) if isinstance(path, str | os.PathLike) else "The file"
    limit = MAX_MEGABYTES * 2**20
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                content = file.read(limit + 1)
        elif hasattr(source, "read") and not isinstance(source, io.TextIOBase):
            with suppress(AttributeError, io.UnsupportedOperation):
                source.seek(0)  # An upload may have been read before.
            content = source.read(limit + 1)
        else:
            raise TypeError
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror or error}. Check the path.") from None
    except (TypeError, ValueError):
        raise InputError("Give a picture's path, or a file that is open in binary mode.") from None
    if len(content) > limit:
        raise InputError(f"{name} is larger than {MAX_MEGABYTES} MB. Save a smaller copy.")
    if not content:
        raise InputError(f"{name} is empty. Choose a {FORMAT_NAMES} picture.")
    return content, name


def _identify(content: bytes, name: str) -> Image.Image:
    """Read only the header, and refuse a picture with too many pixels before any is decoded."""
    # Image.open would apply Pillow's own pixel limit, which can only be raised for the whole process.
    readers = [Image.OPEN[str(format_name)] for format_name in _FORMATS]
    likely = [reader for reader, recognises in readers if recognises and recognises(content[:16]) is True]
    if not likely:
        raise InputError(f"{name} is not a picture that can be opened. Save it as {FORMAT_NAMES}.")
    try:
        image = likely[0](io.BytesIO(content), "")
    except SyntaxError:  # Pillow's word for "not my format": AVIF and HEIC files can begin alike.
        image = likely[-1](io.BytesIO(content), "")
    limit = MAX_JPEG_MEGAPIXELS if isinstance(image, JpegImagePlugin.JpegImageFile) else MAX_MEGAPIXELS
    if image.width * image.height > limit * 10**6:
        raise InputError(
            f"{name} is {image.width:,} × {image.height:,} pixels, over the limit of {limit} megapixels "
            f"for {image.format}. Save a smaller copy."
        )
    return image


def _decode(image: Image.Image) -> OpenedPicture:
    size = image.size
    reduced = image.draft(None, (2 * FULL_SIDE, 2 * FULL_SIDE))
    image.load()
    width, height = reduced[1][2:] if reduced else image.size
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    profile = image.info.get("icc_profile")
    image = _on_white(_eight_bit(image))

    # A centred square is the same whichever way is up, so shrink first and turn only small pictures.
    def shrunk(to: tuple[int, int], box: tuple[float, float, float, float]) -> Picture:
        small = image.resize(to, Image.Resampling.LANCZOS, box, reducing_gap=3)
        return np.array(_upright(_in_srgb(small, profile), orientation))

    scale = min(1, FULL_SIDE / max(size))
    preview = shrunk((max(1, round(size[0] * scale)), max(1, round(size[1] * scale))), (0, 0, width, height))
    picture = shrunk((FULL_SIDE, FULL_SIDE), _centre_square(width, height))
    if orientation in (5, 6, 7, 8):  # the quarter turns
        size = size[1], size[0]
    left, top, right, bottom = _centre_square(*size)
    crop = left / size[0], top / size[1], right / size[0], bottom / size[1]
    return OpenedPicture(picture, preview, crop, size)


def _centre_square(width: float, height: float) -> tuple[float, float, float, float]:
    side = min(width, height)
    return (width - side) / 2, (height - side) / 2, (width + side) / 2, (height + side) / 2


def _eight_bit(image: Image.Image) -> Image.Image:
    """Scale deep greys to 0..255. Pillow's own conversion clips them, which turns most pictures white."""
    if not image.mode.startswith(("I", "F")):
        return image
    deep = np.asarray(image)
    levels = np.fmax(deep, 0, dtype=np.float32)  # also turns NaN into black
    levels.clip(max=2**32, out=levels)
    if image.mode == "F":
        white = 1 if levels.max() <= 1 else max(255, levels.max())
    else:
        white = max(65535, levels.max())
    levels *= 255 / white
    grey = levels.round(out=levels).astype(np.uint8)
    if "transparency" in image.info:
        grey[deep == image.info["transparency"]] = 255
    return Image.fromarray(grey)


def _on_white(image: Image.Image) -> Image.Image:
    """An opaque picture in a mode that can be resized smoothly."""
    if not image.has_transparency_data:
        return image if image.mode in ("L", "RGB", "CMYK") else image.convert(_opaque_mode(image))
    mode = _opaque_mode(image)
    layer = image if image.mode == mode + "A" else image.convert(mode + "A")
    page = Image.new(mode, image.size, "white")
    page.paste(layer, mask=layer)
    return page


def _opaque_mode(image: Image.Image) -> str:
    return "L" if image.mode in ("1", "L", "LA") else "RGB"


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        # A broken profile is ignored, as browsers do.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    return image.convert("RGB")


def _upright(image: Image.Image, orientation: int | None) -> Image.Image:
    image.info = {}  # exif_transpose would rewrite all other metadata, and fail on any that is odd.
    image.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(image)
