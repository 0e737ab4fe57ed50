"""CSV, TSV, a spreadsheet paste, np.savetxt's output and printed data frames."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.csv

from explainer.errors import InputError
from explainer.evaluation.reading import grids, limits
from explainer.evaluation.reading.account import Note
from explainer.evaluation.reading.columns import Parsed, looks_like_number

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
_HEAD = 200_000

# A Markdown table's rule, and the lines that pandas prints under a frame or a series.
_DECORATION = re.compile(r"[-|:+= ]*--[-|:+= ]*|\[\d+ rows x \d+ columns\]|(?:Name: .*, )?dtype: \w+|```\w*")


@dataclass(frozen=True)
class Text:
    """Text that is decoded as it is read, so that a large file is never held twice."""

    data: bytes | memoryview
    encoding: str

    def open(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(pa.BufferReader(self.data), self.encoding)

    def count(self, character: str) -> int:
        """How many bytes are this ASCII character. A megabyte at a time stays in the processor's cache."""
        parts = np.array_split(np.frombuffer(self.data, np.uint8), 1 + len(self.data) // 2**20)
        return sum(int(np.count_nonzero(part == ord(character))) for part in parts)

    @cached_property
    def head(self) -> str:
        return self.open().read(_HEAD)

    @property
    def is_short(self) -> bool:
        """Whether the head is all of it."""
        return len(self.head) < _HEAD


def starts_with_header(text: Text) -> bool:
    """Whether the first line is plainly a table's header, whatever brackets the cells under it hold."""
    cells = re.match(r'"?([\w ]*)"?[,;\t]"?([\w ]*+)(?!=\s*[\w.(]*\[)', text.head)
    return cells is not None and grids.names_the_truth(cells.groups())


def parse(text: Text) -> Parsed:
    head = text.head if text.is_short else text.head.rpartition("\n")[0] or text.head
    lines = _filled_lines(head)
    # Whatever is inside quotes separates nothing.
    unquoted = _filled_lines(re.sub(r'(?<![^\s,;|])"(?:[^"]|""){0,500}+"', '""', head))
    separator = _separator(unquoted[:100])
    if separator is None:
        return grids.to_columns(_spaced_grid(text, lines))
    grid = _regular_grid(text, separator, len(next(_split(unquoted, separator))))
    if grid is None:
        grid = grids.gather(grids.batches_of(_split(_lines(text), separator)))
    parsed = grids.to_columns(grid, usual_decimal="," if separator == ";" else "")
    parsed.notes.insert(0, Note(f"Read as a table separated by {_SEPARATORS[separator]}."))
    return parsed


def _is_decoration(line: str) -> bool:
    return len(line) < 2000 and _DECORATION.fullmatch(line.strip()) is not None


def _filled_lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip() and not _is_decoration(line)]


def _lines(text: Text) -> Iterator[str]:
    return (line for line in text.open() if not line.isspace() and not _is_decoration(line))


def _separator(lines: list[str]) -> str | None:
    """The separator that cuts the most lines into the same number of cells. None stands for spaces."""
    body = lines[1:] or lines
    if all(re.fullmatch(r"\s*[^\s,;]+(?: +[^\s,;]+)*(?: +-?\d+,\d+){2,}\s*", line) for line in body):
        return None
    if _is_one_column_of_decimals(lines):
        return ";"
    agreeing = {}
    for separator in _SEPARATORS:
        widths = Counter(len(row) for row in _split(lines, separator) if len(row) > 1)
        agreeing[separator] = max(widths.values(), default=0)
    best = max(agreeing.values())
    if 3 * best < len(lines) or best == 0:
        return None
    # Commas come last, since they may be decimal marks between the real separators.
    return next(separator for separator, count in agreeing.items() if 2 * count > best)


def _is_one_column_of_decimals(lines: list[str]) -> bool:
    headed = bool(lines) and not re.search(r"[,;\t]|^[-\d]", lines[0])
    body = [line.strip() for line in lines[headed:]]
    if not all(re.fullmatch(r"-?\d+(?:,\d+)?", line) for line in body):
        return False
    shares = all(re.fullmatch(r"0(?:,\d+)?|1(?:,0+)?", line) for line in body)
    telling = r"0,\d\d" if shares else r"-0,|.*,0\d|-\d,\d\d\d"
    return any("," in line if headed else re.match(telling, line) for line in body)


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _regular_grid(text: Text, separator: str, width: int) -> pa.Table | None:
    """Arrow is many times faster than the csv module, but takes only plain rows of one length."""
    if width > limits.MAX_COLUMNS or separator == "|" or f'{separator} "' in text.head:
        return None
    if len(text.data) > limits.MAX_NUMBERS:  # Arrow reads it all at once, so count the cells first
        limits.check_numbers((text.count("\n") - grids.MARGIN) * width)
    # Arrow shares the work between threads best when it can cut at any line break.
    may_span_lines = text.count('"') > text.head.partition("\n")[0].count('"')
    names = [str(position) for position in range(width)]
    # Every cell stays text, so that "NA" and "007" survive until their column has a role.
    as_text = dict.fromkeys(names, pa.string())
    encoding = "utf-8" if text.encoding == "ascii" else text.encoding  # which Arrow need not convert
    try:
        grid = pyarrow.csv.read_csv(
            pa.BufferReader(text.data),
            pyarrow.csv.ReadOptions(column_names=names, encoding=encoding, block_size=4 << 20),
            pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=may_span_lines),
            pyarrow.csv.ConvertOptions(column_types=as_text, check_utf8=text.encoding != "ascii"),
        )
    except pa.ArrowInvalid:
        return None
    return grids.gather([grid])


def _spaced_grid(text: Text, lines: list[str]) -> pa.Table:
    _refuse_partial_frame(text.head, lines)
    rows = [line.removeprefix("# ").split() for line in lines[:100]]
    widths = {len(row) for row in rows[2:] or rows}
    has_numbers = any(looks_like_number(cell) for row in rows[1:] or rows for cell in row)
    aligned = len(lines) > 2 and len({len(line) for line in lines[1:]}) == 1 and "  " in "".join(lines[:9])
    if aligned and (len(widths) > 1 or len(rows[0]) > max(widths)) and text.is_short:
        import pandas as pd  # names with spaces in them: only the alignment shows where a column ends

        printed = io.StringIO("\n".join(lines))
        frame = pd.read_fwf(printed, header=None, dtype=str, na_filter=False, infer_nrows=len(lines))
        return grids.gather(grids.batches_of(frame.to_numpy().tolist()))
    headed = widths == {len(rows[0])} != {1} and grids.names_the_truth(rows[0]) if rows else False
    if has_numbers or aligned or headed or len(lines) == 1:
        return grids.gather(grids.batches_of(_spaced_rows(text)))
    # One column of names, in which a space separates nothing.
    return grids.gather(grids.batches_of(_split(_lines(text), "\t")))


def _spaced_rows(text: Text) -> Iterator[list[str]]:
    for number, line in enumerate(_lines(text)):
        if line.startswith("# ") and (number > 0 or not grids.names_the_truth(line.split())):
            continue  # a comment, where np.savetxt's header would name the columns
        line = line.removeprefix("# ").strip()
        yield next(_split([line], " ")) if '"' in line else line.split()


def _refuse_partial_frame(head: str, lines: list[str]) -> None:
    dots = [index for index, line in enumerate(lines) if re.search(r"(?:^|\s)(?:\.\.\.?|…)(?:\s|$)", line)]
    if dots:
        total = re.search(r"\[(\d+) rows x|Length: (\d+)", head)
        rows = [line for line in lines if re.search(r"\d", line) and "Length: " not in line]
        after = sum(line in rows for line in lines[: dots[0]])
        raise grids.cut_short(len(rows), after, total and (total[1] or total[2]))
    if lines and lines[0].rstrip().endswith("\\"):
        raise InputError("The printed data frame wraps over several blocks. Print df.to_string() instead.")
