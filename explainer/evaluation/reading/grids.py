"""From a grid of text to columns: find the header, and set aside titles, empty rows and totals."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from explainer.errors import InputError
from explainer.evaluation.reading import limits, vocabulary
from explainer.evaluation.reading.account import Note, count_of, listed, quoted
from explainer.evaluation.reading.columns import (
    Column,
    Parsed,
    decimal_mark,
    looks_like_number,
    sample_of,
    side_of,
    trimmed,
    unescaped,
)
from explainer.evaluation.reading.vocabulary import Meaning

# Titles, the header and totals are looked for within this many rows of either end.
MARGIN = 40
_BATCH = 2000

Row = list[str]


def batches_of(rows: Iterable[Sequence[str]]) -> Iterator[pa.Table]:
    """Rows of any lengths as Arrow tables, in which a cell past the end of its row is null."""
    remaining = iter(rows)
    while batch := list(islice(map(_within_limit, remaining), _BATCH)):
        yield pa.table({str(i): pa.array(cells, pa.string()) for i, cells in enumerate(zip_longest(*batch))})


def gather(batches: Iterable[pa.Table]) -> pa.Table:
    """Join batches without their empty rows, stopping as soon as they pass a limit."""
    kept, rows, width = [], 0, 0
    for batch in batches:
        if batch.num_columns:
            kept.append(_without(batch, [""] * batch.num_columns))
            rows, width = rows + kept[-1].num_rows, max(width, batch.num_columns)
            limits.check_shape(rows - 2 * MARGIN, width)
    if rows == 0:
        raise InputError("There are no rows, so there is no accuracy. Give at least one.")
    return pa.concat_tables(kept, promote_options="default")


def to_columns(grid: pa.Table, usual_decimal: str = "") -> Parsed:
    notes = []
    top = _rows(grid.slice(0, 2 * MARGIN))
    start, has_header = _table_start(top)
    if start:
        first = quoted(next(filter(None, top[0])))
        notes.append(Note(f"Skipped {count_of(start, 'title row')} above the table, from {first}."))
    header = top[start] if has_header else [""] * grid.num_columns
    body = grid.slice(start + has_header)
    if has_header:
        short = not grid.columns[-1][start].is_valid
        if grid.num_columns > 2 or all(_is_header_word(cell) for cell in header):
            body = _without(body, header, notes if len(set(header)) > 1 else None)
        body, header = _place_row_names(body, header) if short else (body, header)
    _refuse_dots(body)
    body = _without_footer(_without_comments(body), header, notes)
    if body.num_rows == 0:
        raise InputError("There is a header but no rows under it. Give at least one.")
    decimal = decimal_mark(body.columns, usual_decimal)
    if decimal == ",":
        notes.append(Note("Commas in numbers are decimal marks."))
    columns = [
        Column(unescaped(name.removeprefix("# ")), cells, position, decimal=decimal)
        for position, (name, cells) in enumerate(zip(header, body.columns, strict=True))
        if name or any(sample_of(cells)) or pc.any(pc.not_equal(trimmed(cells), "")).as_py()
    ]
    limits.check_shape(body.num_rows, len(columns))
    _refuse_overflow(columns, has_header)
    columns = [part for column in columns for part in _unpacked(column, header)]
    return Parsed(columns, notes)


def cut_short(shown: int, after: int, total: str | None) -> InputError:
    rows = f"{shown} of {total} rows" if total else count_of(shown, "row")
    return InputError(
        f"The printout is cut short by “...” {f'after row {after}' if after else 'in row 1'} ({rows} shown). "
        "Print it with .tolist(), or save it with np.save or to_csv."
    )


def names_the_truth(row: Sequence[str]) -> bool:
    return any(
        (vocabulary.meaning(cell) in (Meaning.TRUE, Meaning.LABEL) and _is_header_word(cell))
        or vocabulary.split_affix(cell[:60], Meaning.TRUE)
        for cell in row
    )


def _within_limit(row: Sequence[str]) -> Sequence[str]:
    if len(row) > limits.MAX_COLUMNS and any(row[limits.MAX_COLUMNS :]):
        limits.check_shape(1, len(row))
    return row[: limits.MAX_COLUMNS]


def _rows(grid: pa.Table) -> list[Row]:
    return [list(row) for row in zip(*(trimmed(cells).to_pylist() for cells in grid.columns), strict=True)]


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _is_header_word(cell: str) -> bool:
    # These are as likely to be a class as a header.
    return vocabulary.meaning(cell) is not None and cell.lower() not in ("true", "y", "p", "no", "ok")


def _table_start(top: list[Row]) -> tuple[int, bool]:
    """The first row of the table proper, and whether it is a header."""
    usual = max(Counter(map(_filled, top[len(top) // 2 :])).items(), key=lambda pair: pair[::-1])[0]
    least = max(min(usual, 2), usual - 1 - usual // 4)
    wide = [i for i, row in enumerate(top[:MARGIN]) if _filled(row) >= least or row == ["", "0"]] or [0]
    headers = (index for index in wide if _is_header(top[index], top[index + 1 :]))
    start = next((i for i in wide if names_the_truth(top[i]) and _is_header(top[i], top[i + 1 :])), None)
    start = next(headers, None) if start is None else start
    # Rows of data above it would be lost, so then it is no header but a bad row, to be refused later.
    if start is not None and not any(_is_like(top[i], top[-1]) for i in wide if i < start):
        return start, True
    titles = top[: wide[0]]
    return (0 if any(looks_like_number(cell) for row in titles for cell in row) else wide[0]), False


def _is_like(row: Row, data: Row) -> bool:
    kinds = [[(bool(cell), looks_like_number(cell)) for cell in each] for each in (row, data)]
    return kinds[0] == kinds[1] and not any(cell.endswith(":") for cell in row)


def _is_header(row: Row, below: list[Row]) -> bool:
    under = [[each[position] for each in below if each[position]] for position in range(len(row))]
    new = [cell for cell, others in zip(row, under, strict=True) if cell and cell not in others]
    words = [cell for cell in row if cell and not looks_like_number(cell)]
    if any(map(_is_header_word, new)) or (len(words) > 1 and all(map(vocabulary.meaning, words)) and new):
        return True
    if not below and len(words) == len(row) > 1:
        return names_the_truth(row)
    numeric = [2 * sum(map(_is_value, others)) > len(others) for others in under]
    over_numbers = [cell for cell, is_numeric in zip(row, numeric, strict=True) if is_numeric and cell]
    named = sum(not _is_value(cell) for cell in over_numbers)
    if named and 2 * named >= len(over_numbers):
        return True
    if _is_pandas_default_header(row, below):
        return True
    # Labels under an unknown header: nothing in the first row comes again, though the rest repeat.
    repeats = all(2 * len(set(others)) <= len(others) for others in under)
    return bool(below) and not any(numeric) and repeats and len(new) == _filled(row)


def _is_value(cell: str) -> bool:
    return looks_like_number(cell) or cell.lower() in ("true", "false")


def _is_pandas_default_header(row: Row, below: list[Row]) -> bool:
    """0, 1, 2, ... over scores or one-hot rows, or over anything beside an index."""
    cells = [cell for cell in row if cell]
    if not below or cells != [str(number) for number in range(len(cells))]:
        return False
    if len(cells) == _filled(below[0]) - 1:
        return True
    values = {cell for each in below for cell in each if cell}
    fractional = len(cells) > 1 and not any(cell.isdecimal() for cell in below[0])
    return fractional or (len(cells) > 2 and values <= {"0", "1"})


def _without(grid: pa.Table, row: Row, notes: list[Note] | None = None) -> pa.Table:
    """Drop every row equal to this one. Most grids are cleared by a look at their first column."""
    equal = None
    for cells, text in zip(grid.columns, row, strict=True):
        same = pc.equal(trimmed(cells), text)
        equal = same if equal is None else pc.and_(equal, same)
        if not pc.any(equal).as_py():
            return grid
    if notes is not None:
        notes.append(Note(f"Skipped {count_of(pc.sum(equal).as_py(), 'repeat')} of the header."))
    return grid.filter(pc.invert(equal))


def _refuse_dots(body: pa.Table) -> None:
    for number, row in enumerate(_rows(body.slice(0, MARGIN)) if body.num_columns > 1 else ()):
        if set(row) <= {"", "..", "...", "…"}:
            raise cut_short(body.num_rows - 1, number, None)


def _without_comments(body: pa.Table) -> pa.Table:
    if body.num_columns == 1 or body.columns[-1].null_count == 0:  # a comment is shorter than a row
        return body
    comment = pc.starts_with(trimmed(body.columns[0]), "#")
    return body.filter(pc.invert(pc.and_(comment, pc.is_null(body.columns[-1]))))


def _place_row_names(body: pa.Table, header: Row) -> tuple[pa.Table, Row]:
    """A printed data frame and R's write.table put no header over the row names."""
    if body.num_rows > 1 and _filled(_rows(body.slice(0, 1))[0]) == 1 and header[-1] == "":
        named_index, rest = _rows(body.slice(0, 1))[0][0], body.slice(1)
        if not looks_like_number(named_index) and rest.columns[-1].null_count == 0:
            return rest, [named_index, *header[:-1]]
    one_short = _filled(header) == len(header) - 1 and 2 * body.columns[-1].null_count < body.num_rows
    distinct = pc.count_distinct(body.columns[0]).as_py() == body.num_rows
    if one_short and distinct and any(sample_of(body.columns[-1])):
        return body, ["", *header[:-1]]
    return body, header


def _without_footer(body: pa.Table, header: Row, notes: list[Note]) -> pa.Table:
    bottom = _rows(body.slice(max(1, body.num_rows - MARGIN)))
    classes = {vocabulary.fold(name) for cell in header for name in (cell, cell.partition("_")[2])}
    skipped: list[str] = []
    for row in reversed(bottom):
        position, text = next((position, cell) for position, cell in enumerate(row) if cell)
        cells = body.columns[position]
        if vocabulary.fold(text) in classes or not _is_footer(row, text, cells):
            break
        if pc.sum(pc.equal(trimmed(cells), text)).as_py() > 1:
            break
        skipped.insert(0, text)
    if skipped:
        notes.append(Note(f"Skipped {count_of(len(skipped), 'summary row')} at the end: {listed(skipped)}."))
    return body.slice(0, body.num_rows - len(skipped))


def _is_footer(row: Row, first: str, column: Any) -> bool:
    above = sample_of(column[: len(column) - 1])
    among_numbers = 2 * sum(map(looks_like_number, above)) > len(above)
    if len(row) == 1:
        return among_numbers and bool(vocabulary.SUMMARY.match(first))
    if _filled(row) == 1:  # a remark, where a lone label would be a row that lost its scores
        return bool(vocabulary.SUMMARY.match(first) or re.search(r":|\S\s+\S+\s+\S|^[-=#*]", first))
    if not vocabulary.SUMMARY.match(first):
        return False
    only_numbers = sum(not looks_like_number(cell) for cell in row if cell) == 1
    return only_numbers and ("" in row or among_numbers or len(set(above)) < len(above))


def _unpacked(column: Column, header: Row) -> list[Column]:
    """pandas writes a column of arrays as cells such as "[0.1 0.9]"."""
    side = side_of(column.header)
    sample = sample_of(column.cells) if side else []
    if not sample or not all(re.fullmatch(r"\[[-+.,\deinfa\s]+\]", text) for text in sample):
        return [column]
    if any(name.endswith(sample[0]) for name in header):  # a class named like a range, such as [0, 10]
        return [column]
    lists = pc.split_pattern_regex(pc.utf8_trim(column.texts, "[] \r\n"), r"[,\s]+")
    widths = pc.list_value_length(lists).to_numpy()
    limits.check_shape(len(widths), int(widths.max()))
    if (widths != widths[0]).any():
        row = int((widths != widths[0]).argmax())
        raise InputError(
            f"Row {row + 1}, {column.where} has {widths[row]} values but row 1 has {widths[0]}. "
            "Give every row one value for each class."
        )
    return [Column("", pc.list_element(lists, i), i, column.header, side) for i in range(widths[0])]


def _refuse_overflow(columns: list[Column], has_header: bool) -> None:
    """A number beyond the last header means that a comma has split a cell and moved the others."""
    headed = [column for column in columns if column.header]
    for column in columns if has_header and headed else ():
        if column.position > headed[-1].position and column.is_numeric:
            row = pc.index(pc.not_equal(column.texts, ""), True).as_py()
            raise InputError(
                f"Row {row + 1} has more cells than the header: column {column.position + 1} holds "
                f"{quoted(column.texts[row].as_py())}. Name that column or, if commas are decimal marks, "
                "save the table with semicolons."
            )
