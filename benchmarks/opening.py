"""The memory that it takes to open the largest allowed picture of each kind. Needs Linux."""

import multiprocessing
import resource
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from explainer.pictures.decoding import MAX_MEGAPIXELS, MAX_OTHER_MEGAPIXELS
from explainer.pictures.opening import open_with_preview

WIDTH = 8_000
# For each kind: a file name, a mode and the options that need the most memory to decode.
KINDS = {
    "JPEG": ("plain.jpg", "RGB", {}),
    "progressive JPEG": ("progressive.jpg", "RGB", {"progressive": True, "subsampling": "4:4:4"}),
    "HEIF": ("photo.heic", "RGB", {"enc_params": {"preset": "ultrafast"}}),
    "PNG": ("clear.png", "RGBA", {"compress_level": 1}),
    "WebP": ("clear.webp", "RGBA", {"method": 0}),
}


def write(kind: str, megapixels: int, path: Path) -> None:
    _, mode, options = KINDS[kind]
    Image.new(mode, (WIDTH, megapixels * 10**6 // WIDTH), (200, 100, 50, 128)).save(path, **options)


def megabytes_to_open(path: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    open_with_preview(path)
    return (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024


def main() -> None:
    # A peak cannot be reset, so each step has a process of its own.
    with (
        TemporaryDirectory() as folder,
        multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool,
    ):
        for kind, (name, _, _) in KINDS.items():
            megapixels, path = MAX_MEGAPIXELS.get(kind, MAX_OTHER_MEGAPIXELS), Path(folder, name)
            pool.apply(write, (kind, megapixels, path))
            peak = pool.apply(megabytes_to_open, (path,))
            print(f"{kind}, {megapixels} megapixels: {peak:.0f} MB above the idle process (aim: 400)")


if __name__ == "__main__":
    main()
