"""Decoding a picture file's bytes with Pillow. `opening` imports this when the first file is opened."""

import io
import threading
from contextlib import nullcontext, suppress

import numpy as np
import pillow_heif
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
from explainer.pictures.opened import FORMAT_NAMES, OpenedPicture
from explainer.pictures.preparing import FULL_SIDE, Picture

_DRAFT_SIZE = (2 * FULL_SIDE, 2 * FULL_SIDE)  # a JPEG is decoded at a reduced size, but no smaller than this

# The limits keep decoding within about 400 MB, and take a phone's 50- and 200-megapixel photographs.
# Only a plain JPEG can be decoded at an eighth of its size.
MAX_MEGAPIXELS = {"JPEG": 210, "progressive JPEG": 52, "HEIF": 52, "PNG": 40}
MAX_OTHER_MEGAPIXELS = 25

# A picture near the limits takes all of that memory, so large ones take turns.
_LARGE_PIXELS = 13_000_000  # just above a phone's usual photograph
_decoding_a_large_one = threading.Lock()

pillow_heif.register_heif_opener()
_FORMATS = (
    PngImagePlugin.PngImageFile.format,
    JpegImagePlugin.JpegImageFile.format,
    WebPImagePlugin.WebPImageFile.format,
    GifImagePlugin.GifImageFile.format,
    BmpImagePlugin.BmpImageFile.format,
    TiffImagePlugin.TiffImageFile.format,
    AvifImagePlugin.AvifImageFile.format,
    pillow_heif.HeifImageFile.format,
)


def decode(content: bytes, name: str, *, with_preview: bool) -> OpenedPicture:
    """`name` is what to call the file in a message. Unless it is asked for, the preview is the picture."""
    try:
        image = _identify(content, name)
        with _decoding_a_large_one if image.width * image.height > _LARGE_PIXELS else nullcontext():
            return _shrink(*_load(image, content), with_preview)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"{name} has over {MAX_OTHER_MEGAPIXELS} megapixels. Save a smaller copy.") from None
    except MemoryError:
        raise InputError(f"{name} needs more memory than is free. Save a smaller copy.") from None
    except Exception as error:  # Decoders report damage with almost any kind of exception.
        raise InputError(f"{name} is damaged or cut short. Save or download it again.") from error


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
    kind = str(image.format)
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        kind = "progressive JPEG" if image.info.get("progressive") else "JPEG"
    limit = MAX_MEGAPIXELS.get(kind, MAX_OTHER_MEGAPIXELS)
    if image.width * image.height > limit * 10**6:
        raise InputError(
            f"{name} is {image.width:,} × {image.height:,} pixels, over the limit of {limit} megapixels "
            f"for {kind}. Save a smaller copy."
        )
    return image


def _load(image: Image.Image, content: bytes) -> tuple[Image.Image, tuple[int, int], tuple[float, float]]:
    """The pixels, the original's size, and the size that it has among those pixels."""
    size = image.size
    reduced = image.draft(None, _DRAFT_SIZE)
    try:
        image.load()
    except OSError:
        if not isinstance(image, JpegImagePlugin.JpegImageFile):
            raise
        image = _jpeg_without_end_marker(content)
    return image, size, reduced[1][2:] if reduced else image.size


def _jpeg_without_end_marker(content: bytes) -> Image.Image:
    """Some phones leave off a JPEG's last two bytes.

    With them added, a file that is cut short would open too, partly grey. So add some filler first, in two
    ways: it changes the pixels only if the picture's own data had not ended.
    """
    attempts = []
    for filler in (b"\x00" * 32, b"\xa5" * 32):
        # A decoder skips ahead to the next of the eight restart markers, so put filler after each as well.
        restarts = b"".join(bytes([0xFF, 0xD0 + number]) + filler for number in range(8))
        completed = content.removesuffix(b"\xff") + filler + restarts + b"\xff\xd9"
        image = JpegImagePlugin.JpegImageFile(io.BytesIO(completed))
        image.draft(None, _DRAFT_SIZE)
        attempts.append(image.tobytes())
    if attempts[0] != attempts[1]:
        raise OSError("The picture's data ends early.")
    return image


def _shrink(
    image: Image.Image, size: tuple[int, int], decoded_size: tuple[float, float], with_preview: bool
) -> OpenedPicture:
    width, height = decoded_size
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    profile = image.info.get("icc_profile")
    image = _on_white(_eight_bit(image))

    # A centred square is the same whichever way is up, so shrink first and turn only small pictures.
    def shrunk(to: tuple[int, int], box: tuple[float, float, float, float]) -> Picture:
        small = image.resize(to, Image.Resampling.LANCZOS, box, reducing_gap=3)
        return np.array(_upright(_in_srgb(small, profile), orientation))

    picture = preview = shrunk((FULL_SIDE, FULL_SIDE), _centre_square(width, height))
    if with_preview:
        scale = min(1, FULL_SIDE / max(size))
        preview = shrunk(
            (max(1, round(size[0] * scale)), max(1, round(size[1] * scale))), (0, 0, width, height)
        )
    if orientation in (5, 6, 7, 8):  # the quarter turns
        size = size[1], size[0]
    return OpenedPicture(picture, preview, size)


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
