"""A table as a file that the reader takes back unchanged.

The columns are `name` (if rows have names), `label`, and then `logit_CLASS` or `prob_CLASS` for each class,
or `predicted` and perhaps `confidence`.
"""

import html
import io
import math
import re
import zipfile
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation.reading import limits
from explainer.evaluation.table import PredictionTable, Scale

# A larger CSV could be too big to read back, and a larger workbook is slow to read.
MAX_CELLS = {"csv": 10_000_000, "xlsx": 300_000}

_LONGEST_XLSX_TEXT = 32_767
_PREFIX = {Scale.LOGITS: "logit_", Scale.PROBABILITIES: "prob_"}


def fits(table: PredictionTable, extension: str) -> bool:
    width = 3 if table.scores is None else len(table.classes)
    return len(table) * width <= MAX_CELLS.get(extension, math.inf)


def to_csv(table: PredictionTable) -> bytes:
    import pyarrow as pa
    import pyarrow.csv

    # A spreadsheet would run text that starts with one of these. The reader drops the apostrophe again.
    columns = _columns(table, "csv", escape=r"[-=+@]|'[-=+@']")
    file = io.BytesIO()
    file.write(b"\xef\xbb\xbf")  # without this mark Excel garbles accents
    pyarrow.csv.write_csv(pa.table(columns), file)
    return file.getvalue()


def to_xlsx(table: PredictionTable) -> bytes:
    """openpyxl makes the workbook, but not its rows: it is ten times slower, and rounds to 16 digits."""
    from openpyxl import Workbook

    book, blank, file = Workbook(), io.BytesIO(), io.BytesIO()
    book.worksheets[0].title = "predictions"
    book.save(blank)
    with zipfile.ZipFile(blank) as parts, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in parts.namelist():
            is_sheet = name == "xl/worksheets/sheet1.xml"
            archive.writestr(name, _sheet_xml(table) if is_sheet else parts.read(name), compresslevel=1)
    return file.getvalue()


def _sheet_xml(table: PredictionTable) -> str:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.utils import get_column_letter
    from openpyxl.xml.constants import SHEET_MAIN_NS

    def cell(place: str, value: Any) -> str:
        if isinstance(value, float) and math.isfinite(value):
            return f'<c r="{place}"><v>{value!r}</v></c>'
        # An inline string is never a formula, even "=1+1".
        text = html.escape(ILLEGAL_CHARACTERS_RE.sub(" ", str(value))[:_LONGEST_XLSX_TEXT])
        return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'

    columns = _columns(table, "xlsx", escape=r"'[-=+@']")
    letters = [get_column_letter(number + 1) for number in range(len(columns))]
    rows = [tuple(columns), *zip(*(values.tolist() for values in columns.values()), strict=True)]
    xml = [f'<worksheet xmlns="{SHEET_MAIN_NS}"><dimension ref="A1:{letters[-1]}{len(rows)}"/><sheetData>']
    for number, row in enumerate(rows, start=1):
        cells = (cell(f"{letter}{number}", value) for letter, value in zip(letters, row, strict=True))
        xml += [f'<row r="{number}">', *cells, "</row>"]
    return "".join([*xml, "</sheetData></worksheet>"])


def to_npz(table: PredictionTable) -> bytes:
    """`classes`, `label_index`, the predictions under `predictions_key`, and perhaps `name`."""
    arrays: dict[str, Any] = {"classes": np.array(table.classes), "label_index": table.truth}
    arrays[predictions_key(table)] = table.predicted if table.scores is None else table.scores
    if table.names is not None:
        arrays["name"] = _name_array(table.names)
    if table.stated_confidence is not None:
        arrays["confidence"] = table.stated_confidence
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def _name_array(names: Sequence[str]) -> NDArray:
    """UTF-8, which takes a quarter of the room of NumPy's own text. Each name is padded to the longest."""
    encoded = [(f"'{name}" if re.match(r"'[-=+@']", name) else name).encode() for name in names[:]]
    size = len(encoded) * max(map(len, encoded))
    limits.check_bytes(size, "In an npz file, the row names would be")
    return np.array(encoded)


def predictions_key(table: PredictionTable) -> str:
    return str(table.scale or "predicted_index")


def _columns(table: PredictionTable, extension: str, escape: str) -> dict[str, NDArray]:
    if not fits(table, extension):
        raise InputError(f"A {extension} file may hold {MAX_CELLS[extension]:,} scores. Save it as npz.")
    risky = re.compile(rf"(?!-[0-9]+$)(?:{escape})")

    def texts(values: Sequence[str]) -> NDArray:
        return np.array([f"'{text}" if risky.match(text) else text for text in values[:]], dtype=object)

    classes = texts(table.classes)
    columns = {} if table.names is None else {"name": texts(table.names)}
    columns["label"] = classes[table.truth]
    if table.scores is None or table.scale is None:
        columns["predicted"] = classes[table.predicted]
        if table.stated_confidence is not None:
            columns["confidence"] = table.stated_confidence
    else:
        for name, scores in zip(table.classes, table.scores.T, strict=True):
            columns[_PREFIX[table.scale] + name] = scores.astype(np.float64)
    return columns
