"""From CSV to columns. What is not a row of the table (titles, comments, totals) is listed as left out."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, islice, zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from explainer.errors import InputError
from explainer.evaluation.reading import limits
from explainer.evaluation.reading.columns import SAMPLE, Column, Group, Parsed
from explainer.evaluation.reading.headers import MARGIN, UNIT, Header, Row, find_start
from explainer.evaluation.reading.numbers import decimal_mark, looks_like_number
from explainer.evaluation.reading.results import LeftOut, count_of, quoted
from explainer.evaluation.reading.vocabulary import SUMMARY, TALLY, Meaning, fold, side_of, split_affix

HEAD = 200_000  # bytes that are enough to tell a text's layout
_PLAIN_SCORE = re.compile(r"-?\d\d?\.\d*[1-9]\d*(e.*)?")
NO_ROWS = "There are no rows, so there is no accuracy. Give at least one."
CUT_SHORT = "The printout is cut short by “...”. Print it with .tolist(), or save it with np.save or to_csv."


def head_of(data: bytes) -> str:
    """The whole lines at the start of UTF-8 text."""
    end = len(data) if len(data) <= HEAD else max(data.rfind(b"\n", 0, HEAD), data.rfind(b"\r", 0, HEAD))
    return data[: end if end > 0 else HEAD].decode(errors="ignore")


def from_rows(rows: Iterable[Sequence[str]], has_header: bool | None) -> Parsed:
    """Rows of any format are written as CSV, so that one function finds every table's header."""
    return from_csv(to_csv(rows), ",", has_header)


def to_csv(rows: Iterable[Sequence[str]]) -> bytes:
    text, width = io.StringIO(), 0
    writer = csv.writer(text)
    for count, row in enumerate(rows):
        row = row if any(row[limits.MAX_COLUMNS :]) else row[: limits.MAX_COLUMNS]  # styled, empty cells
        width = max(width, len(row))
        limits.check_shape(count - 2 * MARGIN, width)
        limits.check_bytes(text.tell(), "Unpacked, the table is")
        writer.writerow(row)
    return text.getvalue().encode(errors="replace")


def plain_columns(data: bytes) -> Group:
    """Of a CSV that is known to be one header and then its rows. Empty if it is not."""
    rows, ends = _first_rows(data, ",")
    if len(rows) < 2 or any(len(row) != len(rows[0]) for row in rows[:-1]):
        return []
    table = _read_cells(data, ends[0], ",", rows[1:], len(rows[0]))
    limits.check_shape(*table.shape)
    return [Column(rows[0][at], cells, at, is_verbatim=True) for at, cells in enumerate(_cells_of(table))]


def from_csv(data: bytes, separator: str, has_header: bool | None) -> Parsed:
    """`has_header` settles a first row that could be either."""
    rows, ends = _first_rows(data, separator)
    width = max(map(len, rows))
    start, plainness = find_start([row + [""] * (width - len(row)) for row in rows])
    first = start + (plainness > Header.PERHAPS if has_header is None else has_header)
    header = [name.removeprefix("# ") for name in rows[start]] if first > start else []

    offset = ends[first - 1] if first else 0
    table = _read_cells(data, offset, separator, rows[first:], max(map(len, [header, *rows[first:]])))
    sample = [cell for row in rows[first:] for cell in row[:50]]
    decimal = decimal_mark(sample, usual="," if separator == ";" else ".")
    parsed = Parsed([Column("", each, at, decimal=decimal) for at, each in enumerate(_cells_of(table))])
    if start:
        parsed.left_out.append(_titles(rows[:start]))
    if plainness == Header.PERHAPS and has_header is None:
        parsed.doubtful_row = ", ".join(rows[start])
    _keep_data_rows(parsed, header)
    parsed.columns = [part for each in _headed(parsed.columns, header) for part in _unpacked(each, header)]
    limits.check_shape(len(parsed.columns[0]), len(parsed.columns))
    return parsed


def _titles(above: list[Row]) -> LeftOut:
    filled = [list(filter(None, row)) for row in above]
    reason = f"above the table, from {quoted(filled[0][0])}"
    return LeftOut(count_of(len(above), "line"), reason, lines=tuple(map(" ".join, filled)))


def _first_rows(data: bytes, separator: str) -> tuple[list[Row], list[int]]:
    """The first rows that are not empty, and the byte at which each ends."""
    lines = io.StringIO(head_of(data), newline="").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line_ends = list(accumulate(len(line.encode()) for line in lines))
    rows, ends = [], []
    for row in islice(filter(lambda row: "".join(row).strip(), reader), SAMPLE):
        rows.append([cell.strip() for cell in row])
        ends.append(line_ends[reader.line_num - 1])
    if not rows:
        raise InputError(NO_ROWS)
    limits.check_shape(0, max(map(len, rows)))
    return rows, ends


def _read_cells(data: bytes, offset: int, sep: str, top: list[Row], width: int) -> Any:
    """Cells stay text, so that "NA" and "007" survive, except for the scores of a long table."""
    names = list(map(str, range(width)))
    lines = _count(data, "\n") or _count(data, "\r")
    limits.check_shape(lines // 3, 1)  # up to two empty lines may follow each row
    limits.check_count((lines - 2 * MARGIN) * len(names), limits.MAX_NUMBERS, "numbers")
    types = dict.fromkeys(names, pa.string())
    for name, cells in zip(names, zip(*top, strict=False), strict=False):
        if len(data) > HEAD and len(set(filter(_PLAIN_SCORE.fullmatch, cells))) > 5:
            types[name] = pa.float64()
    body, quotes = pa.py_buffer(data).slice(offset), data.find(b'"', offset) >= 0
    # Arrow is many times faster than pandas, but takes only rows of one length, tidily quoted.
    if not quotes or (data.count(b'"', offset) % 2 == 0 and f'{sep} "'.encode() not in data):
        with suppress(pa.ArrowInvalid):
            return pyarrow.csv.read_csv(
                body,
                pyarrow.csv.ReadOptions(column_names=names, block_size=4 << 20),
                pyarrow.csv.ParseOptions(delimiter=sep, newlines_in_values=quotes),
                pyarrow.csv.ConvertOptions(column_types=types, null_values=[]),
            )
    import pandas as pd

    file = pa.BufferReader(body)
    try:
        frame = pd.read_csv(file, sep=sep, names=names, dtype=str, na_filter=False, skipinitialspace=True)
    except ValueError as error:
        if long_row := re.search(r"in line (\d+)", str(error)):
            raise InputError(f"Row {long_row[1]} has more cells than the others. Remove the extra.") from None
        raise InputError("A cell runs on to the end of the file. Close its quotation marks.") from None
    return pa.table({name: pa.array(frame[name].fillna(""), pa.string()) for name in names})


def _count(data: bytes, letter: str) -> int:
    """Four times faster than bytes.count."""
    codes, step = np.frombuffer(data, np.uint8), 2**18
    return sum(
        int(np.count_nonzero(codes[at : at + step] == ord(letter))) for at in range(0, len(data), step)
    )


def _cells_of(table: Any) -> list[Any]:
    """The columns of numbers are rows of one array, so that the scores need no second copy."""
    rows = iter(np.empty((table.schema.types.count(pa.float64()), len(table))))
    return [
        np.concatenate(each.chunks, out=next(rows))
        if each.type == pa.float64()
        else pc.utf8_trim_whitespace(each.combine_chunks())
        for each in table.columns
    ]


def _keep_data_rows(parsed: Parsed, header: Row) -> None:
    def leave_out(rows: Any, reason: str) -> None:
        if rows.all():
            raise InputError(NO_ROWS)
        if rows.any():
            parsed.left_out.append(LeftOut.of_rows(int(rows.sum()), reason))
            parsed.columns = [column.take(np.flatnonzero(~rows)) for column in parsed.columns]

    def cells_equal(row: Row) -> Any:
        pairs = zip_longest(parsed.columns, row[: len(parsed.columns)], fillvalue="")
        return np.array([pc.equal(column.cells, text) for column, text in pairs])  # type: ignore[union-attr]

    if all(column.holds_text for column in parsed.columns):  # else every row has a score
        leave_out(cells_equal([]).all(axis=0), "empty")
        first, alone = parsed.columns[0].cells, cells_equal([])[1:].all(axis=0)
        if alone.any() and len(parsed.columns) > 1:
            is_comment = pc.and_not(pc.starts_with(first, "#"), pc.is_in(first, first.filter(~alone)))
            leave_out(alone & np.asarray(is_comment), "a comment")
        # Where each of the header's cells is found in other rows too, a row that equals it is data.
        repeats = (equal := cells_equal(header)).all(axis=0)
        if not equal[:, ~repeats].any(axis=1).all() and not all(map(str.isdecimal, header)):
            leave_out(repeats, "the header again")
    if len(parsed.columns) > 1 and _is_a_row_of_units(parsed.columns):
        leave_out(np.arange(len(parsed.columns[0])) == 0, "units under the header")
    count = end = len(parsed.columns[0])
    edges = zip(parsed.columns[0].top[:], parsed.columns[-1].top[:], strict=True)
    if len(parsed.columns) > 1 and any(a in ("..", "...", "…") and not z.strip(".…") for a, z in edges):
        raise InputError(CUT_SHORT)
    while end > max(1, count - MARGIN) and _is_footer(parsed.columns, end - 1, header):
        end -= 1
    leave_out(np.arange(count) >= end, "a total or a remark under the table")


def _is_a_row_of_units(columns: Group) -> bool:
    """Whether the first row holds only such things as "%" and "(m)", above numbers."""
    are_units = all(UNIT.fullmatch(each[0]) for each in columns)
    return are_units and any(c[0] and c.is_numeric and c[0] not in c.top[1:] for c in columns)


def _is_footer(columns: Group, row: int, header: Row) -> bool:
    filled = [(column, text) for column in columns if (text := column[row])]
    (column, text), others = filled[0], [text for _, text in filled[1:]]
    is_remark = len(columns) > 1 and not others and re.search(r":|\S\s+\S+\s+\S|^[-=*]{3}|^\(\d+ rows", text)
    are_figures = all(looks_like_number(part) for each in others for part in each.split("/"))  # such as 2/3
    if not is_remark and not (are_figures and (SUMMARY.match(text) or TALLY.match(text))):
        return _is_a_bare_sum(columns, row)
    above, last_above = (each.take(np.arange(row)) for each in (column, filled[-1][0]))
    classes = above.labels | {fold(split_affix(name, Meaning.SCORE)[1]) for name in header}
    # "total" may be a class or a row's name, unless the row has gaps or a class's place is taken.
    is_third_class = 1 < len(above.labels) < row and bool(others) and not TALLY.match(text)
    is_under_names = bool(others) and not last_above.is_numeric
    is_odd = len(filled) < len(columns) or above.is_numeric or is_third_class or is_under_names
    return fold(text) not in classes and is_odd


def _is_a_bare_sum(columns: Group, row: int) -> bool:
    """Whether a spreadsheet's last row adds up columns of 0s and 1s."""
    if len(columns) < 2 or not 3 < row < 10_000 or not all(each.is_numeric for each in columns):
        return False
    return all(set(c.values[:row]) <= {0, 1} and c.values[row] == c.values[:row].sum() > 1 for c in columns)


def _headed(columns: Group, header: Row) -> Group:
    """The columns under their headers, without those that have neither a header nor a cell."""
    filled = [not each.holds_text or any(each.top[:]) or each.labels != {""} for each in columns]
    if header and any(filled[len(header) :]):
        extra = columns[filled.index(True, len(header))]
        if len(columns) == len(header) + 1 and columns[0].is_unique and all(extra.top[:]):
            header = ["", *header]  # R puts no header over row names
        elif extra.is_numeric:
            row = next(row for row in range(len(extra)) if extra[row])
            raise InputError(
                f"Row {row + 1} has more cells than the header: {extra.where} holds {quoted(extra[row])}"
                ". Name that column or, if commas are decimal marks, save the table with semicolons."
            )
    named = zip(columns, header + [""] * len(columns), filled, strict=False)
    return [replace(column, header=name) for column, name, has_cells in named if name or has_cells]


def _unpacked(column: Column, header: Row) -> Group:
    """pandas writes a column of arrays as cells such as "[0.1 0.9]"."""
    row_of_numbers = r"(?:\w+\()?\[+([-+.,\deinfa\s]+[,\s][-+.\deinfa]+)\s*\].*"
    side = side_of(column.header)
    if not side or not all(re.fullmatch(row_of_numbers, text) for text in column.top[:]):
        return [column]
    if any(name.endswith(column[0]) for name in header):  # a class named like a range, such as [0, 10]
        return [column]
    inside = pc.replace_substring_regex(column.cells, rf"^{row_of_numbers}$", r"\1")
    lists = pc.split_pattern_regex(pc.utf8_trim_whitespace(inside), r"[,\s]+")
    widths = pc.list_value_length(lists).to_numpy()
    check_widths(widths, column.where)
    return [Column("", pc.list_element(lists, at), at, column.header, side) for at in range(widths[0])]


def check_widths(widths: Any, where: str) -> None:
    limits.check_shape(len(widths), int(widths[0]))
    if (odd := widths != widths[0]).any():
        row = odd.argmax()
        cause = f"Row {row + 1} of {where} has {widths[row]} values but row 1 has {widths[0]}"
        raise InputError(f"{cause}. Give one label, or one score for each class, in every row.")
