"""From files or pasted text to columns. A format is known by its content, never by a file's name."""

import csv
import io
import json
import re
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import arrays, delimited, limits, literals, vocabulary
from explainer.evaluation.reading.account import Note, quoted
from explainer.evaluation.reading.columns import Column, Parsed, Side, matrix_of, side_of
from explainer.evaluation.reading.delimited import Text
from explainer.text import encoding_of

Source = Path | bytes | str  # a file, a file's content, or pasted text

_ENOUGH_ASCII = 10_000  # more of the same would only slow chardet down
# y_true and its values without brackets, and on a later line y_pred and its values.
_SECTIONS = re.compile(
    r"\s*y_(true|pred)[ \t]*[:=,;\t\n]((?:(?!y_true|y_pred).)*)\ny_(true|pred)[ \t]*[:=,;\t\n](.*)",
    re.IGNORECASE | re.DOTALL,
)
_FORMATS = "Give CSV, TSV, xlsx, JSON, npy or a printed array."


def parse(sources: Sequence[Source], sheet: str | None = None) -> Parsed:
    """The columns of one source, or those of truth and predictions side by side."""
    parsed = _parse_one(sources[0], sheet) if len(sources) == 1 else _parse_pair(sources, sheet)
    first = parsed.columns[0]
    for column in parsed.columns:
        names = (first.source or first.title, column.source or column.title)
        checks.same_rows(len(first), len(column), names)
    return parsed


def _parse_one(source: Source, sheet: str | None) -> Parsed:
    data = _content(source)
    limits.check_bytes(len(data))
    start = bytes(data[:_ENOUGH_ASCII])
    if start.startswith(arrays.NPY_MAGIC):
        return arrays.parse(arrays.load_npy(data))
    if start.startswith(b"PK\x03\x04"):
        return _parse_archive(bytes(data), sheet)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old or password-protected Excel file. Save it as plain xlsx or CSV.")
    is_ascii = np.frombuffer(data, np.uint8).max(initial=0) < 128
    found = encoding_of(start if is_ascii else bytes(data))
    if found is None:
        raise InputError(f"This is not a table or an array. {_FORMATS}")
    try:
        return _parse_text(Text(data, "utf-8" if isinstance(source, str) else found))
    except UnicodeError:
        raise InputError(f"This is not text in UTF-8, UTF-16 or cp1252. {_FORMATS}") from None
    except csv.Error:
        raise InputError(
            f"A cell runs on and on: look for a quote that is never closed. {_FORMATS}"
        ) from None


def _content(source: Source) -> bytes | memoryview:
    if isinstance(source, Path):
        return _file_content(source)
    return source.lstrip("\ufeff").encode(errors="replace") if isinstance(source, str) else source


def _file_content(path: Path) -> bytes | memoryview:
    try:
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            if not path.is_file():  # a pipe has no size to check first
                return file.read(limits.MAX_BYTES + 1)
            # NumPy's own buffers fill several times faster than a bytes object.
            return np.fromfile(file, np.uint8).data
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _parse_archive(data: bytes, sheet: str | None) -> Parsed:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            limits.check_archive(archive)
            names = archive.namelist()
            if names and all(name.endswith(".npy") for name in names):
                return arrays.parse(arrays.load_npz(archive))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
        raise InputError("The file is damaged or cut off. Save it again.") from None
    if not any(name.startswith("xl/") for name in names):
        raise InputError(f"This archive is neither xlsx nor npz, and nothing is unpickled. {_FORMATS}")
    from explainer.evaluation.reading import workbook  # openpyxl is slow to import

    return workbook.parse(data, sheet)


def _parse_text(text: Text) -> Parsed:
    if delimited.starts_with_header(text) or not literals.looks_printed(text.head):
        sections = _SECTIONS.fullmatch(text.head) if text.is_short else None
        if sections and sections[1].lower() != sections[3].lower():
            parts = [sections[2], sections[4]]
            return _parse_pair(parts if sections[1].lower() == "true" else parts[::-1], None)
        return delimited.parse(text)
    whole = text.open().read()
    limits.check_numbers(whole.count(","))
    return arrays.parse(_nested_values(whole))


def _nested_values(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    if text.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):  # JSON Lines
            return [json.loads(line) for line in text.split("\n") if line.strip()]
    return literals.parse(text)


def _parse_pair(sources: Sequence[Source], sheet: str | None) -> Parsed:
    parts = []
    for source, side in zip(sources, Side, strict=True):
        try:
            parts.append(_parse_one(source, sheet))
        except InputError as error:
            raise InputError(f"{side}: {error}") from None
    notes = [
        replace(note, text=f"{side}: {note.text}")
        for part, side in zip(parts, Side, strict=True)
        for note in part.notes
    ]
    truth, predictions = (part.columns for part in parts)
    if _named_side(truth) == Side.PREDICTED and _named_side(predictions) == Side.TRUE:
        truth, predictions = predictions, truth
        notes.append(Note("By their names, the first holds the predictions and the second the truth."))
    truth, predictions = _stood_upright(truth, predictions)
    predictions = _in_order_of(truth, predictions, notes)
    columns = [
        replace(column, source=side.value, side=side)
        for part, side in zip((truth, predictions), Side, strict=True)
        for column in part
    ]
    return Parsed(columns, notes, parts[0].classes or parts[1].classes, parts[0].sheets or parts[1].sheets)


def _named_side(columns: list[Column]) -> Side | None:
    sides = {column.side or side_of(column.header) for column in columns} - {None}
    return sides.pop() if len(sides) == 1 else None


def _stood_upright(truth: list[Column], predictions: list[Column]) -> tuple[list[Column], list[Column]]:
    """Labels typed along one line are a column, unless they are a single one-hot row."""

    def is_line(columns: list[Column]) -> bool:
        return len(columns) > 1 and all(len(column) == 1 and not column.header for column in columns)

    def upright(columns: list[Column]) -> list[Column]:
        return [Column("", pa.chunked_array([[column.texts[0].as_py() for column in columns]]))]

    if is_line(truth):
        one_hot = all(column.is_numeric for column in truth) and checks.are_shares(matrix_of(truth))
        if len(predictions[0]) == len(truth) or not one_hot:
            truth = upright(truth)
    if is_line(predictions) and len(predictions) == len(truth[0]):
        predictions = upright(predictions)
    return truth, predictions


def _in_order_of(truth: list[Column], predictions: list[Column], notes: list[Note]) -> list[Column]:
    """Pair the rows by id, when both files have an id column of the same name."""
    ids = {vocabulary.fold(each.header): each for each in truth if each.meaning == vocabulary.Meaning.ID}
    theirs = next((each for each in predictions if vocabulary.fold(each.header) in ids), None)
    if theirs is None or theirs.header.startswith("Unnamed") or len(theirs) != len(truth[0]):
        return predictions
    ours = ids[vocabulary.fold(theirs.header)]
    if ours.texts.equals(theirs.texts):
        return predictions
    order = pc.index_in(ours.texts, theirs.texts)
    if order.null_count or pc.count_distinct(order).as_py() < len(ours):
        row = pc.index(pc.not_equal(ours.texts, theirs.texts), True).as_py()
        row = pc.index(pc.is_null(order), True).as_py() if order.null_count else row
        raise InputError(
            f"Row {row + 1}, {ours.where}: {quoted(ours.texts[row].as_py())} is not in y_pred exactly once. "
            "Give both the same ids, or remove that column to pair the rows in order."
        )
    notes.append(Note(f"The rows are in different orders, so they were paired by {quoted(ours.header)}."))
    return [replace(each, cells=each.cells.take(order.to_numpy()), block=None) for each in predictions]
