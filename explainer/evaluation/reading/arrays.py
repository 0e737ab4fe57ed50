"""From arrays, and the lists and dicts of JSON or Python, to columns."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from explainer.errors import InputError
from explainer.evaluation.reading import grids, limits
from explainer.evaluation.reading.columns import Column, Group, Parsed, text_cells
from explainer.evaluation.reading.numbers import decimal_mark
from explainer.evaluation.reading.results import LeftOut, Undecided, listed, quoted
from explainer.evaluation.reading.vocabulary import CLASS_LIST, Meaning, Side, fold, meaning, side_of

_List = list | np.ndarray


def parse(value: Any, has_header: bool | None = None) -> Parsed:
    match value:
        case {"columns": list(header), "data": list(rows)}:  # pandas, orient="split"
            named = dict(zip(map(_text, header), _array(rows, "“data”").T.tolist(), strict=False))
            return _from_named({"": value.get("index"), **named})
        case dict():
            return _from_dict(value)
        case [dict(), *_]:
            return _from_records(value)
        case [list(), list(), *_] if _are_batches(value):
            question = "The lists differ in length. Are they batches or sequences, to be joined into one?"
            joined = parse([row for batch in value for row in batch], has_header)
            return replace(joined, doubt=Undecided(question, {"Yes, join them": {"layout": "rows"}}))
        case [[str(), str(), *_], list(), *_]:  # rows of a table, perhaps under a header
            return grids.from_rows((list(map(_text, row)) for row in _array(value, "the list")), has_header)
    return Parsed(_columns(value, "the array"))


def _are_batches(rows: list[Any]) -> bool:
    """Lists of labels, or of rows, that differ in length. A short row of scores is a fault instead."""
    if not all(isinstance(row, list) for row in rows) or len({len(row) for row in rows}) == 1:
        return False
    has_scores = any(isinstance(cell, float) for cell in rows[0])
    return max(map(len, rows)) > 3 and not is_one_hot(rows[0]) and not has_scores


def is_one_hot(row: Any) -> bool:
    return isinstance(row, list) and len(row) > 1 and row.count(1) == 1 == len(row) - row.count(0)


def fields_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """As dict() does, except that a name that comes twice never replaces its first value."""
    if len(fields := dict(pairs)) < len(pairs):
        name, _ = Counter(name for name, _ in pairs).most_common(1)[0]
        raise InputError(f"The name {quoted(name)} has two values. Keep one, or name them differently.")
    return fields


def _from_dict(fields: dict[str, Any]) -> Parsed:
    values, is_by_id = list(fields.values()), not any(map(side_of, fields))
    if not any(isinstance(each, dict | _List) for each in values):  # a label for each id
        return _from_named({"": list(fields), "value": values})
    if is_by_id and all(isinstance(each, list) and len(each) < len(fields) for each in values):
        return _from_named({"": list(fields), "scores": values})
    if all(isinstance(each, dict) and each.keys() == values[0].keys() for each in values):
        if any(map(side_of, values[0])) or (is_by_id and len(values) > len(values[0])):
            return _from_records([{"": key, **record} for key, record in fields.items()])
        by_column = {name: [cells[key] for key in values[0]] for name, cells in fields.items()}
        return _from_named({"": list(values[0]), **by_column})
    tables = [name for name, each in fields.items() if _is_table(each)]
    if tables and not any(side_of(name) == Side.TRUE for name in fields.keys() - {"labels"}):
        if len(tables) > 1:
            raise InputError(f"There are several tables: {listed(tables)}. Keep one of them.")
        return replace(parse(fields[tables[0]]), classes=_class_names(fields)[1])  # rows in an envelope
    return _from_named(fields)


def _is_table(value: Any) -> bool:
    if isinstance(value, dict):
        return any(side_of(name) and isinstance(each, list | dict) for name, each in value.items())
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _class_names(fields: dict[str, Any]) -> tuple[str | None, tuple[str, ...]]:
    """The entry that names each class once, as "labels" may do beside "y_true", and those names."""
    has_truth = any(meaning(name) == Meaning.TRUE for name in fields)
    for name, value in fields.items():
        is_named = CLASS_LIST.fullmatch(fold(name)) or (name == "labels" and has_truth)
        if is_named and isinstance(value, _List):
            names = tuple(_text(each).strip() for each in value[: limits.MAX_CLASSES + 1])
            if len(set(names)) == len(value):
                return name, names
    return None, ()


def _from_records(records: Any) -> Parsed:
    if odd := [number for number, record in enumerate(records, 1) if not isinstance(record, dict)]:
        raise InputError(f"Row {odd[0]} is not a record like the first. Give every row the same fields.")
    names = dict.fromkeys(name for record in records for name in record)
    limits.check_count(len(records) * len(names), limits.MAX_JSON_VALUES, "values for JSON")
    return _from_named({name: [record.get(name) for record in records] for name in names})


def _from_named(fields: dict[str, Any]) -> Parsed:
    entry, classes = _class_names(fields)
    lists = {name: each for name, each in fields.items() if isinstance(each, _List) and name != entry}
    limits.check_shape(1, len(lists))
    lengths = {len(lists[name]) for name in lists if side_of(name) or meaning(name) == Meaning.WEIGHT}
    parsed = Parsed([], classes=classes)
    for name, value in lists.items():
        is_nested = any(isinstance(each, dict | _List) for each in value[:1])
        if (lengths and len(value) not in lengths) or (is_nested and not side_of(name)):
            parsed.left_out.append(LeftOut(quoted(name), "not a label or a score for each row"))
            continue
        columns = _from_records(value).columns if _is_table(value) else _columns(value, quoted(name))
        if len(columns) == 1 and not columns[0].header:
            parsed.columns.append(replace(columns[0], header=name.strip(), position=len(parsed.columns)))
        else:
            parsed.columns += [replace(column, source=name, side=side_of(name)) for column in columns]
    if not parsed.columns:
        raise InputError('No list of labels or scores was found. Give {"y_true": [...], "y_pred": [...]}.')
    return parsed


def _columns(rows: Any, name: str) -> Group:
    if isinstance(rows, list) and rows and all(map(_is_ranking, rows)):
        return _from_records([max(row, key=lambda record: record["score"]) for row in rows]).columns
    array = rows if isinstance(rows, np.ndarray) else _array(rows, name)
    if array.ndim == 3 and 1 in array.shape[:2]:  # each row, or the whole, still in a batch of one
        array = array.reshape(array.shape[0] * array.shape[1], array.shape[2])
    if array.ndim > 2 or array.size == 0:
        raise InputError(f"The shape of {name} is {array.shape}. Flatten it to [rows] or [rows, classes].")
    array = array.reshape(len(array), -1)
    limits.check_shape(*array.shape)
    if array.dtype.kind in "fiub":
        block = array.view(np.uint8) if array.dtype.kind == "b" else array
        return [Column("", cells, at, block=block) for at, cells in enumerate(block.T)]
    limits.check_count(array.size, limits.MAX_JSON_VALUES, "values that are text")
    decimal = decimal_mark(list(map(_text, array.flat[:1000])))
    texts = (text_cells(map(_text, cells)) for cells in array.T)
    return [Column("", cells, at, block=array, decimal=decimal) for at, cells in enumerate(texts)]


def _is_ranking(row: Any) -> bool:
    """Whether a row has a record with a score for each class, as a Hugging Face pipeline gives."""
    return _is_table(row) and all(isinstance(c, dict) and isinstance(c.get("score"), float) for c in row)


def _array(rows: Any, name: str) -> Any:
    if not isinstance(rows, list) or not rows:
        raise InputError(grids.NO_ROWS)
    grids.check_widths(np.array([len(row) if isinstance(row, list) else 1 for row in rows]), name)
    try:
        cells = np.array(rows, dtype=object)
        kinds = set(map(type, cells.ravel()))
        return cells.astype(float if float in kinds else np.int64) if kinds <= {int, float} else cells
    except (ValueError, OverflowError):
        raise InputError(f"The rows of {name} are not lists of numbers. Give [rows, classes].") from None


def _text(cell: Any) -> str:
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return "" if cell is None else str(cell).encode(errors="replace").decode()
