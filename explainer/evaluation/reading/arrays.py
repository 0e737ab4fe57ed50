"""From arrays, and the lists and dicts of JSON or Python, to columns."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from explainer.errors import InputError
from explainer.evaluation.reading import grids, limits
from explainer.evaluation.reading.columns import Column, Parsed, Side, side_of, text_cells
from explainer.evaluation.reading.numbers import decimal_mark
from explainer.evaluation.reading.results import LeftOut, listed, quoted
from explainer.evaluation.reading.vocabulary import Meaning, fold, meaning

_LISTS = (list, np.ndarray)


def names_classes(name: str) -> bool:
    return re.fullmatch(r"classes|categories|(class|target|label) ?names", fold(name)) is not None


def parse(value: Any, has_header: bool | None = None) -> Parsed:
    if isinstance(value, dict):
        return _from_dict(value)
    if not isinstance(value, _LISTS):
        raise InputError("This is a single value. Give a list with one entry for each row.")
    are_rows = isinstance(value, list) and len(value) > 1 and all(isinstance(row, list) for row in value)
    if are_rows and len(value[0]) > 1 and all(isinstance(cell, str) for cell in value[0]):
        return grids.from_rows((list(map(_text, row)) for row in value), has_header)
    return _from_records(value) if _are_records(value) else Parsed(_columns(value, "the array"))


def _are_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _from_dict(fields: dict[str, Any]) -> Parsed:
    match fields:
        case {"columns": list(header), "data": list(rows)} if all(isinstance(row, list) for row in rows):
            limits.check_shape(len(rows), len(header))  # pandas, orient="split"
            grids.check_widths(np.array([len(header), *map(len, rows)]), "“data”")
            named = {_text(name): [row[at] for row in rows] for at, name in enumerate(header)}
            return _from_named({"": fields.get("index"), **named})
    values = list(fields.values())
    if values and all(isinstance(each, dict) and each.keys() == values[0].keys() for each in values):
        if any(map(side_of, values[0])) or (len(values) > len(values[0]) and not any(map(side_of, fields))):
            return _from_records([{"": key, **record} for key, record in fields.items()])
        by_column = {name: [cells[key] for key in values[0]] for name, cells in fields.items()}
        return _from_named({"": list(values[0]), **by_column})
    if values and not any(isinstance(each, (dict, *_LISTS)) for each in values):  # a label for each id
        return _from_named({"": list(fields), "value": values})
    inner = [name for name, each in fields.items() if _are_records(each) or _holds_lists(name, each)]
    if len(inner) == 1 and not any(side_of(name) == Side.TRUE for name in _row_lists(fields)):
        parsed = parse(fields[inner[0]])  # rows inside an envelope
        parsed.classes = parsed.classes or _class_names(fields)
        parsed.notes.append(f"Read the rows under {quoted(inner[0])}.")
        return parsed
    if len(inner) > 1 and not any(map(side_of, inner)):
        raise InputError(f"There are several tables: {listed(inner)}. Keep one of them.")
    return _from_named(fields)


def _holds_lists(name: str, value: Any) -> bool:
    is_dict = isinstance(value, dict) and name != "schema"
    return is_dict and any(side_of(key) or isinstance(each, dict) for key, each in value.items())


def _row_lists(fields: dict[str, Any]) -> dict[str, Any]:
    """The lists with an entry for each row, and not for each class as "labels" has beside "y_true"."""
    has_truth = any(meaning(name) == Meaning.TRUE for name in fields)
    return {
        name: value
        for name, value in fields.items()
        if isinstance(value, _LISTS)
        and not (
            (names_classes(name) or (name == "labels" and has_truth))
            and len(value) <= limits.MAX_CLASSES
            and len(set(map(_text, value))) == len(value)
        )
    }


def _class_names(fields: dict[str, Any]) -> tuple[str, ...]:
    rows = _row_lists(fields)
    lists = (value for name, value in fields.items() if isinstance(value, _LISTS) and name not in rows)
    return tuple(_text(each).strip() for each in next(lists, ()))


def _from_records(records: list[Any]) -> Parsed:
    names: dict[str, None] = {}
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise InputError(f"Row {number} is not a record like the first. Give every row the same fields.")
        names.update(dict.fromkeys(record))
        limits.check_shape(len(records), len(names))
        limits.check_count(len(records) * len(names), limits.MAX_JSON_VALUES, "values for JSON")
    return _from_named({name: [record.get(name) for record in records] for name in names})


def _from_named(fields: dict[str, Any]) -> Parsed:
    lists = _row_lists(fields)
    limits.check_shape(1, len(lists))
    lengths = {len(value) for name, value in lists.items() if side_of(name)}
    parsed, unused = Parsed([], classes=_class_names(fields)), []
    for name, value in lists.items():
        is_nested = isinstance(value, list) and any(isinstance(each, list | dict) for each in value[:1])
        is_stray = lengths and len(value) not in lengths and meaning(name) != Meaning.WEIGHT
        if is_stray or (not side_of(name) and (is_nested or np.ndim(value[:1]) > 1)):
            unused.append(name)
            continue
        columns = _from_records(value).columns if _are_records(value) else _columns(value, quoted(name))
        if len(columns) == 1 and not columns[0].header:
            parsed.columns.append(replace(columns[0], header=name.strip(), position=len(parsed.columns)))
        else:
            parsed.columns += [replace(column, source=name, side=side_of(name)) for column in columns]
    if not parsed.columns:
        raise InputError('No list of labels or scores was found. Give {"y_true": [...], "y_pred": [...]}.')
    if unused:
        parsed.left_out.append(LeftOut(listed(unused), "not a label or a score for each row"))
    return parsed


def _columns(rows: Any, name: str) -> list[Column]:
    if len(rows) == 0:
        raise InputError(grids.NO_ROWS)
    if isinstance(rows, list) and all(map(_are_records, rows)):
        return _from_records([_leading_record(row) for row in rows]).columns
    array = rows if isinstance(rows, np.ndarray) else _array(rows, name)
    if array.ndim == 3 and 1 in array.shape[:2]:  # each row, or the whole, still in a batch of one
        array = array.reshape(array.shape[0] * array.shape[1], array.shape[2])
    if array.ndim > 2 or array.size == 0:
        raise InputError(f"The shape of {name} is {array.shape}. Give it as [rows] or [rows, classes].")
    array = array.reshape(len(array), -1)
    limits.check_shape(*array.shape)
    if array.dtype.kind in "fiub":
        block = array.view(np.uint8) if array.dtype.kind == "b" else array
        return [Column("", block[:, at], at, block=block) for at in range(block.shape[1])]
    limits.check_count(array.size, limits.MAX_JSON_VALUES, "values that are text")
    decimal = decimal_mark(list(map(_text, array.flat[:1000])))
    return [
        Column("", text_cells(map(_text, cells)), at, block=array, decimal=decimal) for at, cells in enumerate(array.T)
    ]


def _leading_record(records: list[Any]) -> Any:
    """Of a row's records, one for each class, the one with the highest score."""

    def score(record: Any) -> float:
        fields = record.items() if isinstance(record, dict) else ()
        scored = (value for key, value in fields if meaning(key) in (Meaning.SCORE, Meaning.CONFIDENCE))
        if not isinstance(value := next(scored, None), int | float):
            raise InputError("A row is a list of records with no score. Give each record a “score”.")
        return value

    return max(records, key=score)


def _array(rows: list[Any], name: str) -> Any:
    grids.check_widths(np.array([len(row) if isinstance(row, list) else 1 for row in rows]), name)
    try:
        cells = np.array(rows, dtype=object)
        kinds = set(map(type, cells.flat[:] if cells.ndim < 4 else ()))
        # Whole numbers stay whole, as long ids would be rounded.
        return cells.astype(np.float64 if float in kinds else np.int64) if kinds <= {int, float} else cells
    except OverflowError:
        return cells
    except ValueError:
        raise InputError(f"The rows of {name} are not plain lists. Give [rows, classes].") from None


def _text(cell: Any) -> str:
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return "" if cell is None else str(cell).encode(errors="replace").decode()
