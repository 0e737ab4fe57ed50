"""Generated pictures and tables, of the sizes that people bring."""

import io
import json
import zipfile
from functools import cache

import numpy as np
from openpyxl import Workbook
from PIL import Image

from explainer.evaluation.table import PredictionTable
from explainer.views.common.files import File, NamedFile
from tests.picture_files import zipped


def upload(name: str, content: bytes) -> NamedFile:
    return NamedFile(name, File(content))


def photo(seed: int, size: tuple[int, int] = (300, 300)) -> bytes:
    """Blotches with grain, which take about as many bytes as a photograph."""
    chance = np.random.default_rng(seed)
    blotches = Image.fromarray(chance.integers(30, 226, (12, 12, 3), dtype=np.uint8)).resize(size)
    grain = chance.integers(0, 15, (size[1], size[0], 1), dtype=np.uint8)
    file = io.BytesIO()
    Image.fromarray(np.minimum(np.asarray(blotches), 240) + grain).save(file, "JPEG", quality=95)
    return file.getvalue()


@cache
def phone_photo(seed: int = 0) -> bytes:
    """12 megapixels, about 4 MB."""
    return photo(seed, (4032, 3024))


def two_folders(pictures: list[bytes]) -> bytes:
    return zipped({f"{'ab'[at % 2]}/{at}.jpg": each for at, each in enumerate(pictures)}, zipfile.ZIP_STORED)


def table(rows: int, classes: int) -> PredictionTable:
    chance = np.random.default_rng(0)
    scores = chance.standard_normal((rows, classes), dtype=np.float32)
    names = [f"c{number}" for number in range(classes)]
    return PredictionTable.from_scores(names, chance.integers(classes, size=rows), scores)


def _rows(count: int) -> tuple[list[int], list[list[float]]]:
    chance = np.random.default_rng(0)
    return chance.integers(10, size=count).tolist(), chance.standard_normal((count, 10)).round(9).tolist()


def json_table(rows: int) -> bytes:
    return json.dumps(dict(zip(("y_true", "y_pred"), _rows(rows), strict=True))).encode()


def workbook(rows: int) -> bytes:
    """The sheet's XML is written here, because openpyxl takes a minute over a large one."""
    book, file = Workbook(), io.BytesIO()
    book.worksheets[0].append(["label", *(f"logit_{number}" for number in range(10))])
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    lines = []
    for row, (truth, scores) in enumerate(zip(*_rows(rows), strict=True), start=2):
        cells = zip("ABCDEFGHIJK", (truth, *scores), strict=True)
        line = "".join(f'<c r="{column}{row}"><v>{value}</v></c>' for column, value in cells)
        lines.append(f'<row r="{row}">{line}</row>')
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b"</sheetData>", f"{''.join(lines)}</sheetData>".encode())
    return zipped(parts, zipfile.ZIP_STORED)
