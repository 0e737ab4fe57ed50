"""From arrays, and the lists and dicts of JSON or Python, to columns."""

import io
import math
import re
import tokenize
import zipfile
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.lib import format as npy
from numpy.typing import NDArray

from explainer.errors import InputError
from explainer.evaluation.reading import grids, limits, vocabulary
from explainer.evaluation.reading.account import Note, listed, quoted
from explainer.evaluation.reading.columns import Column, Parsed, Side, decimal_mark, side_of
from explainer.evaluation.reading.vocabulary import Meaning

NPY_MAGIC = b"\x93NUMPY"

_LONGEST_NPY_HEADER = 2**16
_SEQUENCE = (list, np.ndarray)


@dataclass(frozen=True)
class Pair:
    """Two unnamed arrays in one text, taken as truth and then predictions."""

    first: Any
    second: Any


def names_classes(name: str) -> bool:
    return re.fullmatch(r"classes|categories|(class|target|label) ?names", vocabulary.fold(name)) is not None


def load_npy(data: bytes | memoryview) -> NDArray:
    """A view of the file's own bytes. Its header is checked first, and pickled objects are never loaded."""
    file = io.BytesIO(data[:_LONGEST_NPY_HEADER])
    try:
        read_header = (
            npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        )
        shape, by_column, dtype = read_header(file)
        if dtype.kind not in "fiubUS":
            raise InputError(
                "The npy file holds Python objects or records, which are never unpickled. "
                "Save plain numbers or text: np.save(path, array.astype(float))."
            )
        limits.check_shape(max(shape, default=0) if len(shape) == 1 else 0, 1)
        limits.check_numbers(math.prod(shape))
        flat = np.frombuffer(data, dtype, math.prod(shape), file.tell())
        return flat.reshape(shape, order="F" if by_column else "C")
    except InputError:
        raise
    except (ValueError, TypeError, SyntaxError, OverflowError, tokenize.TokenError):
        raise InputError("The npy file is damaged or cut off. Save it again with np.save.") from None


def load_npz(archive: zipfile.ZipFile) -> Any:
    found = {name.removesuffix(".npy"): load_npy(archive.read(name)) for name in archive.namelist()}
    if list(found) == ["arr_0", "arr_1"]:
        return Pair(*found.values())
    return found.get("arr_0", found) if len(found) == 1 else found


def parse(value: Any) -> Parsed:
    if isinstance(value, Pair):
        parsed = _from_named({Side.TRUE.value: value.first, Side.PREDICTED.value: value.second})
        parsed.notes.append(Note("The first list is taken as the truth and the second as the predictions."))
        return parsed
    if isinstance(value, dict):
        return _from_dict(value)
    if not isinstance(value, _SEQUENCE):
        raise InputError("This is a single value. Give a list with one entry for each row.")
    if len(value := _at_least_1d(value)) and isinstance(value[0], dict):
        return _from_records(value)
    if _is_table_with_header(value):
        return grids.to_columns(
            grids.gather(grids.batches_of([_text(cell) for cell in row] for row in value))
        )
    return Parsed(_columns(value, "the array"))


def _at_least_1d(value: Any) -> Any:
    return np.atleast_1d(value) if isinstance(value, np.ndarray) else value


def _is_table_with_header(rows: Any) -> bool:
    if not isinstance(rows, list) or len(rows) < 2 or not all(isinstance(row, list) for row in rows):
        return False
    return len(rows[0]) > 1 and all(isinstance(cell, str) for cell in rows[0])


def _from_dict(fields: dict[str, Any]) -> Parsed:
    match fields:
        case {"columns": list(header), "data": list(rows)} if all(isinstance(row, list) for row in rows):
            columns = _columns(rows, "data")  # pandas, orient="split"
            if len(columns) == len(header):
                named = zip(columns, map(_text, header), strict=True)
                return Parsed([replace(column, header=name, block=None) for column, name in named])
    values = list(fields.values())
    if values and all(isinstance(each, dict) and each.keys() == values[0].keys() for each in values):
        if any(map(side_of, values[0])) or grids.names_the_truth(list(values[0])):
            return _from_records([{"id": key, **record} for key, record in fields.items()])
        return _from_named({name: [cells[key] for key in values[0]] for name, cells in fields.items()})
    tables = [
        name
        for name, each in fields.items()
        if (isinstance(each, list) and each and isinstance(each[0], dict))
        or (
            isinstance(each, dict)
            and name != "schema"
            and any(isinstance(v, list | dict) for v in each.values())
        )
    ]
    has_truth = any(side_of(name) == Side.TRUE and not _lists_classes(name, fields) for name in fields)
    if tables and not has_truth:  # rows inside an envelope
        chosen = max(tables, key=lambda name: len(fields[name]))
        parsed = parse(fields[chosen])
        parsed.classes = parsed.classes or _class_names(fields)
        parsed.notes.append(Note(f"Read the rows under {quoted(chosen)}.", doubtful=len(tables) > 1))
        return parsed
    return _from_named(fields)


def _lists_classes(name: str, fields: dict[str, Any]) -> bool:
    """Whether this entry names each class once, as "labels" may do beside "y_true"."""
    value = fields[name]
    if not isinstance(value, _SEQUENCE) or not 0 < len(_at_least_1d(value)) <= limits.MAX_CLASSES:
        return False
    beside_truth = name == "labels" and any(vocabulary.meaning(other) == Meaning.TRUE for other in fields)
    texts = {_text(each) for each in _at_least_1d(value)}
    return (names_classes(name) or beside_truth) and len(texts) == len(_at_least_1d(value))


def _class_names(fields: dict[str, Any]) -> tuple[str, ...]:
    lists = (_at_least_1d(fields[name]) for name in fields if _lists_classes(name, fields))
    return tuple(_text(each).strip() for each in next(lists, ()))


def _from_named(fields: dict[str, Any]) -> Parsed:
    lists = {
        name: _at_least_1d(value)
        for name, value in fields.items()
        if isinstance(value, _SEQUENCE) and not _lists_classes(name, fields)
    }
    if not lists:
        raise InputError('No list of labels or scores was found. Give {"y_true": [...], "y_pred": [...]}.')
    limits.check_shape(1, len(lists))
    rows = {len(value) for name, value in lists.items() if side_of(name)}
    parsed = Parsed([], classes=_class_names(fields))
    unused = []
    for name, value in lists.items():
        if rows and len(value) not in rows and vocabulary.meaning(name) != Meaning.WEIGHT:
            unused.append(name)
            continue
        keyed = len(value) and isinstance(value[0], dict)
        columns = _from_records(value).columns if keyed else _columns(value, quoted(name))
        if len(columns) == 1 and not keyed:
            parsed.columns.append(replace(columns[0], header=name.strip(), block=None))
        elif side_of(name):
            parsed.columns += [replace(column, source=name, side=side_of(name)) for column in columns]
        else:
            unused.append(name)
    if not parsed.columns:
        raise InputError(f"It is not clear what {listed(unused)} hold. Name the lists y_true and y_pred.")
    if unused:
        parsed.notes.append(Note(f"Not used: {listed(unused)}."))
    return parsed


def _from_records(records: list[Any]) -> Parsed:
    names: dict[str, None] = {}
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise InputError(f"Row {number} is not a record like the first. Give every row the same fields.")
        names.update(dict.fromkeys(record))
        limits.check_shape(len(records), len(names))
    fields = {name: [record.get(name) for record in records] for name in names}
    return _from_named(fields)


def _columns(rows: Any, name: str) -> list[Column]:
    if len(rows) == 0:
        raise InputError(f"There are no rows in {name}, so there is no accuracy. Give at least one.")
    array = rows if isinstance(rows, np.ndarray) else _array(rows, name)
    if array.ndim == 3 and 1 in array.shape[:2]:  # each row, or the whole, still in a batch of one
        array = array.reshape(array.shape[0] * array.shape[1], array.shape[2])
    if array.ndim > 2 or array.size == 0:
        raise InputError(f"The shape of {name} is {array.shape}. Give it as [rows] or [rows, classes].")
    array = array.reshape(len(array), -1)
    limits.check_shape(*array.shape)
    if array.dtype.kind in "fiub":
        block = array.astype(np.uint8) if array.dtype.kind == "b" else array
        return [Column("", block[:, index], index, block=block) for index in range(block.shape[1])]
    texts = [pa.chunked_array([[_text(cell) for cell in cells]], pa.string()) for cells in array.T.tolist()]
    decimal = decimal_mark(texts)
    return [Column("", cells, index, block=array, decimal=decimal) for index, cells in enumerate(texts)]


def _array(rows: list[Any], name: str) -> NDArray:
    widths = [len(row) if isinstance(row, list) else 1 for row in rows]
    limits.check_shape(len(rows), widths[0])
    for number, width in enumerate(widths, 1):
        if width != widths[0]:
            raise InputError(
                f"Row {number} of {name} has {width} values but row 1 has {widths[0]}. "
                "Give every row one value for each class."
            )
    try:
        cells = np.array(rows, dtype=object)
        kinds = set(map(type, cells.ravel()))
        if kinds <= {int, float}:
            return cells.astype(np.float64)
    except (ValueError, OverflowError):
        raise InputError(
            f"The rows of {name} are not plain lists of numbers. Give [rows, classes]."
        ) from None
    return cells


def _text(cell: Any) -> str:
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return "" if cell is None else str(cell).encode(errors="replace").decode()
