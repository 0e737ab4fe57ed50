"""Picture files and zips, made in memory."""

import io
import zipfile

from PIL import Image

from explainer.pictures.sketches import draw_sketch


def encoded(picture, file_format="PNG", side=None, **options):
    image, buffer = Image.fromarray(picture), io.BytesIO()
    (image.resize((side, side)) if side else image).save(buffer, file_format, compress_level=1, **options)
    return buffer.getvalue()


def sketch_file(kind, seed):
    """A PNG of a sketch that is not among the built-in ones."""
    return encoded(draw_sketch(kind, 1000 + seed))


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
